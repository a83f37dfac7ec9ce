//! What many reports come to, and what that does and does not establish.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{Report, Verdict};
use crate::game::{Difficulty, Game, Puzzle, Rules, Seed};
use crate::replay::RefereeKey;
use crate::text::{count, excerpt, thousands};
use crate::words::Fingerprint;

const ANY_KEY: &str = "A signed game is as its signer recorded it, but anyone can make a key: \
                       give your league's as --referee KEY.";

const LIMITS: &str = "This cannot show that the seed, the first deal and the last were not chosen\n\
                      for their results, or that a bot was not tuned to these deals.";

#[derive(Default)]
pub struct Summary {
    /// By [`Verdict`].
    verdicts: [usize; 4],
    not_standard: usize,
    off_day: usize,
    valid_bots: usize,
    /// Good signatures, by their key.
    signed: BTreeMap<RefereeKey, usize>,
    badly_signed: usize,
    matches: HashMap<Match, Tally>,
}

impl Summary {
    pub fn add(&mut self, report: &Report) {
        let verdict = report.verdict;
        self.verdicts[verdict as usize] += 1;
        self.not_standard += usize::from(report.departures().next().is_some());
        self.off_day += usize::from(report.off_day);
        if let Some(claim) = report.signed() {
            *self.signed.entry(claim.key).or_default() += 1;
        }
        self.badly_signed += usize::from(report.is_badly_signed() && verdict != Verdict::Unchecked);
        self.valid_bots += usize::from(report.claims.bot.is_some() && verdict == Verdict::Valid);
        if let Some(game) = report.finished_game().filter(|_| report.rerun_as.is_some()) {
            self.add_proven(report, game);
        }
    }

    /// Such as "5 replays: 4 valid, 1 invalid; 1 off-day." None if there were none.
    pub fn counts(&self) -> Option<String> {
        let list = |counts: &[(usize, &str)]| {
            let present = counts.iter().filter(|(number, _)| *number > 0);
            let phrases = present.map(|(number, what)| format!("{} {what}", thousands(number)));
            phrases.collect::<Vec<_>>().join(", ")
        };
        let [valid, unfinished, unchecked, invalid] = self.verdicts;
        let verdicts = list(&[
            (valid, "valid"),
            (invalid, "invalid"),
            (unfinished, "unfinished"),
            (unchecked, "unchecked"),
        ]);
        let flags = list(&[
            (self.not_standard, "not standard"),
            (self.off_day, "off-day"),
            (self.badly_signed, "with a bad signature"),
        ]);
        let total = self.verdicts.iter().sum();
        let (replays, separator) =
            (count(total, "replay", "replays"), if flags.is_empty() { "" } else { "; " });
        (total > 0).then(|| format!("{replays}: {verdicts}{separator}{flags}."))
    }

    /// What the valid games prove, given whether their bots were run again, and whose key is trusted.
    pub fn conclusions(&self, is_rerun: bool, referee: Option<RefereeKey>) -> Vec<String> {
        let valid @ 1.. = self.verdicts[Verdict::Valid as usize] else { return Vec::new() };
        let games = |number| count(number, "game", "games");
        let mut lines =
            vec!["Established: a valid game follows from its puzzle and its guesses.".into()];
        if is_rerun && self.valid_bots > 0 {
            let proven = games(self.valid_bots);
            lines.push(format!("Run again, the bots made every move of {proven}."));
            let mut tallies = Vec::from_iter(self.matches.values());
            tallies.sort_by_key(|tally| tally.place);
            lines.extend(tallies.iter().map(|tally| tally.describe()));
            lines.extend((!tallies.is_empty()).then(|| LIMITS.to_owned()));
        }
        let signed = referee.and_then(|key| self.signed.get(&key).copied()).unwrap_or(0);
        if signed < valid {
            let others = if signed > 0 { " for the others" } else { "" };
            let bots = if is_rerun || self.valid_bots == 0 { "" } else { ", bots (see --rerun)" };
            let unproven = format!("names, times{bots}, or that nobody peeked");
            lines.push(format!("Not established{others}: {unproven}."));
        }
        if signed > 0 {
            lines.push(format!(
                "The referee signed {}: it vouches for the name, day, guesses and times.\n\
                 A signature does not establish that the player had no help, or that whoever \
                 runs the referee is honest.",
                games(signed)
            ));
        } else if referee.is_none() && !self.signed.is_empty() {
            for (key, &number) in &self.signed {
                lines.push(format!("The key {key} signed {}.", games(number)));
            }
            lines.push(ANY_KEY.to_owned());
        }
        lines
    }

    /// Takes in a valid game that its bot has played again.
    fn add_proven(&mut self, report: &Report, game: &Game) {
        let (seed, deal) = match game.puzzle() {
            Puzzle::Dealt { seed, deal } => (Some(seed.clone()), Some(*deal)),
            _ => (None, None),
        };
        let key = (report.entrant(), game.rules().clone(), *game.list().base().hash(), seed);
        let place = self.matches.len();
        let tally = self.matches.entry(key).or_insert_with_key(|(bot, rules, _, seed)| {
            let mut title = vec![bot.name.clone(), rules.name.to_string()];
            title[0].extend(bot.fingerprint.map(|it| format!(" ({it})")));
            let difficulty = Some(rules.difficulty).filter(|&it| it != Difficulty::Normal);
            title.extend(difficulty.map(|it| it.to_string()));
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
}

/// An entrant on one set of rules, with the hash of its list and its seed.
type Match = (Entrant, Rules, blake3::Hash, Option<Seed>);

/// Which deals the proven games of a match cover. Each may be true, and yet all be picked from more.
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
    /// In full, since `name` cuts them short.
    params: String,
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
        let params = params.join(",");
        if !params.is_empty() {
            name += &format!("[{}]", excerpt(&params));
        }
        let weights = claims.note("x-weights").map(str::to_owned);
        Entrant { name, params, fingerprint: bot.map(|bot| bot.fingerprint), weights }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::Reader;

    #[test]
    fn entrants_differ_by_the_end_of_long_parameters() {
        let entrant = |top: usize| {
            let opening = "slate".repeat(20);
            let text = format!("polydle 1\nx-param opening={opening}\nx-param top={top}\n");
            Report::unjudged(Reader::new(text.as_bytes()).next().unwrap().unwrap()).entrant()
        };
        assert_eq!(entrant(1), entrant(1));
        assert_ne!(entrant(1), entrant(2));
    }
}
