//! A session's events, in the prompt's words.

use super::output::{Output, PromptOutput, wrap};
use super::scene::Scene;
use super::stats;
use super::terminal::columns;
use crate::player::{Event, Note, Session, solved_note};
use polydle_core::game::Puzzle;
use polydle_core::replay::Record;
use polydle_core::text::{Name, count};
use polydle_solver::Objective;
use polydle_solver::review::Hint;
use polydle_view::Tone;
use polydle_view::theme::Occasion;

/// How the game is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    Screen {
        animates: bool,
    },
    /// A terminal that cannot be painted on.
    Teletype,
    /// A terminal with a screen reader.
    Speech,
    /// Lines that come through a pipe.
    Transcript,
}

pub(super) struct Narrator<'a> {
    pub out: &'a mut Output,
    pub session: &'a Session<'a>,
    pub medium: Medium,
    /// What hints play for.
    pub objective: Objective,
}

/// The league that lists this game, if the game is new and has no name on it.
pub(super) fn league_without_name<'a>(session: &'a Session) -> Option<&'a Name> {
    let header = session.known_record()?.header();
    let league = header.daily.as_ref()?.daily.league.as_ref();
    league.filter(|_| header.player.is_none() && !session.is_begun())
}

impl Narrator<'_> {
    pub fn tell(&mut self, event: &Event) {
        match event {
            Event::Opened(notes) => self.opening(notes),
            Event::Guessed => self.guess(),
            Event::Hinted(step) => self.hint(*step),
            Event::Finished => self.ending(),
            Event::Abandoned(record) => self.abandoned(record),
            Event::Warning(text) => self.out.notices.add(text),
            Event::Closed => {}
        }
    }

    /// Says something that the theme may put in its own words, with `tail` after it.
    pub fn announce(&mut self, occasion: Occasion, text: &str, tail: &str) {
        let text = self.out.painter.say(occasion, &self.session.view(), text);
        self.out.add(wrap(&(text + tail), columns()));
    }

    /// Whether someone is at the terminal.
    fn is_live(&self) -> bool {
        self.medium != Medium::Transcript
    }

    fn abandoned(&mut self, record: &Record) {
        let friend = self.session.plan().friend.as_deref();
        let catalog = self.session.home().catalog;
        self.out.add(Scene::new(&self.out.painter, catalog, record, friend).result(columns()));
    }

    /// Adds what a frame would show, where there is none.
    fn transcribe(&mut self, draw: impl FnOnce(&Scene) -> Vec<String>) {
        if !matches!(self.medium, Medium::Screen { .. }) {
            self.out.add(draw(&Scene::current(&self.out.painter, self.session)));
        }
    }

    fn opening(&mut self, notes: &[Note]) {
        self.out.reply.opens_game = true;
        self.out.has_told_unwinnable = self.session.unwinnable_note().is_some();
        self.transcribe(|scene| scene.opening(columns()));
        for note in notes {
            let text = match note {
                Note::LeftBehind(date) => format!(
                    "Your daily of {date} is unfinished. Type :daily {date} to go on with it; a guess here makes it a loss."
                ),
                _ => note.to_string(),
            };
            self.out.say(Tone::Accent, &text);
        }
        let extra = self.session.daily().filter(|daily| daily.game > 1 && self.is_live());
        if let Some(daily) = extra.filter(|_| !self.session.is_over()) {
            let text =
                format!("Game {} of the day: only the first counts for days in a row.", daily.game);
            self.out.say(Tone::Accent, &text);
        }
        if self.session.is_under_way() {
            let left = count(self.session.view().guesses_left(), "guess", "guesses");
            self.out.say(Tone::Plain, &format!("Resumed your game, with {left} left."));
            self.session.unwinnable_note().inspect(|text| self.out.say(Tone::Bad, text));
        } else if let Some(league) = league_without_name(self.session) {
            let question =
                format!("What is your player name? The {league} league lists you by it.");
            self.out.say(Tone::Accent, &question);
        } else if !self.session.is_begun() {
            let tip = self.out.painter.paint(Tone::Dim, ":help explains.");
            self.announce(Occasion::Start, "Make your first guess!", &format!("  {tip}"));
        }
    }

    fn guess(&mut self) {
        let (view, medium) = (self.session.view(), self.medium);
        let (turn, is_over) = (view.history().len(), self.session.is_over());
        if let Medium::Screen { animates } = medium {
            self.out.reply = PromptOutput { reveals: animates, ..PromptOutput::default() };
            if let Some(note) = solved_note(&view).filter(|_| !is_over) {
                self.announce(Occasion::Solved, &note, "");
            }
        }
        self.transcribe(|scene| {
            let mut lines = scene.turn(turn - 1, columns());
            if !is_over && medium == Medium::Teletype {
                lines.extend(scene.painter.keyboard(&view, columns()));
            }
            let left = format!("{} left", count(view.guesses_left(), "guess", "guesses"));
            lines.extend((!is_over).then(|| scene.painter.paint(Tone::Dim, &left)));
            lines
        });
        // A transcript keeps what it has said, but a screen does not.
        let is_news = !std::mem::replace(
            &mut self.out.has_told_unwinnable,
            self.session.unwinnable_note().is_some(),
        );
        if is_news || matches!(medium, Medium::Screen { .. }) {
            self.session.unwinnable_note().inspect(|text| self.out.say(Tone::Bad, text));
        }
    }

    fn hint(&mut self, step: usize) {
        let view = self.session.view();
        let hint = Hint::new(
            step,
            &view,
            &self.session.home().catalog.solver(view.list()),
            self.objective,
        );
        polydle_view::hint(&view, &hint).iter().for_each(|(tone, text)| self.out.say(*tone, text));
        match step {
            1 => self.out.say(Tone::Dim, "Type :hint again to learn what is ripe for solving."),
            2 => self.out.say(Tone::Dim, "Type :hint again for the best guesses."),
            _ => {}
        }
        let puzzle = self.session.known_record().map(|record| record.game().puzzle());
        if puzzle.is_some_and(Puzzle::is_chosen) {
            let caveat = "Hints go by the answer list, but a chosen answer may be any word.";
            self.out.say(Tone::Dim, caveat);
        }
    }

    fn ending(&mut self) {
        self.transcribe(|scene| scene.result(columns()));
        if let Some(tally) = self.session.tally() {
            self.out.say(Tone::Plain, &stats::in_brief(&tally));
        }
        let is_last = self.session.league_game().is_some_and(|game| !game.is_overdue);
        let wait = self.session.next_daily_note().filter(|_| self.is_live());
        wait.iter().for_each(|text| self.out.say(Tone::Plain, text));
        let next = match wait {
            _ if is_last => "a practice game",
            Some(_) => "an extra game",
            None => "the next game",
        };
        let first =
            if self.session.is_practice() { ":retry to try again" } else { ":share to share" };
        let tip = format!("Type {first}, :review to learn, or Enter for {next}.");
        self.out.say(Tone::Dim, &tip);
    }
}
