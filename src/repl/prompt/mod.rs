//! The loop of the prompt. The files here each give it one kind of line to obey.

mod bot;
mod commands;
mod guesses;
mod history;
mod review;
mod sharing;

use anyhow::Result;

use super::console::{Console, Vocabulary, say_if_killed};
use super::line::{self, PromptInput, after_command_mark};
use super::narrator::{Medium, Narrator, league_without_name};
use super::output::{Notices, Output, PromptOutput};
use super::scene::Scene;
use super::settings::SettingsCommand;
use super::terminal::{columns, terminal_size, write_lines};
use super::wording::{refusal_text, sentence};
use crate::bots::Limits;
use crate::catalog::Kind;
use crate::player::home::Settings;
use crate::player::{Event, Session};
use polydle_core::protocol::{Action, NewGame, Refused};
use polydle_core::replay::Record;
use polydle_view::{Layout, Live, Painter, Tone};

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

/// The game that `:retry` goes back to.
#[derive(Clone)]
struct Retried {
    record: Record,
    /// The guess to go back to when none is named, once a review has found it.
    usual_turn: Option<usize>,
}

struct Prompt<'a> {
    session: Session<'a>,
    /// With the command line's changes, which are not stored.
    settings: Settings,
    console: Console,
    out: Output,
    awaiting: Awaiting,
    /// A word that was guessed before, and the rest of its line. Enter plays them all the same.
    held_back: Vec<String>,
    /// Kept until the player moves on.
    retried: Option<Retried>,
    /// Writes a warning to standard error.
    warn: fn(&str),
    bot_limits: Limits,
}

/// Plays until the player leaves.
pub(crate) fn play(
    session: Session,
    settings: Settings,
    painter: Painter,
    notices: Notices,
    warn: fn(&str),
    bot_limits: Limits,
) -> Result<()> {
    let console = Console::open(session.home().history_path());
    let out =
        Output { painter, reply: PromptOutput::default(), notices, has_told_unwinnable: false };
    let mut prompt = Prompt {
        session,
        settings,
        console,
        out,
        awaiting: Awaiting::Guess,
        held_back: Vec::new(),
        retried: None,
        warn,
        bot_limits,
    };
    let conversation = prompt.converse();
    let left = prompt.session.leave();
    let farewell = prompt.close();
    left.and(conversation).and(farewell)
}

impl<'a> Prompt<'a> {
    fn converse(&mut self) -> Result<()> {
        self.arrive();
        while self.awaiting != Awaiting::Nothing {
            say_if_killed(self.session.unsaved_message());
            self.try_theme();
            self.pass_on_notices()?;
            let (reply, vocabulary) = (std::mem::take(&mut self.out.reply), self.vocabulary());
            let (scene, console) = self.stage();
            let Some(line) = console.ask(&scene, reply, vocabulary)? else { break };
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
        match (asked, line.trim().to_lowercase().as_str()) {
            (Awaiting::Consent, "y" | "yes") => self.next_game()?,
            (Awaiting::Consent, "" | "n" | "no") => self.out.say(Tone::Plain, "The game goes on."),
            (Awaiting::PlayerName, "") => self.out.say(Tone::Plain, "Make your first guess!"),
            (Awaiting::PlayerName, _) if after_command_mark(line).is_none() => self.name(line)?,
            _ => match line::parse(line)? {
                PromptInput::Empty if self.session.is_over() => self.next_game()?,
                PromptInput::Empty if !held_back.is_empty() => {
                    let words: Vec<_> = held_back.iter().map(String::as_str).collect();
                    self.guess_typed(&words, &held_back);
                }
                PromptInput::Empty if self.paints() => {}
                PromptInput::Empty => {
                    let frame = self.stage().0.in_full(columns());
                    self.out.add(frame);
                }
                PromptInput::Guesses(words) => self.guess_typed(&words, &held_back),
                PromptInput::Command(command, argument) => self.command(command, argument)?,
            },
        }
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result<()> {
        let set = self.settings().set(&format!("player {name}"));
        set.inspect_err(|_| self.awaiting = Awaiting::PlayerName)?;
        self.narrate();
        if self.session.view().list().find(name).is_ok() {
            self.out
                .say(Tone::Dim, "If that was meant as a guess, :set player NAME puts it right.");
        }
        Ok(())
    }

    /// Piped lines are meant for the kind of game that was asked for, a friend's rules included.
    fn next_game(&mut self) -> Result<(), Refused> {
        match self.console.is_live() {
            true => self.session.start_over(&self.settings),
            false => self.session.act(&Action::New(NewGame::default())),
        }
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

    fn narrate(&mut self) {
        for event in self.session.take_events() {
            self.narrator().tell(&event);
            self.retried.take_if(|_| !self.session.is_practice());
            match event {
                Event::Opened(_) if league_without_name(&self.session).is_some() => {
                    self.awaiting = Awaiting::PlayerName;
                }
                Event::Closed => self.awaiting = Awaiting::Nothing,
                _ => {}
            }
        }
    }

    fn narrator(&mut self) -> Narrator<'_> {
        let medium = match (self.paints(), self.console.is_teletype()) {
            (true, _) => Medium::Screen { animates: self.settings.animation },
            (_, true) => Medium::Teletype,
            _ if self.console.is_live() => Medium::Speech,
            _ => Medium::Transcript,
        };
        Narrator { out: &mut self.out, session: &self.session, medium, objective: self.settings.by }
    }

    fn settings(&mut self) -> SettingsCommand<'_, 'a> {
        let Self { out, settings, session, .. } = self;
        SettingsCommand { out, settings, session }
    }

    fn takes_guesses(&self) -> bool {
        self.awaiting == Awaiting::Guess && !self.session.is_over()
    }

    fn paints(&self) -> bool {
        self.console.paints(&self.out.painter)
    }

    /// The game as it stands, and the console to show it on.
    fn stage(&mut self) -> (Scene<'_>, &mut Console) {
        let mut scene = Scene::current(&self.out.painter, &self.session);
        scene.layout = Layout::named(&self.settings.layout);
        (scene.shows_known, scene.takes_guesses) = (self.settings.known, self.takes_guesses());
        (scene, &mut self.console)
    }

    /// Draws the tiles unseen, so that a hook that fails on them is reported below those very tiles.
    fn try_theme(&mut self) {
        let has_tiles = self.paints() && !self.session.view().history().is_empty();
        if has_tiles
            && self.out.painter.has_tile_hook()
            && let Some(size) = terminal_size()
        {
            self.stage().0.frame(Live::default(), None, size);
        }
    }

    /// Standard error would be painted over, so on a screen warnings go below the frame.
    fn pass_on_notices(&mut self) -> Result<()> {
        for notice in self.out.notices.take().into_iter().chain(self.out.painter.take_failure()) {
            if self.paints() {
                self.out.say(Tone::Bad, &sentence(&notice));
            } else {
                write_lines(&std::mem::take(&mut self.out.reply.lines))?;
                (self.warn)(&notice);
            }
        }
        Ok(())
    }

    fn vocabulary(&self) -> Vocabulary {
        let (catalog, painter) = (self.session.home().catalog, &self.out.painter);
        let names = |kind| catalog.names(kind).iter().map(ToString::to_string).collect();
        Vocabulary {
            view: self.takes_guesses().then(|| self.session.view()),
            rulesets: names(Kind::Ruleset),
            lists: names(Kind::List),
            themes: names(Kind::Theme),
            bots: names(Kind::Bot),
            refused: painter.style(Tone::Bad),
            aside: painter.style(Tone::Dim),
            has_cues: !painter.is_spoken(),
        }
    }
}
