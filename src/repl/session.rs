//! The loop of the prompt, and the passage from one game to the next.

use std::path::PathBuf;

use anyhow::Result;

use super::choose::choose;
use super::commands::Question;
use super::console::{self, Console, Reply, Vocabulary};
use super::ending::Duplicate;
use super::line::{self, Line};
use super::moves::refusal_text;
use super::scene::Scene;
use super::{Answers, Friend, Notices, Plan, columns};
use crate::catalog::{Catalog, Kind};
use crate::home::{Home, Settings, Sitting};
use crate::render::{Event, Painter, Tone};
use crate::script::theme::Theme;
use crate::text::count;

/// How a session starts.
pub(crate) struct Options<'a> {
    pub catalog: &'a Catalog,
    /// With the command line's changes, which are not stored.
    pub settings: Settings,
    pub painter: Painter,
    pub plan: Plan,
    pub friend: Option<Friend>,
    /// Where else to write the first game.
    pub save: Option<PathBuf>,
    pub notices: Notices,
    /// Writes a warning to standard error.
    pub warn: fn(&str),
}

pub(super) struct Session<'a> {
    pub catalog: &'a Catalog,
    pub home: Home<'a>,
    pub settings: Settings,
    pub painter: Painter,
    pub plan: Plan,
    pub sitting: Sitting,
    pub is_repeat: bool,
    pub friend: Option<Friend>,
    pub copy: Option<Duplicate>,
    /// What the next line answers, if it is not a guess.
    pub question: Option<Question>,
    /// The sealed replays of games that could not be written.
    pub unsaved: Vec<String>,
    pub console: Console,
    pub reply: Reply,
    pub notices: Notices,
    warn: fn(&str),
    /// Trouble at home that has been told once already.
    warned: Vec<String>,
    pub is_leaving: bool,
}

/// A painter for standard output. Only a theme that cannot be found is an error: one that fails
/// gives way to the default, and says so when asked.
pub(crate) fn painter(catalog: &Catalog, theme: &str) -> Result<Painter> {
    let script = catalog.script(crate::script::Kind::Theme, theme)?;
    Ok(Painter::new(Theme::load(&script), console::depth()))
}

/// Plays until the player leaves.
pub(crate) fn play(options: Options) -> Result<()> {
    let Options { catalog, settings, painter, plan, friend, save, notices, warn } = options;
    let home = Home::new(catalog);
    let copy = save.map(Duplicate::new).transpose()?;
    let choice = choose(catalog, &plan, settings.player.clone(), None)?;
    let mut session = Session {
        catalog,
        home,
        settings,
        painter,
        plan,
        sitting: choice.sitting,
        is_repeat: choice.is_repeat,
        friend,
        copy,
        question: None,
        unsaved: Vec::new(),
        console: Console::open(home.history_path()),
        reply: Reply::default(),
        notices,
        warn,
        warned: Vec::new(),
        is_leaving: false,
    };
    session.welcome(choice.notes, choice.warnings);
    let outcome = session.converse();
    session.leave(outcome)
}

