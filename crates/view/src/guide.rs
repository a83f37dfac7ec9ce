//! The rules and the strategy of a game, in words.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::legend::{counted, meanings};
use super::{Painter, noun};
use polydle_core::game::{Color, Colors, Difficulty, Rules, View};
use polydle_core::text::{Source, count, thousands};
use polydle_core::words::{Word, WordList};
use polydle_solver::colors;

/// `examples/guide/tips.lua` measures these in the arena.
const STRATEGY: &[(&str, &str)] = &[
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

/// For a game that has other feedback than Wordle's, or no letters.
const ANY_STRATEGY: &[(&str, &str)] = &[
    (
        "Ask what you cannot foresee.",
        "A guess tells most when it could get many replies, and none is much likelier than the rest.",
    ),
    (
        "Check before you play.",
        "Suppose that your guess is the answer. If an earlier row would then look different, it \
         cannot win, though it may still be a good test.",
    ),
    ("Learn from the engine.", "A hint names the best guesses, and the review judges your own."),
];

/// Whether lessons and advice in English words and Wordle's colours apply.
fn is_like_wordle(list: &WordList) -> bool {
    list.feedback().is_wordle() && list.has_letters()
}

/// Each piece of advice, with its heading.
pub fn strategy(list: &WordList) -> &'static [(&'static str, &'static str)] {
    if is_like_wordle(list) { STRATEGY } else { ANY_STRATEGY }
}

/// Some rows on one board, and what each teaches.
pub struct Lesson {
    pub heading: String,
    pub view: View,
    pub morals: Vec<String>,
}

impl Lesson {
    /// Each row is a guess, an answer and a moral. Its colours are computed as in a game, so they
    /// cannot disagree with the rules.
    fn new(heading: &str, list: &Arc<WordList>, rows: Vec<(Word, Word, String)>) -> Self {
        let rules = Rules::new(list.name().clone(), 1, rows.len().max(1));
        let shown = rows.iter().map(|row| colors(list, row.0, row.1)).collect();
        let (words, morals) = rows.into_iter().map(|(guess, _, moral)| (guess, moral)).unzip();
        let view = View::seen(rules, list.clone(), words, &[shown]);
        Self { heading: heading.to_owned(), view, morals }
    }
}

/// What the colours mean, under the names that the theme or the feedback script gives them.
pub fn lessons(painter: &Painter, list: &Arc<WordList>) -> Vec<Lesson> {
    if !is_like_wordle(list) {
        // A list that is only an alphabet has no words to show.
        return vec![own_lesson(painter, list.source())];
    }
    let words = "name = 'help'\nanswers = 'candy crony drift spelt speed ocean error robot'";
    let list = Arc::new(WordList::from_toml(&Source::new("help", words)).expect("a valid list"));
    let word = |text| list.find(text).expect("a word of the list");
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
    let lessons = [
        ("If the answer is CANDY:", colors),
        ("A repeated letter is marked only as often as the answer has it.", repeats),
    ];
    let spelt = |(guess, answer, moral)| (word(guess), word(answer), moral);
    lessons.map(|(it, rows)| Lesson::new(it, &list, rows.into_iter().map(spelt).collect())).into()
}

