//! A match's results, for people.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::Args;
use crate::arena::{Difference, Failure, Interval, Match, Sample, Standings, Tally};
use crate::cli::bot_command;
use crate::cli::table::Table;
use crate::game::Difficulty;
use crate::script::Bot;
use crate::text::{count, printable, thousands};

/// Columns that the histogram's bars share.
const HISTOGRAM_WIDTH: usize = 66;

pub(super) struct ArenaReport<'a> {
    pub args: &'a Args,
    pub contest: &'a Match,
    pub bots: &'a [Bot],
    pub standings: &'a Standings,
    pub time: Duration,
}

impl Display for ArenaReport<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}\n", self.heading(), self.table())?;
        writeln!(
            f,
            "Ranges and ± are 95% confidence intervals. A lost game counts all its guesses."
        )?;
        write!(f, "\n{}", self.histogram())?;
        let leader = self.standings.leader();
        for bot in (0..self.bots.len()).filter(|&bot| bot != leader) {
            write!(f, "\n\n{}", self.comparison(bot, leader))?;
        }
        (0..self.bots.len()).try_for_each(|bot| self.write_hardest(f, bot))
    }
}

impl ArenaReport<'_> {
    /// One text for each kind of forfeit of each bot.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.standings.tallies.iter().enumerate().flat_map(move |(bot, tally)| {
            let name = self.label(bot);
            let shown = tally.failures.iter().map(|failure| failure.games).sum::<u64>();
            let rest = (tally.forfeits > shown).then(|| {
                format!("{name} forfeited {} in other ways", games(tally.forfeits - shown))
            });
            let texts =
                tally.failures.iter().map(move |Failure { deal, forfeit, games: times }| {
                    let command = self.command_to_watch(bot, *deal);
                    format!(
                        "{name} forfeited {} like this:\n{forfeit} To see it again:\n  {command}",
                        games(*times)
                    )
                });
            texts.chain(rest)
        })
    }

    fn command_to_watch(&self, bot: usize, deal: u64) -> String {
        let Args { bots, rules, changes, .. } = self.args;
        bot_command::to_watch(&bots[bot], rules, changes, &self.contest.puzzle(deal))
    }

    /// A bot's name or, if another has it too, what was typed for it.
    fn label(&self, bot: usize) -> String {
        let name = self.bots[bot].name();
        match self.bots.iter().filter(|other| other.name() == name).count() {
            1 => name.to_string(),
            _ => printable(&self.args.bots[bot]).into_owned(),
        }
    }

    fn heading(&self) -> String {
        let Match { rules, seed, deals, solver, .. } = self.contest;
        let played = self.standings.games();
        let mut parts = vec![
            format!("{} on {}", rules.name, solver.list().name()),
            count(rules.boards, "board", "boards"),
            count(rules.guesses, "guess", "guesses"),
        ];
        parts
            .extend((rules.difficulty != Difficulty::Normal).then(|| rules.difficulty.to_string()));
        let puzzles = match played {
            _ if rules.adversary => "against an adversary, who always plays alike".to_owned(),
            1 => format!("from seed {seed}, deal {}", deals.start),
            _ => format!("from seed {seed}, deals {} to {}", deals.start, deals.start + played - 1),
        };
        format!("{}\n{} {puzzles}", parts.join(", "), games(played))
    }

    fn table(&self) -> Table {
        let mut table =
            Table::new(["bot", ">wins", ">win rate", ">guesses", ">score", ">worst", ">a move"]);
        for (bot, tally) in self.standings.tallies.iter().enumerate() {
            let (wins, played) = (tally.wins(), tally.guesses.count());
            let Interval { low, high } = Interval::of_proportion(wins, played);
            table.row([
                self.label(bot),
                thousands(wins),
                format!("{:.1}–{:.1}%", 100.0 * low, 100.0 * high),
                with_margin(&tally.guesses, format!("{:.3}", tally.guesses.mean()), 3),
                with_margin(&tally.score, format!("{:.2}", tally.score.mean()), 2),
                if wins < played { "lost".to_owned() } else { tally.worst.to_string() },
                brief(tally.time_per_move()),
            ]);
        }
        table
    }

    fn histogram(&self) -> Table {
        let tallies = &self.standings.tallies;
        let column = |of: &dyn Fn(&Tally) -> u64| tallies.iter().map(of).collect::<Vec<_>>();
        let is_used = |(_, counts): &(String, Vec<u64>)| counts.iter().any(|&games| games > 0);
        let wins = (1..=self.contest.rules.guesses)
            .map(|guesses| (guesses.to_string(), column(&|tally| tally.wins_by_guesses[guesses])));
        let mut rows: Vec<_> = wins.skip_while(|row| !is_used(row)).collect();
        while rows.pop_if(|row| !is_used(row)).is_some() {}
        let lost = column(&|tally| tally.guesses.count() - tally.wins() - tally.forfeits);
        let unwon =
            [("lost".to_owned(), lost), ("forfeit".to_owned(), column(&|tally| tally.forfeits))];
        rows.extend(unwon.into_iter().filter(is_used));

        let most = rows.iter().flat_map(|(_, counts)| counts).copied().max().unwrap_or(1);
        let digits = thousands(most).len();
        let width = (HISTOGRAM_WIDTH / tallies.len()).saturating_sub(digits + 3).clamp(1, 40);
        let cell = |&games: &u64| {
            let bar = "█".repeat((games * width as u64).div_ceil(most) as usize);
            format!("{:>digits$} {bar}", thousands(games))
        };
        let labels = (0..tallies.len()).map(|bot| self.label(bot));
        let mut table = Table::new([">guesses".to_owned()].into_iter().chain(labels));
        for (title, counts) in rows {
            table.row([title].into_iter().chain(counts.iter().map(cell)));
        }
        table
    }

    /// Whether nothing is left to chance between two bots: they met every puzzle that there is, and
    /// another seed would not change their moves.
    fn is_exhaustive(&self, pair: [usize; 2]) -> bool {
        let Match { rules, deals, solver, .. } = self.contest;
        let answers = solver.list().answers().len() as u64;
        let whole_passes =
            [deals.start, self.standings.games()].iter().all(|n| n.is_multiple_of(answers));
        let has_chance = pair.iter().any(|&bot| self.bots[bot].has_used_chance());
        rules.adversary || rules.hand() == 1 && whole_passes && !has_chance
    }

    pub fn is_significant(&self, pair: [usize; 2], difference: &Sample) -> bool {
        if self.is_exhaustive(pair) { difference.sum() != 0 } else { difference.is_significant() }
    }

    fn comparison(&self, bot: usize, leader: usize) -> String {
        let Difference { guesses, score } = self.standings.difference(bot, leader);
        let pair = [bot, leader];
        let is_exhaustive = self.is_exhaustive(pair);
        let (name, leader) = (self.label(bot), self.label(leader));
        let line = |measure: &str, difference: &Sample| {
            let better = if difference.sum() > 0 { &leader } else { &name };
            let mean = format!("{:+.3}", difference.mean());
            let verdict = match (self.is_significant(pair, difference), is_exhaustive) {
                (true, true) => format!("real, as every puzzle was played: {better} is better"),
                (true, false) => format!("real: {better} is better"),
                (false, true) => "no difference at all".to_owned(),
                (false, false) if difference.is_all_zero() => "the same on every deal".to_owned(),
                (false, false) => "could be noise: more games may tell".to_owned(),
            };
            let figure = if is_exhaustive { mean } else { with_margin(difference, mean, 3) };
            format!("  {measure:<7}  {figure}  {verdict}")
        };
        let lines = [line("guesses", &guesses), line("score", &score)].join("\n");
        format!("Paired difference, {name} less {leader} on each deal:\n{lines}")
    }

    fn write_hardest(&self, f: &mut Formatter<'_>, bot: usize) -> fmt::Result {
        let shown = if self.contest.rules.adversary { 1 } else { usize::MAX };
        for (place, game) in self.standings.tallies[bot].hardest.iter().take(shown).enumerate() {
            if place == 0 {
                write!(f, "\n\nHardest deals for {}:", self.label(bot))?;
            }
            let result =
                if game.won { format!("won in {}", game.guesses) } else { "lost".to_owned() };
            let command = self.command_to_watch(bot, game.deal);
            write!(f, "\n  {result:<9}  {command}")?;
        }
        Ok(())
    }
}

fn games(number: u64) -> String {
    count(number as usize, "game", "games")
}

fn with_margin(sample: &Sample, mean: String, decimals: usize) -> String {
    match sample.margin() {
        Some(margin) => format!("{mean} ± {margin:.decimals$}"),
        None => mean,
    }
}

fn brief(time: Duration) -> String {
    match time.as_micros() {
        micros @ ..1_000 => format!("{micros} µs"),
        micros @ ..1_000_000 => format!("{:.1} ms", micros as f64 / 1e3),
        _ => format!("{:.1} s", time.as_secs_f64()),
    }
}
