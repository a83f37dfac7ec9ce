//! The game of a league that the player has joined. Its referee keeps it, and until it is over,
//! only what the player sees is here.

use std::sync::Arc;

use anyhow::{Context as _, Result, anyhow, bail, ensure};

use super::client::{Client, ClientError, LeagueRules, Me};
use super::home::{Home, Settings};
use super::step::is_resent;
use super::{Answers, Event, GameReply, NO_LEAGUE_HINTS, Note, Plan};
use polydle_core::audit::{Report, Verdict};
use polydle_core::game::{Daily, Difficulty, FeedbackId, Outcome, Refusal, Rules, View};
use polydle_core::protocol::{Action, Reason, Refused, Reply};
use polydle_core::replay::{Reader, Record, RefereeKey};
use polydle_core::text::Name;
use polydle_core::words::WordList;

pub struct LeagueGame<'a> {
    home: Home<'a>,
    client: Client,
    referee: RefereeKey,
    pub(super) id: String,
    pub daily: Daily,
    /// Whether it is of an earlier day, so that today's is still to come.
    pub is_overdue: bool,
    pub(super) view: View,
    /// The game, once it is over.
    pub(super) record: Option<Record>,
    /// The referee's short link to the finished game.
    pub link: Option<String>,
    /// Whether the finished game is at home too.
    pub(super) is_kept: bool,
}

impl LeagueGame<'_> {
    /// Has the referee apply an action.
    pub(super) fn act(&mut self, action: &Action, events: &mut Vec<Event>) -> Result<(), Refused> {
        let action = match (action, &self.record) {
            (Action::Hint, _) => return Err(Reason::NotAllowed.because(NO_LEAGUE_HINTS)),
            (Action::Guess { word, turn }, Some(over)) if is_resent(over, word, *turn)? => {
                return Ok(());
            }
            (_, Some(_)) => return Err(Refusal::GameOver.into()),
            (Action::Guess { word, turn }, None) => {
                let list = self.view.list();
                let word = list.text(list.find(word).map_err(Refusal::from)?).to_owned();
                Action::Guess { word, turn: turn.or(Some(self.view.history().len() + 1)) }
            }
            (_, None) => Action::GiveUp,
        };
        // Even a refusal tells how the game stands, which a browser or a lost reply may have changed.
        let reply = self.client.act(&self.id, &action).map_err(unanswered)?.reply;
        let (view, report) =
            read(&self.client, &reply, self.view.list(), self.home).map_err(unanswered)?;
        let before = std::mem::replace(&mut self.view, view);
        self.keep(report, &reply, events);

        let is_guess = matches!(action, Action::Guess { .. });
        match self.view.history().strip_prefix(before.history()) {
            Some([]) => {}
            Some([_]) if is_guess && reply.refused.is_none() => events.push(Event::Guessed),
            _ => events.push(Event::Opened(vec![Note::MovedOn])),
        }
        events.extend(self.record.is_some().then_some(Event::Finished));
        let outcome = self.record.as_ref().and_then(|record| record.game().outcome());
        // Giving up that had to be sent again finds the game over.
        let is_given_up = !is_guess && outcome == Some(Outcome::GaveUp);
        reply.refused.filter(|_| !is_given_up).map_or(Ok(()), Err)
    }

    /// Keeps a game that is over, here and at home.
    fn keep(&mut self, report: Option<Report>, reply: &Reply, events: &mut Vec<Event>) {
        let Some(report) = report else { return };
        let kept = self.home.keep_signed(&report, self.referee);
        self.is_kept = kept.is_ok() && !self.home.is_read_only;
        let warning = |error| format!("this game's replay is not kept at home: {error}");
        events.extend(kept.err().map(warning).map(Event::Warning));
        (self.record, self.link) = (report.record, reply.link.clone());
    }
}

fn unanswered(error: ClientError) -> Refused {
    if error.is_passing() {
        Reason::Unavailable.because(format!("{error}. Nothing is lost: try that again later."))
    } else {
        Reason::NotAllowed.because(error)
    }
}

