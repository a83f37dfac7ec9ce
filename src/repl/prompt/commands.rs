//! What each command does.

use anyhow::{Context, Error, Result, ensure};

use super::{Awaiting, Prompt};
use crate::player::{self, Answers, Plan, read_date};
use crate::repl::help;
use crate::repl::line::Command;
use crate::repl::output::columns;
use polydle_core::protocol::Action;
use polydle_view::{Title, Tone};

impl Prompt<'_> {
    pub(super) fn command(&mut self, command: Command, argument: &str) -> Result<()> {
        let (view, home) = (self.session.view(), self.session.home());
        let (catalog, today) = (home.catalog, home.system.now().date());
        let given = Some(argument).filter(|it| !it.is_empty());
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
                let question = "Give up this game, as a loss, and start the next? (y/n)";
                self.out.say(Tone::Accent, question);
                self.awaiting = Awaiting::Consent;
            }
            Command::New => self.next_game()?,
            Command::Daily => {
                let date = given.map(|it| read_date(it, today)).transpose().map_err(Error::msg)?;
                self.follow(self.session.plan().with(Answers::daily(date, today)))?;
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
            Command::Review => self.review_last(given)?,
            Command::Retry => self.retry(given)?,
            Command::Coach => self.coach(given)?,
            Command::Stats => self.stats(given)?,
            Command::History => self.history(argument)?,
            Command::Theme => self.theme(argument)?,
            Command::Settings => self.show_settings(),
            Command::Set => self.set(argument)?,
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

    /// A sealed replay would give away a league's puzzle, so the referee's link takes its place.
    fn share(&mut self) -> Result<()> {
        ensure!(!self.session.is_practice(), "practice has no result to share");
        let record = self.last_finished("share")?;
        let title = player::title_of(self.session.home().catalog, &record);
        let daily = record.referee().map(|claim| claim.daily());
        let proof = match daily {
            Some(_) => self.session.league_game().and_then(|game| game.link()).map(str::to_owned),
            None => self.settings.proof(&record),
        };
        let title = Title { daily: daily.as_ref().or(title.daily), ..title };
        let squares = self.out.painter.share(title, &record);
        self.offer(&(squares + &proof.map(|proof| format!("\n{proof}")).unwrap_or_default()));
        Ok(())
    }

    fn challenge(&mut self) -> Result<()> {
        let own = self.session.known_record().filter(|_| self.session.league_game().is_none());
        let own =
            own.context("a league's puzzle cannot be passed on while others have it to play")?;
        let code = self.session.home().catalog.challenge(own.game(), own.clue().as_ref());
        let lead = "This gives a friend the same puzzle, without showing the answers:";
        self.out.say(Tone::Plain, lead);
        let link = self.settings.link(&code).unwrap_or(format!("polydle play --challenge {code}"));
        self.offer(&link);
        Ok(())
    }

    /// Shows text to be pasted elsewhere, so with no line broken, and copies it.
    fn offer(&mut self, text: &str) {
        self.out.page(text.lines().map(str::to_owned).collect());
        if let Some(note) = self.console.copy(text) {
            self.out.gap();
            self.out.say(Tone::Dim, note);
        }
    }
}
