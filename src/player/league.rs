//! From a plan to the game of a league that the player has joined.

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use jiff::civil::Date;

use super::league_game::{LeagueGame, Referee};
use super::{Answers, Event, Note, Plan};
use crate::player::client::{Client, ClientError, GameId, LeagueRules, Me};
use crate::player::home::{Home, Membership, Settings};
use polydle_core::game::{Difficulty, FeedbackId};
use polydle_core::replay::Reader;
use polydle_core::text::{Name, printable};

/// Opens the referee's game, and has `plan` follow its rules. `current` is the game being left.
pub(super) fn open(
    home: Home,
    league: &Name,
    plan: &mut Plan,
    current: Option<&GameId>,
    events: &mut Vec<Event>,
) -> Result<LeagueGame> {
    // `--feedback`, like `--words`, may supply the league's own.
    let mut usual = plan.clone();
    usual.setup.rules.feedback.clone_from(&plan.ruleset.rules.feedback);
    ensure!(
        usual.is_ruleset_unchanged(),
        "the referee of {league} sets the rules and the puzzle; only --hard can be added"
    );
    let member = home.membership(league)?;
    let client = member.client();
    let me = client.me().map_err(reassure)?;
    ensure!(
        me.referee == member.referee,
        "{} signs with another key than when you joined, so it is not the referee of {league}; \
         if the league was begun afresh, join it with a new link",
        member.url
    );
    events.extend(fetch_finished(home, league, &client, &member, me.today).map(Event::Warning));

    let (rules, unfinished) = choose(&me, league, plan, current)?;
    let list = home.catalog.list_by_fingerprint(rules.fingerprint, &rules.words);
    let list = list.with_context(|| {
        format!(
            "{league} plays on the word list {} ({}), which is not here; get its file from the \
             organiser, and install it or name it with --words",
            rules.words, rules.fingerprint
        )
    })?;
    ensure!(
        [&list, &plan.ruleset.list].iter().any(|it| it.hash() == plan.setup.list.hash()),
        "the referee of {league} plays on the word list {}, and no other",
        rules.words
    );
    let feedback = rules.feedback.as_deref().map(|it| {
        FeedbackId::read(it).with_context(|| format!("{league} names no feedback script"))
    });
    let list = home.catalog.as_replayed(&list, feedback.transpose()?.as_ref())?;
    ensure!(
        [&list, &plan.ruleset.list]
            .iter()
            .any(|it| it.feedback().id() == plan.setup.list.feedback().id()),
        "the referee of {league} sets the feedback"
    );
    let is_hard = plan.setup.rules.difficulty > plan.ruleset.rules.difficulty;
    let reply = match unfinished {
        Some(id) => client.game(id),
        None => client.daily(&rules.name, is_hard),
    };
    let referee = Referee { client, key: member.referee, league: me.league.clone() };
    let mut game = LeagueGame::new(referee, &list, &reply.map_err(reassure)?, home, events)?;
    game.is_overdue = game.daily.date < me.today;

    plan.adopt(&game.view, home.catalog);
    let begun_as = game.view.rules().difficulty;
    let notes = match game.record() {
        Some(_) => vec![Some(Note::AlreadyPlayed)],
        None => vec![
            game.is_overdue.then_some(Note::Overdue(game.daily.date)),
            (is_hard && begun_as < Difficulty::Hard).then_some(Note::KeepsDifficulty(begun_as)),
        ],
    };
    events.push(Event::Opened(notes.into_iter().flatten().collect()));
    Ok(game)
}

fn reassure(error: ClientError) -> anyhow::Error {
    match error {
        ClientError::Away(..) => anyhow!("{error}. Nothing is lost: play on when it is back"),
        _ => error.into(),
    }
}

/// The ruleset to play, and the game of an earlier day that is to be finished first.
fn choose<'a>(
    me: &'a Me,
    league: &Name,
    plan: &Plan,
    current: Option<&GameId>,
) -> Result<(&'a LeagueRules, Option<&'a GameId>)> {
    let date = if let Answers::Daily(date) = plan.answers { date } else { None };
    let mut overdue = me.open.iter().filter(|game| {
        game.date < me.today && plan.named_rules.as_ref().is_none_or(|rules| *rules == game.rules)
    });
    let overdue = overdue.find(|game| date.map_or(current != Some(&game.id), |it| it == game.date));
    if overdue.is_none() && date.is_some_and(|date| date != me.today) {
        bail!("the referee of {league} deals only the game of its own day, which is {}", me.today);
    }
    let offered = |name: &Name| me.rules.iter().find(|rules| rules.name == *name);
    let usual = &plan.ruleset.rules.name;
    let rules = match overdue.map(|game| &game.rules).or(plan.named_rules.as_ref()) {
        Some(name) => offered(name).with_context(|| {
            let names: Vec<_> = me.rules.iter().map(|rules| rules.name.as_str()).collect();
            format!("{league} has no {name} daily: it plays {}", names.join(", "))
        })?,
        // The `rules` setting counts only if the player has changed it.
        None => (offered(usual).filter(|_| usual.as_str() != Settings::default().rules))
            .or(me.rules.first())
            .with_context(|| format!("{league} has no ruleset"))?,
    };
    Ok((rules, overdue.map(|game| &game.id)))
}

/// Brings home the games that were finished in a browser, or that the referee closed. Gives a
/// warning if that fails.
pub(super) fn fetch_finished(
    home: Home,
    league: &Name,
    client: &Client,
    member: &Membership,
    today: Date,
) -> Option<String> {
    let error = fetch(home, client, member, today).err()?;
    Some(format!("not all of your games of {league} are at home: {error}"))
}

fn fetch(home: Home, client: &Client, member: &Membership, today: Date) -> Result<()> {
    if home.is_read_only {
        return Ok(());
    }
    // On that day, the game of the day before could still be finished.
    let from = home.last_fetched(member).and_then(|date| date.min(today).yesterday().ok());
    let (text, mut verifier) = (client.own_replays(from)?, home.catalog.verifier());
    let mut trouble = None;
    for replay in Reader::new(text.as_slice()) {
        let report = verifier.verify(replay?);
        let kept = match &report.problem {
            Some(problem) => Err(anyhow!("{}", printable(&problem.message))),
            None => home.keep_signed(&report, member.referee).map_err(Into::into),
        };
        trouble = trouble.or(kept.err());
    }
    trouble.map_or(Ok(()), Err).inspect(|()| home.set_last_fetched(member, today))
}
