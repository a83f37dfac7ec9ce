use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

use anyhow::{Context, Result, bail, ensure};
use rustyline::CompletionType;

use super::replays::ReplayOptions;
use super::status::Status;
use super::{interrupt, output, play};
use crate::bots::BotSpec;
use crate::catalog::{Catalog, Setup};
use crate::player::home::Home;
use crate::repl::{LineEditor, PlainInput, Typed};
use polydle_core::game::{Game, Puzzle};
use polydle_core::text::excerpt;
use polydle_lua::{EntryError, Prompt, Script};

/// The flags of `play` that mean nothing here.
const UNUSED: [&str; 9] =
    ["theme", "player", "save", "json", "hello", "join", "against", "retries", "move_time"];

#[derive(clap::Args)]
#[group(skip)]
#[command(about = "Try Lua in the sandbox, with a bot's `game` at a position")]
#[command(after_help = "Examples:
  polydle lua wordle --seed demo --after slate,crony
  polydle lua last --turn 3 --bot mine       then try bot.guess(game)
  echo 'game:rank{ top = 3 }' | polydle lua

Expressions print their values. Ctrl-C stops one, Tab completes names, and Ctrl-D leaves.")]
#[command(mut_args(|it| if UNUSED.contains(&it.get_id().as_str()) { it.hide(true) } else { it }))]
#[command(mut_arg("rules", |it| it.help("The ruleset, by name or path, or a replay [default: the `rules` setting]")))]
#[command(mut_arg("bot", |it| it.help("Load this Lua bot's hooks as `bot`")))]
#[command(mut_arg("no_save", |it| it.help("Keep no history of the lines")))]
#[command(mut_arg("daily", |it| it.help("Take the last game that you have finished of today's series")))]
pub(crate) struct Args {
    #[command(flatten)]
    play: play::Args,
    /// Play these guesses first
    #[arg(long, value_name = "WORD,…", value_delimiter = ',', help_heading = "Position")]
    after: Vec<String>,
    /// Open the replay before this guess [default: its last]
    #[arg(long, value_name = "N", requires = "rules", help_heading = "Position")]
    turn: Option<usize>,
    /// Open the replay of today's daily even if you have not finished it
    #[arg(long, help_heading = "Position")]
    spoil: bool,
}

pub(crate) fn run(args: Args, catalog: &Catalog) -> Result<()> {
    let play = &args.play;
    let is_for_play = play.theme.is_some() || play.player.is_some() || play.save.is_some();
    ensure!(
        !(is_for_play || play.json || play.join.is_some() || play.against.is_some()),
        "--theme, --player, --save, --json, --join and --against are for `polydle play`"
    );
    let mut game = args.start(catalog)?;
    for word in &args.after {
        game.guess(word.trim()).with_context(|| format!("--after {}", excerpt(word)))?;
    }
    ensure!(game.outcome().is_none(), "the game is over after those guesses; leave out the last");

    let (bot, solver) = (args.bot(catalog, &game)?, catalog.solver(game.list()));
    let (failure, failures) = mpsc::sync_channel(1);
    let print = move |text: &str| drop(output::print(text).map_err(|it| failure.try_send(it)));
    let warn = |error| output::warning(format!("the bot failed before this position:\n{error}"));
    let prompt = Prompt::open(bot, catalog.budget, &game, &solver, print, warn)?;
    let is_live = io::stdin().is_terminal();
    if is_live {
        output::notice(greeting(&game, play.bot.is_some()));
    }
    let history = Home::new(catalog).history_path().filter(|_| !play.no_save);
    let history = history.map(|it| it.with_file_name("lua-history.txt"));
    let mut editor = LineEditor::open(history, CompletionType::List);
    editor.iter_mut().for_each(|editor| editor.inner.set_helper(Some(Names(&prompt))));
    let mut plain = PlainInput::default();
    let read = |mark: &str| match &mut editor {
        Some(editor) => editor.read(mark),
        None => Ok(plain.ask(mark, io::stderr())?.map_or(Typed::End, Typed::Line)),
    };
    converse(&prompt, read, &failures, is_live)
}

