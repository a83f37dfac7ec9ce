//! A real `serve` or `referee` process on loopback, and requests to it.

// Each test binary uses its own part of this module.
#![allow(dead_code)]

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, read_to_string};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};

const BROWSER_HEADERS: [(&str, &str); 6] = [
    ("accept", "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"),
    ("accept-encoding", "gzip, deflate, br, zstd"),
    ("accept-language", "en-GB,en;q=0.9"),
    ("sec-fetch-mode", "cors"),
    ("sec-fetch-site", "same-origin"),
    ("user-agent", "Mozilla/5.0"),
];

/// It is killed when it is dropped.
pub struct Server {
    pub child: Child,
    /// The line of JSON that it printed.
    pub info: Value,
    /// Where it listens, whatever its links say.
    pub url: String,
    pub agent: ureq::Agent,
}

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
}

impl Server {
    /// `command` is `serve` or `referee`, without `--json`, and on a free port unless it names one.
    pub fn start(mut command: Command) -> Self {
        let has_port = command.get_args().any(|it| it == "--port");
        command.arg("--json").args(if has_port { &[][..] } else { &["--port", "0"] });
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let Ok(info) = serde_json::from_str::<Value>(&line) else {
            panic!("the server did not start: {:?}", child.wait_with_output())
        };
        let url = format!("http://127.0.0.1:{}", info["port"]);
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        let config = config.proxy(None).timeout_global(Some(Duration::from_secs(300)));
        Self { child, info, url, agent: config.build().into() }
    }

    /// A string that it printed, such as `key` or `invite`.
    pub fn said(&self, name: &str) -> &str {
        self.info[name].as_str().unwrap()
    }

    /// Sends what a browser would, with `headers` in place of its own. Fails only if no answer comes.
    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &str,
    ) -> Result<Response, ureq::Error> {
        let mut all = BTreeMap::from(BROWSER_HEADERS);
        if method != "GET" && headers.iter().all(|header| header.0 != "host") {
            all.insert("origin", &self.url);
        }
        all.extend(headers.iter().copied());
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = all.into_iter().fold(request, |it, (name, value)| it.header(name, value));
        let (head, body) = match method {
            "GET" => self.agent.run(request.body(())?),
            _ => self.agent.run(request.body(body)?),
        }?
        .into_parts();
        let mut bytes = Vec::new();
        body.into_reader().read_to_end(&mut bytes)?;
        let text = match head.headers.get("content-encoding") {
            Some(_) => read_to_string(flate2::read::GzDecoder::new(&bytes[..]))?,
            None => read_to_string(&bytes[..])?,
        };
        Ok(Response { status: head.status.as_u16(), headers: head.headers, text })
    }

    /// An empty key is none.
    pub fn try_as(
        &self,
        key: &str,
        method: &str,
        path: &str,
        body: &str,
    ) -> Result<Response, ureq::Error> {
        let bearer = format!("Bearer {key}");
        self.send(
            method,
            path,
            &[("authorization", bearer.as_str())][..usize::from(!key.is_empty())],
            body,
        )
    }

    pub fn get(&self, key: &str, path: &str) -> Response {
        self.try_as(key, "GET", path, "").unwrap()
    }

    pub fn post(&self, key: &str, path: &str, body: Value) -> Response {
        self.try_as(key, "POST", path, &body.to_string()).unwrap()
    }

    /// The id of the game that `request` opens.
    #[track_caller]
    pub fn open(&self, key: &str, request: Value) -> String {
        self.post(key, "/api/games", request).ok()["id"].as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub fn act(&self, key: &str, id: &str, action: Value) -> Value {
        self.post(key, &format!("/api/games/{id}/actions"), action).ok()
    }

    #[track_caller]
    pub fn guess(&self, key: &str, id: &str, word: &str) -> Value {
        self.act(key, id, json!({"action": "guess", "word": word}))
    }

    /// The key of a new member.
    #[track_caller]
    pub fn join(&self, name: &str) -> String {
        let joined =
            self.post("", "/api/join", json!({"invite": self.said("invite"), "name": name}));
        joined.ok()["key"].as_str().unwrap().to_owned()
    }

    /// Sends SIGTERM, and gives the exit status and all that was logged.
    #[cfg(unix)]
    pub fn stop(mut self) -> (Option<i32>, String) {
        let id = rustix::process::Pid::from_child(&self.child);
        rustix::process::kill_process(id, rustix::process::Signal::TERM).unwrap();
        let mut log = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut log).unwrap();
        self.child.stdout.take().unwrap().read_to_string(&mut log).unwrap();
        (self.child.wait().unwrap().code(), log)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl Response {
    /// The body, which must be JSON with status 200.
    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// The message, which must be an error's with this status.
    #[track_caller]
    pub fn fails(&self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        let error = &serde_json::from_str::<Value>(&self.text).unwrap()["error"];
        assert!(error["reason"].is_string());
        error["message"].as_str().unwrap().to_owned()
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}
