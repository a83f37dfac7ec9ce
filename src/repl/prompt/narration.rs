//! A session's events, in the prompt's words.

use super::{Awaiting, Prompt};
use crate::player::{Event, Note, solved_note};
use crate::repl::output::{Reply, columns, wrap};
use crate::repl::scene::Scene;
use crate::repl::stats;
use polydle_core::replay::Record;
use polydle_core::text::count;
use polydle_solver::review::Hint;
use polydle_view::Tone;
use polydle_view::theme::Occasion;

impl Prompt<'_> {
    /// Tells all that has happened in the session.
    pub(super) fn narrate(&mut self) {
        for event in self.session.take_events() {
            self.retried.take_if(|_| !self.session.is_practice());
            match event {
                Event::Opened(notes) => self.tell_opening(&notes),
                Event::Guessed => self.tell_guess(),
                Event::Hinted(step) => self.tell_hint(step),
                Event::Finished => self.tell_ending(),
                Event::Abandoned(record) => {
                    let (catalog, plan) = (self.session.home().catalog, self.session.plan());
                    let (view, friend) = (record.game().view(), plan.friend.as_deref());
                    let scene = Scene::new(&self.out.painter, catalog, view, Some(&record), friend);
                    self.out.add(scene.result(columns()));
                }
                Event::Warning(text) => self.out.notices.add(text),
                Event::Closed => self.awaiting = Awaiting::Nothing,
            }
        }
    }

    /// Says something that the theme may put in its own words, with `tail` after it.
    pub(super) fn announce(&mut self, occasion: Occasion, text: &str, tail: &str) {
        let text = self.out.painter.say(occasion, &self.session.view(), text);
        self.out.add(wrap(&(text + tail), columns()));
    }

    /// Adds what a frame would show, where there is none.
    fn transcribe(&mut self, draw: impl FnOnce(&Scene) -> Vec<String>) {
        if !self.paints() {
            let lines = draw(&self.stage().0);
            self.out.add(lines);
        }
    }

    fn tell_opening(&mut self, notes: &[Note]) {
        self.out.reply.opens_game = true;
        self.has_told_unwinnable = self.session.unwinnable_note().is_some();
        self.transcribe(|scene| scene.opening(columns()));
        let Self { out, session, .. } = self;
        for note in notes {
            let text = match note {
                Note::LeftBehind(date) => format!(
                    "Your daily of {date} is unfinished. Type :daily {date} to go on with it; a guess here makes it a loss."
                ),
                _ => note.to_string(),
            };
            out.say(Tone::Accent, &text);
        }
        let number = session.daily().map_or(1, |daily| daily.game);
        if number > 1 && self.console.is_live() && !session.is_over() {
            let text =
                format!("Game {number} of the day: only the first counts for days in a row.");
            out.say(Tone::Accent, &text);
        }
        let unnamed = session.known_record().map(Record::header).filter(|it| it.player.is_none());
        let league = unnamed.and_then(|header| header.daily.as_ref()?.daily.league.as_ref());
        if session.is_under_way() {
            let left = count(session.view().guesses_left(), "guess", "guesses");
            out.say(Tone::Plain, &format!("Resumed your game, with {left} left."));
            session.unwinnable_note().inspect(|text| out.say(Tone::Bad, text));
        } else if let Some(league) = league.filter(|_| !session.is_begun()) {
            let why = format!("The {league} league lists you by it.");
            out.say(Tone::Accent, &format!("What is your player name? {why}"));
            self.awaiting = Awaiting::PlayerName;
        } else if !session.is_begun() {
            let tip = out.painter.paint(Tone::Dim, ":help explains.");
            self.announce(Occasion::Start, "Make your first guess!", &format!("  {tip}"));
        }
    }

    fn tell_guess(&mut self) {
        let (view, is_over) = (self.session.view(), self.session.is_over());
        if self.paints() {
            self.out.reply = Reply { reveals: self.settings.animation, ..Reply::default() };
            if let Some(note) = solved_note(&view).filter(|_| !is_over) {
                self.announce(Occasion::Solved, &note, "");
            }
        }
        let has_keyboard = !is_over && self.console.is_teletype();
        self.transcribe(|scene| {
            let mut lines = scene.turn(view.history().len() - 1, columns());
            if has_keyboard {
                lines.extend(scene.painter.keyboard(&view, columns()));
            }
            let left = format!("{} left", count(view.guesses_left(), "guess", "guesses"));
            lines.extend((!is_over).then(|| scene.painter.paint(Tone::Dim, &left)));
            lines
        });
        // A transcript keeps what it has said, but a screen does not.
        let note = self.session.unwinnable_note();
        if !std::mem::replace(&mut self.has_told_unwinnable, note.is_some()) || self.paints() {
            note.inspect(|text| self.out.say(Tone::Bad, text));
        }
    }

    fn tell_hint(&mut self, step: usize) {
        let (view, catalog) = (self.session.view(), self.session.home().catalog);
        let hint = Hint::new(step, &view, &catalog.solver(view.list()), self.settings.by);
        polydle_view::hint(&view, &hint).iter().for_each(|(tone, text)| self.out.say(*tone, text));
        match step {
            1 => self.out.say(Tone::Dim, "Type :hint again to learn what is ripe for solving."),
            2 => self.out.say(Tone::Dim, "Type :hint again for the best guesses."),
            _ => {}
        }
        if self.session.known_record().is_some_and(|it| it.game().puzzle().is_chosen()) {
            let any = polydle_view::noun(view.list()).0;
            let caveat =
                format!("Hints go by the answer list, but a chosen answer may be any {any}.");
            self.out.say(Tone::Dim, &caveat);
        }
    }

    fn tell_ending(&mut self) {
        self.transcribe(|scene| scene.result(columns()));
        let Self { out, session, .. } = self;
        session.tally().inspect(|tally| out.say(Tone::Plain, &stats::in_brief(tally)));
        let wait = session.next_daily_note().filter(|_| self.console.is_live());
        let next = match wait.inspect(|text| out.say(Tone::Plain, text)) {
            _ if session.league_game().is_some_and(|game| !game.is_overdue) => "a practice game",
            Some(_) => "an extra game",
            None => "the next game",
        };
        let first = if session.is_practice() { ":retry to try again" } else { ":share to share" };
        out.say(Tone::Dim, &format!("Type {first}, :review to learn, or Enter for {next}."));
    }
}
