use std::sync::atomic::{AtomicU8, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use super::*;
use crate::catalog::Catalog;
use crate::player::home::{Home, Settings, System};
use polydle_core::game::{Outcome, Seed};
use polydle_core::protocol::{Action, Reason};

const DAY: u64 = 24 * 60 * 60;

/// A home folder, a clock that starts at noon on 2026-03-02, and seeds that count up.
struct World {
    folder: tempfile::TempDir,
    catalog: Catalog,
    seconds: AtomicU64,
    seeds: AtomicU8,
}

impl System for World {
    fn now(&self) -> ZonedDateTime {
        let noon: Timestamp = "2026-03-02T12:00:00Z".parse().unwrap();
        (noon + self.elapsed()).to_zoned_datetime(TimeZone::UTC)
    }

    fn elapsed(&self) -> Duration {
        Duration::from_secs(self.seconds.load(Relaxed))
    }

    fn random_seed(&self) -> std::io::Result<Seed> {
        Ok(Seed::from_bytes([self.seeds.fetch_add(1, Relaxed); 16]))
    }
}

impl World {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let catalog = Catalog::new(Some(folder.path().to_owned()));
        Self { folder, catalog, seconds: 0.into(), seeds: 0.into() }
    }

    fn open<'a>(&'a self, home: Home<'a>, answers: Answers) -> anyhow::Result<Session<'a>> {
        let plan = Plan::new(self.catalog.ruleset("dordle")?, answers, &Settings::default());
        Session::open(Home { system: self, ..home }, plan, None)
    }

    fn start(&self, answers: Answers) -> Session<'_> {
        self.open(Home::new(&self.catalog), answers).unwrap()
    }
}

/// The reason, if the line is refused.
fn send(session: &mut Session, line: &str) -> Option<Reason> {
    session.act(&Action::from_line(line).unwrap()).err().map(|refused| refused.reason)
}

fn record<'a>(session: &'a Session) -> &'a polydle_core::replay::Record {
    session.known_record().unwrap()
}

fn notes(session: &mut Session) -> Vec<Note> {
    let notes = |event| if let Event::Opened(notes) = event { notes } else { Vec::new() };
    session.take_events().into_iter().flat_map(notes).collect()
}

fn daily(session: &Session) -> String {
    let daily = &record(session).header().daily.as_ref().unwrap().daily;
    format!("{} #{}", daily.date, daily.game)
}

