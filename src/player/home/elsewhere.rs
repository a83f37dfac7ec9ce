//! Keeps games that were played on another site among the player's own, and that site's totals.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::summary::note_played_after;
use super::{Error, Home, ScanDepth, Variant};
use crate::catalog::files::{self, Limit};
use crate::catalog::{OwnPuzzle, Setup};
use polydle_core::game::{Daily, Game, Rules, View};
use polydle_core::replay::{Header, Player, Record};
use polydle_core::text::{Name, Source, count, excerpt, printable};

/// A game as its player tells it.
pub struct Told {
    pub setup: Setup,
    pub guesses: Vec<String>,
    /// One for each board. With none, the last guess won the only board.
    pub answers: Vec<String>,
    /// The colours that were typed in, which must be those that the answers give.
    pub seen: Option<View>,
}

impl Told {
    /// A game of `assist`. `missed` has the answers of its unsolved boards, or of all.
    pub fn seen(view: &View, missed: Vec<String>) -> Result<Self> {
        let (list, boards, unsolved) = (view.list(), view.boards(), view.unsolved());
        let guesses: Vec<_> = view.history().iter().map(|&it| list.text(it).to_owned()).collect();
        let mut rest = missed.iter();
        let solved = boards.iter().map(|board| board.solved_at());
        let found = solved.map(|turn| turn.map_or_else(|| rest.next(), |it| guesses.get(it - 1)));
        let answers = match missed.len() {
            all if all == boards.len() => missed.clone(),
            some if some == unsolved => found.flatten().cloned().collect(),
            _ if boards.len() == 1 => bail!("this game is not solved, so give its answer"),
            _ => bail!("give the answer of each unsolved board, in order: that is {unsolved}"),
        };
        let (rules, list) = (view.rules().clone(), list.base().clone());
        let setup = Setup { rules, list, description: None };
        Ok(Self { setup, guesses, answers, seen: Some(view.clone()) })
    }

    /// As [`Told::seen`], but tiles that are all gray have only not been coloured.
    pub fn tapped(view: &View, mut missed: Vec<String>) -> Result<Self> {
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
        let Rules { name, boards, .. } = &setup.rules;
        let has_answers = !answers.is_empty() || *boards == 1;
        ensure!(has_answers, "{name} has {boards} boards, so give their answers with --answers");
        let (list, length, name) = (&setup.list, setup.list.length(), setup.list.name());
        if let Some(word) = guesses.iter().chain(answers).find(|word| list.spell(word).is_err()) {
            bail!("`{}` does not have {length} letters of {name}'s alphabet", excerpt(word));
        }
        // The other site has made any prefilled guesses, and its adversary has chosen.
        let rules = Rules { prefilled: 0, adversary: false, ..setup.rules.clone() };
        let list = list.taking_any(guesses.iter().map(String::as_str));
        let answers = if answers.is_empty() { vec![last.clone()] } else { answers.clone() };
        let mut game =
            OwnPuzzle::new(Setup { rules, list, description: None }, answers, None)?.game()?;
        for (made, guess) in guesses.iter().enumerate() {
            if let Some(outcome) = game.outcome() {
                bail!("the game was {outcome} at guess {made}, so `{guess}` cannot follow");
            } else if let Err(refusal) = game.guess(guess) {
                bail!("guess {}, `{guess}`, is not allowed: {refusal}", made + 1);
            }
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

/// Kept in `totals/RULES.toml`, or for another list than the ruleset's in `totals/RULES+LIST.toml`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Totals {
    /// The name of the list.
    pub words: Name,
    /// The last day that they count.
    pub date: Date,
    /// In one guess, in two, and so on.
    pub wins: Vec<u32>,
    pub lost: u32,
    /// Days in a row.
    pub streak: u32,
    pub best: u32,
}

impl Totals {
    pub fn parse(source: &Source) -> Result<Self> {
        toml::from_str(source.text()).map_err(|error| {
            let before = source.text().bytes().take(error.span().map_or(0, |span| span.start));
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            anyhow!("line {line}: {}", printable(error.message()))
        })
    }
}

impl Home<'_> {
    /// Writes the game's replay. A ruleset has one a day, which stays unless `replaces` is set.
    pub fn log(
        &self,
        told: &Told,
        date: Date,
        player: Option<Player>,
        replaces: bool,
    ) -> Result<(PathBuf, Record)> {
        let now = self.system.now().timestamp();
        let header = Header { player, started: Some(now), ..Header::default() };
        let mut record = Record::new(told.game()?, header);
        record.mark_elsewhere(date);
        let (rules, day) = (&told.setup.rules.name, Some(Daily::number_of(date)));
        let taken = || Error::Logged { rules: rules.clone(), date };
        let library = self.library(ScanDepth::Thorough);
        let is_taken =
            library.own().any(|it| it.elsewhere == day && it.variant.rules == rules.as_str());
        ensure!(replaces || !is_taken, taken());
        let path = self.replays()?.join(format!("{date}-{rules}-elsewhere.replay"));
        let variant = Variant::of(self.catalog, &told.setup.rules, &told.setup.list);
        library.tie(now, &variant, &path).inspect(|&it| note_played_after(&mut record, it, now));
        let write = if replaces { files::write } else { files::create };
        match write(&path, record.to_string().as_bytes()) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(taken().into()),
            written => Ok(written.map(|()| (path, record))?),
        }
    }

