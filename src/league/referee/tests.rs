use std::cell::Cell;
use std::collections::HashSet;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::*;
use crate::catalog::Catalog;
use crate::player::home::{Settings, System};
use crate::player::{Answers, Plan};
use polydle_core::game::{Outcome, Seed};
use polydle_core::protocol::{Action, Reason};
use polydle_core::replay::Record;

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
        crate::player::home::random_seed()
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
        let options =
            NewLeague { name: None, rules: vec![rules.into()], timezone: Some(zone.into()) };
        Referee::open(self.folder.path(), &options, (&self.catalog, self), |text| panic!("{text}"))
            .unwrap()
    }
}

fn join(referee: &Referee, name: &str) -> PlayerId {
    let (key, _) = referee.join(&referee.links().unwrap().invite.unwrap(), name, None).unwrap();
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
    assert_eq!(referee.look(bo, &never_begun).err(), Some(Error::missing("game")));
    begin(&referee, bo);
    world.set("2026-06-11T12:00:00Z");
    assert_eq!(organisers_table(&referee), [("Ada".to_owned(), 1, 1), ("Bo".to_owned(), 1, 1)]);
}

const TODAY: &str = "2026-06-01T12:00:00Z";
const AHEAD: &str = "2026-11-01T12:00:00Z";

fn give_up(referee: &Referee, member: PlayerId, id: &str) -> Record {
    referee.act(Role::Member(member), id, &Action::GiveUp).unwrap().record
}

#[test]
fn a_day_that_a_wrong_clock_closed_goes_on_for_all_who_have_not_seen_its_answers() {
    let world = World::at(TODAY);
    let referee = world.open("wordle", "UTC");
    let [done, unaware, absent] = ["Ada", "Bo", "Cy"].map(|name| join(&referee, name));
    let (finished, open) = (begin(&referee, done), begin(&referee, unaware));
    give_up(&referee, done, &finished);
    let curious = ["Di", "Ed", "Flo", "Gus"].map(|name| join(&referee, name));
    let games = curious.map(|member| begin(&referee, member));
    let reader = join(&referee, "Hal");

    world.set(AHEAD);
    assert_eq!(organisers_table(&referee).len(), 6);
    let code = referee.challenge(done, &finished).unwrap();
    referee.look(curious[0], &games[0]).unwrap();
    referee.finished_game(Role::Member(curious[1]), &finished).unwrap();
    referee.accept(curious[2], &code).unwrap();
    for member in [curious[3], reader] {
        referee.replays((Some(member), false), Span::default(), None).unwrap();
    }
    referee.rename(unaware, "Bob").unwrap();

    world.set(TODAY);
    assert_eq!(organisers_table(&referee), []);
    let resumed = referee.daily(unaware, None, false).unwrap();
    assert_eq!((&resumed.id, resumed.record.game().history().len()), (&open, 1));
    let table = |member| referee.table(Some(member), &referee.rulesets[0], Span::default());
    assert_eq!((table(unaware).unwrap().rows.len(), table(done).unwrap().rows.len()), (0, 5));
    begin(&referee, absent);
    for (member, id) in curious.into_iter().zip(&games) {
        assert_eq!(guess(&referee, member, id), Some(Reason::Over));
    }
    assert!(matches!(referee.daily(reader, None, false), Err(Error { status: 409, .. })));
    assert_eq!(referee.admit_guest(&code), Err(Error::missing("challenge")));

    let answer = resumed.record.game().list().text(resumed.record.game().answers()[0]);
    let won = referee.act(Role::Member(unaware), &open, &Action::guess(answer)).unwrap().record;
    assert!(referee.verify(&won.to_string()).unwrap().signed().is_some());
    let best = table(done).unwrap().rows.remove(0);
    assert_eq!((best.player.as_str(), best.wins, won.player_name()), ("Bob", 1, Some("Bob")));
}

#[test]
fn a_future_day_is_hidden_but_kept_since_the_clock_may_be_behind() {
    let world = World::at(AHEAD);
    let referee = world.open("wordle", "UTC");
    let (ada, bo) = (join(&referee, "Ada"), join(&referee, "Bo"));
    let id = begin(&referee, ada);
    give_up(&referee, ada, &id);
    world.set("2026-11-03T12:00:00Z");
    begin(&referee, ada);

    world.set(TODAY);
    let all = Span { from: None, to: "2027-01-01".parse().ok() };
    assert_eq!(referee.table(Some(ada), &referee.rulesets[0], all).unwrap().days, 0);
    assert_eq!(referee.replays((Some(ada), false), all, None).unwrap().0, "");
    assert_eq!(referee.library(ada, None).unwrap().statistics(referee.now().date()), []);
    assert!(referee.unfinished(ada).unwrap().is_empty());
    assert!(matches!(referee.finished_game(Role::Member(bo), &id), Err(Error { status: 403, .. })));
    assert_ne!(begin(&referee, ada), id);

    world.set("2026-11-05T12:00:00Z");
    assert_eq!(organisers_table(&referee), [("Ada".to_owned(), 3, 0)]);
}

