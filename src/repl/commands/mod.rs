//! What each `:command` does.

mod games;
mod help;
mod hint;
mod preferences;
mod sharing;

use anyhow::{Context, Result};
use textwrap::core::display_width;

pub(super) use help::TOPICS as HELP_TOPICS;
pub(crate) use hint::reasons;

use super::console::paragraph;
use super::line::{Command, after_command_mark};
use super::session::Session;
use super::{Answers, columns, stats};
use crate::home::{self, Care};
use crate::render::{Painter, Tone};

/// Something that the prompt has asked.
#[derive(Clone, Copy)]
pub(super) enum Question {
    GiveUpForNew,
    PlayerName,
}

impl Session<'_> {
    pub(super) fn command(&mut self, command: Command, argument: &str) -> Result<()> {
        match command {
            Command::Help => self.help(argument)?,
            Command::Hint => self.hint()?,
            Command::Bot => self.bot(argument)?,
            Command::Board => self.board(argument)?,
            Command::GiveUp => self.give_up()?,
            Command::New => self.new_game()?,
            Command::Daily => self.daily(argument)?,
            Command::Random => self.go_to(Answers::Random)?,
            Command::Rules => self.rules(argument)?,
            Command::Share => self.share()?,
            Command::Challenge => self.challenge(),
            Command::Review => self.review()?,
            Command::Stats => self.stats(argument)?,
            Command::Words => self.words(),
            Command::Theme => self.theme(argument)?,
            Command::Settings => self.show_settings(),
            Command::Set => self.set(argument)?,
            Command::Quit => self.is_leaving = true,
        }
        Ok(())
    }

    /// False if the line is no answer, and so is a guess or a command like any other.
    pub(super) fn answer(&mut self, question: Question, line: &str) -> Result<bool> {
        match (question, line.trim().to_lowercase().as_str()) {
            (Question::GiveUpForNew, "y" | "yes") => self.give_up_for_new()?,
            (Question::GiveUpForNew, "" | "n" | "no") => self.say(Tone::Plain, "The game goes on."),
            (Question::GiveUpForNew, _) => return Ok(false),
            (Question::PlayerName, _) if after_command_mark(line).is_some() => return Ok(false),
            (Question::PlayerName, "") => self.say(Tone::Plain, "Make your first guess!"),
            (Question::PlayerName, _) => {
                self.set(&format!("player {line}"))
                    .inspect_err(|_| self.question = Some(question))?;
                if self.sitting.game().list().find(line).is_ok() {
                    self.say(
                        Tone::Dim,
                        "If that was meant as a guess, :set player NAME puts it right.",
                    );
                }
            }
        }
        Ok(true)
    }

    /// Asks who is playing, if a league's game has no name on it.
    pub(super) fn ask_for_name(&mut self) -> bool {
        let header = self.sitting.record().header();
        let league = header.daily.as_ref().and_then(|claim| claim.daily.league.clone());
        let Some(league) = league.filter(|_| header.player.is_none()) else { return false };
        self.question = Some(Question::PlayerName);
        self.say(
            Tone::Accent,
            &format!("What is your player name? The {league} league lists you by it."),
        );
        true
    }

    /// Shows lines in place of the boards.
    fn page(&mut self, lines: Vec<String>) {
        self.reply.lines.extend(lines);
        self.reply.is_page = true;
    }

    fn board(&mut self, number: &str) -> Result<()> {
        let view = self.sitting.game().view();
        let boards = view.boards().len();
        let number = number.parse().ok().filter(|number| (1..=boards).contains(number));
        let number: usize = number.with_context(|| format!("the boards are 1 to {boards}"))?;
        self.page(self.painter.board(&view, number - 1, columns()));
        Ok(())
    }

    fn stats(&mut self, rules: &str) -> Result<()> {
        let library = self.home.library(Care::Thorough);
        library.warning().into_iter().for_each(|warning| self.notices.add(warning));
        let mut tallies = library.statistics(home::now().date());
        let keep = || stats::keep_ruleset(&mut tallies, self.catalog, rules);
        let asked = (!rules.is_empty()).then(keep).transpose()?;
        tallies.sort_by_key(|tally| tally.rules != self.sitting.game().rules().name.as_str());
        self.page(stats::report(&self.painter, &tallies, asked.as_deref(), columns()));
        Ok(())
    }
}

/// Names with a few words on each, in two columns if there is room. The marked one stands out.
fn listing(painter: &Painter, rows: &[(String, String)], marked: Option<&str>) -> Vec<String> {
    const NARROWEST_TEXT: usize = 24;
    let indent = rows.iter().map(|(name, _)| display_width(name) + 2).max().unwrap_or(0);
    let is_stacked = indent + NARROWEST_TEXT > columns();
    let indent = if is_stacked { 2 } else { indent };
    let mut lines = Vec::new();
    for (name, text) in rows {
        let tone = if marked == Some(name) { Tone::Good } else { Tone::Strong };
        let mut label = painter.paint(tone, name);
        if is_stacked {
            lines.push(std::mem::take(&mut label));
        }
        for line in paragraph(painter, Tone::Plain, text, columns().saturating_sub(indent)) {
            let label = std::mem::take(&mut label);
            lines.push(format!("{label}{}{line}", " ".repeat(indent - display_width(&label))));
        }
    }
    lines
}
