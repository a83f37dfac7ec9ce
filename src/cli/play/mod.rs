mod join;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::ArgGroup;
use jiff::civil::Date;

use super::destination::Destination;
use super::options::BotInputs;
use super::output;
use super::replays::{Loaded, ReplayOptions};
use super::status::{Rejected, Status};
use super::word_file::WeightsOption;
use crate::bots::{BotSpec, Limits, WatchCommand};
use crate::catalog::{Catalog, RuleOptions, files};
use crate::player::home::{self, Home, Settings};
use crate::player::{self, Answers, Event, Flags, GameRequest, Plan, SaveCopy, Session};
use crate::repl::line::{LineError, MAX_LINE};
use crate::repl::{self, Notices, PlainInput, Scene, say_if_killed};
use polydle_core::audit::caveats;
use polydle_core::game::{Game, MAX_DEAL, Puzzle, Seed};
use polydle_core::protocol::{Action, BotMessage, NewGame, Reason, Refused, Reply};
use polydle_core::replay::{Header, Player, Record};
use polydle_core::text::Name;
use polydle_view::Painter;

const OWN_RULES: [&str; 3] = ["rules", "boards", "guesses"];

/// Play a game at the prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle play                               Octordle, or the ruleset in your settings
  polydle play wordle --daily --hard         Today's Wordle, the same for everyone
  polydle play --league office --player Ada  Your group's own daily
  polydle play --join LINK                   Join a league that has a referee
  polydle play dordle --answers plant,candy  Words of your choice
  polydle play --pack porch                  The next puzzle of a pack
  polydle play --against friend.replay       A friend's puzzle, racing their game
  polydle play quordle --bot entropy         Watch a bot
  polydle play wordle --json --no-save       Let a program play, through a pipe

At the prompt, type a guess or :help. Leaving keeps the game, and the same command resumes it.")]
#[command(group(ArgGroup::new("puzzle").conflicts_with("series")))]
#[command(group(ArgGroup::new("series").multiple(true)))]
#[command(group(ArgGroup::new("for_bot").args(["params", "data", "weights"]).multiple(true).requires("bot")))]
#[command(mut_arg("weights", |it| it.help("Give the bot these weights of the answers")))]
pub(crate) struct Args {
    /// The ruleset, by name or path [default: the `rules` setting, at first octordle]
    #[arg(value_name = "RULES")]
    pub rules: Option<String>,
    /// Draw in this theme, by name or path
    #[arg(long, value_name = "THEME")]
    pub theme: Option<String>,
    /// Put this name in the replays
    #[arg(long, value_name = "NAME")]
    pub player: Option<Player>,
    /// Let this bot play one game, by name or path, or a program as exec:COMMAND
    #[arg(long, value_name = "BOT")]
    pub bot: Option<String>,
    /// Also write the first game's replay here, finished or not
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Keep nothing at home, and resume nothing
    #[arg(long)]
    pub no_save: bool,
    /// Read an action or a word on each line, and answer each with one line of JSON
    #[arg(long)]
    pub json: bool,
    /// With --json, first print the rules and the words, as an outside bot's `hello`
    #[arg(long, requires = "json", conflicts_with_all = ["bot", "join"])]
    pub hello: bool,

    /// Play fresh words, whatever the `mode` setting says
    #[arg(long, group = "puzzle", help_heading = "Puzzle")]
    pub random: bool,
    /// Deal the answers from this seed
    #[arg(long, value_name = "TEXT", group = "puzzle", help_heading = "Puzzle")]
    pub seed: Option<Seed>,
    /// Take this deal of the seed [default: 0]
    #[arg(long, value_name = "N", requires = "seed", help_heading = "Puzzle")]
    #[arg(conflicts_with_all = ["series", "random", "answers", "challenge", "against"])]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    pub deal: Option<u64>,
    /// Use these answers, one for each board. The list need not have them
    #[arg(long, value_name = "W,W…", group = "puzzle", help_heading = "Puzzle")]
    #[arg(value_delimiter = ',')]
    pub answers: Vec<String>,
    /// Play the puzzle in a friend's polydle-play-… code
    #[arg(long, value_name = "CODE", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    pub challenge: Option<String>,
    /// Play today's puzzle of this pack, or else its first that you have not finished
    #[arg(long, value_name = "PACK", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    #[arg(conflicts_with_all = ["words", "feedback", "deal", "daily_script"])]
    pub pack: Option<String>,
    /// Play this puzzle of the pack, from 1
    #[arg(long = "puzzle", value_name = "N", requires = "pack", help_heading = "Puzzle")]
    pub number: Option<usize>,
    /// Play the puzzle of this replay, and see its progress beside yours
    #[arg(long, value_name = "REPLAY", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    pub against: Option<PathBuf>,

