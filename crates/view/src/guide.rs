//! The rules and the strategy of a game, in words.

use super::Painter;
use polydle_core::game::{Color, Difficulty, Rules};
use polydle_core::text::{count, thousands};
use polydle_core::words::WordList;

/// Each piece of advice, with its heading. `examples/guide/tips.lua` measures them in the arena.
pub const STRATEGY: &[(&str, &str)] = &[
    (
        "Open with common letters.",
        "Start with five different ones, as in SLATE. On one board, choose the second word by \
         its colours: a fixed one costs a fifth of a guess.",
    ),
    (
        "On many boards, look once more.",
        "Unless an answer is certain already, follow with new letters. CRONY after SLATE will do, \
         and a word chosen by the colours is a little better. \
         In Octordle that saves a third of a guess over trying for an answer at once. Then stop: \
         a third fixed word costs half a guess and six points of score.",
    ),
    (
        "Mind the board order.",
        "Play a certain answer at once, and otherwise go for the board with the fewest words \
         left. Each answer is a free probe on all the others. In Octordle, taking the boards by \
         number costs most of a guess and nine points. The split keyboard shows which board has \
         the most letters found.",
    ),
    (
        "Plan the endgame.",
        "Each board needs a guess of its own; the rest are spare. With a family such as BATCH, \
         CATCH, LATCH, MATCH and PATCH on the last board, spend a spare one, such as CLAMP, on the \
         letters that tell them apart. That is what keeps a game of Wordle from being lost.",
    ),
];

/// A guess, an answer, and what the colours of the one on the other teach.
type Example = (&'static str, &'static str, String);

/// What the colours mean, under the names that the theme gives them.
pub fn lessons(painter: &Painter) -> [(&'static str, Vec<Example>); 2] {
    let [green, yellow, gray] =
        [Color::Green, Color::Yellow, Color::Gray].map(|color| painter.color_name(color));
    let colors = vec![
        ("crony", "candy", format!("C and Y are {green}: in the right place.")),
        ("drift", "candy", format!("D is {yellow}: in the word, but elsewhere.")),
        ("spelt", "candy", format!("All are {gray}: none is in the word.")),
    ];
    let repeats = vec![
        ("speed", "ocean", format!("On OCEAN, the {gray} E means: no second E.")),
        ("error", "robot", "On ROBOT, there is just one R, and it is elsewhere.".to_owned()),
    ];
    [
        ("If the answer is CANDY:", colors),
        ("A repeated letter is marked only as often as the answer has it.", repeats),
    ]
}

/// How many words a list has, and what they are for.
pub fn sizes(list: &WordList) -> String {
    let (answers, accepted) = (list.answers().len(), list.accepted_count());
    if answers == accepted {
        return format!("All {} accepted words can be answers.", thousands(accepted));
    }
    format!(
        "Answers are drawn from {}. Guesses come from a larger list of {} accepted words: \
         the answers, and {} more that can test letters but are never drawn.",
        count(answers, "word", "words"),
        thousands(accepted),
        thousands(accepted - answers)
    )
}

pub fn aim(rules: &Rules, list: &WordList) -> String {
    let (words, guesses) =
        (count(rules.boards, "word", "words"), count(rules.guesses, "guess", "guesses"));
    let spread = if rules.boards > 1 { " Each guess goes on every unsolved board." } else { "" };
    let (length, kind) = (list.length(), list.description().unwrap_or(list.name().as_str()));
    let alphabet = list.alphabet();
    let is_letter = |tile| alphabet.text(tile).contains(char::is_alphabetic);
    let tiles = if alphabet.tiles().any(is_letter) { "letters" } else { "tiles" };
    format!(
        "Find {words} of {length} {tiles} in {guesses}. Type a word and press Enter.{spread} \
         The list: {}.",
        kind.trim_end_matches('.')
    )
}

/// What sets these rules apart from the plainest.
pub fn twists(rules: &Rules) -> Vec<&'static str> {
    let has_several = rules.boards > 1;
    let is_strict = rules.difficulty != Difficulty::Normal;
    let all = [
        (
            has_several,
            "Each key is split into a block for each board, in reading order, which shows the best that its letter has earned there.",
        ),
        (has_several, "The score adds up the turns that solved the boards. Lower is better."),
        (rules.sequence, "Boards open one at a time, each with all your earlier guesses on it."),
        (rules.prefilled > 0, "The first guesses have been made for you."),
        (
            rules.adversary,
            "There is no answer yet: the game dodges your guesses for as long as it can.",
        ),
        (
            rules.difficulty == Difficulty::Hard,
            "Hard mode: keep letters that are in place, and use all that you have found.",
        ),
        (
            rules.difficulty == Difficulty::Ultra,
            "Ultra mode: each guess must be a word that could be the answer.",
        ),
        (is_strict && has_several, "A guess need only satisfy one open board."),
    ];
    all.into_iter().filter_map(|(applies, twist)| applies.then_some(twist)).collect()
}
