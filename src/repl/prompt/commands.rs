//! What each command does.

use anyhow::{Context, Error, Result};

use super::{Awaiting, Prompt};
use crate::player::home::ScanDepth;
use crate::player::{Answers, Plan, read_date};
use crate::repl::line::Command;
use crate::repl::terminal::columns;
use crate::repl::{help, stats};
use polydle_core::protocol::Action;
use polydle_view::Tone;

impl Prompt<'_> {
    pub(super) fn command(&mut self, command: Command, argument: &str) -> Result<()> {
        let (view, home) = (self.session.view(), self.session.home());
        let (catalog, today) = (home.catalog, home.system.now().date());
        match command {
            Command::Help => help::help(&mut self.out, &view, argument)?,
            Command::Words => help::words(&mut self.out, view.list()),
            Command::Hint => self.session.act(&Action::Hint)?,
            Command::Bot => self.bot(argument)?,
            Command::Board => {
                let boards = view.boards().len();
                let number = argument.parse().ok().filter(|number| (1..=boards).contains(number));
                let number: usize =
                    number.with_context(|| format!("the boards are 1 to {boards}"))?;
                self.out.page(self.out.painter.board(&view, number - 1, columns()));
            }
            Command::GiveUp => self.session.act(&Action::GiveUp)?,
            Command::New if self.session.is_under_way() => {
                self.awaiting = Awaiting::Consent;
                self.out
                    .say(Tone::Accent, "Give up this game, as a loss, and start the next? (y/n)");
            }
            Command::New => self.next_game()?,
            Command::Daily => {
                let date = (!argument.is_empty()).then(|| read_date(argument, today)).transpose();
                let answers = Answers::daily(date.map_err(Error::msg)?, today);
                self.follow(self.session.plan().with(answers))?;
            }
            Command::Random => self.follow(self.session.plan().with(Answers::Random))?,
            Command::Rules if argument.is_empty() => {
                help::rulesets(&mut self.out, catalog, &view.rules().name);
            }
            Command::Rules => {
                let ruleset = catalog.ruleset(argument)?;
                self.follow(self.session.plan().under(ruleset, &self.settings, catalog)?)?;
            }
            Command::Share => self.share()?,
            Command::Challenge => self.challenge()?,
            Command::Review => self.review_last(argument)?,
            Command::Retry => self.retry(argument)?,
            Command::Coach => self.coach(argument)?,
            Command::Stats => {
                let library = home.library(ScanDepth::Thorough);
                library.warning().into_iter().for_each(|warning| self.out.notices.add(warning));
                let mut tallies = library.statistics(today);
                let keep = || stats::keep_ruleset(&mut tallies, catalog, argument);
                let asked = (!argument.is_empty()).then(keep).transpose()?;
                let (rules, list) = (view.rules().name.as_str(), view.list().name().as_str());
                tallies.sort_by_key(|tally| (tally.rules != rules, tally.words != list));
                self.out.page(stats::report(
                    &self.out.painter,
                    &tallies,
                    asked.as_deref(),
                    columns(),
                ));
            }
            Command::History => self.history(argument)?,
            Command::Theme => self.settings().theme(argument)?,
            Command::Settings => self.settings().show(),
            Command::Set => self.settings().set(argument)?,
            Command::Quit => self.awaiting = Awaiting::Nothing,
        }
        Ok(())
    }

    fn follow(&mut self, plan: Plan) -> Result<()> {
        let parting = self.parting();
        self.session.switch_to(plan)?;
        self.arrive();
        parting.iter().for_each(|text| self.out.say(Tone::Dim, text));
        Ok(())
    }

    /// What becomes of a game that is under way, were it left now.
    pub(super) fn parting(&self) -> Option<String> {
        let fate = match self.session.is_saved() {
            true => "is kept",
            false if self.session.home().is_read_only => "is not kept, as --no-save asks",
            false => "could not be saved, so it is kept only until you leave",
        };
        self.session.is_under_way().then(|| format!("The game that you left {fate}."))
    }
}