    /// Play today's series, from its first game that you have not finished
    #[arg(long, group = "series", help_heading = "Daily")]
    pub daily: bool,
    /// Play a past day's series, which counts for no streak
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date, group = "series", help_heading = "Daily")]
    pub date: Option<Date>,
    /// Play this group's own series, or its referee's daily if you have joined it
    #[arg(long, value_name = "NAME", group = "series", help_heading = "Daily")]
    pub league: Option<Name>,
    /// Join a league by its invite link, or sign in with your personal link
    #[arg(long, value_name = "LINK", help_heading = "Daily")]
    #[arg(conflicts_with_all = ["puzzle", "rules", "bot", "save", "no_save", "date", "daily_script"])]
    pub join: Option<String>,
    /// Let this script choose the series' puzzles, by name or path
    #[arg(long, value_name = "SCRIPT", help_heading = "Daily")]
    #[arg(conflicts_with_all = ["random", "seed", "answers", "challenge"])]
    pub daily_script: Option<String>,
    #[command(flatten)]
    pub inputs: BotInputs,
    #[command(flatten)]
    pub weights: WeightsOption,
    #[command(flatten)]
    pub changes: RuleOptions,
    #[command(flatten)]
    pub limits: Limits,
}

impl Args {
    fn request(&self, friend: Option<Record>) -> GameRequest {
        let answers = (!self.answers.is_empty()).then(|| self.answers.clone());
        let (changes, league) = (self.changes.clone(), self.league.clone());
        let (is_for_bot, daily_script) = (self.bot.is_some(), self.daily_script.clone());
        GameRequest {
            rules: self.rules.clone(),
            as_usual: !self.random && !is_for_bot,
            daily: Some(self.daily || league.is_some() || self.daily_script.is_some()),
            date: self.date.map(|date| date.to_string()),
            challenge: self.challenge.clone(),
            pack: self.pack.clone(),
            number: self.number,
            puzzle: NewGame { seed: self.seed.clone(), deal: self.deal, answers },
            friend: friend.map(Into::into),
            flags: Some(Flags { changes, league, is_for_bot, daily_script }),
            ..GameRequest::default()
        }
    }
}

fn read_date(text: &str) -> Result<Date, String> {
    player::read_date(text, home::now().date())
}

pub(crate) fn run(args: Args, catalog: Catalog) -> Result<()> {
    let notices = Notices::new(output::warning);
    let listener = notices.clone();
    let played = play(args, &catalog.on_notice(move |text| listener.add(text)), &notices);
    notices.flush();
    played
}

/// The game that these flags would give a bot.
pub(super) fn bot_game(args: &Args, home: Home) -> Result<Game> {
    let Settings { rules, league, .. } = home.usable_settings().0;
    let request = GameRequest { as_usual: false, ..args.request(None) };
    let plan = request.resolve(home, &Settings { rules, league, ..Settings::default() }, &[])?;
    Ok(player::bot_game(home, &plan)?.0)
}

fn play(args: Args, catalog: &Catalog, notices: &Notices) -> Result<()> {
    if let Some(path) = &args.save {
        Destination::Game.check(catalog, path, &[])?;
    }
    let home = Home::new(catalog);
    let (mut settings, trouble) = home.usable_settings();
    if let Some(trouble) = trouble {
        notices.add(format!("the defaults stand in for settings that cannot be read\n{trouble}"));
    }
    settings.player = args.player.clone().or(settings.player);
    if let Some(link) = &args.join {
        return join::join(home, link, &args);
    }
    let painter = repl::painter(catalog, args.theme.as_deref(), &settings)?;
    settings.theme = args.theme.clone().unwrap_or(settings.theme);

    // A friend's game or challenge may need them.
    let replays = ReplayOptions::for_game(&args.changes, args.daily_script.as_ref());
    replays.lists.iter().try_for_each(|list| catalog.list(list).map(drop))?;
    replays.feedback_scripts.iter().try_for_each(|it| catalog.feedback(it).map(drop))?;
    let friend = args.against.as_ref().map(|it| replays.load(catalog, it, false)).transpose()?;
    if let Some(Loaded { file, report, .. }) = &friend {
        args.save.iter().try_for_each(|path| Destination::Game.check(catalog, path, &[file]))?;
        caveats(report).iter().for_each(|caveat| notices.add(format!("that game is {caveat}")));
    }
    let plan = args.request(friend.map(|friend| friend.record)).resolve(home, &settings, &[])?;
    let home = if args.no_save { home.read_only() } else { home };
    if let Some(bot) = &args.bot {
        return watch(bot, &args, home, &plan, &painter);
    }
    let mut session = Session::open(home, plan, args.save.map(SaveCopy::new).transpose()?)?;
    if !args.json {
        return repl::play(session, settings, painter, notices.clone(), args.limits);
    }
    let conversation = converse_in_json(&mut session, args.hello, notices);
    let left = session.leave();
    reply(&mut session, None);
    left.and(conversation)
}