#[test]
fn others_play_while_a_game_is_worked_on_and_a_stale_save_is_made_again() {
    let world = World::at(TODAY);
    let referee = world.open("wordle", "UTC");
    let (ada, bo) = (join(&referee, "Ada"), join(&referee, "Bo"));
    let (id, tries) = (begin(&referee, ada), Cell::new(0));
    let slow_guess = || {
        let mut game = referee.own_game(ada, &id)?;
        if tries.replace(tries.get() + 1) == 0 {
            begin(&referee, bo);
            world.set("2026-06-02T01:00:00Z");
        }
        game.record.guess("aargh", None).map_err(Error::bad_request)?;
        referee.write(|db| referee.save(db, &game.row, &mut game.record))
    };
    assert!(
        matches!(referee.retrying(ada, slow_guess), Err(Error { status: 400, .. })),
        "it is over"
    );
    assert_eq!(
        (tries.get(), referee.look(ada, &id).unwrap().record.game().history().len()),
        (2, 1)
    );
}

#[test]
fn what_members_and_their_guests_store_is_limited_and_the_league_goes_on() {
    let world = World::at(TODAY);
    let referee = world.open("wordle", "UTC");
    let ada = join(&referee, "Ada");
    let mut setup = referee.rulesets[0].clone();
    (setup.rules.boards, setup.rules.guesses, setup.rules.prefilled) = (6, 999, 992);
    let practice = Plan::new(setup, Answers::Random, &Settings::default());
    let id = referee.practise(ada, &practice).unwrap().id;
    guess(&referee, ada, &id);
    let size = give_up(&referee, ada, &id).to_string().len();
    let code = referee.challenge(ada, &id).unwrap();
    let admit = || match referee.identify(&referee.admit_guest(&code)?)? {
        Some(Role::Guest(id)) => Ok::<_, Error>(id),
        role => panic!("{role:?}"),
    };
    let play = |guest| {
        let id = referee.accept(guest, &code)?.id;
        referee.act(Role::Guest(guest), &id, &Action::guess("aahed"))?;
        referee.act(Role::Guest(guest), &id, &Action::GiveUp).map(drop)
    };
    let greedy = admit().unwrap();
    let games = (0..100).take_while(|_| play(greedy).is_ok()).count();
    assert!((900_000..=1 << 20).contains(&(games * size)), "{games} of {size} bytes");
    assert_eq!(play(greedy), Err(Error::limit(1, "MiB of games for a guest")));

    // As if there had been thirty more such guests, and as much practice.
    let fill = |sql| referee.database.write(|db| db.run(sql, [ada])).unwrap();
    let other = admit().unwrap();
    play(other).unwrap();
    fill("UPDATE players SET guest_bytes = guest_bytes + (31 << 20) WHERE id = ?");
    assert_eq!([play(other), admit().map(drop)].map(|it| it.unwrap_err().status), [429; 2]);
    referee.remove_guest(greedy).unwrap();
    play(other).unwrap();
    fill("UPDATE players SET bytes = (32 << 20) - 1000 WHERE id = ?");
    let full = Error::limit(32, "MiB of practice games for a member");
    assert_eq!(referee.practise(ada, &practice).err(), Some(full));
    give_up(&referee, ada, &begin(&referee, ada));

    referee.end_challenge(referee.challenges().unwrap()[0].id).unwrap();
    let left = referee.database.read(|db| db.count("SELECT sum(guest_bytes) FROM players", []));
    assert_eq!(left, Ok(31 << 20));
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
    let id = begin(&referee, ada);
    let league = give_up(&referee, ada, &id);
    let practice = |puzzle| {
        Plan::new(referee.rulesets[0].clone(), Answers::Fixed(puzzle, None), &Settings::default())
    };
    let by_answers = |member| {
        let given = practice(polydle_core::game::Puzzle::Given(league.game().answers().to_vec()));
        let id = referee.practise(member, &given).unwrap().id;
        guess(&referee, member, &id);
        give_up(&referee, member, &id);
        referee.challenge(member, &id)
    };
    assert!(matches!(referee.challenge(ada, &id), Err(Error { status: 403, .. })));
    assert!(matches!(
        referee.practise(ada, &practice(league.game().puzzle().clone())),
        Err(Error { status: 403, .. })
    ));
    assert!(matches!(by_answers(ada), Err(Error { status: 403, .. })));
    assert!(by_answers(bo).is_ok(), "a refusal would tell Bo the answer");

    world.set("2026-06-02T01:00:00Z");
    let code = referee.challenge(ada, &id).unwrap();
    assert_eq!(referee.accept(bo, &code).unwrap().record.game().answers(), league.game().answers());
}

#[test]
fn a_database_of_a_later_release_or_another_program_is_left_alone() {
    for (sql, why) in [
        ("PRAGMA user_version = 99", "later release of polydle made it version 99"),
        ("PRAGMA application_id = 7", "holds no league"),
        ("DELETE FROM league", "holds no league"),
    ] {
        let world = World::at("2026-06-01T12:00:00Z");
        drop(world.open("wordle", "UTC"));
        let path = world.folder.path().join("league.sqlite");
        rusqlite::Connection::open(&path).unwrap().execute_batch(sql).unwrap();
        let before = std::fs::read(&path).unwrap();
        let opened = Referee::open(
            world.folder.path(),
            &NewLeague::default(),
            (&world.catalog, &world),
            drop,
        );
        let copy = world.folder.path().join("copy");
        for error in [
            opened.err(),
            Links::of(world.folder.path(), true).err(),
            back_up(&world.catalog, world.folder.path(), &copy).err(),
            restore(&copy, &path).err(),
        ] {
            let message = format!("{:#}", error.unwrap());
            assert!(message.contains(why) && message.contains("league.sqlite"), "{message}");
        }
        assert_eq!(std::fs::read(&path).unwrap(), before);
    }
}
