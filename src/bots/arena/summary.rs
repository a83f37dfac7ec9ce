//! What the report for a terminal, the JSON and the page all say of a match.

use std::time::Duration;

use super::sprt::Decision;
use super::standings::{Parting, Tally};
use super::statistics::{Sample, wilson_interval};
use super::{Deals, Entrants, GameResult, Match, Standings};
use crate::bots::watch::flag;
use crate::bots::{AnyBot, Recording, WatchCommand};
use crate::catalog::RuleOptions;
use polydle_core::game::Difficulty;
use polydle_core::text::{count, listed, printable, thousands};
use polydle_lua::inputs::Inputs;
use polydle_solver::Objective;

/// The most deals that a heading names one by one.
const MAX_LISTED: u64 = 10;

#[derive(Clone, Copy)]
pub struct Summary<'a> {
    pub contest: &'a Match,
    pub entrants: &'a Entrants,
    pub standings: &'a Standings,
    pub command: WatchCommand<'a>,
    /// The replays that the rules come from, if no ruleset was named.
    pub recording: Option<&'a Recording>,
}

/// A bot's results less the baseline's, in one measure.
pub struct Comparison<'a> {
    pub measure: &'static str,
    pub difference: &'a Sample,
    pub figure: String,
    pub verdict: String,
}

