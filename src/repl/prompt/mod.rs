//! The loop of the prompt. The files here each give it one kind of line to obey.

mod commands;
mod guesses;
mod narration;
mod review;

use anyhow::Result;

pub(crate) use self::review::{review_of, reviewing};
use super::console::{Console, Vocabulary, say_if_killed};
use super::line::{self, PromptInput, after_command_mark};
use super::output::{Notices, Output, Reply, columns, terminal_size, write_lines};
use super::scene::Scene;
use crate::bots::Limits;
use crate::catalog::Kind;
use crate::player::home::Settings;
use crate::player::{Answers, Session};
use polydle_core::protocol::{Action, NewGame, Reason, Refused};
use polydle_core::replay::Record;
use polydle_view::{Frame, Live, Painter, Tone, capitalized};

/// What the next line is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaiting {
    Guess,
    /// Whether to give up for the next game.
    Consent,
    PlayerName,
    /// The player is leaving.
    Nothing,
}

struct Prompt<'a> {
    session: Session<'a>,
    /// With the command line's changes, which are not stored.
    settings: Settings,
    console: Console,
    out: Output,
    awaiting: Awaiting,
    /// A word that was guessed before, and the rest of its line. Enter plays them all the same.
    held_back: String,
    /// The game that `:retry` goes back to, and its costliest guess once a review has found that.
    retried: Option<(Record, Option<usize>)>,
    /// Whether it has been said that this game can no longer be won.
    has_told_unwinnable: bool,
    bot_limits: Limits,
}

/// Plays until the player leaves.
pub(crate) fn play(
    session: Session,
    settings: Settings,
    painter: Painter,
    notices: Notices,
    bot_limits: Limits,
) -> Result<()> {
    let mut prompt = Prompt {
        console: Console::open(session.home().history_path()),
        session,
        settings,
        out: Output { painter, reply: Reply::default(), notices },
        awaiting: Awaiting::Guess,
        held_back: String::new(),
        retried: None,
        has_told_unwinnable: false,
        bot_limits,
    };
    let conversation = prompt.converse();
    let left = prompt.session.leave();
    let farewell = prompt.close();
    left.and(conversation).and(farewell)
}

