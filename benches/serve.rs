//! `polydle serve`: the size of the first load, and a guess beside one through `play --json`.

#[path = "support/http.rs"]
mod http;

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write, stdout};
use std::process::Stdio;
use std::time::Instant;

use http::{MISSES, Outcome, Server, guess, polydle, quantile};

const GAMES: usize = 200;
const MAX_KB: f64 = 100.0;
const MAX_RATIO: f64 = 2.0;

/// The page, all that it names or imports, and its first game, as they come to a browser.
fn first_load(server: &Server) -> Outcome<usize> {
    let agent: ureq::Agent = ureq::Agent::config_builder().proxy(None).build().into();
    let (url, bearer) = (server.said("url"), format!("Bearer {}", server.said("key")));
    let get = |path: &str, encoding| {
        let request = agent.get(format!("{url}{path}")).header("authorization", &bearer);
        request.header("accept-encoding", encoding).call()?.body_mut().read_to_vec()
    };
    let (mut pending, mut seen, mut bytes) = (vec!["/".to_owned()], BTreeSet::new(), 0);
    while let Some(path) = pending.pop() {
        bytes += get(&path, "gzip")?.len();
        let text = String::from_utf8(get(&path, "identity")?)?;
        let files = text.split('"').filter(|it| it.ends_with(".js") || it.ends_with(".css"));
        pending.extend(
            files.map(|it| it.replace("./", "/assets/")).filter(|it| seen.insert(it.clone())),
        );
    }
    let game = agent.post(format!("{url}/api/games")).header("authorization", &bearer);
    let mut game =
        game.header("accept-encoding", "gzip").header("polydle-view", "html").send("{}")?;
    Ok(bytes + game.body_mut().read_to_vec()?.len())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome<()> {
    // Not the system's temporary folder, which may be in memory, where a sync costs nothing.
    let homes = [(); 2].map(|()| tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")));
    let [served, piped] = homes;
    let (served, piped) = (served?, piped?);
    let server = Server::start(&mut polydle(served.path(), &["serve"]))?;
    let kb = first_load(&server)? as f64 / 1000.0;
    writeln!(stdout(), "first load: {kb:.1} KB (limit {MAX_KB})")?;

    let mut pipe = polydle(piped.path(), &["play", "--json"]).stdin(Stdio::piped()).spawn()?;
    let mut input = pipe.stdin.take().ok_or("no input")?;
    let mut replies = BufReader::new(pipe.stdout.take().ok_or("no output")?).lines().skip(1);
    let mut send = |line: String| -> Outcome<()> {
        input.write_all((line + "\n").as_bytes())?;
        let reply = replies.next().ok_or("no reply")??;
        if reply.contains(r#""refused":null"#) { Ok(()) } else { Err(reply.into()) }
    };

    let (mut connection, key) = (server.connect(0).await?, server.said("key"));
    let (mut over_http, mut through_pipe) = (Vec::new(), Vec::new());
    for _ in 0..GAMES {
        let id = connection.post(key, "/api/games", "{}", "id").await?;
        for word in MISSES {
            let start = Instant::now();
            connection.act(key, &id, &guess(word)).await?;
            over_http.push(start.elapsed().as_secs_f64() * 1e6);
        }
        for word in MISSES {
            let start = Instant::now();
            send(guess(word))?;
            through_pipe.push(start.elapsed().as_secs_f64() * 1e6);
        }
        connection.act(key, &id, r#"{"action": "giveup"}"#).await?;
        send(r#"{"action": "new"}"#.to_owned())?;
    }
    drop(input);
    pipe.wait()?;
    let [http, pipe] = [over_http, through_pipe].map(|mut times| quantile(&mut times, 0.5));
    let ratio = http / pipe;
    writeln!(
        stdout(),
        "a saved guess of Octordle, median: {http:.0} µs over HTTP, {pipe:.0} µs through the pipe"
    )?;
    writeln!(stdout(), "HTTP takes {ratio:.2} times as long (limit {MAX_RATIO})")?;
    assert!(kb < MAX_KB && ratio <= MAX_RATIO, "a limit is passed");
    Ok(())
}
