//! What the coach says.

use super::line::{StyledLine, finish, wrapped};
use super::reasons::amount;
use super::{Painter, Tone, capitalized};
use polydle_core::text::{count, listed, ordinal};
use polydle_solver::Objective;
use polydle_solver::review::NOTICEABLE;
use polydle_solver::review::coach::{Coaching, Habit, HabitCost, MAX_GAMES, Opening, Period};

/// A smaller change in mean skill is noise.
const STEADY: u8 = 3;
/// With fewer games, a change says little.
const MIN_GAMES_FOR_TREND: usize = 6;
const BAR_WIDTH: usize = 25;

pub const NO_GAMES: &str = "No finished games to review yet.";

pub fn heading(coaching: &Coaching) -> String {
    let latest = if coaching.games == MAX_GAMES { "the latest " } else { "" };
    let by = match coaching.by {
        _ if coaching.boards == 1 => "",
        Objective::Guesses => ", by guesses",
        Objective::Score => ", by score",
    };
    let games = count(coaching.games, "game", "games");
    let under = coaching.feedback.as_ref().map(|it| format!(" under {it}")).unwrap_or_default();
    format!("{} on {}{under}: {latest}{games}{by}", coaching.rules, coaching.words)
}

/// "1–10", or "7" for a single game.
pub fn span(period: &Period) -> String {
    let Period { first, last, .. } = period;
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// The findings, each under its label.
pub fn findings(coaching: &Coaching) -> Vec<(&'static str, String)> {
    let mut rows = vec![("Trend", trend(coaching))];
    let cost = |it: &HabitCost| amount(coaching.by, it.cost);
    let costliest = coaching.habits.first().map(|worst| {
        let ((name, cure), moves) = (habit(worst.habit), count(worst.moves, "move", "moves"));
        format!("What costs most is {name}: {} a game, in {moves}. {cure}", cost(worst))
    });
    rows.push(("Habit", costliest.unwrap_or("None costs anything to speak of.".to_owned())));
    let others = coaching.habits.iter().skip(1).filter(|it| it.cost >= 0.005).take(2);
    let others = Vec::from_iter(others.map(|it| format!("{} ({})", habit(it.habit).0, cost(it))));
    rows.extend((!others.is_empty()).then(|| ("Next", capitalized(&others.join("; ")) + ".")));
    rows.extend(coaching.opening.as_ref().map(|it| ("Opening", opening(coaching, it))));
    rows
}

fn trend(coaching: &Coaching) -> String {
    let (skill, luck) = (coaching.skill.unwrap_or(0), coaching.luck.unwrap_or(0));
    let means = format!(
        "Skill averages {skill}, where 100 is the engine's play, and luck {luck}, where 50 is even."
    );
    let ends = coaching.trend.first().zip(coaching.trend.last());
    let change = match ends.and_then(|(first, last)| first.skill.zip(last.skill)) {
        _ if coaching.games < MIN_GAMES_FOR_TREND => {
            "It takes a few more games to see a trend.".to_owned()
        }
        Some((was, is)) if is >= was + STEADY => format!("Skill has risen from {was} to {is}."),
        Some((was, is)) if was >= is + STEADY => format!("Skill has fallen from {was} to {is}."),
        _ => "Skill is steady.".to_owned(),
    };
    format!("{change} {means}")
}

/// Its name, and what to do instead. Both must hold for any list and any feedback.
fn habit(habit: Habit) -> (&'static str, &'static str) {
    match habit {
        Habit::Opener => ("a weak first guess", "Start with one of the openers below."),
        Habit::FixedWord => (
            "playing the same guesses whatever the colours",
            "Choose each guess by what the boards show.",
        ),
        Habit::PassingCertain => (
            "passing over a certain answer",
            "When only one answer fits a board, play it: it costs nothing, and is a test too.",
        ),
        Habit::IgnoringClues => (
            "overlooking clues",
            "Before each guess, check it for what earlier rows have ruled out.",
        ),
        Habit::Gambling => (
            "guessing at an answer too soon",
            "When several answers fit and are much alike, spend a guess on telling them apart.",
        ),
        Habit::Probing => (
            "probing when an answer was worth trying",
            "Look first for a guess that fits a board: it tells nearly as much, and may solve it.",
        ),
        Habit::WeakWord => (
            "choosing a guess that tells less than another",
            "Of the guesses that you think of, play the one whose reply is the hardest to foresee.",
        ),
    }
}

fn opening(coaching: &Coaching, opening: &Opening) -> String {
    let (own, games) = (&opening.own, count(coaching.games, "game", "games"));
    // By its tiles, since a game played elsewhere may have a word that the list lacks.
    let alphabet = coaching.list.alphabet();
    let capitals =
        |text| String::from_iter(alphabet.pieces(text).flatten().map(|it| alphabet.capital(it)));
    let usual = match (opening.games, capitals(&own.word)) {
        (1, word) if coaching.games > 1 => {
            format!("Your first guess varies. The latest was {word}.")
        }
        (times, word) => format!("You open with {word} in {times} of {games}."),
    };
    let each = if coaching.boards == 1 { "" } else { " a board" };
    let gap = opening.best.first().map_or(0.0, |best| own.expected - best.expected);
    let worth = if coaching.by == Objective::Score { coaching.boards as f64 } else { 1.0 };
    let costs = format!("costs {} a game beside", amount(coaching.by, gap));
    let standing = if gap < NOTICEABLE * worth { "is as good as" } else { &costs };
    let best =
        opening.best.iter().map(|it| format!("{} ({})", capitals(&it.word), it.left.round()));
    let (left, best) = (own.left.round() as usize, listed(&Vec::from_iter(best)));
    let fixed = opening.then.iter().map(|it| {
        let (word, place) = (capitals(&it.word), ordinal(it.turn));
        let cost = amount(coaching.by, it.cost);
        format!(" {word} comes {place} in {} games, and costs {cost} each time.", it.games)
    });
    let leaves = format!("It leaves {}{each} on average", count(left, "candidate", "candidates"));
    format!("{usual} {leaves}, and {standing} the best familiar openers: {best}.")
        + &String::from_iter(fixed)
}

impl Painter {
    /// A section for each ruleset.
    pub fn coach(&self, coached: &[Coaching], columns: usize) -> Vec<String> {
        if coached.is_empty() {
            return finish(wrapped(self.style(Tone::Plain), NO_GAMES, columns), columns);
        }
        let section = |coaching: &Coaching| {
            let mut lines = wrapped(self.style(Tone::Strong), &heading(coaching), columns);
            lines.extend(self.labelled(&findings(coaching), columns));
            lines.push(StyledLine::default());
            [finish(lines, columns), self.trend_chart(&coaching.trend, columns)].concat()
        };
        coached.iter().map(section).collect::<Vec<_>>().join(&String::new())
    }

    fn trend_chart(&self, trend: &[Period], columns: usize) -> Vec<String> {
        let heading = "  Games  Luck  Skill";
        let room = columns.saturating_sub(heading.len() + 2).min(BAR_WIDTH);
        let row = |period: &Period| {
            let (skill, luck) = (period.skill.unwrap_or(0), period.luck.unwrap_or(0));
            if self.is_spoken() {
                let games = span(period).replace('–', " to ");
                return format!("Games {games}: skill {skill}, luck {luck}.");
            }
            let is_latest = trend.last().is_some_and(|last| last.first == period.first);
            let bar = self.bar(room * usize::from(skill) / 100, is_latest);
            format!("{:>7}{luck:>6}{skill:>7} {bar}", span(period))
        };
        let heading = (!self.is_spoken()).then(|| self.paint(Tone::Dim, heading));
        heading.into_iter().chain(trend.iter().map(row)).collect()
    }
}