impl Prompt<'_> {
    fn converse(&mut self) -> Result<()> {
        self.arrive();
        while self.awaiting != Awaiting::Nothing {
            say_if_killed(self.session.unsaved_message());
            self.try_theme();
            self.pass_on_notices()?;
            self.console.prepare(self.vocabulary());
            let reply = std::mem::take(&mut self.out.reply);
            let (scene, console) = self.stage();
            let Some(line) = console.ask(&scene, reply)? else { break };
            let obeyed = self.obey(&line);
            self.narrate();
            if let Err(error) = obeyed {
                let text = error.downcast_ref().map_or_else(|| format!("{error:#}"), refusal_text);
                self.out.say(Tone::Bad, &sentence(&text));
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.narrate();
        if self.session.is_saved() && !self.session.is_over() {
            let kept = "Your game is kept. It resumes when you next play this kind of game.";
            self.out.say(Tone::Dim, kept);
        }
        self.pass_on_notices()?;
        let reply = std::mem::take(&mut self.out.reply);
        let (scene, console) = self.stage();
        Ok(console.close(&scene, reply)?)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let asked = std::mem::replace(&mut self.awaiting, Awaiting::Guess);
        let held_back = std::mem::take(&mut self.held_back);
        let held_back = Vec::from_iter(held_back.split_whitespace());
        let insisted = held_back.first().copied();
        match (asked, line.trim().to_lowercase().as_str()) {
            (Awaiting::Consent, "y" | "yes") => self.next_game()?,
            (Awaiting::Consent, "" | "n" | "no") => self.out.say(Tone::Plain, "The game goes on."),
            (Awaiting::PlayerName, "") => self.out.say(Tone::Plain, "Make your first guess!"),
            (Awaiting::PlayerName, _) if after_command_mark(line).is_none() => self.name(line)?,
            _ => match line::parse(line)? {
                PromptInput::Empty if self.session.is_over() => self.next_game()?,
                PromptInput::Empty if insisted.is_some() => self.guess_all(&held_back, insisted),
                PromptInput::Empty if self.paints() => {}
                PromptInput::Empty => {
                    let scene = self.stage().0;
                    let lines = scene.painter.whole_frame(&scene.frame(), columns());
                    self.out.add(lines);
                }
                PromptInput::Guesses(words) => self.guess_all(&words, insisted),
                PromptInput::Command(command, argument) => self.command(command, argument)?,
            },
        }
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result<()> {
        let set = self.set(&format!("player {name}"));
        set.inspect_err(|_| self.awaiting = Awaiting::PlayerName)?;
        self.narrate();
        if self.session.view().list().find(name).is_ok() {
            let tip = "If that was meant as a guess, :set player NAME puts it right.";
            self.out.say(Tone::Dim, tip);
        }
        Ok(())
    }

    /// Piped lines that were written for a past day go on with its series.
    fn next_game(&mut self) -> Result<(), Refused> {
        if matches!(self.session.plan().answers, Answers::Daily(Some(_))) && !self.console.is_live()
        {
            return self.session.act(&Action::New(NewGame::default()));
        }
        self.session.start_over(&self.settings)
    }

    fn last_finished(&mut self, verb: &str) -> Result<Record> {
        let record = self.session.last_finished(verb)?;
        if !self.session.is_over() {
            self.out.say(Tone::Dim, "Your last finished game:");
        }
        Ok(record)
    }

    /// Tells of a game that was asked for by its kind. Piped lines are meant for a game that can
    /// be played, so only a person is shown a daily that is done.
    fn arrive(&mut self) {
        if self.console.is_live() {
            self.session.revisit_todays_daily();
        }
        self.narrate();
    }

    fn paints(&self) -> bool {
        self.console.paints(&self.out.painter)
    }

    /// The game as it stands, and the console to show it on.
    fn stage(&mut self) -> (Scene<'_>, &mut Console) {
        let mut scene = Scene::current(&self.out.painter, &self.session, &self.settings);
        scene.takes_guesses &= self.awaiting == Awaiting::Guess;
        (scene, &mut self.console)
    }

    /// Draws the tiles unseen, so that a hook that fails on them is reported below those very tiles.
    fn try_theme(&mut self) {
        let has_tiles = self.paints() && !self.session.view().history().is_empty();
        if has_tiles
            && self.out.painter.has_tile_hook()
            && let Some(size) = terminal_size()
        {
            let scene = self.stage().0;
            scene.painter.frame(&Frame { live: Some(Live::default()), ..scene.frame() }, size);
        }
    }

    /// Standard error would be painted over, so on a screen warnings go below the frame.
    fn pass_on_notices(&mut self) -> Result<()> {
        self.out.painter.take_failure().inspect(|failure| self.out.notices.add(failure));
        for notice in self.out.notices.take() {
            if self.paints() {
                self.out.say(Tone::Bad, &sentence(&notice));
            } else {
                write_lines(&std::mem::take(&mut self.out.reply.lines))?;
                (self.out.notices.warn)(notice);
            }
        }
        Ok(())
    }

    fn vocabulary(&self) -> Vocabulary {
        let (catalog, painter) = (self.session.home().catalog, &self.out.painter);
        let names = |kind| catalog.names(kind).into_iter().map(move |name| (kind, name));
        let takes_guesses = self.awaiting == Awaiting::Guess && !self.session.is_over();
        Vocabulary {
            view: takes_guesses.then(|| self.session.view()),
            names: [Kind::Ruleset, Kind::List, Kind::Theme, Kind::Bot]
                .into_iter()
                .flat_map(names)
                .collect(),
            refused: painter.style(Tone::Bad),
            aside: painter.style(Tone::Dim),
            has_cues: !painter.is_spoken(),
        }
    }
}

/// Why a move is refused, and if the game is over, how to start the next.
fn refusal_text(refused: &Refused) -> String {
    let advice = if refused.reason == Reason::Over { ". Enter starts the next one." } else { "" };
    format!("{refused}{advice}")
}

/// An error as the prompt says it: with a capital, unless it starts with a path or a label.
fn sentence(text: &str) -> String {
    let is_word = line::first_word(text).0.bytes().all(|byte| byte.is_ascii_lowercase());
    if is_word { capitalized(text) } else { text.to_owned() }
}
