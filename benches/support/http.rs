//! A server process on loopback, and a client so small that it hardly weighs on what it measures.

// Each benchmark uses its own part of this module.
#![allow(dead_code)]

use std::error::Error;
use std::io::{self, BufRead};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

pub type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// Accepted words that are never answers, so that no game ends early.
pub const MISSES: [&str; 12] = [
    "aahed", "aargh", "slats", "crows", "humps", "fuzes", "jumps", "vexes", "winks", "gibes",
    "pelts", "mocks",
];

/// It is killed when it is dropped.
pub struct Server {
    pub child: Child,
    info: Value,
}

/// The program, with `folder` as its home and its working folder.
pub fn polydle(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_polydle"));
    command.args(args).current_dir(folder).env("POLYDLE_HOME", folder).stdout(Stdio::piped());
    command
}

impl Server {
    pub fn start(command: &mut Command) -> Outcome<Self> {
        let mut child = command.args(["--port", "0", "--json"]).spawn()?;
        let line = io::BufReader::new(child.stdout.take().ok_or("no output")?).lines().next();
        Ok(Self { info: serde_json::from_str(&line.ok_or("the server did not start")??)?, child })
    }

    pub fn said(&self, name: &str) -> &str {
        self.info[name].as_str().unwrap_or_default()
    }

    /// Each `desk` has a loopback address of its own, and so its own limit on joining.
    pub async fn connect(&self, desk: u8) -> Outcome<Connection> {
        let socket = TcpSocket::new_v4()?;
        socket.bind(([127, 0, 0, desk + 1], 0).into())?;
        let stream =
            socket.connect(self.said("url").trim_start_matches("http://").parse()?).await?;
        stream.set_nodelay(true)?;
        Ok(Connection(BufReader::with_capacity(1 << 14, stream)))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    /// The body of an answer with status 200. An empty `body` makes it a GET.
    pub async fn ask(&mut self, key: &str, path: &str, body: &str) -> Outcome<String> {
        let method = if body.is_empty() { "GET" } else { "POST" };
        let head = format!(
            "host: localhost\r\nauthorization: Bearer {key}\r\ncontent-length: {}",
            body.len()
        );
        self.0
            .write_all(format!("{method} {path} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())
            .await?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && self.0.read_line(&mut head).await? > 0 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut answer = vec![0; length.ok_or("no length")?.parse()?];
        self.0.read_exact(&mut answer).await?;
        let answer = String::from_utf8(answer)?;
        if head.starts_with("HTTP/1.1 200") {
            Ok(answer)
        } else {
            Err(format!("{path}: {answer}").into())
        }
    }

    /// One string of the answer to a POST.
    pub async fn post(
        &mut self,
        key: &str,
        path: &str,
        body: &str,
        wanted: &str,
    ) -> Outcome<String> {
        let answer: Value = serde_json::from_str(&self.ask(key, path, body).await?)?;
        Ok(answer[wanted].as_str().ok_or("no such key")?.to_owned())
    }

    /// Fails if the action is refused.
    pub async fn act(&mut self, key: &str, id: &str, action: &str) -> Outcome<()> {
        let reply = self.ask(key, &format!("/api/games/{id}/actions"), action).await?;
        if reply.contains(r#""refused":null"#) { Ok(()) } else { Err(reply.into()) }
    }
}

pub fn guess(word: &str) -> String {
    format!(r#"{{"action": "guess", "word": "{word}"}}"#)
}

/// The value that `share` of them do not exceed.
pub fn quantile(values: &mut [f64], share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share) as usize]
}
