//! Keeps games that were played on another site among the player's own.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::Date;

use super::{Error, Home, ScanDepth};
use crate::catalog::{OwnPuzzle, Setup, files};
use polydle_core::game::{Daily, Game, Refusal, Rules, View};
use polydle_core::replay::{Header, Player, Record};
use polydle_core::text::{count, excerpt};

/// A game as its player tells it.
pub(crate) struct Told {
    pub setup: Setup,
    pub guesses: Vec<String>,
    /// One for each board. With none, the last guess won the only board.
    pub answers: Vec<String>,
    /// The colours that were typed in, which must be those that the answers give.
    pub seen: Option<View>,
}

impl Told {
    /// A game of `assist`. `missed` has the answers of its unsolved boards, or of all.
    pub(crate) fn seen(view: &View, missed: Vec<String>) -> Result<Self> {
        let (list, boards) = (view.list(), view.boards());
        let guesses: Vec<_> = view.history().iter().map(|&it| list.text(it).to_owned()).collect();
        let mut rest = missed.iter();
        let found = boards
            .iter()
            .map(|it| it.solved_at().map_or_else(|| rest.next(), |turn| guesses.get(turn - 1)));
        let answers = match missed.len() {
            all if all == boards.len() => missed.clone(),
            some if some == view.unsolved() => found.flatten().cloned().collect(),
            _ if boards.len() == 1 => bail!("this game is not solved, so give its answer"),
            _ => bail!(
                "give the answer of each unsolved board, in order: that is {}",
                view.unsolved()
            ),
        };
        let (rules, list) = (view.rules().clone(), list.base().clone());
        let setup = Setup { rules, list, description: None };
        Ok(Self { setup, guesses, answers, seen: Some(view.clone()) })
    }

    /// As [`Told::seen`], but tiles that are all gray have only not been coloured.
    #[cfg(feature = "web")]
    pub(crate) fn tapped(view: &View, mut missed: Vec<String>) -> Result<Self> {
        let mut rows = view.boards().iter().flat_map(|board| board.colors());
        if rows.any(|row| row.iter().any(|color| color != polydle_core::game::Color::Gray)) {
            return Self::seen(view, missed);
        }
        if missed.is_empty() && view.boards().len() == 1 {
            missed.extend(view.history().last().map(|&last| view.list().text(last).to_owned()));
        }
        Ok(Self { seen: None, ..Self::seen(view, missed)? })
    }

    fn game(&self) -> Result<Game> {
        let Self { setup, guesses, answers, seen } = self;
        let last = guesses.last().context("a game needs a guess")?;
        ensure!(
            !answers.is_empty() || setup.rules.boards == 1,
            "{} has {} boards, so give their answers with --answers",
            setup.rules.name,
            setup.rules.boards
        );
        let (list, length) = (&setup.list, setup.list.length());
        if let Some(word) = guesses.iter().chain(answers).find(|word| list.spell(word).is_err()) {
            bail!(
                "`{}` does not have {length} letters of {}'s alphabet",
                excerpt(word),
                list.name()
            );
        }
        // The other site has made any prefilled guesses, and its adversary has chosen.
        let rules = Rules { prefilled: 0, adversary: false, ..setup.rules.clone() };
        let list = list.taking_any(guesses.iter().map(String::as_str));
        let answers = if answers.is_empty() { vec![last.clone()] } else { answers.clone() };
        let mut game =
            OwnPuzzle::new(Setup { rules, list, description: None }, answers, None)?.game()?;
        for (guess, turn) in guesses.iter().zip(1..) {
            game.guess(guess).map_err(|refusal| match (refusal, game.outcome()) {
                (Refusal::GameOver, Some(outcome)) => {
                    anyhow!(
                        "the game was {outcome} at guess {}, so `{guess}` cannot follow",
                        turn - 1
                    )
                }
                (refusal, _) => anyhow!("guess {turn}, `{guess}`, is not allowed: {refusal}"),
            })?;
        }
        let left = count(game.view().guesses_left(), "guess is", "guesses are");
        ensure!(game.outcome().is_some(), "this game is not over: it is not won, and {left} left");
        for (board, typed) in seen.iter().flat_map(View::boards).enumerate() {
            let differs = |&(&row, turn): &(_, usize)| game.colors(turn, board) != Some(row);
            if let Some((_, turn)) = typed.colors().iter().zip(1..).find(differs) {
                let answer = game.list().capitals(game.answers()[board]);
                bail!("the colours of guess {turn} are not those that {answer} gives");
            }
        }
        Ok(game)
    }
}

impl Home<'_> {
    /// Writes the game's replay. A ruleset has one a day, which stays unless `replaces` is set.
    pub(crate) fn log(
        &self,
        told: &Told,
        date: Date,
        player: Option<Player>,
        replaces: bool,
    ) -> Result<(PathBuf, Record)> {
        let started = Some(self.system.now().timestamp());
        let mut record = Record::new(told.game()?, Header { player, started, ..Header::default() });
        record.mark_elsewhere(date);
        let (rules, day) = (&told.setup.rules.name, Some(Daily::number_of(date)));
        let taken = || Error::Logged { rules: rules.clone(), date };
        let library = self.library(ScanDepth::Thorough);
        let is_taken =
            library.own().any(|it| it.elsewhere == day && it.variant.rules == rules.as_str());
        ensure!(replaces || !is_taken, taken());
        let path = self.replays()?.join(format!("{date}-{rules}-elsewhere.replay"));
        let write = if replaces { files::write } else { files::create };
        match write(&path, record.to_string().as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(taken().into()),
            written => Ok(written.map(|()| (path, record)).map_err(Error::Write)?),
        }
    }
}