    /// Takes the place of any that the ruleset had on this list.
    pub fn keep_totals(&self, Setup { rules, list, .. }: &Setup, totals: &Totals) -> Result<()> {
        let (name, Totals { wins, streak, best, .. }) = (&rules.name, totals);
        let won: u64 = wins.iter().copied().map(u64::from).sum();
        ensure!(
            wins.len() <= rules.guesses,
            "there are {} totals of wins, but {name} has {}; losses go in --lost",
            wins.len(),
            count(rules.guesses, "guess", "guesses")
        );
        ensure!(
            wins.iter().take(rules.boards - 1).all(|&wins| wins == 0),
            "the totals start at wins in 1 guess, and no game of {name} is won in under {}",
            rules.boards
        );
        ensure!(streak <= best, "the streak of {streak} is longer than the best, {best}");
        ensure!(u64::from(*best) <= won, "a streak of {best} needs more wins than {won}");
        ensure!(won > 0 || totals.lost > 0, "these totals have no game in them");
        let variant = Variant::of(self.catalog, rules, list);
        let list =
            if variant.is_other_list { format!("+{}", variant.words) } else { String::new() };
        let path = self.catalog.home()?.join("totals").join(format!("{name}{list}.toml"));
        Ok(files::write(&path, toml::to_string(totals)?.as_bytes())?)
    }

    /// Each ruleset's totals. A file that cannot be read goes to `faults`.
    pub(super) fn totals(&self, faults: &mut Vec<(PathBuf, String)>) -> Vec<(Variant, Totals)> {
        let read = |path: PathBuf| {
            let name: Name = path.file_stem()?.to_str()?.split('+').next()?.parse().ok()?;
            let source = files::read_text(&path, Limit::TOML).map_err(Into::into);
            let totals = source.and_then(|source| Totals::parse(&source));
            let totals = totals.map_err(|why| faults.push((path, why.to_string()))).ok()?;
            let usual = self.catalog.standard_ruleset(&name);
            let is_other_list = usual.is_some_and(|it| *it.list.name() != totals.words);
            let words = totals.words.to_string();
            Some((Variant { rules: name.to_string(), is_other_list, words }, totals))
        };
        let is_one = |path: &PathBuf| files::extension(path) == "toml" && !files::is_hidden(path);
        self.files_in("totals").filter(is_one).filter_map(read).collect()
    }
}
