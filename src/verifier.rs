//! The verifier of the Rust API, which joins that of the core to what is built in.

use std::sync::{Arc, LazyLock};

use crate::catalog::Catalog;
use polydle_core::audit::{self, ChallengeError, Report};
use polydle_core::game::Game;
use polydle_core::replay::{Problem, Replay};
use polydle_core::words::WordList;

/// Checks replays by dealing their answers again and playing every move.
///
/// ```
/// use polydle::{Reader, Verdict, Verifier};
///
/// let typed = "polydle 1\nrules wordle\ngiven plant\n1 slate .GGY.\n2 plant\nresult won score=1\n";
/// let replay = Reader::new(typed.as_bytes()).next().unwrap()?;
/// let report = Verifier::built_in().verify(replay);
/// assert_eq!(report.verdict, Verdict::Invalid);
/// assert_eq!(report.problem.unwrap().to_string(), "line 6: the score is 2, not 1");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Verifier<'a>(audit::Verifier<'a>);

impl Verifier<'static> {
    /// Knows the built-in rulesets, lists and daily scripts, and reads no file.
    pub fn built_in() -> Self {
        static BUILT_IN: LazyLock<Catalog> = LazyLock::new(|| Catalog::new(None));
        Self(BUILT_IN.verifier())
    }
}

impl Verifier<'_> {
    /// Makes one more word list known.
    pub fn with_list(self, list: Arc<WordList>) -> Self {
        Self(self.0.with_list(list))
    }

    /// Judges a replay by its first unreadable line, or else by its first false one.
    pub fn verify(&mut self, replay: Replay) -> Report {
        self.0.verify(replay)
    }

    /// Trusts only the puzzle and the words guessed. The report is on the replay as it should
    /// have been written, and beside it are the claims that had to be corrected.
    pub fn rescore(&mut self, replay: Replay) -> (Report, Vec<Problem>) {
        self.0.rescore(replay)
    }

    /// The new game that a `polydle-play-…` code stands for.
    pub fn open_challenge(&mut self, code: &str) -> Result<Game, ChallengeError> {
        self.0.open_challenge(code).map(|record| record.game().clone())
    }
}
