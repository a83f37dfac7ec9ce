//! What each command does.

use std::path;

use anyhow::{Context, Error, Result, ensure};

use super::{Awaiting, Prompt};
use crate::catalog::{Catalog, Kind, Origin, load_theme};
use crate::player::home::Setting;
use crate::player::{self, Answers, Plan, read_date};
use crate::repl::help;
use crate::repl::line::{Command, first_word};
use crate::repl::output::{columns, painter_of};
use polydle_core::protocol::Action;
use polydle_core::text::printable;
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
            Command::Theme if argument.is_empty() => self.show_themes(),
            Command::Theme => self.change(Setting::Theme, argument)?,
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
            Some(_) => self.session.league_game().and_then(|game| game.link.clone()),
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

    fn show_settings(&mut self) {
        let row = |setting: Setting| {
            (format!("{:<9} {}", setting.key(), self.shown(setting)), setting.purpose().to_owned())
        };
        let rows = Setting::all().map(row);
        self.out.reply.is_page = true;
        self.out.list(&rows, None);
        self.out.say(Tone::Dim, ":set NAME VALUE changes one, such as :set hard on.");
        if let Ok(path) = self.session.home().settings_path() {
            self.out.say(Tone::Dim, &format!("They are kept in {}", path.display()));
        }
    }

    fn shown(&self, setting: Setting) -> String {
        match self.settings.get(setting) {
            "" => "none".to_owned(),
            value => printable(value).into_owned(),
        }
    }

    fn show_themes(&mut self) {
        let names = self.session.home().catalog.names(Kind::Theme);
        let names = names.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
        let text = format!("The theme is {}. Choose from {names}.", self.settings.theme);
        self.out.say(Tone::Plain, &text);
    }

    pub(super) fn set(&mut self, argument: &str) -> Result<()> {
        let (key, value) = argument
            .split_once('=')
            .filter(|(key, _)| first_word(key).1.is_empty())
            .unwrap_or(first_word(argument));
        let setting = Setting::named(key.trim()).map_err(Error::msg)?;
        let value = value.trim();
        let is_optional =
            matches!(setting, Setting::Words | Setting::League | Setting::Player | Setting::Site);
        match value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(quoted) => self.change(setting, quoted),
            None if value.is_empty() => {
                let (key, shown) = (setting.key(), self.shown(setting));
                self.out.say(Tone::Plain, &format!("{key} is {shown}: {}.", setting.purpose()));
                Ok(())
            }
            None if is_optional && value.eq_ignore_ascii_case("none") => self.change(setting, ""),
            None => self.change(setting, value),
        }
    }

    /// Tries a value before it is stored, so that a bad one never reaches the file.
    fn change(&mut self, setting: Setting, value: &str) -> Result<()> {
        let (home, mut settings) = (self.session.home(), self.settings.clone());
        settings.set(setting, &absolute(home.catalog, setting, value)).map_err(Error::msg)?;
        if setting == Setting::Theme {
            let script = home.catalog.script(polydle_lua::Kind::Theme, &settings.theme)?;
            self.out.painter = painter_of(Ok(load_theme(&script)?));
        } else if setting == Setting::Words && !value.is_empty() {
            home.catalog.list(&settings.words)?;
        }
        let plan = self.session.plan().following(setting, &settings, home.catalog)?;
        self.settings = settings;
        if let Err(error) = home.store_settings(&self.settings, &[setting]) {
            self.out.notices.add(format!("this setting lasts only until you leave: {error}"));
        }
        let has_to_wait = plan.is_some() && self.session.is_begun();
        let when = if has_to_wait { ", from the next game" } else { "" };
        let text = format!("Set {} to {}{when}.", setting.key(), self.shown(setting));
        self.out.say(Tone::Plain, &text);
        plan.map_or(Ok(()), |plan| self.session.change_plan(plan))
    }
}

/// A value that means the same in whichever folder the next game is started.
fn absolute(catalog: &Catalog, setting: Setting, value: &str) -> String {
    let kind = match setting {
        Setting::Rules => Kind::Ruleset,
        Setting::Words => Kind::List,
        Setting::Theme => Kind::Theme,
        _ => return value.to_owned(),
    };
    match catalog.find(kind, value).map(|entry| entry.origin) {
        Ok(Origin::Path(path)) => path::absolute(&path).unwrap_or(path).display().to_string(),
        _ => value.to_owned(),
    }
}
