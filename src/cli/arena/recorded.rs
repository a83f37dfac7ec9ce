//! Files of replays as entrants. They settle the rules, the seed and the deals of the match.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::Args;
use crate::bots::{PREFIX, RecordedGame, Recording};
use crate::catalog::{Catalog, Setup, files};
use crate::cli::replays::ReplayOptions;
use crate::player::home::SpoilerSafeVerifier;
use crate::player::home::inputs::Input;
use polydle_core::game::{Game, Puzzle, Seed};

/// Every entrant is compared with every other.
const MAX_PLAYERS: usize = 256;

pub(super) struct Recorded {
    pub recordings: Vec<Arc<Recording>>,
    pub setup: Setup,
    /// An adversary's games have none.
    pub seed: Option<Seed>,
}

impl Recorded {
    /// None if no entrant is a file of replays.
    pub fn read(args: &Args, catalog: &Catalog) -> Result<Option<Self>> {
        let is_replays =
            |it: &&String| !it.starts_with(PREFIX) && files::extension(it.as_ref()) == "replay";
        let paths = BTreeSet::from_iter(args.bots.iter().chain(&args.baseline).filter(is_replays));
        if paths.is_empty() {
            return Ok(None);
        }
        // This also makes known a list that the ruleset gives by path.
        let asked = args.rules.as_ref().map(|it| args.changes.setup(catalog, it)).transpose()?;
        let options = ReplayOptions::for_game(&args.changes, None);
        let mut verifier = options.verifier(catalog, false)?;
        let (mut recordings, mut first) = (Vec::new(), None);
        for path in paths {
            let players = read_file(path, &mut verifier, &mut first)?;
            recordings.extend(players.into_iter().map(Arc::new));
        }
        let first = first.context("there is no replay")?;
        let (setup, seed) = (Setup::of(&first), seed_of(&first).cloned());
        let asked = asked.map_or_else(|| args.changes.apply(catalog, setup.clone()), Ok)?;
        ensure!(
            asked.is_played_in(&first)
                && args.seed.as_ref().zip(seed.as_ref()).is_none_or(|(a, b)| a == b),
            "the match takes its rules and its seed from the replays; leave out the flags that differ"
        );
        Ok(Some(Self { recordings, setup, seed }))
    }

    /// The deals that every player has.
    pub fn deals(&self) -> impl Iterator<Item = u64> {
        self.recordings[0].games.keys().copied().filter(|&deal| self.check_has(deal).is_ok())
    }

    pub fn check_has(&self, deal: u64) -> Result<()> {
        let Some(lacking) = self.recordings.iter().find(|it| !it.games.contains_key(&deal)) else {
            return Ok(());
        };
        bail!("{} has no game of deal {deal} by {}", lacking.file, lacking.player)
    }
}

/// `first` is the first game of the first file, with which all must agree.
fn read_file(
    path: &str,
    verifier: &mut SpoilerSafeVerifier,
    first: &mut Option<Game>,
) -> Result<Vec<Recording>> {
    let (mut entrants, mut recordings) = (Vec::new(), Vec::new());
    for item in Input::File(path.into(), None).replays() {
        let (file, replay) = item?;
        let report = verifier.verify(replay);
        report.problem.iter().try_for_each(|problem| Err(anyhow!(problem.in_file(&file))))?;
        let (line, entrant) = (report.line, report.entrant());
        let game = report.record.as_ref().map(|it| it.game()).filter(|it| it.outcome().is_some());
        let game = game.with_context(|| format!("{file}:{line} is unfinished"))?;
        ensure!(!verifier.hides(&report), "{file}:{line} is a daily that you have not finished");
        let has_seed = matches!(game.puzzle(), Puzzle::Dealt { .. } | Puzzle::Adversary);
        ensure!(has_seed, "{file}:{line} has given answers, and a match needs a seed");
        let first = first.get_or_insert_with(|| game.clone());
        ensure!(
            Setup::of(first).is_played_in(game) && seed_of(first) == seed_of(game),
            "{file}:{line} has other rules, another list or another seed than the replays before it"
        );

        let place = entrants.iter().position(|it| *it == entrant).unwrap_or_else(|| {
            let (file, player) = (path.to_owned(), entrant.name.clone());
            recordings.push(Recording { file, player, games: BTreeMap::new() });
            entrants.push(entrant);
            recordings.len() - 1
        });
        ensure!(place < MAX_PLAYERS, "{file} has more than the limit of {MAX_PLAYERS} players");
        let words = Vec::from_iter(game.history().iter().map(|&it| game.list().text(it))).join(" ");
        let known = recordings[place].games.entry(Recording::deal_of(game));
        let known = known.or_insert_with(|| RecordedGame { line, words: words.clone() });
        ensure!(
            known.words == words,
            "{file}:{} and {file}:{line} are different games of one player on one deal",
            known.line
        );
    }
    Ok(recordings)
}

fn seed_of(game: &Game) -> Option<&Seed> {
    if let Puzzle::Dealt { seed, .. } = game.puzzle() { Some(seed) } else { None }
}
