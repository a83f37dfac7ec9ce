//! The state of a game, answers included. Play, the arena and verification all drive this.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Color, Colors, Dealer, Guess, Puzzle, Refusal, Rules, RulesError, View};
use crate::words::{Word, WordError, WordList};

/// How a game ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, derive_more::Display)]
#[serde(rename_all = "kebab-case")]
#[display("{}", self.as_str())]
pub enum Outcome {
    /// Every board was solved.
    Won,
    /// The guesses ran out.
    Lost,
    /// The player stopped.
    GaveUp,
    /// A bot failed to make a legal move.
    Forfeit,
}

impl Outcome {
    pub(crate) const ALL: [Self; 4] = [Self::Won, Self::Lost, Self::GaveUp, Self::Forfeit];

    /// As a replay spells it: `won`, `lost`, `gave-up` or `forfeit`.
    pub fn as_str(self) -> &'static str {
        match self {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::GaveUp => "gave-up",
            Outcome::Forfeit => "forfeit",
        }
    }
}

/// Why a game cannot start.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// The rules make no game.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The puzzle does not go with the rules and the list; the text says how.
    #[error("{0}")]
    Puzzle(String),
}

/// A game, from its deal to its end.
///
/// ```
/// use std::sync::Arc;
/// # mod polydle { pub use polydle_core::{game::*, replay::*, text::*, words::*}; }
/// use polydle::{Game, Outcome, Puzzle, Rules, Source, WordList};
///
/// let toml = "name = 'pets'\nanswers = 'cat cow dog'";
/// let list = Arc::new(WordList::from_toml(&Source::new("pets.toml", toml))?);
/// let puzzle = Puzzle::Given(vec![list.find("cow")?]);
/// let mut game = Game::new(Rules::new("petle".parse()?, 1, 3), list, puzzle)?;
///
/// game.guess("dog")?;
/// assert_eq!(game.view().boards()[0].colors()[0].to_string(), ".G.");
/// game.guess("cow")?;
/// assert_eq!((game.outcome(), game.score()), (Some(Outcome::Won), 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Game {
    /// With nothing hidden.
    position: View,
    puzzle: Puzzle,
    /// One for each board; against the adversary, all that survive.
    answers: Vec<Word>,
    outcome: Option<Outcome>,
}

impl Game {
    /// Deals the answers, and plays any prefilled guesses.
    pub fn new(rules: Rules, list: Arc<WordList>, puzzle: Puzzle) -> Result<Game, SetupError> {
        Game::dealt_by(rules, list, puzzle, &mut Dealer::default())
    }

    /// Plays typed text, and gives the word that it spells.
    pub fn guess(&mut self, typed: &str) -> Result<Word, Refusal> {
        self.in_progress()?;
        match self.list().judge(typed)? {
            Some(word) => self.play(word).map(|()| word),
            None => self.guess_unlisted(typed),
        }
    }

    /// Plays a word that the list lacks, if it is an answer or the list takes any.
    fn guess_unlisted(&mut self, typed: &str) -> Result<Word, Refusal> {
        let (list, unknown) = (Arc::clone(self.list()), Refusal::from(WordError::NotAWord));
        let is_taken = list.takes_any() || list.locate(&list.spell(typed)?).is_some();
        let wider = is_taken.then(|| list.accepting(typed)).flatten().ok_or(unknown.clone())?;
        let (word, position) = (wider.find(typed)?, self.position.clone().on(Arc::clone(&wider)));
        // Any other refusal would tell a hidden board's answer from a word that is none.
        position.check(word).map_err(|refusal| if list.takes_any() { refusal } else { unknown })?;
        self.answers = self.answers.iter().filter_map(|&it| wider.locate(list.text(it))).collect();
        self.position = position;
        self.play(word).map(|()| word)
    }

    /// Whether `word` may be played now.
    pub fn check(&self, word: Word) -> Result<(), Refusal> {
        self.in_progress()?;
        if word.index() >= self.list().accepted_count() {
            return Err(WordError::NotAWord.into());
        }
        self.position.check(word)
    }

    /// Writes `word` on every unsolved board.
    pub fn play(&mut self, word: Word) -> Result<(), Refusal> {
        self.check(word)?;
        if self.rules().adversary {
            dodge(self.position.list(), &mut self.answers, word);
        }
        self.position.color_in(word, &self.answers);
        if self.position.boards().iter().all(|board| board.is_solved()) {
            self.outcome = Some(Outcome::Won);
        } else if self.position.guesses_left() == 0 {
            self.outcome = Some(Outcome::Lost);
        }
        Ok(())
    }

    /// Ends the game as a loss, once the player has made a guess.
    pub fn give_up(&mut self) -> Result<(), Refusal> {
        self.in_progress()?;
        if !self.is_begun() {
            return Err(Refusal::NoGuessYet);
        }
        self.outcome = Some(Outcome::GaveUp);
        Ok(())
    }

    /// Ends the game of a bot that failed to move.
    pub fn forfeit(&mut self) -> Result<(), Refusal> {
        self.in_progress()?;
        self.outcome = Some(Outcome::Forfeit);
        Ok(())
    }

    fn in_progress(&self) -> Result<(), Refusal> {
        self.outcome.map_or(Ok(()), |_| Err(Refusal::GameOver))
    }

    /// What the player can see.
    pub fn view(&self) -> View {
        let view = self.position.clone();
        if self.rules().sequence { view.masked() } else { view }
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        self.position.rules()
    }

