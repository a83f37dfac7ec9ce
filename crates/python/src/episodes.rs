//! The games behind the environments: their rewards, their arrays and their sentences.

use std::sync::Arc;

use anyhow::anyhow;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString, PyType};

use crate::game::{Game, seed_of};
use crate::{invalid, refused};
use polydle::embed;
use polydle_core::game::{self, Dealer, Puzzle, Refusal, Seed, View};
use polydle_core::protocol::NewGame;
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_core::words::{Word, WordList};
use polydle_view::prose;

type Array<'py> = Bound<'py, PyByteArray>;
/// The reward, whether the game is over, whether it was cut short, and why the move was refused.
type Step = (f64, bool, bool, Option<String>);
type Arguments = (Vec<(Game, usize)>, usize, f64, String, u64);

/// Games of one kind that are stepped together.
#[pyclass(module = "polydle._native")]
pub struct Episodes {
    first: Game,
    list: Arc<WordList>,
    /// Each with the number of its moves that were refused.
    games: Vec<(Record, usize)>,
    max_refusals: usize,
    refusal_cost: f64,
    /// Boxed, since it needs more alignment than Python gives an object.
    dealer: Box<Dealer>,
    seed: Seed,
    next_deal: u64,
}

#[pymethods]
impl Episodes {
    #[new]
    fn new(
        py: Python<'_>,
        games: Vec<(Game, usize)>,
        max_refusals: usize,
        refusal_cost: f64,
        seed: &Bound<'_, PyAny>,
        next_deal: u64,
    ) -> PyResult<Self> {
        let first = games.first().ok_or_else(|| invalid(anyhow!("num_envs must be at least 1")))?;
        let (first, model) = (first.0.clone(), first.0.record(py)?.0.game());
        let alike = |(game, refusals): &(Game, usize)| {
            let record = game.record(py)?.0;
            let (rules, list) = (record.game().rules(), record.game().list());
            match (rules, list.hash()) == (model.rules(), model.list().base().hash()) {
                true => Ok((record.clone(), *refusals)),
                false => Err(invalid(anyhow!("these games differ in their rules or their words"))),
            }
        };
        let (list, games) =
            (Arc::clone(model.list()), games.iter().map(alike).collect::<PyResult<_>>()?);
        let (dealer, seed) = (Box::default(), seed_of(seed)?);
        Ok(Self { first, list, games, max_refusals, refusal_cost, dealer, seed, next_deal })
    }

    /// Starts every game again: on `answers`, or on the deals of `seed` from `deal` on.
    #[pyo3(signature = (seed, deal = 0, answers = None))]
    fn reset(
        &mut self,
        seed: &Bound<'_, PyAny>,
        deal: u64,
        answers: Option<Vec<String>>,
    ) -> PyResult<()> {
        let given =
            NewGame { answers, ..NewGame::default() }.puzzle(&self.list).map_err(invalid)?;
        if let Some(Puzzle::Unlisted(_)) = given {
            return Err(invalid(anyhow!("here an answer must be a word of {}", self.list.name())));
        }
        (self.seed, self.next_deal) = (seed_of(seed)?, deal);
        (0..self.games.len()).try_for_each(|place| self.restart(place, given.clone()))
    }

    /// Plays the word with this index in the first game.
    fn step_index(&mut self, py: Python<'_>, action: i64) -> PyResult<Step> {
        let word = self.word(action)?;
        self.step_first(py, self.list.text(word).to_owned(), |record| record.play(word, None))
    }

    /// Plays the last `[word]` of a text, or else its last word, in the first game.
    fn step_text(&mut self, py: Python<'_>, text: &Bound<'_, PyString>) -> PyResult<Step> {
        let typed = guess_in(&text.to_string_lossy(), &self.list);
        self.step_first(py, typed.clone(), |record| record.guess(&typed, None))
    }

