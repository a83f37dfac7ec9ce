//! What the coach says.

use super::line::{StyledLine, finish, wrapped};
use super::reasons::amount;
use super::{Painter, Tone, capitalized};
use polydle_core::text::{count, listed, ordinal};
use polydle_solver::Objective;
use polydle_solver::review::NOTICEABLE;
use polydle_solver::review::coach::{
    Coaching, Habit, HabitCost, MAX_GAMES, Opener, Opening, Period,
};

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
    match (period.first, period.last) {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}–{last}"),
    }
}

/// The findings, each under its label.
pub fn findings(coaching: &Coaching) -> Vec<(&'static str, String)> {
    let mut rows = vec![("Trend", trend(coaching))];
    match &coaching.habits[..] {
        [] => rows.push(("Habit", "None costs anything to speak of.".to_owned())),
        [worst, others @ ..] => {
            let cost = |it: &HabitCost| amount(coaching.by, it.cost);
            let (name, cure) = habit(worst.habit);
            let cure =
                coaching.feedback.as_ref().and(cure_without_letters(worst.habit)).unwrap_or(cure);
            let moves = count(worst.moves, "move", "moves");
            rows.push((
                "Habit",
                format!("What costs most is {name}: {} a game, in {moves}. {cure}", cost(worst)),
            ));
            let others = others.iter().filter(|it| it.cost >= 0.005).take(2);
            let others: Vec<_> =
                others.map(|it| format!("{} ({})", habit(it.habit).0, cost(it))).collect();
            rows.extend(
                (!others.is_empty()).then(|| ("Next", capitalized(&others.join("; ")) + ".")),
            );
        }
    }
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

/// Its name, and what to do instead.
fn habit(habit: Habit) -> (&'static str, &'static str) {
    match habit {
        Habit::Opener => ("a weak first guess", "Start with one of the openers below."),
        Habit::FixedWord => (
            "playing the same words whatever the colours",
            "Choose each guess by what the boards show.",
        ),
        Habit::PassingCertain => (
            "passing over a certain answer",
            "When only one word fits a board, play it: it costs nothing, and tests letters too.",
        ),
        Habit::IgnoringClues => (
            "overlooking clues",
            "Before each guess, check it for letters that are ruled out, and move every yellow.",
        ),
        Habit::Gambling => (
            "guessing at an answer too soon",
            "When several words differ by a letter, spend a guess on the letters that tell them apart.",
        ),
        Habit::Probing => (
            "testing letters when an answer was worth trying",
            "Look first for a word that fits a board: it tells nearly as much, and may solve it.",
        ),
        Habit::WeakWord => (
            "choosing a word that tells less than another",
            "Of the words that you think of, play the one with the most common untried letters.",
        ),
    }
}

/// Under a feedback script, in place of a cure that speaks of Wordle's colours.
fn cure_without_letters(habit: Habit) -> Option<&'static str> {
    Some(match habit {
        Habit::PassingCertain => "When only one word fits a board, play it.",
        Habit::IgnoringClues => "Before each guess, check it against the earlier rows.",
        Habit::Gambling => "When several words fit, spend a guess on one that tells them apart.",
        Habit::WeakWord => "Play the word whose reply is the hardest to foresee.",
        Habit::Opener | Habit::FixedWord | Habit::Probing => return None,
    })
}

fn opening(coaching: &Coaching, opening: &Opening) -> String {
    let (own, games) = (&opening.own, count(coaching.games, "game", "games"));
    let mut text = match opening.games {
        1 if coaching.games > 1 => {
            format!("Your first guess varies. The latest was {}.", own.capitals)
        }
        times => format!("You open with {} in {times} of {games}.", own.capitals),
    };
    let each = if coaching.boards == 1 { "" } else { " a board" };
    text += &format!(" It leaves {:.0} words{each} on average", own.left);
    let gap = opening.best.first().map_or(0.0, |best| own.expected - best.expected);
    let worth = if coaching.by == Objective::Score { coaching.boards as f64 } else { 1.0 };
    let is_best = gap < NOTICEABLE * worth;
    text += &match is_best {
        true => ", and is as good as the best familiar openers: ".to_owned(),
        false => format!(
            ", and costs {} a game beside the best familiar openers: ",
            amount(coaching.by, gap)
        ),
    };
    let rival = |it: &Opener| format!("{} ({:.0})", it.capitals, it.left);
    text += &listed(&opening.best.iter().map(rival).collect::<Vec<_>>());
    text.push('.');
    for fixed in &opening.then {
        let (place, cost) = (ordinal(fixed.turn), amount(coaching.by, fixed.cost));
        text += &format!(
            " {} comes {place} in {} games, and costs {cost} each time.",
            fixed.capitals, fixed.games
        );
    }
    text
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
            let (games, skill, luck) =
                (span(period), period.skill.unwrap_or(0), period.luck.unwrap_or(0));
            if self.is_spoken() {
                return format!(
                    "Games {}: skill {skill}, luck {luck}.",
                    games.replace('–', " to ")
                );
            }
            let is_latest = trend.last().is_some_and(|last| last.first == period.first);
            format!(
                "{games:>7}{luck:>6}{skill:>7} {}",
                self.bar(room * usize::from(skill) / 100, is_latest)
            )
        };
        let heading = (!self.is_spoken()).then(|| self.paint(Tone::Dim, heading));
        heading.into_iter().chain(trend.iter().map(row)).collect()
    }
}