/// Three guesses of the list itself, from a poor one to a near miss.
fn own_lesson(painter: &Painter, list: &Arc<WordList>) -> Lesson {
    // Words without repeats are the clearest, and neighbours in the list are too much alike.
    let mut words = list.answers().to_vec();
    words.sort_by_cached_key(|&word| {
        (BTreeSet::from_iter(list.tiles(word)).len(), word.index() * 7919 % 1009)
    });
    let answer = words.pop().expect("a list has an answer");
    let kind = |row: Colors| (2 * row.count(Color::Green) + row.count(Color::Yellow), row);
    let kinds: BTreeMap<_, _> =
        words.iter().map(|&it| (kind(colors(list, it, answer)), it)).collect();
    let guesses = Vec::from_iter(kinds.into_values());
    let mut picks =
        Vec::from_iter([1, 3, 5].iter().filter_map(|it| guesses.get(guesses.len() * it / 7)));
    picks.dedup();
    let row = |&guess: &Word| {
        let row = colors(list, guess, answer);
        (guess, answer, counted(list, row).unwrap_or_else(|| painter.tally(list, row)) + ".")
    };
    let help = list.feedback().table().and_then(|table| table.legend.help.as_deref());
    let heading =
        format!("{} If the answer is {}:", help.unwrap_or_default(), list.capitals(answer));
    Lesson::new(heading.trim_start(), list, picks.into_iter().map(row).collect())
}

/// How to type the marks of a feedback script.
pub fn symbols(list: &WordList) -> String {
    let each = |(color, meaning): (Color, &str)| format!(", {} for \"{meaning}\"", color.symbol());
    let order = if list.feedback().has_pegs() { "in any order" } else { "one for each tile" };
    let named: String = meanings(list).into_iter().map(each).collect();
    format!("Type {} marks, {order}{named}. A win is all G.", list.length())
}

/// How many words a list has, and what they are for.
pub fn sizes(list: &WordList) -> String {
    if !list.has_words() {
        return "This game has no list of words, so any guess of its length is accepted."
            .to_owned();
    }
    let (answers, accepted) = (list.answers().len(), thousands(list.accepted_count()));
    match (thousands(answers), list.accepted_count() - answers) {
        (_, 0) => format!("All {accepted} accepted guesses can be answers."),
        (answers, others) => format!(
            "Answers are drawn from {answers} of the {accepted} accepted guesses. The other {} \
             can serve as tests, but are never drawn.",
            thousands(others)
        ),
    }
}

pub fn aim(rules: &Rules, list: &WordList) -> String {
    let ((one, many), tiles) = (noun(list), if list.has_letters() { "letters" } else { "tiles" });
    let (words, guesses) =
        (count(rules.boards, one, many), count(rules.guesses, "guess", "guesses"));
    let spread = if rules.boards > 1 { " Each guess goes on every unsolved board." } else { "" };
    let (length, kind) = (list.length(), list.description().unwrap_or(list.name().as_str()));
    format!(
        "Find {words} of {length} {tiles} in {guesses}. Type a guess and press Enter.{spread} \
         The list: {}.",
        kind.trim_end_matches('.')
    )
}

/// What sets these rules apart from the plainest.
pub fn twists(rules: &Rules) -> Vec<&'static str> {
    let (has_several, is_scripted) = (rules.boards > 1, rules.feedback.is_some());
    let proof = "A key is marked only when the rows prove it: as wrong once it has no place left, \
                 and as right once it is sure of one.";
    let blocks = "Each key is split into a block for each board, in reading order, which shows \
                  the best that the key has earned there.";
    let mode = match (rules.difficulty, is_scripted) {
        (Difficulty::Ultra, _) => "Ultra mode: each guess must be one that could be the answer.",
        (_, true) => "Hard mode: each guess must be one that could be the answer.",
        (_, false) => "Hard mode: keep tiles that are in place, and use all that you have found.",
    };
    let dodging = "There is no answer yet: the game dodges your guesses for as long as it can.";
    let is_strict = rules.difficulty != Difficulty::Normal;
    let all = [
        (is_scripted, proof),
        (has_several, blocks),
        (has_several, "The score adds up the turns that solved the boards. Lower is better."),
        (rules.sequence, "Boards open one at a time, each with all your earlier guesses on it."),
        (rules.prefilled > 0, "The first guesses have been made for you."),
        (rules.adversary, dodging),
        (is_strict, mode),
        (is_strict && has_several, "A guess need only satisfy one open board."),
    ];
    all.into_iter().filter_map(|(applies, twist)| applies.then_some(twist)).collect()
}