    /// Takes an `int64` for each game. One that has ended starts again instead. Gives the rewards,
    /// which games are over, which were cut short, and the replays of both.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: &[u8],
    ) -> PyResult<(Array<'py>, Array<'py>, Array<'py>, Vec<String>)> {
        let actions = actions.as_chunks().0.iter().map(|&it| self.word(i64::from_ne_bytes(it)));
        let (words, count) = (actions.collect::<PyResult<Vec<_>>>()?, self.games.len());
        if words.len() != count {
            let given = words.len();
            return Err(invalid(anyhow!("{count} games need as many actions, not {given}")));
        }
        let (mut rewards, mut replays) = (vec![[0; 8]; count], Vec::new());
        let (mut over, mut cut) = (vec![0; count], vec![0; count]);
        for (place, word) in words.into_iter().enumerate() {
            if self.has_ended(place) {
                self.restart(place, None)?;
                continue;
            }
            let is_refused = self.games[place].0.play(word, None).is_err();
            let (reward, is_over, is_cut) = self.settle(place, is_refused);
            (rewards[place], over[place], cut[place]) =
                (reward.to_ne_bytes(), is_over.into(), is_cut.into());
            replays.extend((is_over || is_cut).then(|| self.games[place].0.to_string()));
        }
        let array = |bytes: &[u8]| PyByteArray::new(py, bytes);
        Ok((array(rewards.as_flattened()), array(&over), array(&cut), replays))
    }

    /// The `int32` arrays of guesses, tiles and colours.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py>; 3]> {
        let (rules, length) = (self.games[0].0.game().rules(), self.list.length());
        let array = |size: usize, write: &dyn Fn(&View, &mut [[u8; 4]])| {
            PyByteArray::new_with(py, 4 * size * self.games.len(), |bytes| {
                let each = bytes.as_chunks_mut().0.chunks_mut(size);
                for (cells, (record, _)) in each.zip(&self.games) {
                    match rules.sequence {
                        true => write(&record.game().view(), cells),
                        false => write(record.game().unmasked(), cells),
                    }
                }
                Ok(())
            })
        };
        let guesses = array(rules.guesses, &|view, cells| {
            cells.fill((-1_i32).to_ne_bytes());
            fill(cells, view.history().iter().map(|word| word.index() as i32));
        });
        let tiles = array(rules.guesses * length, &|view, cells| {
            for (cells, &word) in cells.chunks_mut(length).zip(view.history()) {
                fill(cells, self.list.tiles(word).iter().map(|&tile| i32::from(tile) + 1));
            }
        });
        let colors = array(rules.boards * rules.guesses * length, &|view, cells| {
            for (cells, board) in cells.chunks_mut(rules.guesses * length).zip(view.boards()) {
                for (cells, row) in cells.chunks_mut(length).zip(board.colors()) {
                    fill(cells, row.iter().map(|color| color as i32 + 1));
                }
            }
        });
        Ok([guesses?, tiles?, colors?])
    }

    /// For each game and word, whether the word is legal.
    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Array<'py>> {
        let words = self.list.accepted();
        PyByteArray::new_with(py, words.len() * self.games.len(), |bytes| {
            bytes.fill(1);
            for (mask, (record, _)) in bytes.chunks_mut(words.len()).zip(&self.games) {
                let view = record.game().unmasked();
                if view.rules().difficulty != game::Difficulty::Normal && view.unsolved() > 0 {
                    mask.iter_mut()
                        .zip(words.clone())
                        .for_each(|(it, word)| *it = view.allows(word).into());
                }
            }
            Ok(())
        })
    }

    /// The accepted words, the answers, and the tiles, each in their order.
    fn lists(&self) -> [Vec<&str>; 3] {
        let (list, text) = (&self.list, |word| self.list.text(word));
        let tiles = list.alphabet().tiles().map(|tile| list.alphabet().text(tile)).collect();
        let answers = list.answers().iter().copied().map(text).collect();
        [list.accepted().map(text).collect(), answers, tiles]
    }

    fn rules_text(&self) -> String {
        prose::rules(self.games[0].0.game().unmasked())
    }

    /// The first game in sentences.
    fn position_text(&self) -> String {
        prose::position(self.games[0].0.game())
    }

    /// A copy of each game.
    fn games(&self, py: Python<'_>) -> PyResult<Vec<Game>> {
        self.games.iter().map(|(record, _)| self.first.with_record(py, record)).collect()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, Arguments)> {
        let games = self.games(py)?.into_iter().zip(self.games.iter().map(|it| it.1)).collect();
        let Self { max_refusals, refusal_cost, next_deal, .. } = *self;
        let arguments = (games, max_refusals, refusal_cost, self.seed.to_string(), next_deal);
        Ok((py.get_type::<Self>(), arguments))
    }
}

