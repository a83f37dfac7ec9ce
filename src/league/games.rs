//! Reads replays and chats, and gives each game to [`Replays`] or to [`Claims`].

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use super::claims::Claims;
use super::group::name_key;
use super::replays::Replays;
use super::{Finding, Location, Options, Scoring, Standings};
use crate::caller;
use crate::catalog::CatalogError;
use crate::league::chat::{self, Chats, Content, Post, Site};
use crate::player::home::inputs::{self, Input};
use polydle_core::audit::{Report, Verdict};
use polydle_core::replay::{Player, Replay};

const QUOTED: &str = "it is quoted or pasted from another message";
const NO_GAME: &str = "there is no replay in this chat, and no share of a known site";

/// A table, and every game that was found on the way.
#[derive(Default)]
pub struct Results {
    /// None if no game counts.
    pub standings: Option<Standings>,
    /// Whose shares the table is of. None for replays.
    pub site: Option<&'static Site>,
    pub findings: Vec<Finding>,
    /// The worst verdict on a replay that the table could rest on.
    pub verdict: Option<Verdict>,
    /// Whether any replay has a good signature.
    pub has_signed: bool,
    pub warnings: Vec<String>,
    /// The inputs that could not be read. The table is of the others.
    pub errors: Vec<anyhow::Error>,
}

struct League<F> {
    options: Options,
    verify: F,
    /// By [`name_key`]: the sender who is called so, or else the first to post a game under it.
    owners: HashMap<String, Player>,
    replays: Replays,
    claims: Claims,
    results: Results,
}

/// The table of the site that was asked for, or else of the replays, or else of the most played
/// site. Fails if `verify` or the score script does.
pub fn table<'a>(
    inputs: impl IntoIterator<Item = Result<Input<'a>>>,
    mut options: Options,
    verify: impl FnMut(Replay) -> Result<Report>,
) -> Result<Results> {
    let Options { filter, scoring, group, date_order } = &mut options;
    if let Some((from, to)) = filter.from.zip(filter.to).filter(|(from, to)| from > to) {
        bail!("--from {from} is after --to {to}");
    }
    filter.site = filter.site.or(group.site.filter(|_| !filter.is_for_replays()));
    scoring.fall_back_to(group.score.clone().map_or(Scoring::Standard, Scoring::Script));
    let mut chats = Chats::new(date_order.or(group.date_order));
    let (owners, replays, claims, results) = Default::default();
    let mut league = League { options, verify, owners, replays, claims, results };
    for input in inputs {
        match input {
            Ok(input) => league.read(input, &mut chats)?,
            Err(error) => league.results.errors.push(error),
        }
    }
    let (posts, warnings) = chats.finish();
    if posts.iter().any(|post| matches!(post.content, Content::Replay(..))) {
        for sender in posts.iter().filter_map(|post| post.sender.as_deref()) {
            let person = league.options.group.person(sender);
            league.owners.entry(name_key(person.as_str())).or_insert(person);
        }
    }
    posts.into_iter().try_for_each(|post| league.add(post))?;
    Ok(Results { warnings, ..league.finish()? })
}

impl<F: FnMut(Replay) -> Result<Report>> League<F> {
    /// Loose replays are added at once. A chat's games wait in `chats` to be put in order.
    fn read(&mut self, input: Input, chats: &mut Chats) -> Result<()> {
        let (name, before, mut loose) = (input.name(), chats.games(), None);
        let plain = &mut |text: &mut dyn Read| {
            loose = Some(self.add_loose(inputs::replays_in(name.clone(), text)));
        };
        let read = match input {
            Input::Stdin => chats.read(&name, caller::stdin(), plain),
            Input::Text(_, bytes) => chats.read(&name, bytes, plain),
            Input::File(path, None) => chats.read_file(&name, &path, plain),
            Input::Folder(path) if chat::is_export(path) => chats.read_folder(&name, path),
            _ => return self.add_loose(input.replays()),
        };
        if let Err(error) = read {
            self.results.errors.push(match error.downcast() {
                Ok(cause) => CatalogError::unreadable(Path::new(&*name), cause).into(),
                Err(error) => anyhow!("{name}: {error}"),
            });
        } else if loose.is_none() && chats.games() == before {
            return self.add(Post::of_replay(&name, Replay::placeholder(NO_GAME)));
        }
        loose.unwrap_or(Ok(()))
    }

