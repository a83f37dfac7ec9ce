//! Whether a puzzle goes with its rules and its list.

use super::replay_size::{fit_in_a_line, has_room};
use super::{MAX_DEAL, Puzzle, Rules};
use crate::text::count;
use crate::words::WordList;

impl Puzzle {
    /// Why it makes no game of these rules on this list.
    #[doc(hidden)]
    pub fn fault(&self, rules: &Rules, list: &WordList) -> Option<String> {
        Some(match self {
            _ if rules.feedback.as_ref() != list.feedback().id() => {
                format!("the list {} is loaded for other feedback than the rules have", list.name())
            }
            _ if !has_room(rules, list) => format!(
                "the words of {} are too long for such a game: the limit for a replay is 8 MiB, and \
             for one of its lines 64 KiB",
                list.name()
            ),
            Puzzle::Adversary if rules.adversary && list.has_words() => return None,
            Puzzle::Adversary => "these rules need a seed or given answers".to_owned(),
            _ if rules.adversary => {
                "an adversary draws no answer, so it takes no seed, daily or given answers"
                    .to_owned()
            }
            Puzzle::Dealt { deal, .. } if *deal > MAX_DEAL => {
                format!("the highest deal is {MAX_DEAL}")
            }
            Puzzle::Dealt { .. } if rules.hand() > list.answers().len() => format!(
                "a deal takes {}, but the list {} has only {}",
                count(rules.hand(), "word", "words"),
                list.name(),
                count(list.answers().len(), "answer", "answers")
            ),
            Puzzle::Dealt { .. } => return None,
            Puzzle::Given(words)
                if words.iter().all(|word| word.index() < list.accepted_count()) =>
            {
                given_fault(rules, &words.iter().map(|&word| list.text(word)).collect::<Vec<_>>())?
            }
            Puzzle::Unlisted(words) if words.iter().all(|it| list.spell(it).as_ref() == Ok(it)) => {
                given_fault(rules, &words.iter().map(String::as_str).collect::<Vec<_>>())?
            }
            Puzzle::Given(_) | Puzzle::Unlisted(_) => {
                "a given answer is from another list".to_owned()
            }
        })
    }
}

fn given_fault(rules: &Rules, words: &[&str]) -> Option<String> {
    Some(if rules.prefilled > 0 {
        "given answers cannot go with prefilled guesses, which come from a seed".to_owned()
    } else if words.len() != rules.boards {
        let given = count(words.len(), "answer is", "answers are");
        format!("{given} given for {}", count(rules.boards, "board", "boards"))
    } else if !fit_in_a_line(words.iter().copied()) {
        "the given answers are over the limit of 64 KiB for a line of a replay".to_owned()
    } else {
        let repeat = (1..words.len()).find(|&at| words[..at].contains(&words[at]))?;
        format!("given answers must differ, but board {}'s comes twice", repeat + 1)
    })
}