    /// The word list.
    pub fn list(&self) -> &Arc<WordList> {
        self.position.list()
    }

    /// Where the answers came from.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The words guessed, prefilled ones included.
    pub fn history(&self) -> &[Word] {
        self.position.history()
    }

    /// What the guess of `turn`, from 1, earned on `board`, from 0; none if it was solved before.
    pub fn colors(&self, turn: usize, board: usize) -> Option<Colors> {
        self.position.boards().get(board)?.colors().get(turn.checked_sub(1)?).copied()
    }

    /// The turn, from 1, that solved `board`, from 0.
    pub fn solved_at(&self, board: usize) -> Option<usize> {
        self.position.boards().get(board)?.solved_at()
    }

    /// The sum of the turns that solved the boards; an unsolved one costs `guesses + 1`.
    pub fn score(&self) -> usize {
        let unsolved = self.rules().guesses + 1;
        self.position.boards().iter().map(|board| board.solved_at().unwrap_or(unsolved)).sum()
    }

    /// The answers in board order. The adversary's is the first word that it has left.
    pub fn answers(&self) -> &[Word] {
        &self.answers[..self.rules().boards]
    }
}

#[doc(hidden)]
impl Game {
    /// As [`Game::new`], and quicker when one dealer deals many games.
    pub fn dealt_by(
        rules: Rules,
        mut list: Arc<WordList>,
        puzzle: Puzzle,
        dealer: &mut Dealer,
    ) -> Result<Game, SetupError> {
        rules.validate()?;
        let check = |list: &WordList| {
            puzzle.fault(&rules, list).map(SetupError::Puzzle).map_or(Ok(()), Err)
        };
        check(&list)?;
        let mut answers = match &puzzle {
            Puzzle::Dealt { seed, deal } => dealer.hand(&list, seed, *deal, rules.hand()).to_vec(),
            Puzzle::Given(answers) => answers.clone(),
            Puzzle::Unlisted(answers) => {
                list = list.concealing(answers);
                // A word that the list lacks can be longer than any that it has.
                check(&list)?;
                answers.iter().filter_map(|text| list.locate(text)).collect()
            }
            Puzzle::Adversary => list.answers().to_vec(),
        };
        let prefilled = answers.split_off(answers.len() - rules.prefilled);
        let mut position = View::blank(rules, list);
        prefilled.into_iter().for_each(|word| position.color_in(word, &answers));
        Ok(Game { position, puzzle, answers, outcome: None })
    }

    /// The same puzzle, before the player's first guess.
    pub fn restarted(&self) -> Game {
        Game::new(self.rules().clone(), Arc::clone(self.list()), self.puzzle.clone())
            .expect("this game has been set up before")
    }

    /// As [`Game::restarted`], with a list that knows none of the words guessed here.
    pub fn for_a_friend(&self) -> Game {
        Game::new(self.rules().clone(), Arc::clone(self.list().base()), self.puzzle.clone())
            .unwrap_or_else(|_| self.restarted())
    }

    /// The game as it stood after `turns` guesses. The prefilled ones are there from the start.
    pub fn after(&self, turns: usize) -> Game {
        let mut again = self.restarted();
        for &word in self.history().iter().take(turns).skip(self.rules().prefilled) {
            again.play(word).expect("this guess has been played before");
        }
        again
    }

    /// Whether the player has made a guess.
    pub fn is_begun(&self) -> bool {
        self.position.is_begun()
    }

    /// The boards with none hidden, for a game that is over or being checked.
    pub fn unmasked(&self) -> &View {
        &self.position
    }

    /// The guesses that it counts for in a mean: all of them unless it was won, so that quitting
    /// never helps.
    pub fn charged_guesses(&self) -> usize {
        if self.outcome == Some(Outcome::Won) { self.history().len() } else { self.rules().guesses }
    }
}

/// The adversary keeps the group for which this is greatest.
pub fn adversary_preference(colors: Colors, size: usize) -> impl Ord {
    (size, Reverse((colors.count(Color::Green), colors.count(Color::Yellow), colors)))
}

/// Narrows `survivors` to the group that the adversary keeps after `guess`.
fn dodge(list: &WordList, survivors: &mut Vec<Word>, guess: Word) {
    let guess = Guess::new(list.feedback(), list.tiles(guess));
    let colors_of = |answer: Word| guess.against(list.tiles(answer));
    let mut sizes = FxHashMap::<Colors, usize>::default();
    for &answer in survivors.iter() {
        *sizes.entry(colors_of(answer)).or_default() += 1;
    }
    let kept = sizes.into_iter().max_by_key(|&(colors, size)| adversary_preference(colors, size));
    survivors.retain(|&answer| kept.is_some_and(|(colors, _)| colors_of(answer) == colors));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Source;

    #[test]
    fn an_unlisted_answer_needs_room_for_the_longest_spelling() {
        let tile = "c".repeat(40_000);
        let toml = format!("name = 't'\nanswers = 'ab'\nalphabet = ['a', 'b', '{tile}']");
        let list = Arc::new(WordList::from_toml(&Source::new("t.toml", toml)).unwrap());
        let game = |answer| {
            let puzzle = Puzzle::chosen(&list, &[answer]).unwrap();
            Game::new(Rules::new("t".parse().unwrap(), 1, 6), Arc::clone(&list), puzzle)
        };
        assert!(game("ab").is_ok());
        assert!(game("ba").unwrap_err().to_string().contains("too long for such a game"));
    }
}
