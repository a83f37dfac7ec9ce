//! `polydle.Game`.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::anyhow;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::{calls, from_json, invalid, refused};
use polydle::embed::{self, Files};
use polydle_core::game::{Refusal, Seed, View};
use polydle_core::protocol::{NewGame, Observation, Reason, Reply};
use polydle_core::replay::Record;
use polydle_core::text::excerpt;
use polydle_solver::{Evaluation, Solver};
use polydle_view::{Depth, Frame, Layout, Size, notebook};

/// A game of any ruleset.
///
/// `rules`, `words` and `feedback` are names or paths, and `difficulty` is "normal", "hard" or
/// "ultra". The puzzle is deal `deal` of `seed`, or `answers`, or else a random one.
#[pyclass(module = "polydle", from_py_object)]
#[derive(Clone)]
pub struct Game {
    state: State,
    /// That of the list without any words that this game has added.
    solver: Arc<Solver>,
}

#[derive(Clone)]
enum State {
    Whole(Box<Record>, Arc<Files>),
    /// As a bot sees it.
    Seen(View),
}

/// What a game is pickled as: its files, its replay, and a checksum.
type Pickle = (Files, String, String);

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (
        rules = PathBuf::from("wordle"), *, seed = None, deal = None, answers = None, words = None,
        feedback = None, difficulty = None, boards = None, guesses = None
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        py: Python<'_>,
        rules: PathBuf,
        seed: Option<Bound<'_, PyAny>>,
        deal: Option<u64>,
        answers: Option<Vec<String>>,
        words: Option<PathBuf>,
        feedback: Option<PathBuf>,
        difficulty: Option<&str>,
        boards: Option<usize>,
        guesses: Option<usize>,
    ) -> PyResult<Self> {
        let text = |path: PathBuf| path.to_string_lossy().into_owned();
        let files = (text(rules), words.map(text), feedback.map(text));
        let wanted = NewGame { seed: seed.as_ref().map(seed_of).transpose()?, deal, answers };
        let difficulty = difficulty.map(str::parse).transpose().map_err(invalid)?;
        let dealt = py.detach(|| embed::deal(&files, [boards, guesses], difficulty, &wanted));
        Ok(Self::whole(dealt.map_err(invalid)?, files))
    }

    /// Plays a word. Gives its colours on each board: None if that was solved before, or is hidden.
    fn guess(&mut self, py: Python<'_>, word: &str) -> PyResult<Vec<Option<String>>> {
        self.record_mut(py)?.guess(word, None).map_err(|it| refused(py, it))?;
        let view = self.view();
        let last = view.boards().iter().map(|it| it.colors().get(view.history().len() - 1));
        Ok(last.map(|colors| colors.map(ToString::to_string)).collect())
    }

    /// Ends the game as a loss, once a guess has been made.
    fn give_up(&mut self, py: Python<'_>) -> PyResult<()> {
        self.record_mut(py)?.give_up(None).map_err(|it| refused(py, it))
    }

    /// What the player can see: the protocol's `game`.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match &self.state {
            State::Whole(record, _) => from_json(py, &Observation::of(record)),
            State::Seen(view) => from_json(py, &Reply::of_view(view).game),
        }
    }

    /// "won", "lost" or "gave-up"; None until the game is over.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        let State::Whole(record, _) = &self.state else { return None };
        Some(record.game().outcome()?.as_str())
    }

    /// The words guessed, prefilled ones included.
    #[getter]
    fn history(&self) -> Vec<String> {
        let view = self.view();
        view.history().iter().map(|&word| view.list().text(word).to_owned()).collect()
    }

    /// The game so far as a replay. It gives the answers away.
    #[getter]
    fn replay(&self, py: Python<'_>) -> PyResult<String> {
        Ok(self.record(py)?.0.to_string())
    }

    /// The listed words that may be guessed now, in the list's order.
    fn legal(&self) -> Vec<&str> {
        let (view, list) = (self.view(), self.solver.list());
        let allows = |text: &&str| view.list().find(text).is_ok_and(|word| view.allows(word));
        list.accepted().map(|word| list.text(word)).filter(allows).collect()
    }

    /// The words that fit the colours of a board, from 0: the listed answers, or if none fits, any.
    #[pyo3(signature = (board = 0))]
    fn candidates(&self, board: isize) -> PyResult<Vec<String>> {
        let view = self.view();
        let all = self.solver.widened(view.list()).possible(&view);
        let words = usize::try_from(board).ok().and_then(|it| all.get(it)).ok_or_else(|| {
            PyIndexError::new_err(format!("a board is from 0 to {}, not {board}", all.len() - 1))
        })?;
        Ok(words.words().iter().map(|&word| view.list().text(word).to_owned()).collect())
    }

    /// The engine's move.
    fn best(&self, py: Python<'_>) -> PyResult<String> {
        let (view, solver) = self.in_progress(py)?;
        let best = move |_: &_| Some(view.list().text(solver.best(&view)?).to_owned());
        calls::wait(py, &[], &AtomicBool::default(), best)?.ok_or_else(|| nothing_fits(py))
    }

    /// For each legal word: `word`, the guesses `expected` to come with this one, the chance to
    /// `win` in the guesses left, and whether both are `exact`.
    fn evaluate<'py>(
        &self,
        py: Python<'py>,
        words: Vec<String>,
    ) -> PyResult<Vec<Bound<'py, PyDict>>> {
        let (view, solver) = self.in_progress(py)?;
        let list = Arc::clone(view.list());
        let legal = |typed: &String| {
            let word = list.find(typed).map_err(Refusal::from);
            word.and_then(|word| view.check(word).map(|()| word)).map_err(|refusal| {
                let polydle_core::protocol::Refused { reason, message } = refusal.into();
                refused(py, reason.because(format!("\"{}\": {message}", excerpt(typed))))
            })
        };
        let words = words.iter().map(legal).collect::<PyResult<Vec<_>>>()?;
        let stop = Arc::new(AtomicBool::default());
        let stopped = Arc::clone(&stop);
        let found = calls::wait(py, &[], &stop, move |_| {
            let words = words.into_iter().take_while(|_| !stopped.load(Relaxed));
            words
                .map(|word| Some((word, solver.evaluate(&view, word)?)))
                .collect::<Option<Vec<_>>>()
        })?;
        let describe = |(word, Evaluation { expected, win, exact })| {
            let dict = PyDict::new(py);
            dict.set_item("word", list.text(word))?;
            dict.set_item("expected", expected)?;
            dict.set_item("win", win)?;
            dict.set_item("exact", exact).map(|()| dict)
        };
        found.ok_or_else(|| nothing_fits(py))?.into_iter().map(describe).collect()
    }

    /// The boards as text, with `color` in a terminal's escape sequences.
    #[pyo3(signature = (color = false))]
    fn render(&self, color: bool) -> String {
        let (view, is_over) = (self.view(), self.outcome().is_some());
        let frame = Frame { layout: Layout::Compact, keyboard: false, is_over, ..Frame::of(&view) };
        let painter = embed::painter(if color { Depth::Ansi256 } else { Depth::None });
        painter.frame(&frame, Size { columns: 80, rows: usize::MAX }).join("\n")
    }

    /// A game that goes on by itself from here.
    fn copy(&self) -> Self {
        self.clone()
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, Pickle)> {
        let (record, files) = self.record(py)?;
        let replay = record.to_string();
        let sum = checksum(files, &replay);
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (Files::clone(files), replay, sum)))
    }

    #[classmethod]
    fn _unpickle(
        class: &Bound<'_, pyo3::types::PyType>,
        files: Files,
        replay: &str,
        checksum: &str,
    ) -> PyResult<Self> {
        if checksum != self::checksum(&files, replay) {
            return Err(invalid(anyhow!("this pickled game is damaged")));
        }
        let resumed = class.py().detach(|| embed::resume(&files, replay));
        Ok(Self::whole(resumed.map_err(invalid)?, files))
    }

    fn __repr__(&self) -> String {
        let view = self.view();
        let standing = self.outcome().map_or(format!("{} left", view.guesses_left()), Into::into);
        format!("<polydle.Game {} [{}] {standing}>", view.rules().name, self.history().join(" "))
    }

    fn __str__(&self) -> String {
        self.render(false)
    }

    fn _repr_html_(&self) -> String {
        notebook::boards(&self.view())
    }
}