/// Replies to each line until the input ends. With `hello`, a bot's first message comes first.
fn converse_in_json(session: &mut Session, hello: bool, notices: &Notices) -> Result<()> {
    if hello {
        output::print_json(&BotMessage::hello(&session.view(), None))?;
    }
    let (mut input, mut out) = (PlainInput::default(), io::BufWriter::new(io::stdout()));
    let mut refused = None;
    loop {
        say_if_killed(session.unsaved_message());
        notices.flush();
        output::json(&mut out, &reply(session, refused))?;
        out.flush()?;
        let Some(line) = input.read()? else { return Ok(()) };
        refused = match line.len() > MAX_LINE {
            true => Some(Reason::BadRequest.because(LineError::TooLong)),
            false => Action::from_line(&line).and_then(|action| session.act(&action)).err(),
        };
    }
}

/// The reply to all that has happened since the last. Warnings go to standard error.
fn reply(session: &mut Session, refused: Option<Refused>) -> Reply {
    let events = session.take_events();
    for event in &events {
        if let Event::Warning(text) = event {
            output::warning(text);
        }
    }
    player::current_reply(session, &events, refused)
}

/// Has a bot play one game. It is not kept at home, which is for the player's own.
fn watch(typed: &str, args: &Args, home: Home, plan: &Plan, painter: &Painter) -> Result<()> {
    let (catalog, limits) = (home.catalog, args.limits);
    let weights = args.weights.read(&plan.setup.list)?;
    let bot = args.inputs.give(BotSpec::find(catalog, typed)?, weights)?;
    let bot = bot.load(limits, output::pass_on)?;
    let (mut game, daily) = player::bot_game(home, plan)?;
    ensure!(
        !matches!(game.puzzle(), Puzzle::Unlisted(_)),
        "a bot guesses only words of the list, and this puzzle has an answer that the list lacks"
    );
    let solver = catalog.solver(game.list());
    let forfeit = bot.play(&mut game, 0, &solver)?.forfeit;
    let header = Header { daily, player: args.player.clone(), bot: bot.claim(), started: None };
    let mut record = Record::new(game, header);
    bot.annotate(&mut record);
    if let Some(path) = &args.save {
        files::write(path, record.to_string().as_bytes())?;
    }

    let (view, friend) = (record.game().view(), plan.friend.as_deref());
    let mut lines = Scene::new(painter, catalog, view, Some(&record), friend).played_out();
    if args.save.is_none() {
        lines.extend(["Its replay, for `polydle show` or `review`:".to_owned(), record.sealed()]);
    }
    let shown = match args.json {
        true => output::print_json(&Reply::of(&record)),
        false => output::print_drawn(painter, &lines),
    };
    let Some(forfeit) = forfeit else { return Ok(shown?) };
    // Any other puzzle comes back with the command that was typed.
    let again = (plan.answers == Answers::Random).then(|| {
        let rules = args.rules.as_deref().unwrap_or(plan.setup.rules.name.as_str());
        let (changes, weights) = (&args.changes, args.weights.path.as_deref());
        let command =
            WatchCommand { catalog, rules, changes, weights, limits, show_path: |path| path };
        let command =
            command.text("play", Some(typed), &bot.inputs(), Some(record.game().puzzle()));
        format!(" To see it again:\n  {command}")
    });
    Err(Rejected(format!("{forfeit}{}", again.unwrap_or_default()), Status::Wrong).into())
}
