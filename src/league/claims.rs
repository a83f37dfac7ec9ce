//! The shares of other sites: which of them count, and their table.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;

use anyhow::Context;
use jiff::civil::Date;

use super::standings::{Subject, off_day_caveat};
use super::{Filter, Finding, GameResult, Options, Points, Scoring, Standings};
use crate::league::chat::{SITES, Share, Site};

/// Every share, in the order in which they were posted.
#[derive(Default)]
pub(super) struct Claims(Vec<Claim>);

struct Claim {
    /// Its index among the findings.
    order: usize,
    share: Share,
    is_off_day: bool,
}

impl Claims {
    /// Leaves out a share that, posted on `day`, cannot be an attempt at its puzzle.
    pub fn add(&mut self, share: Share, day: Option<Date>, finding: &mut Finding, filter: &Filter) {
        let date = finding.date.unwrap_or(Date::MAX);
        let late = day.filter(|&day| date.duration_until(day).as_hours() > 24);
        match &share.solves {
            Ok(solves) => finding.set(result(share.site, solves)),
            Err(why) => finding.leave_out(&**why),
        }
        if finding.player.is_none() {
            finding.leave_out("its sender is not known; give the chat's export");
        } else if let Some(why) = filter.too_early(date, day) {
            finding.leave_out(why);
        } else if let Some(posted) = late.filter(|_| !filter.off_day) {
            let why = format!("it is dated {date}, but was posted on {posted}");
            finding.leave_out(format!("off-day: {why} (see --off-day)"));
        }
        self.0.push(Claim { order: finding.location.order, share, is_off_day: late.is_some() });
    }

    /// Keeps each player's first attempt at each puzzle, if the filter takes it.
    ///
    /// No export marks a share that was copied from another player. One with their very squares
    /// is left out if it names them, and otherwise counts only if its sender has no other.
    pub fn select(&self, filter: &Filter, findings: &mut [Finding]) {
        let (mut first_poster, mut attempts) = (HashMap::new(), Vec::new());
        for claim @ Claim { order, share: Share { site, puzzle, grid, label, .. }, .. } in &self.0 {
            let finding = &mut findings[*order];
            let (Some(player), true) = (&finding.player, finding.counted) else { continue };
            let poster = first_poster.entry((site.name, puzzle, grid)).or_insert(player.clone());
            let is_copy = grid.is_some() && poster != player;
            if is_copy && label.as_deref() == Some(poster.as_str()) {
                finding.leave_out("it is a copy of another's share");
            } else {
                attempts.push((is_copy, claim));
            }
        }
        attempts.sort_by_key(|(is_copy, claim)| (claim.is_off_day, *is_copy));
        let mut firsts = HashMap::new();
        for (_, claim @ Claim { order, share, .. }) in attempts {
            let key = (findings[*order].player.clone(), share.site.name, share.puzzle);
            let first = *firsts.entry(key).or_insert(claim);
            let reason = match first.order.cmp(order) {
                Ordering::Equal => continue,
                _ if first.share.solves == share.solves => "a duplicate of",
                Ordering::Less => "not the first posted, which is",
                Ordering::Greater => "a copy, as its sender went on to post",
            };
            let place = findings[first.order].location.clone();
            findings[*order].leave_out_for(reason, &place);
        }
        for Claim { order, share, .. } in &self.0 {
            let finding = &mut findings[*order];
            if let Some(why) = filter.rejection_for_date(finding.date.or(Some(Date::MAX))) {
                finding.is_of_other_dates = true;
                finding.leave_out(why);
            } else if (filter.hard || filter.ultra) && !share.is_hard {
                finding.leave_out("not in hard mode");
            }
        }
    }

    /// The site with the most shares that count, and then with the most of any kind.
    pub fn most_played(&self, findings: &[Finding]) -> Option<&'static Site> {
        let tally = |site: &'static Site| {
            let all = self.0.iter().filter(|it| it.share.site.name == site.name);
            (all.clone().filter(|it| findings[it.order].counted).count(), all.count())
        };
        SITES.iter().min_by_key(|site| Reverse(tally(site))).filter(|_| !self.0.is_empty())
    }

    /// None if no share of the site counts.
    pub fn table(
        &self,
        site: &'static Site,
        mut options: Options,
        findings: &mut [Finding],
    ) -> anyhow::Result<Option<Standings>> {
        if site.high_wins {
            options.scoring.fall_back_to(Scoring::Rescue);
        }
        let (rules, mut games, mut off_day) = (site.rules(), Vec::new(), Vec::new());
        for Claim { order, share, is_off_day } in &self.0 {
            let finding = &mut findings[*order];
            let is_wanted = finding.counted && share.site.name == site.name;
            let (Ok(solves), true) = (&share.solves, is_wanted) else { continue };
            let result = result(site, solves);
            let score = options.scoring.score_of_share(&rules, share, result.score);
            let score = score.with_context(|| format!("cannot score {}", finding.location))?;
            let result = options.group.with_loss(GameResult { score, ..result });
            finding.set(result);
            games.push((*order, share.puzzle, result));
            off_day.extend(finding.player.clone().filter(|_| *is_off_day));
        }
        let games = games.into_iter().filter_map(|(order, puzzle, result)| {
            let Finding { player, date, .. } = &findings[order];
            Some((player.as_ref()?.as_str(), puzzle, date.map(|date| (date, 1)), result))
        });
        let name = format!("{} shares (claimed)", site.name);
        let caveats = Vec::from_iter(off_day_caveat(off_day.iter()));
        let subject = Subject { name, rules, is_daily: true, is_claimed: true, caveats };
        Ok(Standings::new(subject, games.collect(), options))
    }
}

fn result(site: &Site, solves: &[Option<u8>]) -> GameResult {
    let guesses = site.guesses_of(solves);
    GameResult {
        score: Points::new(site.score_of(solves) as f64),
        is_won: guesses.is_some(),
        guesses: guesses.unwrap_or(site.guesses).into(),
        hints: 0,
    }
}