impl Args {
    /// The game before `--after`.
    fn start(&self, catalog: &Catalog) -> Result<Game> {
        let play = &self.play;
        let is_replay =
            |it: &str| it.contains(".replay") || it == "last" || it.starts_with("game:");
        let Some(replay) = play.rules.as_ref().filter(|it| self.turn.is_some() || is_replay(it))
        else {
            return play::bot_game(play, Home::new(catalog));
        };
        let options = ReplayOptions::for_game(&play.changes, play.daily_script.as_ref());
        let loaded = options.load(catalog, replay.as_ref(), self.spoil)?;
        loaded.refuse_spoiler(catalog, self.spoil)?;
        let game = loaded.record.game();
        let has_puzzle =
            play.seed.is_some() || play.daily || play.date.is_some() || !play.answers.is_empty();
        ensure!(
            !has_puzzle && play.changes.apply(catalog, Setup::of(game))?.is_played_in(game),
            "a replay has its own rules and puzzle; leave out the flags for those"
        );
        let played = game.history().len();
        let first = game.rules().prefilled + 1;
        let last = played + usize::from(game.after(played).outcome().is_none());
        let turn = self.turn.unwrap_or(last);
        ensure!((first..=last).contains(&turn), "the turns of this game are {first} to {last}");
        Ok(game.after(turn - 1))
    }

    fn bot(&self, catalog: &Catalog, game: &Game) -> Result<Option<Script>> {
        let Some(bot) = &self.play.bot else { return Ok(None) };
        let weights = self.play.weights.read(game.list())?;
        match self.play.inputs.give(BotSpec::find(catalog, bot)?, weights)? {
            BotSpec::Script(script) if !script.is_tree() => Ok(Some(script)),
            _ => bail!("only a Lua bot has hooks to call"),
        }
    }
}

fn greeting(game: &Game, has_bot: bool) -> String {
    let (rules, turn) = (&game.rules().name, game.history().len() + 1);
    let puzzle = match game.puzzle() {
        Puzzle::Dealt { seed, deal } => format!(", seed {seed}, deal {deal}"),
        _ => String::new(),
    };
    let example = if has_bot { "bot.guess(game)" } else { "game.open[1]" };
    format!(
        "`game` is at turn {turn} of {rules}{puzzle}.\nTry {example}. Tab completes, and Ctrl-D leaves."
    )
}

/// Runs entries until the input ends, or a write has `failures`. Unless a person is typing, an entry
/// that fails raises the exit status, and Ctrl-C ends the program.
fn converse(
    prompt: &Prompt,
    mut read: impl FnMut(&str) -> io::Result<Typed>,
    failures: &Receiver<io::Error>,
    is_live: bool,
) -> Result<()> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    let (interrupted, status) =
        if is_live { (interrupt::watch()?, Status::Fine) } else { (&NEVER, Status::Wrong) };
    prompt.stop_at(interrupted);
    let (mut entry, mut awaited) = (String::new(), None);
    let report = |error| {
        output::error(&anyhow::Error::new(error));
        status.raise();
    };
    loop {
        let text = match read(if awaited.is_some() { ">> " } else { "> " })? {
            Typed::Line(text) => text,
            Typed::End => break,
            Typed::Cancel | Typed::Redraw | Typed::Resumed => {
                awaited = None;
                continue;
            }
        };
        interrupted.store(false, Relaxed);
        // Several lines may have been pasted. Ctrl-C drops the rest.
        for line in text.split('\n').take_while(|_| !interrupted.load(Relaxed)) {
            entry = if awaited.take().is_some() { entry + "\n" + line } else { line.to_owned() };
            match prompt.enter(&entry) {
                Ok(()) => {}
                Err(EntryError::Incomplete(error)) => awaited = Some(error),
                Err(EntryError::Failed(error)) => report(error),
            }
            failures.try_recv().map_or(Ok(()), Err)?;
        }
    }
    awaited.into_iter().for_each(report);
    Ok(())
}

struct Names<'a>(&'a Prompt);

impl rustyline::completion::Completer for Names<'_> {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        Ok(self.0.completions(&line[..at]))
    }
}

impl rustyline::hint::Hinter for Names<'_> {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Names<'_> {}
impl rustyline::validate::Validator for Names<'_> {}
impl rustyline::Helper for Names<'_> {}
