//! Which deals the bots' proven games cover. Each may be true, and yet all be picked from more.

use std::collections::{BTreeSet, HashMap};

use crate::audit::Report;
use crate::game::{Difficulty, Game, Puzzle, Rules, Seed};
use crate::text::{count, excerpt, thousands};
use crate::words::Fingerprint;

const LIMITS: &str = "This cannot show that the seed, the first deal and the last were not chosen
\
                      for their results, or that a bot was not tuned to these deals.";

#[derive(Default)]
pub(super) struct Coverage {
    matches: HashMap<(Entrant, Rules, Fingerprint, Option<Seed>), Tally>,
}

#[derive(Default)]
struct Tally {
    /// How many matches were met before this one.
    place: usize,
    title: String,
    deals: BTreeSet<u64>,
    games: usize,
    repeats: usize,
    guesses: usize,
    score: usize,
}

/// Tells apart those who played the replays of a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Entrant {
    /// The bot with its parameters, as `mine[top=5]`, or else the player.
    pub name: String,
    /// That of the bot's text and data.
    fingerprint: Option<Fingerprint>,
    weights: Option<String>,
}

impl Report {
    #[doc(hidden)]
    pub fn entrant(&self) -> Entrant {
        let claims = &self.claims;
        let bot = claims.bot.as_ref().map(|bot| &bot.value);
        let player = claims.player.as_ref().map_or("unnamed", |player| player.as_str());
        let mut name = bot.map_or(player, |bot| bot.name.as_str()).to_owned();
        let params = Vec::from_iter(claims.asides.iter().filter_map(|it| it.1.note("x-param")));
        if !params.is_empty() {
            name += &format!("[{}]", excerpt(&params.join(",")));
        }
        let weights = claims.note("x-weights").map(str::to_owned);
        Entrant { name, fingerprint: bot.map(|bot| bot.fingerprint), weights }
    }
}

impl Coverage {
    /// Takes in a valid game that its bot has played again.
    pub fn add(&mut self, report: &Report, game: &Game) {
        let (seed, deal) = match game.puzzle() {
            Puzzle::Dealt { seed, deal } => (Some(seed.clone()), Some(*deal)),
            _ => (None, None),
        };
        let key = (report.entrant(), game.rules().clone(), game.list().fingerprint(), seed);
        let place = self.matches.len();
        let tally = self.matches.entry(key).or_insert_with_key(|(bot, rules, _, seed)| {
            let mut title = vec![bot.name.clone(), rules.name.to_string()];
            title[0].extend(bot.fingerprint.map(|it| format!(" ({it})")));
            title.extend(
                (rules.difficulty != Difficulty::Normal).then(|| rules.difficulty.to_string()),
            );
            title.extend(report.departures().map(str::to_owned));
            title.extend(seed.iter().map(|seed| format!("seed {seed}")));
            Tally { place, title: title.join(", "), ..Tally::default() }
        });
        if deal.is_some_and(|deal| !tally.deals.insert(deal)) {
            tally.repeats += 1;
        } else {
            tally.games += 1;
            tally.guesses += game.charged_guesses();
            tally.score += game.score();
        }
    }

    pub fn lines(&self) -> Vec<String> {
        let mut tallies = Vec::from_iter(self.matches.values());
        tallies.sort_by_key(|tally| tally.place);
        let limits = (!tallies.is_empty()).then(|| LIMITS.to_owned());
        tallies.into_iter().map(Tally::describe).chain(limits).collect()
    }
}

impl Tally {
    fn describe(&self) -> String {
        let Self { title, deals, games, repeats, guesses, score, .. } = self;
        let covered = match deals.first().zip(deals.last()) {
            Some((first, last)) => format!(
                "{} from {first} to {last}, {} missing, {} repeated",
                count(*games, "deal", "deals"),
                thousands(last - first + 1 - *games as u64),
                thousands(repeats)
            ),
            None => count(*games, "game with no seed", "games with no seed"),
        };
        let [guesses, score] = [guesses, score].map(|&sum| sum as f64 / *games as f64);
        format!("  {title}:\n    {covered}; mean {guesses:.3} guesses, score {score:.2}")
    }
}
