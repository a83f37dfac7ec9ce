//! The shares of other sites: which of them count, and their table.

use std::cmp::Reverse;
use std::collections::HashMap;

use jiff::civil::Date;

use super::standings::Subject;
use super::{Filter, Finding, Group, Location, Mark, Points, Scoring, Standings, Unscored};
use crate::chat::{SITES, Share, Site};
use crate::game::Difficulty;
use crate::replay::Player;

const WEEK: jiff::SignedDuration = jiff::SignedDuration::from_hours(7 * 24);

/// Every share, with its place among the findings.
#[derive(Default)]
pub(super) struct Claims {
    all: Vec<(usize, Share)>,
    /// The share that has each player's attempt at each puzzle, by its index in `all`.
    first: HashMap<(Player, &'static str, u32), usize>,
}

impl Claims {
    /// Shares must come in the order in which they were posted.
    pub fn add(
        &mut self,
        (location, player, posted): (Location, Option<Player>, Option<Date>),
        share: Share,
        filter: &Filter,
        findings: &mut Vec<Finding>,
    ) {
        let mut finding = Finding::of_share(location, player.clone(), &share);
        share.solves.iter().for_each(|solves| finding.set(mark(share.site, solves)));
        let date = finding.date.unwrap_or(Date::MAX);
        if posted.is_some_and(|posted| date.duration_until(posted) > WEEK) {
            finding.flag = Some("it was posted more than a week after its date (see --from)");
        }
        match (&share.solves, player, filter.too_early(date, posted)) {
            (Err(why), ..) => finding.leave_out(format!("it contradicts itself: {why}")),
            (_, None, _) => finding.leave_out("its sender is not known; give the chat's export"),
            (_, _, Some(why)) => finding.leave_out(why),
            (_, Some(player), None) => {
                let key = (player, share.site.name, share.puzzle);
                if let Some((order, first)) =
                    self.all.get(*self.first.entry(key).or_insert(self.all.len()))
                {
                    let place = &findings[*order].location;
                    finding.leave_out(match first.solves == share.solves {
                        true => format!("a duplicate of {place}"),
                        false => format!("not the first posted, which is {place}"),
                    });
                }
            }
        }
        if let Some(why) = filter.rejection_for_date(Some(date)) {
            finding.is_of_other_dates = true;
            finding.leave_out(why);
        } else if filter.difficulty > Difficulty::Normal && !share.is_hard {
            finding.leave_out("not in hard mode");
        }
        self.all.push((findings.len(), share));
        findings.push(finding);
    }

    /// The site with the most shares that count, and then with the most of any kind.
    pub fn most_played(&self, findings: &[Finding]) -> Option<&'static Site> {
        let tally = |site: &'static Site| {
            let all = self.all.iter().filter(|(_, share)| share.site.name == site.name);
            (all.clone().filter(|(order, _)| findings[*order].counted).count(), all.count())
        };
        let tallies = SITES.iter().map(|site| (tally(site), site)).filter(|((_, all), _)| *all > 0);
        tallies.min_by_key(|(tally, _)| Reverse(*tally)).map(|(_, site)| site)
    }

    /// None if no share of the site counts.
    pub fn table(
        &self,
        site: &'static Site,
        (scoring, group): (Scoring, Group),
        today: Date,
        findings: &mut [Finding],
    ) -> Result<Option<Standings>, Unscored> {
        let (rules, mut marks) = (site.rules(), Vec::new());
        let scoring = if site.high_wins { scoring.or(Scoring::Spare) } else { scoring };
        for (order, share) in self.all.iter().filter(|(_, share)| share.site.name == site.name) {
            let finding = &mut findings[*order];
            let (Ok(solves), true) = (&share.solves, finding.counted) else { continue };
            let mut mark = mark(site, solves);
            let scored = scoring.score_of_share((&rules, site), share, mark.score);
            mark.score = scored.map_err(|cause| Unscored::new(&finding.location, cause))?;
            mark = group.with_loss(mark);
            finding.set(mark);
            marks.push((*order, share.puzzle, mark));
        }
        let games = marks.into_iter().filter_map(|(order, puzzle, mark)| {
            let Finding { player, date, .. } = &findings[order];
            Some((player.as_ref()?.as_str(), puzzle, date.map(|date| (date, 1)), mark))
        });
        let games: Vec<_> = games.collect();
        let name = format!("{} shares (claimed)", site.name);
        let subject =
            Subject { name, rules, is_daily: true, is_claimed: true, caveats: Vec::new() };
        Ok((!games.is_empty()).then(|| Standings::new(subject, games, (scoring, group), today)))
    }
}

fn mark(site: &Site, solves: &[Option<u8>]) -> Mark {
    let guesses = site.guesses_of(solves);
    Mark {
        score: Points::new(site.score_of(solves) as f64),
        is_won: guesses.is_some(),
        guesses: guesses.unwrap_or(site.guesses).into(),
        hints: 0,
    }
}