    fn add_loose(&mut self, replays: inputs::Replays) -> Result<()> {
        for item in replays {
            match item {
                Ok((file, replay)) => self.add(Post::of_replay(&file, replay))?,
                Err(error) => self.results.errors.push(error),
            }
        }
        Ok(())
    }

    fn add(&mut self, Post { file, line, sender, time, is_quoted, content }: Post) -> Result<()> {
        let (Options { filter, group, .. }, results) = (&self.options, &mut self.results);
        let location = Location { order: results.findings.len(), file, line };
        let (sender, day) = (sender.map(|it| group.person(&it)), time.map(|it| it.date()));
        let (report, above) = match content {
            Content::Replay(replay, above) => ((self.verify)(*replay)?, above),
            Content::Share(share) => {
                let mut finding = Finding::of_share(location, sender, &share);
                if is_quoted {
                    finding.leave_out(QUOTED);
                }
                self.claims.add(share, day, &mut finding, filter);
                results.findings.push(finding);
                return Ok(());
            }
        };
        if filter.site.is_none() || report.claims.is_placeholder {
            results.verdict = results.verdict.max(Some(report.verdict));
        }
        results.has_signed |= report.signed().is_some();

        // A referee has settled whose each game is and how that is spelled, so anyone may pass it on.
        let is_refereed = filter.referee.is_some();
        let person = |name: &Player| if is_refereed { name.clone() } else { group.person(name) };
        let named = report.claims.player.as_ref().map(person);
        let mut finding = Finding::of_replay(location, named.clone().or(sender.clone()), &report);
        let game = report.record.as_ref().map(|record| record.game());
        if game.is_some_and(|game| chat::squares_differ(&above, game)) {
            finding.flag = Some("its squares are not those of the replay below them");
        }
        if let Some(sender) = sender.as_ref().filter(|_| game.is_some() && !is_refereed) {
            let name = named.as_ref().unwrap_or(sender);
            let key = name_key(name.as_str());
            if is_quoted && (named.is_none() || key != name_key(sender.as_str())) {
                finding.leave_out(QUOTED);
            } else if let owner = self.owners.entry(key).or_insert_with(|| sender.clone())
                && ![&*owner, name].contains(&sender)
            {
                finding.leave_out(format!("posted by {sender}, and that name belongs to {owner}"));
            }
        }
        if finding.counted {
            self.replays.add(&report, sender.is_some(), day, &mut finding, &self.options)?;
        }
        results.findings.push(finding);
        Ok(())
    }

    /// Where no site was asked for, each share counts for its own.
    fn finish(mut self) -> Result<Results> {
        let (filter, findings) = (&self.options.filter, &mut self.results.findings);
        self.claims.select(filter, findings);
        let has_replays = findings.iter().any(|it| it.site.is_none() && it.is_game);
        let is_for_replays = has_replays || filter.is_for_replays();
        let usual = || self.claims.most_played(findings).filter(|_| !is_for_replays);
        let site = filter.site.or_else(usual);
        if let Some(wanted) = filter.site.map(|site| site.name) {
            let others = findings.iter_mut().filter(|it| it.site != Some(wanted));
            others.for_each(|it| it.leave_out(format!("not a share of {wanted}")));
        }
        let standings = match site {
            Some(site) => self.claims.table(site, self.options, findings)?,
            None => self.replays.table(self.options, findings),
        };
        Ok(Results { standings, site, ..self.results })
    }
}