#[test]
fn a_game_resumes_with_its_clock_where_it_stopped() {
    let world = World::new();
    let mut session = world.start(Answers::Random);
    world.seconds.store(10, Relaxed);
    send(&mut session, "aahed");
    world.seconds.store(20, Relaxed);
    send(&mut session, "aalii");
    let puzzle = record(&session).game().puzzle().clone();
    drop(session);

    world.seconds.store(1000, Relaxed);
    let mut session = world.start(Answers::Random);
    world.seconds.store(1005, Relaxed);
    send(&mut session, r#"{"action": "giveup"}"#);
    assert!(matches!(session.take_events()[..], [Event::Opened(_), Event::Finished]));
    assert_eq!(*record(&session).game().puzzle(), puzzle);
    assert_eq!(record(&session).time().unwrap().seconds(), 15.0);
    assert_eq!(session.tally().unwrap().played, 1);
}

#[test]
fn the_clock_starts_with_the_first_guess_and_leaves_out_a_break() {
    let world = World::new();
    let mut session = world.start(Answers::Random);
    let times =
        [(3600, "aahed"), (3610, r#"{"action": "hint"}"#), (3630, "aalii"), (DAY / 3, "aargh")]
            .map(|(seconds, line)| {
                world.seconds.store(seconds, Relaxed);
                send(&mut session, line);
                record(&session).time().unwrap().seconds()
            });
    assert_eq!(times, [0.0, 0.0, 30.0, 330.0]);
}

#[test]
fn random_games_avoid_recent_answers() {
    let world = World::new();
    let list = "name = 'ten'\nanswers = 'aa ab ac ad ae af ag ah ai aj'";
    crate::catalog::files::write(
        &world.folder.path().join("words/lists/ten.toml"),
        list.as_bytes(),
    )
    .unwrap();
    let (home, settings) =
        (Home { system: &world, ..Home::new(&world.catalog) }, Settings::default());
    let request = GameRequest {
        rules: Some("wordle".into()),
        words: Some("ten".into()),
        ..GameRequest::default()
    };
    let mut session =
        Session::open(home, request.resolve(home, &settings, &[]).unwrap(), None).unwrap();
    let mut answers = Vec::new();
    for game in 0..20 {
        world.seconds.store(game, Relaxed);
        let answer = record(&session).game().answers()[0];
        assert!(answers.iter().rev().take(5).all(|&earlier| earlier != answer), "game {game}");
        answers.push(answer);
        let text = session.view().list().text(answer).to_owned();
        send(&mut session, &text);
        session.start_over(&settings).unwrap();
    }
}

#[test]
fn a_persons_own_games_follow_a_challenge_and_a_past_day() {
    let world = World::new();
    let (home, settings) =
        (Home { system: &world, ..Home::new(&world.catalog) }, Settings::default());
    let challenge =
        Some(polydle_core::replay::challenge(record(&world.start(Answers::Random)).game()));
    let plan = GameRequest { challenge, ..GameRequest::default() }.resolve(home, &settings, &[]);
    let mut session = Session::open(home, plan.unwrap(), None).unwrap();
    session.start_over(&settings).unwrap();
    assert_eq!(session.view().rules().name.as_str(), "octordle");

    let mut session = world.start(Answers::Daily("2026-02-01".parse().ok()));
    session.start_over(&settings).unwrap();
    assert_eq!((session.view().rules().name.as_str(), session.daily()), ("dordle", None));
}

#[test]
fn the_daily_series_goes_on_and_back_to_today() {
    let world = World::new();
    let mut session = world.start(Answers::Daily(None));
    send(&mut session, "aahed");
    send(&mut session, r#"{"action": "new"}"#);
    assert_eq!(daily(&session), "2026-03-02 #2");
    send(&mut session, "aahed");
    drop(session);

    let monday = world.now().date();
    world.seconds.store(DAY, Relaxed);
    let mut session = world.start(Answers::Daily(None));
    assert_eq!(notes(&mut session), [Note::LeftBehind(monday)]);
    session.switch_to(session.plan().with(Answers::Daily(Some(monday)))).unwrap();
    assert_eq!((daily(&session).as_str(), session.is_under_way()), ("2026-03-02 #2", true));
    send(&mut session, r#"{"action": "new"}"#);
    assert_eq!(daily(&session), "2026-03-03 #1");
}

#[test]
fn hints_go_a_step_further_until_the_next_guess() {
    let world = World::new();
    let mut session = world.start(Answers::Random);
    let hint = r#"{"action": "hint"}"#;
    for line in ["slate", hint, hint, hint, hint, "aahed", hint] {
        assert_eq!(send(&mut session, line), None);
    }
    let step = |event| if let Event::Hinted(step) = event { Some(step) } else { None };
    let steps: Vec<_> = session.take_events().into_iter().filter_map(step).collect();
    assert_eq!((steps, record(&session).hints()), (vec![1, 2, 3, 3, 1], 5));
}

#[test]
fn a_next_game_that_cannot_be_played_costs_nothing() {
    let world = World::new();
    let mut session = world.start(Answers::Random);
    send(&mut session, "aahed");
    let refused = send(&mut session, r#"{"action": "new", "answers": ["plant"]}"#);
    assert_eq!((refused, session.is_under_way()), (Some(Reason::NotAllowed), true));

    session.take_events();
    assert_eq!(send(&mut session, r#"{"action": "new", "answers": ["plant", "candy"]}"#), None);
    let [Event::Abandoned(old), Event::Opened(_)] = &session.take_events()[..] else { panic!() };
    assert_eq!(old.game().outcome(), Some(Outcome::GaveUp));
}

#[test]
fn a_game_that_is_not_kept_cannot_be_todays_daily() {
    let world = World::new();
    let (home, kept) = (Home::new(&world.catalog).read_only(), world.start(Answers::Daily(None)));
    let by_seed = Answers::Fixed(record(&kept).game().puzzle().clone(), None);
    for answers in [Answers::Daily(None), by_seed.clone()] {
        let refusal = world.open(home, answers).err().unwrap();
        assert!(refusal.to_string().contains("today's dordle daily"), "{refusal}");
    }
    assert_eq!(daily(&world.start(by_seed)), "2026-03-02 #1");

    let mut session = world.open(home, Answers::Random).unwrap();
    send(&mut session, "aahed");
    session.leave().unwrap();
    assert_eq!(world.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn games_of_one_second_keep_their_order_in_a_copy() {
    let world = World::new();
    let home = Home { system: &world, ..Home::new(&world.catalog) };
    let play = |rules, lines: &[&str]| {
        let setup = world.catalog.ruleset(rules).unwrap();
        let plan = Plan::new(setup, Answers::Random, &Settings::default());
        let mut session = Session::open(home, plan, None).unwrap();
        lines.iter().for_each(|line| assert_eq!(send(&mut session, line), None));
    };
    let give_up = r#"{"action": "giveup"}"#;
    play("octordle", &["aahed"]);
    for rules in ["wordle", "dordle", "quordle", "dordle"] {
        play(rules, &["aahed", give_up]);
    }
    play("octordle", &[give_up]);

    let files = world.folder.path().join("replays").read_dir().unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    for _ in 0..2 {
        files.reverse();
        for (path, second) in files.iter().zip(1..) {
            let file = std::fs::File::options().write(true).open(path).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + Duration::from_secs(second)).unwrap();
        }
        let history = home.library(home::ScanDepth::Thorough).history(&TimeZone::UTC);
        let played: Vec<_> = history.iter().rev().map(|game| &game.variant.rules).collect();
        assert_eq!(played, ["wordle", "dordle", "quordle", "dordle", "octordle"]);
    }
}
