use std::collections::HashSet;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::*;
use crate::catalog::Catalog;
use crate::game::{Outcome, Seed};
use crate::home::System;
use crate::protocol::{Action, Reason};

/// A folder, and a clock that tests set.
struct World {
    folder: tempfile::TempDir,
    catalog: Catalog,
    seconds: AtomicI64,
}

impl System for World {
    fn now(&self) -> ZonedDateTime {
        Timestamp::from_second(self.seconds.load(Relaxed)).unwrap().to_zoned_datetime(TimeZone::UTC)
    }

    fn elapsed(&self) -> Duration {
        Duration::ZERO
    }

    fn random_seed(&self) -> std::io::Result<Seed> {
        crate::home::random_seed()
    }
}

impl World {
    fn at(time: &str) -> Self {
        let world = Self {
            folder: tempfile::tempdir().unwrap(),
            catalog: Catalog::new(None),
            seconds: 0.into(),
        };
        world.set(time);
        world
    }

    fn set(&self, time: &str) {
        self.seconds.store(time.parse::<Timestamp>().unwrap().as_second(), Relaxed);
    }

    fn open(&self, rules: &str, zone: &str) -> Referee<'_> {
        let founding =
            Founding { name: None, rules: vec![rules.into()], timezone: Some(zone.into()) };
        Referee::open(self.folder.path(), &founding, (&self.catalog, self), |text| panic!("{text}"))
            .unwrap()
    }
}

fn join(referee: &Referee, name: &str) -> PlayerId {
    let (key, _) = referee.join(&referee.links().unwrap().invite, name).unwrap();
    let Some(Role::Member(id)) = referee.identify(&key).unwrap() else { panic!("not a member") };
    id
}

/// Opens today's game, and gives its id once it has a guess.
fn begin(referee: &Referee, member: PlayerId) -> String {
    let id = referee.daily(member, None, false).unwrap().id;
    assert_eq!(guess(referee, member, &id), None);
    id
}

fn guess(referee: &Referee, member: PlayerId, id: &str) -> Option<Reason> {
    referee
        .act(Role::Member(member), id, &Action::guess("aahed"))
        .unwrap()
        .refused
        .map(|it| it.reason)
}

fn organisers_table(referee: &Referee) -> Vec<(String, usize, usize)> {
    let table = referee.table(None, &referee.rulesets[0], Span::default()).unwrap();
    table.rows.into_iter().map(|row| (row.player, row.games, row.missed)).collect()
}

#[test]
fn a_day_closes_an_hour_after_its_midnight_whatever_summer_time_does() {
    for (zone, evening, midnight, closing) in [
        ("Europe/Paris", "2026-01-10T22:59:59Z", "2026-01-10T23:00:00Z", "2026-01-11T00:00:00Z"),
        // A day of 23 hours, and one of 25.
        ("Europe/Paris", "2026-03-28T23:00:00Z", "2026-03-29T22:00:00Z", "2026-03-29T23:00:00Z"),
        ("Europe/Paris", "2026-10-24T22:00:00Z", "2026-10-25T23:00:00Z", "2026-10-26T00:00:00Z"),
        // Midnight is skipped, and the hour after it comes twice.
        ("America/Havana", "2026-03-08T04:00:00Z", "2026-03-08T05:00:00Z", "2026-03-08T06:00:00Z"),
        ("America/Havana", "2026-11-01T03:00:00Z", "2026-11-01T04:00:00Z", "2026-11-01T05:00:00Z"),
    ] {
        let world = World::at(evening);
        let referee = world.open("wordle", zone);
        let ada = join(&referee, "Ada");
        let id = begin(&referee, ada);
        let just_before = |time| (world.set(time), world.seconds.fetch_sub(1, Relaxed));
        just_before(midnight);
        assert_eq!(referee.daily(ada, None, false).unwrap().id, id, "{evening}");
        world.set(midnight);
        assert_ne!(referee.daily(ada, None, false).unwrap().id, id, "{evening}");

        just_before(closing);
        assert_eq!(
            (guess(&referee, ada, &id), organisers_table(&referee)),
            (None, vec![]),
            "{evening}"
        );
        world.set(closing);
        assert_eq!(guess(&referee, ada, &id), Some(Reason::Over), "{evening}");
        assert_eq!(organisers_table(&referee), [("Ada".to_owned(), 1, 0)], "{evening}");
    }
}

