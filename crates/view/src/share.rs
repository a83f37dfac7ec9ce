//! The squares that people paste into a chat. They give away no letter.

use super::Painter;
use super::title::Title;
use polydle_core::game::{Difficulty, Game, Outcome};
use polydle_core::replay::Record;
use polydle_core::text::count;

const UNSOLVED: &str = "🟥";
/// The last turn that one emoji stands for. Longer games write each turn in digits.
const LAST_EMOJI: usize = 15;

impl Painter {
    /// Share text, with no final line end.
    pub fn share(&self, title: Title, record: &Record) -> String {
        let day = title.day("%F");
        let (game, hints) = (record.game(), record.hints());
        let rules = game.rules();
        let mut title = vec![title.name()];
        title.extend(day);
        let used = match game.outcome() {
            Some(Outcome::Won) => game.history().len().to_string(),
            Some(_) => "X".to_owned(),
            None => "?".to_owned(),
        };
        let stars = match rules.difficulty {
            Difficulty::Normal => "",
            Difficulty::Hard => "*",
            Difficulty::Ultra => "**",
        };
        title.push(format!("{used}/{}{stars}", rules.guesses));
        title.extend((hints > 0).then(|| format!("({})", count(hints, "hint", "hints"))));

        let mut lines = vec![title.join(" ")];
        lines.extend(record.clue().map(|clue| format!("Clue: {clue}")));
        if rules.boards == 1 {
            lines.push(String::new());
            lines.extend(game.unmasked().rows(0).map(|(_, colors)| {
                colors.iter().map(|color| self.look().face(color).square.as_str()).collect()
            }));
        } else {
            lines.extend(turn_grid(game));
            lines.extend(game.outcome().map(|_| format!("Score: {}", game.score())));
        }
        lines.join("\n")
    }
}

/// The turn that solved each board: in pairs, or in fours when there are many.
fn turn_grid(game: &Game) -> Vec<String> {
    let rules = game.rules();
    let turns: Vec<_> = (0..rules.boards).map(|board| game.solved_at(board)).collect();
    let takes_digits = rules.guesses > LAST_EMOJI;
    let digits = if takes_digits { rules.guesses.to_string().len() } else { 1 };
    let cell = |turn: &Option<usize>| match *turn {
        None => UNSOLVED.repeat(digits),
        Some(turn) if takes_digits => format!("{turn:0digits$}").chars().map(keycap).collect(),
        Some(turn) => emoji(turn),
    };
    let (across, space) =
        (if rules.boards > 16 { 4 } else { 2 }, if takes_digits { " " } else { "" });
    turns.chunks(across).map(|row| row.iter().map(cell).collect::<Vec<_>>().join(space)).collect()
}

fn emoji(turn: usize) -> String {
    match turn {
        0..=9 => turn.to_string().chars().map(keycap).collect(),
        _ => ["🔟", "🕚", "🕛", "🕐", "🕑", "🕒"][turn - 10].to_owned(),
    }
}

fn keycap(digit: char) -> String {
    format!("{digit}\u{fe0f}\u{20e3}")
}
