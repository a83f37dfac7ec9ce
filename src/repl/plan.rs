//! What the player has asked to play.

use jiff::civil::Date;

use crate::catalog::Setup;
use crate::game::{Difficulty, Puzzle, Rules};
use crate::home::{self, Mode, share_answers};
use crate::replay::DailyClaim;
use crate::script::DailyScript;
use crate::text::{Name, excerpt};

/// The games to come.
#[derive(Clone)]
pub(crate) struct Plan {
    /// The ruleset as it is written.
    pub ruleset: Setup,
    /// The ruleset as flags and settings have changed it.
    pub setup: Setup,
    pub answers: Answers,
    pub league: Option<Name>,
    pub script: Option<DailyScript>,
}

/// Where the next game's answers come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answers {
    Random,
    /// The series of a date, or of whichever day it is when a game starts.
    Daily(Option<Date>),
    /// One puzzle, with what a friend's replay says it is. Random games follow it.
    Fixed(Puzzle, Option<DailyClaim>),
}

impl Answers {
    /// What the `mode` setting means for these rules: an adversary has no daily.
    pub(crate) fn by_default(mode: Mode, rules: &Rules) -> Self {
        if mode == Mode::Daily && !rules.adversary { Self::Daily(None) } else { Self::Random }
    }
}

impl Plan {
    /// Turns hard mode on, or back to what the ruleset says.
    pub(crate) fn set_hard(&mut self, is_hard: bool) {
        let least = if is_hard { Difficulty::Hard } else { Difficulty::Normal };
        self.setup.rules.difficulty = self.ruleset.rules.difficulty.max(least);
    }

    /// The game whose answers this plan's would give away: the ruleset unchanged, unless the
    /// player has brought a list with other answers.
    pub(super) fn plain_setup(&self) -> Setup {
        let is_own_list = !share_answers(&self.setup.list, &self.ruleset.list);
        let list = if is_own_list { &self.setup.list } else { &self.ruleset.list };
        Setup { list: list.clone(), ..self.ruleset.clone() }
    }

    /// Whether this plan's game is `usual`, or only harder.
    pub(super) fn plays_as(&self, usual: &Setup) -> bool {
        let difficulty = self.setup.rules.difficulty.max(usual.rules.difficulty);
        self.setup.rules == Rules { difficulty, ..usual.rules.clone() }
            && self.setup.list.fingerprint() == usual.list.fingerprint()
    }
}

/// The date of a daily, which cannot be in the future.
pub(crate) fn read_date(text: &str) -> Result<Date, String> {
    let today = home::now().date();
    let date = match text.to_ascii_lowercase().as_str() {
        "today" => Ok(today),
        "yesterday" => today.yesterday(),
        _ => Date::strptime("%Y-%m-%d", text),
    };
    match date {
        Err(_) => Err(format!("`{}` is not a date; write it like {today}", excerpt(text))),
        Ok(date) if date > today => Err(format!("{date} is in the future; today is {today}")),
        Ok(date) if date.year() < 1970 => Err("there is no daily before 1970".to_owned()),
        Ok(date) => Ok(date),
    }
}