impl Game {
    fn whole((record, solver): (Record, Arc<Solver>), files: Files) -> Self {
        Self { state: State::Whole(Box::new(record), Arc::new(files)), solver }
    }

    pub fn seen(view: View, solver: Arc<Solver>) -> Self {
        Self { state: State::Seen(view), solver }
    }

    /// Another game on the same files.
    pub fn with_record(&self, py: Python<'_>, record: &Record) -> PyResult<Self> {
        let state = State::Whole(Box::new(record.clone()), Arc::clone(self.record(py)?.1));
        Ok(Self { state, solver: Arc::clone(&self.solver) })
    }

    pub fn record(&self, py: Python<'_>) -> PyResult<(&Record, &Arc<Files>)> {
        let State::Whole(record, files) = &self.state else { return Err(has_no_answers(py)) };
        Ok((record, files))
    }

    fn record_mut(&mut self, py: Python<'_>) -> PyResult<&mut Record> {
        let State::Whole(record, _) = &mut self.state else { return Err(has_no_answers(py)) };
        Ok(record)
    }

    fn view(&self) -> View {
        match &self.state {
            State::Whole(record, _) => record.game().view(),
            State::Seen(view) => view.clone(),
        }
    }

    fn in_progress(&self, py: Python<'_>) -> PyResult<(View, Arc<Solver>)> {
        let view = self.view();
        let solver = self.solver.widened(view.list());
        match self.outcome() {
            Some(_) => Err(refused(py, Refusal::GameOver)),
            None if !view.list().has_words() => Err(nothing_fits(py)),
            None => Ok((view, solver)),
        }
    }
}

/// A whole number is read as its digits.
pub fn seed_of(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    let digits = || seed.extract::<i128>().map(|it| it.to_string());
    seed.extract::<String>().or_else(|error| digits().or(Err(error)))?.parse().map_err(invalid)
}

fn checksum(files: &Files, replay: &str) -> String {
    blake3::hash(serde_json::json!([files, replay]).to_string().as_bytes()).to_hex()[..16].into()
}

fn has_no_answers(py: Python<'_>) -> PyErr {
    refused(py, Reason::NotAllowed.because("a bot's game has no answers; return the word to play"))
}

fn nothing_fits(py: Python<'_>) -> PyErr {
    refused(py, Reason::Unavailable.because("the engine knows no word that fits"))
}
