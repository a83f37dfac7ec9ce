//! Standings from verified replays, or from the shares of other sites.
//!
//! Every game becomes a [`Finding`]. [`replays`] and [`claims`] decide which of them count.

mod attempts;
mod claims;
mod describe;
mod entry;
mod filter;
mod finding;
mod group;
mod history;
mod location;
mod narrow;
pub(crate) mod page;
mod ranking;
mod replays;
mod scoring;
mod seasons;
mod selection;
mod senders;
mod standings;

use std::sync::Arc;

pub(crate) use self::describe::title;
pub(crate) use self::filter::{Filter, Series};
pub(crate) use self::finding::Finding;
pub(crate) use self::group::Group;
pub(crate) use self::location::Location;
pub(crate) use self::narrow::narrow;
pub(crate) use self::ranking::{Counted, Mark, RankBy, Row, Terms, rank};
pub(crate) use self::scoring::{Points, Scoring, Unscored};
pub(crate) use self::standings::Standings;

use self::claims::Claims;
use self::filter::Arrival;
use self::group::folded;
use self::replays::Replays;
use self::senders::Owners;
use crate::audit::Report;
use crate::chat::{Content, Post, Site, squares_differ};
use crate::replay::{Player, Replay};

const QUOTED: &str = "it is quoted or pasted from another message";

/// Gathers games, in the order of their files and messages.
pub(crate) struct League {
    filter: Filter,
    scoring: Scoring,
    group: Group,
    replays: Replays,
    claims: Claims,
    findings: Vec<Finding>,
}

/// A table, and every game that was found on the way.
pub(crate) struct Results {
    /// None if no game counts.
    pub standings: Option<Standings>,
    /// Whose shares the table is of. None for replays.
    pub site: Option<&'static Site>,
    pub findings: Vec<Finding>,
}

impl League {
    /// The group's site and score serve where none is asked for.
    pub fn new(mut filter: Filter, scoring: Scoring, group: Group) -> Self {
        filter.site = filter.site.or(group.site.filter(|_| !filter.is_for_replays()));
        let scoring = scoring.or(group.score.clone().map_or(Scoring::Standard, Scoring::Script));
        let (replays, claims, findings) = Default::default();
        Self { filter, scoring, group, replays, claims, findings }
    }

    /// Whether a site's table is asked for, which does not rest on replays.
    pub fn is_for_site(&self) -> bool {
        self.filter.site.is_some()
    }

    /// Adds a replay whose sender is not known.
    pub fn add(&mut self, file: &str, report: &Report) -> Result<(), Unscored> {
        let location = self.locate(file.into(), report.line);
        let finding = Finding::of_replay(location, self.player_of(report), report);
        self.admit((report, Arrival::Loose), finding)
    }

    /// Adds all the posts of a chat, in their order. `verify` is given each replay.
    pub fn add_posts(
        &mut self,
        posts: Vec<Post>,
        mut verify: impl FnMut(Replay) -> Report,
    ) -> Result<(), Unscored> {
        let mut owners = Owners::default();
        if posts.iter().any(|post| matches!(post.content, Content::Replay(..))) {
            let senders = posts.iter().filter_map(|post| post.sender.as_deref());
            senders.for_each(|sender| owners.add_sender(&self.group.person(sender)));
        }
        for Post { file, line, sender, time, is_quoted, content } in posts {
            let (location, day) = (self.locate(file, line), time.map(|time| time.date()));
            let sender = sender.map(|sender| self.group.person(&sender));
            let (report, above) = match content {
                Content::Replay(replay, above) => (verify(*replay), above),
                Content::Share(share) => {
                    let mut finding = Finding::of_share(location, sender, &share);
                    if is_quoted {
                        finding.leave_out(QUOTED);
                    }
                    self.claims.add(share, day, &mut finding, &self.filter);
                    self.findings.push(finding);
                    continue;
                }
            };
            let player = self.player_of(&report).or_else(|| sender.clone());
            let mut finding = Finding::of_replay(location, player, &report);
            let game = report.record.as_ref().map(|record| record.game());
            if game.is_some_and(|game| squares_differ(&above, game)) {
                finding.flag = Some("its squares are not those of the replay below them");
            }
            // A referee has settled whose each game is, and anyone may pass it on.
            let is_vouched = self.filter.referee.is_some() || game.is_none();
            let names = finding.player.as_ref().zip(sender.as_ref()).filter(|_| !is_vouched);
            let is_own = |(name, sender): (&Player, &Player)| {
                report.claims.player.is_some() && folded(name.as_str()) == folded(sender.as_str())
            };
            if is_quoted && names.is_some_and(|names| !is_own(names)) {
                finding.leave_out(QUOTED);
                self.findings.push(finding);
            } else if let Some((sender, Err(owner))) =
                names.map(|it| (it.1, owners.claim(it.0, it.1)))
            {
                finding.leave_out(format!("posted by {sender}, and that name belongs to {owner}"));
                self.findings.push(finding);
            } else {
                let arrival = sender.map_or(Arrival::Loose, |_| Arrival::Posted(day));
                self.admit((&report, arrival), finding)?;
            }
        }
        Ok(())
    }

    fn locate(&self, file: Arc<str>, line: usize) -> Location {
        Location { order: self.findings.len(), file, line }
    }

    /// A referee has settled how each name is spelled.
    fn player_of(&self, report: &Report) -> Option<Player> {
        let name = report.claims.player.as_ref()?;
        Some(if self.filter.referee.is_some() { name.clone() } else { self.group.person(name) })
    }

    fn admit(&mut self, game: (&Report, Arrival), mut finding: Finding) -> Result<(), Unscored> {
        let added =
            self.replays.add(game, &mut finding, (&self.filter, &self.scoring, &self.group));
        added.map_err(|cause| Unscored::new(&finding.location, cause))?;
        self.findings.push(finding);
        Ok(())
    }

    /// The table of the site that was asked for, or else of the replays, or else of the most
    /// played site. Where none was asked for, each share counts for its own site.
    pub fn finish(mut self) -> Result<Results, Unscored> {
        self.claims.select(&self.filter, &mut self.findings);
        let (terms, findings) = ((self.scoring, self.group), &mut self.findings);
        let has_replays = findings.iter().any(|it| it.site.is_none() && it.is_game);
        let is_for_replays = has_replays || self.filter.is_for_replays();
        let usual = || self.claims.most_played(findings).filter(|_| !is_for_replays);
        let site = self.filter.site.or_else(usual);
        if let Some(wanted) = self.filter.site.map(|site| site.name) {
            let others = findings.iter_mut().filter(|it| it.site != Some(wanted));
            others.for_each(|it| it.leave_out(format!("not a share of {wanted}")));
        }
        let standings = match site {
            Some(site) => self.claims.table(site, terms, self.filter.today, findings)?,
            None => self.replays.table(&self.filter, terms, findings),
        };
        Ok(Results { standings, site, findings: self.findings })
    }
}
