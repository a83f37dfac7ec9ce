//! `polydle referee` under load from this process, on loopback, and a year's table.
//!
//! It reads the server's memory from `/proc`, and needs Linux for that.

#[path = "support/http.rs"]
mod http;
#[path = "support/process.rs"]
mod process;

use std::io::{Write, stdout};
use std::path::Path;
use std::time::{Duration, Instant};

use http::{Connection, MISSES, Outcome, Server, guess, polydle, quantile};
use tokio::task::JoinSet;

const MEMBERS: usize = 10_000;
const CONNECTIONS: u8 = 100;
const TARGET_RATE: f64 = 3000.0;
const HEALTH_CHECKS: usize = 2000;

/// A connection, and the key and the game of each member who uses it.
struct Desk {
    number: u8,
    connection: Connection,
    members: Vec<(String, String)>,
}

/// Has every desk work at once. Gives the seconds that it took, and the times that they report.
async fn together<F>(desks: &mut Vec<Desk>, work: impl Fn(Desk) -> F) -> Outcome<(f64, Vec<f64>)>
where
    F: Future<Output = Outcome<(Desk, Vec<f64>)>> + Send + 'static,
{
    let (start, mut times) = (Instant::now(), Vec::new());
    for done in desks.drain(..).map(work).collect::<JoinSet<_>>().join_all().await {
        let (desk, own) = done?;
        desks.push(desk);
        times.extend(own);
    }
    Ok((start.elapsed().as_secs_f64(), times))
}

async fn join(server: &Server, members: usize) -> Outcome<Vec<Desk>> {
    let mut desks = Vec::new();
    for number in 0..CONNECTIONS {
        desks.push(Desk { number, connection: server.connect(number).await?, members: Vec::new() });
    }
    let work = |mut desk: Desk| {
        let invite = server.said("invite").to_owned();
        async move {
            for seat in 0..members / usize::from(CONNECTIONS) {
                let body =
                    format!(r#"{{"invite": "{invite}", "name": "Desk {}/{seat}"}}"#, desk.number);
                desk.members.push((
                    desk.connection.post("", "/api/join", &body, "key").await?,
                    String::new(),
                ));
            }
            Ok((desk, Vec::new()))
        }
    };
    together(&mut desks, work).await.map(|_| desks)
}

async fn open_dailies(mut desk: Desk) -> Outcome<(Desk, Vec<f64>)> {
    for (key, id) in &mut desk.members {
        *id = desk.connection.post(key, "/api/games", r#"{"daily": true}"#, "id").await?;
    }
    Ok((desk, Vec::new()))
}

/// Each member makes these guesses. At a fixed `rate`, a guess is timed from when it was due, so
/// that a stall counts against every guess that it delays.
async fn play(
    mut desk: Desk,
    words: &'static [&str],
    rate: Option<f64>,
) -> Outcome<(Desk, Vec<f64>)> {
    let (start, mut times) = (Instant::now(), Vec::new());
    for word in words {
        for (key, id) in &desk.members {
            let place = (times.len() * usize::from(CONNECTIONS) + usize::from(desk.number)) as f64;
            let due =
                rate.map_or(Instant::now(), |rate| start + Duration::from_secs_f64(place / rate));
            if rate.is_some() {
                tokio::time::sleep_until(due.into()).await;
            }
            desk.connection.act(key, id, &guess(word)).await?;
            times.push(due.elapsed().as_secs_f64() * 1e3);
        }
    }
    Ok((desk, times))
}

async fn load(folder: &Path) -> Outcome<()> {
    let server = Server::start(&mut polydle(folder, &["referee", "load", "--timezone", "UTC"]))?;
    let mut desks = join(&server, MEMBERS).await?;
    together(&mut desks, open_dailies).await?;
    let check = |mut desk: Desk| async move {
        for _ in 0..HEALTH_CHECKS {
            desk.connection.ask("", "/api/health", "").await?;
        }
        Ok((desk, Vec::new()))
    };
    let health = (HEALTH_CHECKS * desks.len()) as f64 / together(&mut desks, check).await?.0;
    writeln!(stdout(), "{MEMBERS} members of an Octordle league, on {CONNECTIONS} connections")?;
    writeln!(stdout(), "/api/health: {health:.0} a second")?;
    for (label, words, rate) in
        [("paced", &MISSES[..6], Some(TARGET_RATE)), ("flat out", &MISSES[6..], None)]
    {
        let (seconds, mut times) = together(&mut desks, |desk| play(desk, words, rate)).await?;
        let (rate, [median, slow]) =
            (times.len() as f64 / seconds, [0.5, 0.99].map(|it| quantile(&mut times, it)));
        let share = health / rate;
        writeln!(
            stdout(),
            "{label}: {rate:.0} guesses a second, 1/{share:.1} of health; median {median:.1} ms, 99% {slow:.1} ms"
        )?;
    }
    let size = process::peak_mb(server.child.id()).map_err(|error| error.to_string())?;
    Ok(writeln!(stdout(), "peak memory: {size:.0} MB")?)
}

/// Plays a year through the server itself, which is started once for each day.
async fn year(folder: &Path) -> Outcome<()> {
    let on = |day: i64| {
        let time = jiff::Timestamp::from_second(1_767_261_600 + day * 24 * 60 * 60)?;
        Server::start(
            polydle(folder, &["referee", "year", "--timezone", "UTC"])
                .env("POLYDLE_NOW", time.to_string()),
        )
    };
    let mut desks = join(&on(0)?, usize::from(CONNECTIONS)).await?;
    for day in 0..365 {
        let server = on(day)?;
        for desk in &mut desks {
            desk.connection = server.connect(desk.number).await?;
        }
        let finish = |desk| async move {
            let (mut desk, _) = play(open_dailies(desk).await?.0, &MISSES[..1], None).await?;
            desk.connection
                .act(&desk.members[0].0, &desk.members[0].1, r#"{"action": "giveup"}"#)
                .await?;
            Ok((desk, Vec::new()))
        };
        together(&mut desks, finish).await?;
    }
    let server = on(365)?;
    let (mut connection, key) = (server.connect(0).await?, &desks[0].members[0].0);
    for script in ["", "spare"] {
        let choice = format!(r#"{{"name": "{script}"}}"#);
        connection.ask(server.said("organiser"), "/api/organiser/score", &choice).await?;
        let mut times = Vec::new();
        for _ in 0..21 {
            let start = Instant::now();
            let table = connection.ask(key, "/api/table", "").await?;
            times.push(start.elapsed().as_secs_f64() * 1e3);
            assert_eq!(table.matches(r#""games":365"#).count(), desks.len());
        }
        let (first, median) = (times[0], quantile(&mut times, 0.5));
        let score = if script.is_empty() { "standard" } else { script };
        writeln!(
            stdout(),
            "table of 100 members over 365 days, {score} score: first {first:.0} ms, median {median:.0} ms"
        )?;
    }
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    // Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    load(folder.path()).await?;
    year(folder.path()).await
}