#[test]
fn days_when_the_server_was_off_count_for_nobody() {
    let world = World::at("2026-06-01T12:00:00Z");
    let referee = world.open("wordle", "UTC");
    let (ada, bo) = (join(&referee, "Ada"), join(&referee, "Bo"));
    let (left_open, never_begun) =
        (begin(&referee, ada), referee.daily(bo, None, false).unwrap().id);
    drop(referee);

    world.set("2026-06-09T12:00:00Z");
    let referee = world.open("wordle", "UTC");
    let closed = referee.look(ada, &left_open).unwrap().record;
    assert_eq!(closed.game().outcome(), Some(Outcome::GaveUp));
    assert!(referee.verify(&closed.to_string()).unwrap().signed().is_some());
    assert_eq!(referee.look(bo, &never_begun).err(), Some(Error::Missing("game")));
    begin(&referee, bo);
    world.set("2026-06-11T12:00:00Z");
    assert_eq!(organisers_table(&referee), [("Ada".to_owned(), 1, 1), ("Bo".to_owned(), 1, 1)]);

    world.set("2026-06-01T13:00:00Z");
    assert!(
        matches!(referee.daily(bo, None, false), Err(Error::Conflict(_))),
        "a closed day stays closed"
    );
}

#[test]
fn no_answer_comes_back_within_thirty_days() {
    for rules in ["wordle", "octordle", "sedecordle"] {
        let world = World::at("2026-01-01T12:00:00Z");
        let referee = world.open(rules, "UTC");
        let ada = join(&referee, "Ada");
        let day = |_| {
            world.seconds.fetch_add(24 * 60 * 60, Relaxed);
            referee.daily(ada, None, false).unwrap().record.game().answers().to_vec()
        };
        let days: Vec<_> = (0..70).map(day).collect();
        for month in days.windows(31).map(<[_]>::concat) {
            assert_eq!(month.iter().collect::<HashSet<_>>().len(), month.len(), "{rules}");
        }
    }
}

#[test]
fn a_league_puzzle_is_passed_on_only_once_its_day_is_closed() {
    let world = World::at("2026-06-01T12:00:00Z");
    let referee = world.open("wordle", "UTC");
    let (ada, bo) = (join(&referee, "Ada"), join(&referee, "Bo"));
    let finish =
        |member, id: &str| referee.act(Role::Member(member), id, &Action::GiveUp).unwrap().record;
    let id = begin(&referee, ada);
    let league = finish(ada, &id);
    let practice = |puzzle| Practice { setup: referee.rulesets[0].clone(), puzzle: Some(puzzle) };
    let by_answers = |member| {
        let given = practice(crate::game::Puzzle::Given(league.game().answers().to_vec()));
        let id = referee.practise(member, &given).unwrap().id;
        guess(&referee, member, &id);
        finish(member, &id);
        referee.challenge(member, &id)
    };
    assert!(matches!(referee.challenge(ada, &id), Err(Error::Forbidden(_))));
    assert!(matches!(
        referee.practise(ada, &practice(league.game().puzzle().clone())),
        Err(Error::Forbidden(_))
    ));
    assert!(matches!(by_answers(ada), Err(Error::Forbidden(_))));
    assert!(by_answers(bo).is_ok(), "a refusal would tell Bo the answer");

    world.set("2026-06-02T01:00:00Z");
    let code = referee.challenge(ada, &id).unwrap();
    assert_eq!(referee.accept(bo, &code).unwrap().record.game().answers(), league.game().answers());
}

#[test]
fn a_database_of_a_later_release_or_another_program_is_left_alone() {
    for (sql, why) in [
        ("PRAGMA user_version = 99", "later release of polydle made it version 99"),
        ("PRAGMA application_id = 7", "not a league's"),
    ] {
        let world = World::at("2026-06-01T12:00:00Z");
        drop(world.open("wordle", "UTC"));
        let path = world.folder.path().join("league.sqlite");
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        let before = std::fs::read(&path).unwrap();
        let opened = Referee::open(
            world.folder.path(),
            &Founding::default(),
            (&world.catalog, &world),
            drop,
        );
        let copy = world.folder.path().join("copy");
        for error in [
            opened.err(),
            Links::of(world.folder.path(), true).err(),
            back_up(world.folder.path(), &copy).err(),
            restore(&copy, &path).err(),
        ] {
            let message = format!("{:#}", error.unwrap());
            assert!(message.contains(why) && message.contains("league.sqlite"), "{message}");
        }
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