impl Episodes {
    fn restart(&mut self, place: usize, given: Option<Puzzle>) -> PyResult<()> {
        let rules = self.games[place].0.game().rules().clone();
        let puzzle = given.unwrap_or_else(|| match rules.adversary {
            true => Puzzle::Adversary,
            false => Puzzle::Dealt { seed: self.seed.clone(), deal: self.next_deal },
        });
        let game = game::Game::dealt_by(rules, Arc::clone(&self.list), puzzle, &mut self.dealer);
        self.games[place] = (embed::record(game.map_err(invalid)?), 0);
        self.next_deal = self.next_deal.saturating_add(1);
        Ok(())
    }

    fn word(&self, action: i64) -> PyResult<Word> {
        let count = self.list.accepted_count();
        let index = usize::try_from(action).ok().filter(|&index| index < count);
        let error = || invalid(anyhow!("an action is from 0 to {}, not {action}", count - 1));
        index.map(Word::at).ok_or_else(error)
    }

    fn has_ended(&self, place: usize) -> bool {
        let (record, refusals) = &self.games[place];
        record.game().outcome().is_some() || *refusals > self.max_refusals
    }

    fn step_first(
        &mut self,
        py: Python<'_>,
        typed: String,
        play: impl FnOnce(&mut Record) -> Result<(), Refusal>,
    ) -> PyResult<Step> {
        if self.has_ended(0) {
            return Err(refused(py, Refusal::GameOver));
        }
        let refusal = play(&mut self.games[0].0).err();
        let (reward, is_over, is_cut) = self.settle(0, refusal.is_some());
        let why = refusal.map(|why| format!("\"{}\" was refused: {why}.", excerpt(&typed)));
        Ok((reward, is_over, is_cut, why))
    }

    /// The reward for a move, whether the game is over, and whether it is cut short.
    fn settle(&mut self, place: usize, is_refused: bool) -> (f64, bool, bool) {
        let (record, refusals) = &mut self.games[place];
        *refusals = refusals.saturating_add(is_refused.into());
        let (is_over, is_cut) = (record.game().outcome().is_some(), *refusals > self.max_refusals);
        let view = record.game().unmasked();
        // A game that is cut short pays for the guesses that it had left, or that would be a way out.
        let unused = if is_cut { view.guesses_left() } else { 0 };
        let unsolved = if is_over || is_cut { view.unsolved() } else { 0 };
        if is_cut {
            record.give_up(None).ok();
        }
        let cost = if is_refused { self.refusal_cost } else { 1.0 };
        (0.0 - cost - (unused + unsolved) as f64, is_over, is_cut)
    }
}

fn fill(cells: &mut [[u8; 4]], values: impl Iterator<Item = i32>) {
    cells.iter_mut().zip(values).for_each(|(cell, value)| *cell = value.to_ne_bytes());
}

fn guess_in(text: &str, list: &WordList) -> String {
    let alphabet = list.alphabet();
    let is_gap =
        |it: char| !it.is_alphanumeric() && alphabet.find(it.encode_utf8(&mut [0; 4])).is_none();
    let last_word =
        |part: &str| Some(alphabet.fold(part).rsplit(is_gap).find(|it| !it.is_empty())?.to_owned());
    // Brackets around several words, or none, are part of the prose.
    let bracketed = text.rsplit_terminator(']').skip(usize::from(!text.ends_with(']')));
    let bracketed = bracketed.filter_map(|part| Some(part.rsplit_once('[')?.1.trim()));
    let words = bracketed.filter(|it| !it.contains(char::is_whitespace));
    words.chain(text.split_whitespace().rev()).find_map(last_word).unwrap_or_default()
}