impl Summary<'_> {
    pub fn label(&self, bot: usize) -> &str {
        &self.entrants.labels[bot]
    }

    /// Every bot but the baseline.
    pub fn challengers(&self) -> impl Iterator<Item = usize> + use<> {
        let baseline = self.standings.baseline();
        (0..self.entrants.bots.len()).filter(move |&bot| bot != baseline)
    }

    /// Both measures, the one that `--by` chose first.
    pub fn measures(&self) -> [Objective; 2] {
        match self.standings.judging.by {
            Objective::Guesses => [Objective::Guesses, Objective::Score],
            Objective::Score => [Objective::Score, Objective::Guesses],
        }
    }

    /// The game, and its puzzles.
    pub fn heading(&self) -> [String; 2] {
        let Match { rules, seed, deals, solver, .. } = self.contest;
        let played = self.standings.games();
        let boards = count(rules.boards, "board", "boards");
        let guesses = count(rules.guesses, "guess", "guesses");
        let mut game = format!("{} on {}, {boards}, {guesses}", rules.name, solver.list().name());
        if rules.difficulty != Difficulty::Normal {
            game += &format!(", {}", rules.difficulty);
        }
        let (first, last) = (deals.at(0), deals.at(played - 1));
        let puzzles = match deals.picked(played) {
            _ if rules.adversary => "against an adversary, who always plays alike".to_owned(),
            _ if played == 1 => format!("from seed {seed}, deal {first}"),
            None => format!("from seed {seed}, deals {first} to {last}"),
            Some(all) if played <= MAX_LISTED => format!("from seed {seed}, deals {}", listed(all)),
            Some(_) => format!("from seed {seed}, some of deals {first} to {last}"),
        };
        [game, format!("{} {puzzles}", games(played))]
    }

    /// The headings, and a row for each bot. Only a match with a program has `refusals`.
    pub fn table(&self) -> (Vec<&'static str>, Vec<Vec<String>>) {
        let has_refusals = self.entrants.bots.iter().any(|it| matches!(it, AnyBot::Program(_)));
        let mut headings = vec!["bot", "wins", "win rate", "guesses", "score", "worst", "a move"];
        headings.extend(has_refusals.then_some("refusals"));
        let row = |(bot, tally): (usize, &Tally)| {
            let (wins, played, results) = (tally.wins(), tally.games(), &tally.results);
            let [low, high] = wilson_interval(wins, played);
            let mut row = vec![
                self.label(bot).to_owned(),
                thousands(wins),
                format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high),
                with_margin(&results.guesses, format!("{:.3}", results.guesses.mean()), 3),
                with_margin(&results.score, format!("{:.2}", results.score.mean()), 2),
                if wins < played { "lost".to_owned() } else { tally.worst.to_string() },
                match self.entrants.bots[bot] {
                    AnyBot::Recorded(_) => "recorded".to_owned(),
                    _ => brief(tally.time_per_move()),
                },
            ];
            row.extend(has_refusals.then(|| thousands(tally.refusals)));
            row
        };
        (headings, self.standings.tallies.iter().enumerate().map(row).collect())
    }

    /// How to read the table.
    pub fn notes(&self) -> Vec<String> {
        let plain =
            "Ranges and ± are 95% confidence intervals. A lost game counts all its guesses.";
        let picked = "If these deals were picked for their results, they say nothing of others.";
        let weighted = self.command.weights.map(|path| {
            let path = printable((self.command.show_path)(&path.to_string_lossy())).into_owned();
            let worth = games(self.effective_games().round() as u64);
            format!("Means are weighted by {path}, and as sure as {worth} of equal weight would make them.")
        });
        let picked = matches!(self.contest.deals, Deals::Picked(_)).then(|| picked.to_owned());
        [plain.to_owned()].into_iter().chain(weighted).chain(picked).collect()
    }

    pub fn effective_games(&self) -> f64 {
        self.standings.tallies[0].results.guesses.effective_count()
    }

    /// For each number of guesses that a win took, and each way not to win, each bot's games.
    pub fn histogram(&self) -> Vec<(String, Vec<u64>)> {
        let tallies = &self.standings.tallies;
        let column = |of: &dyn Fn(&Tally) -> u64| tallies.iter().map(of).collect::<Vec<_>>();
        let is_used = |(_, counts): &(String, Vec<u64>)| counts.iter().any(|&games| games > 0);
        let wins = (1..=self.contest.rules.guesses)
            .map(|guesses| (guesses.to_string(), column(&|tally| tally.wins_by_guesses[guesses])));
        let mut rows: Vec<_> = wins.skip_while(|row| !is_used(row)).collect();
        while rows.pop_if(|row| !is_used(row)).is_some() {}
        let lost = column(&|tally| tally.games() - tally.wins() - tally.forfeits);
        let unwon =
            [("lost".to_owned(), lost), ("forfeit".to_owned(), column(&|tally| tally.forfeits))];
        rows.extend(unwon.into_iter().filter(is_used));
        rows
    }

    /// Whether nothing is left to chance between two bots: they met every puzzle that there is, and
    /// another seed would not change their moves.
    fn is_exhaustive(&self, pair: [usize; 2]) -> bool {
        let Match { rules, deals, solver, .. } = self.contest;
        let answers = solver.list().answers().len() as u64;
        let whole_passes = matches!(deals, Deals::Run(_))
            && [deals.at(0), self.standings.games()].iter().all(|n| n.is_multiple_of(answers));
        let may_vary = pair.iter().any(|&bot| self.entrants.bots[bot].may_vary(rules));
        !may_vary && (rules.adversary || rules.hand() == 1 && whole_passes)
    }

    pub fn is_real(&self, pair: [usize; 2], difference: &Sample) -> bool {
        // Weighted means that are equal may differ by rounding.
        let differs = difference.mean().abs() > 1e-13;
        if self.is_exhaustive(pair) { differs } else { difference.is_significant() }
    }

    pub fn comparison(&self, bot: usize, by: Objective) -> Comparison<'_> {
        let baseline = self.standings.baseline();
        let difference = self.standings.difference(bot, baseline).by(by);
        let is_exhaustive = self.is_exhaustive([bot, baseline]);
        let better = self.label(if difference.mean() > 0.0 { baseline } else { bot });
        let is_all_zero = difference.counts().all(|(value, _)| value == 0);
        let verdict = match (self.is_real([bot, baseline], difference), is_exhaustive) {
            (true, true) => format!("real, as every puzzle was played: {better} is better"),
            (true, false) => format!("real: {better} is better"),
            (false, true) => "no difference at all".to_owned(),
            _ if is_all_zero => "the same on every deal".to_owned(),
            _ if difference.is_small() => "could be noise: too few games to tell".to_owned(),
            _ => "could be noise: more games may tell".to_owned(),
        };
        let mean = format!("{:+.3}", difference.mean());
        let figure = if is_exhaustive { mean } else { with_margin(difference, mean, 3) };
        Comparison { measure: by.name(), difference, figure, verdict }
    }

    /// What the sequential test found of a bot.
    pub fn sprt(&self, bot: usize) -> Option<String> {
        let (judging, finding) = (&self.standings.judging, self.standings.tallies[bot].sprt?);
        let (name, baseline) = (self.label(bot), self.label(self.standings.baseline()));
        let unit = if judging.by == Objective::Score { "points of score" } else { "guesses" };
        let verdict = match finding.decision {
            Decision::Better => format!("{name} is better than {baseline}"),
            Decision::NotBetter => format!("{name} is not better than {baseline} by that much"),
            Decision::Undecided => format!("undecided on {name}"),
        };
        let (delta, played) = (finding.delta, games(finding.games));
        Some(format!("Sequential test for {delta} {unit}, after {played}: {verdict}."))
    }

    /// Against the adversary, one game stands for all.
    pub fn hardest(&self, bot: usize) -> impl Iterator<Item = &GameResult> {
        let shown = if self.contest.rules.adversary { 1 } else { usize::MAX };
        self.standings.tallies[bot].hardest.iter().take(shown).map(|it| &**it)
    }

    pub fn result_of(&self, it: &GameResult) -> String {
        let result = if it.is_won() { format!("won in {}", it.guesses()) } else { "lost".into() };
        match self.standings.judging.by {
            Objective::Guesses => result,
            Objective::Score => format!("{result}, score {}", it.game.score()),
        }
    }

    /// One text for each kind of forfeit of each bot.
    pub fn failures(&self) -> Vec<String> {
        let mut texts = Vec::new();
        for (bot, tally) in self.standings.tallies.iter().enumerate() {
            let (name, mut rest) = (self.label(bot), tally.forfeits);
            for (deal, mut forfeit, times) in tally.failures.clone() {
                forfeit.error = forfeit.error.renamed(self.command.show_path);
                let (lost, command) = (games(times), self.command_to_watch(bot, deal));
                let how = format!("{forfeit} To see it again:\n  {command}");
                texts.push(format!("{name} forfeited {lost} like this:\n{how}"));
                rest -= times;
            }
            let others = format!("{name} forfeited {} in other ways", games(rest));
            texts.extend((rest > 0).then_some(others));
        }
        texts
    }

    /// Why the match falls short of what was asked, if it does.
    pub fn shortfall(&self) -> Option<String> {
        let Self { standings, contest: Match { deals, .. }, .. } = self;
        let played = count(standings.games() as usize, "deal", "deals");
        match standings.judging.sprt {
            Some(_) if standings.is_decided() => None,
            Some(_) => Some(format!("the sequential test has not decided after {played}")),
            None => (standings.games() < deals.count()).then(|| format!("stopped after {played}")),
        }
    }

    pub fn command_to_watch(&self, bot: usize, deal: u64) -> String {
        match (&self.entrants.bots[bot], self.recording) {
            (AnyBot::Recorded(it), _) => self.command_for("review", Some(it), None, deal),
            (_, Some(it)) => self.command_for("play --against", Some(it), Some(bot), deal),
            (_, None) => self.command_for("play", None, Some(bot), deal),
        }
    }

    /// Opens the position in which two bots part, with the earlier of them that is written in Lua.
    pub fn command_to_open(&self, pair: [usize; 2], parting: &Parting) -> String {
        let bot = pair.into_iter().filter(|&bot| self.entrants.bots[bot].lua().is_some()).min();
        let mut command = self.command_for("lua", self.recording, bot, parting.deal());
        if self.recording.is_some() {
            command += &format!(" --turn {}", self.contest.rules.prefilled + 1);
        }
        let words = parting.shared().join(",");
        if words.is_empty() { command } else { command + " " + &flag("after", &words) }
    }

    /// The game is named by its replay in `recording`, or else by its rules, seed and deal.
    fn command_for(
        &self,
        verb: &str,
        recording: Option<&Recording>,
        bot: Option<usize>,
        deal: u64,
    ) -> String {
        let Entrants { typed, bots, .. } = self.entrants;
        let inputs = bot.map_or_else(Inputs::default, |bot| bots[bot].inputs());
        let bot = bot.map(|bot| &*typed[bot]);
        let Some(Recording { file, games, .. }) = recording else {
            return self.command.text(verb, bot, &inputs, Some(&self.contest.puzzle(deal)));
        };
        let RuleOptions { words, feedback, .. } = self.command.changes.clone();
        let changes = &RuleOptions { words, feedback, ..RuleOptions::default() };
        let rules = &format!("{file}:{}", games[&deal].line);
        WatchCommand { rules, changes, ..self.command }.text(verb, bot, &inputs, None)
    }
}

pub(super) fn games(number: u64) -> String {
    count(number as usize, "game", "games")
}

fn with_margin(sample: &Sample, mean: String, decimals: usize) -> String {
    sample.margin().map(|margin| format!("{mean} ± {margin:.decimals$}")).unwrap_or(mean)
}

fn brief(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..1_000 => format!("{micros} µs"),
        micros @ ..1_000_000 => format!("{:.1} ms", micros as f64 / 1e3),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}