/// What the player sees, and the verdict on a game that is over.
fn read(
    client: &Client,
    reply: &Reply,
    list: &Arc<WordList>,
    home: Home,
) -> Result<(View, Option<Report>), ClientError> {
    if reply.game.outcome.is_none() {
        let view = reply.game.view(list).ok_or_else(|| client.garbled("its boards make no game"));
        return Ok((view?, None));
    }
    let text = reply.replay.as_deref().unwrap_or_default();
    let mut verifier = home.catalog.verifier().with_list(list.clone());
    let replay = Reader::new(text.as_bytes()).flatten().next();
    if let Some(report) = replay.map(|it| verifier.verify(it))
        && let (Verdict::Valid, Some(record)) = (report.verdict, &report.record)
        && record.game().list().base().hash() == list.base().hash()
        && reply.game.is_of(record)
    {
        return Ok((record.game().view(), Some(report)));
    }
    Err(client.garbled("the game is over, but has no true replay"))
}

/// Opens the referee's game, and has `plan` follow its rules. `current` is the game being left.
pub(super) fn open<'a>(
    home: Home<'a>,
    league: &Name,
    plan: &mut Plan,
    current: Option<&str>,
    events: &mut Vec<Event>,
) -> Result<LeagueGame<'a>> {
    // `--feedback`, like `--words`, may supply the league's own.
    let usual = &plan.ruleset.rules;
    let asked = Rules { feedback: usual.feedback.clone(), ..plan.setup.rules.clone() };
    ensure!(
        asked.at_normal_difficulty() == usual.at_normal_difficulty()
            && asked.difficulty <= usual.difficulty.max(Difficulty::Hard)
            && plan.script.is_none(),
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
    let fetched = home.fetch_finished(league, &client, &me);
    events.extend(fetched.err().map(Event::Warning));

    let (rules, unfinished) = choose(&me, league, plan, current)?;
    let LeagueRules { words, fingerprint, .. } = rules;
    let Some(list) = home.catalog.list_by_fingerprint(*fingerprint, words) else {
        let advice = "get its file from the organiser, and install it or name it with --words";
        bail!(
            "{league} plays on the word list {words} ({fingerprint}), which is not here; {advice}"
        );
    };
    let is_own = [&list, &plan.ruleset.list].iter().any(|it| it.hash() == plan.setup.list.hash());
    ensure!(is_own, "the referee of {league} plays on the word list {words}, and no other");
    let feedback = rules.feedback.as_deref().map(|it| {
        FeedbackId::read(it).with_context(|| format!("{league} names no feedback script"))
    });
    let list = home.catalog.as_replayed(&list, feedback.transpose()?.as_ref())?;
    let [own, usual, asked] =
        [&list, &plan.ruleset.list, &plan.setup.list].map(|it| it.feedback().id());
    ensure!(asked == own || asked == usual, "the referee of {league} sets the feedback");
    let is_hard = plan.is_harder();
    let GameReply { id, reply, .. } = match unfinished {
        Some(id) => client.game(id).map_err(reassure)?,
        None => client.daily(&rules.name, is_hard).map_err(reassure)?,
    };
    let date = reply.league.as_ref().ok_or_else(|| client.garbled("it is no league's game"))?.date;
    let (view, report) = read(&client, &reply, &list, home)?;
    plan.adopt(&view, home.catalog);

    let (is_overdue, begun_as) = (date < me.today, view.rules().difficulty);
    let mut notes = Vec::from_iter(is_overdue.then_some(Note::Overdue(date)));
    let is_easier = is_hard && begun_as < Difficulty::Hard;
    notes.extend(is_easier.then_some(Note::KeepsDifficulty(begun_as)));
    let notes = if report.is_some() { vec![Note::AlreadyPlayed] } else { notes };
    let (referee, daily) = (member.referee, Daily { date, game: 1, league: Some(me.league) });
    let (record, link, is_kept) = (None, None, false);
    let mut game =
        LeagueGame { home, client, referee, id, daily, is_overdue, view, record, link, is_kept };
    game.keep(report, &reply, events);
    events.push(Event::Opened(notes));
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
    current: Option<&str>,
) -> Result<(&'a LeagueRules, Option<&'a str>)> {
    let date = if let Answers::Daily(date) = plan.answers { date } else { None };
    let mut overdue = me.open.iter().filter(|game| {
        game.date < me.today && plan.named_rules.as_ref().is_none_or(|rules| *rules == game.rules)
    });
    let overdue =
        overdue.find(|game| date.map_or(current != Some(game.id.as_str()), |it| it == game.date));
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
    Ok((rules, overdue.map(|game| game.id.as_str())))
}