impl Session<'_> {
    fn converse(&mut self) -> Result<()> {
        while !self.is_leaving {
            self.try_theme();
            self.pass_on_notices()?;
            let (reply, vocabulary) = (std::mem::take(&mut self.reply), self.vocabulary());
            let (scene, console) = self.stage();
            let Some(line) = console.ask(&scene, reply, vocabulary)? else { break };
            if let Err(error) = self.obey(&line) {
                let text = error.downcast_ref().map_or_else(|| format!("{error:#}"), refusal_text);
                self.say(Tone::Bad, &sentence(&text));
            }
        }
        Ok(())
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        if let Some(question) = self.question.take()
            && self.answer(question, line)?
        {
            return Ok(());
        }
        match line::parse(line)? {
            Line::Empty if self.sitting.is_over() => self.next_game()?,
            Line::Empty if self.paints() => {}
            Line::Empty => {
                let frame = self.stage().0.in_full(columns());
                self.reply.lines.extend(frame);
            }
            Line::Guesses(words) => self.guess_all(&words),
            Line::Command(command, argument) => self.command(command, argument)?,
        }
        Ok(())
    }

    /// Starts the game that follows one that is over.
    pub(super) fn next_game(&mut self) -> Result<()> {
        let mut plan = self.plan.clone();
        if let Answers::Fixed(..) = plan.answers {
            let is_daily = self.sitting.record().header().daily.is_some();
            plan.answers = if is_daily { Answers::Daily(None) } else { Answers::Random };
        }
        // Whoever went back to finish yesterday's game wants today's next, not more of the past.
        if matches!(plan.answers, Answers::Daily(_)) && self.sitting.is_timely_daily() {
            plan.answers = Answers::Daily(None);
        }
        self.switch_to(plan)
    }

    /// Puts the game aside for the next one of `plan`. If there is none, nothing changes.
    pub(super) fn switch_to(&mut self, plan: Plan) -> Result<()> {
        let choice =
            choose(self.catalog, &plan, self.settings.player.clone(), Some(&self.sitting))?;
        self.put_aside();
        self.friend.take_if(|_| !matches!(plan.answers, Answers::Fixed(..)));
        (self.plan, self.sitting, self.is_repeat) = (plan, choice.sitting, choice.is_repeat);
        self.welcome(choice.notes, choice.warnings);
        Ok(())
    }

    fn welcome(&mut self, notes: Vec<String>, warnings: Vec<String>) {
        for warning in warnings {
            if !self.warned.contains(&warning) {
                self.notices.add(&warning);
                self.warned.push(warning);
            }
        }
        if !self.paints() {
            let opening = self.stage().0.opening(columns());
            self.reply.lines.extend(opening);
        }
        notes.iter().for_each(|note| self.say(Tone::Accent, note));
        if self.sitting.is_over() {
            self.save();
            return self.conclude();
        }
        if self.sitting.is_begun() {
            let left = count(self.sitting.game().view().guesses_left(), "guess", "guesses");
            self.say(Tone::Plain, &format!("Resumed your game, with {left} left."));
        } else if !self.ask_for_name() {
            let view = self.sitting.game().view();
            let start = self.painter.say(Event::Start, &view, "Make your first guess!");
            let tip = self.painter.paint(Tone::Dim, ":help explains.");
            self.reply.lines.extend(console::wrap(&format!("{start}  {tip}"), columns()));
        }
    }

    pub(super) fn say(&mut self, tone: Tone, text: &str) {
        self.reply.lines.extend(console::paragraph(&self.painter, tone, text, columns()));
    }

    pub(super) fn paints(&self) -> bool {
        self.console.paints(&self.painter)
    }

    /// The game as it stands, and the console to show it on.
    pub(super) fn stage(&mut self) -> (Scene<'_>, &mut Console) {
        let layout = self.settings.layout.parse().unwrap_or_default();
        let scene = Scene::new(&self.painter, self.sitting.record());
        (Scene { friend: self.friend.as_ref(), layout, ..scene }, &mut self.console)
    }

    /// Draws the tiles unseen, so that a hook that fails on them is reported below those very tiles.
    fn try_theme(&mut self) {
        let has_tiles = self.paints() && !self.sitting.game().history().is_empty();
        if has_tiles
            && self.painter.has_tile_hook()
            && let Some(size) = console::terminal_size()
        {
            self.stage().0.frame(None, size);
        }
    }

    /// Standard error would be painted over, so on a screen warnings go below the frame.
    pub(super) fn pass_on_notices(&mut self) -> Result<()> {
        let mut notices = self.notices.take();
        notices.extend(self.painter.take_failure());
        for notice in notices {
            if self.paints() {
                self.say(Tone::Bad, &sentence(&notice));
            } else {
                self.console.print(&std::mem::take(&mut self.reply.lines))?;
                (self.warn)(&notice);
            }
        }
        Ok(())
    }

    fn vocabulary(&self) -> Vocabulary {
        let names = |kind| self.catalog.names(kind).iter().map(ToString::to_string).collect();
        let takes_guesses = self.question.is_none() && !self.sitting.is_over();
        Vocabulary {
            view: takes_guesses.then(|| self.sitting.game().view()),
            rulesets: names(Kind::Ruleset),
            themes: names(Kind::Theme),
            bots: names(Kind::Bot),
            refused: self.painter.style(Tone::Bad),
            aside: self.painter.style(Tone::Dim),
            has_cues: !self.painter.is_spoken(),
        }
    }
}

/// An error as the prompt says it: with a capital, unless it starts with a path or a label.
fn sentence(text: &str) -> String {
    let mut text = text.to_owned();
    if line::first_word(&text).0.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
