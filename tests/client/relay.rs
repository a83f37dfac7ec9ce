//! A proxy on loopback in front of the referee, which can lose or change a reply.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

pub struct Answer {
    pub status: u16,
    pub body: String,
}

/// Takes a request's path and the referee's answer. `None` hangs up instead.
type Fault = Box<dyn FnMut(&str, Answer) -> Option<Answer> + Send>;

#[derive(Default)]
struct State {
    fault: Option<Fault>,
    paths: Vec<String>,
}

pub struct Relay {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl Relay {
    pub fn to(referee: &str) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let (state, referee) = (Arc::<Mutex<State>>::default(), referee.to_owned());
        let shared = state.clone();
        std::thread::spawn(move || {
            listener.incoming().for_each(|stream| pass_on(stream.unwrap(), &referee, &shared));
        });
        Self { url, state }
    }

    pub fn set(&self, fault: impl FnMut(&str, Answer) -> Option<Answer> + Send + 'static) {
        self.state.lock().unwrap().fault = Some(Box::new(fault));
    }

    /// Changes some text in each reply to a path that ends so.
    pub fn replace(&self, ending: &'static str, from: &str, to: &str) {
        let (from, to) = (from.to_owned(), to.to_owned());
        self.set(move |path, Answer { status, body }| {
            let body = if path.ends_with(ending) { body.replace(&from, &to) } else { body };
            Some(Answer { status, body })
        });
    }

    pub fn mend(&self) {
        self.state.lock().unwrap().fault = None;
    }

    /// All that have been asked for.
    pub fn paths(&self) -> Vec<String> {
        self.state.lock().unwrap().paths.clone()
    }
}

fn pass_on(stream: TcpStream, referee: &str, state: &Mutex<State>) {
    let mut reader = BufReader::new(&stream);
    let head: Vec<String> =
        (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
    let header = |name: &str| {
        let mut headers = head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    };
    let mut body = vec![0; header("content-length").map_or(0, |it| it.parse().unwrap())];
    reader.read_exact(&mut body).unwrap();

    let path = head[0].split(' ').nth(1).unwrap();
    let key = header("authorization").and_then(|it| it.strip_prefix("Bearer "));
    let answer = request(&format!("{referee}{path}"), key, &body);
    let mut state = state.lock().unwrap();
    state.paths.push(path.to_owned());
    let answer = match &mut state.fault {
        Some(fault) => fault(path, answer),
        None => Some(answer),
    };
    if let Some(Answer { status, body }) = answer {
        let head = format!("HTTP/1.1 {status} X\r\nConnection: close\r\nLocation: /elsewhere");
        write!(&stream, "{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).ok();
    }
}

/// A POST if there is a body, and otherwise a GET.
fn request(url: &str, key: Option<&str>, body: &[u8]) -> Answer {
    let agent = ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build();
    let method = if body.is_empty() { "GET" } else { "POST" };
    let mut request = ureq::http::Request::builder().method(method).uri(url);
    if let Some(key) = key {
        request = request.header("Authorization", format!("Bearer {key}"));
    }
    let request = request.header("Content-Type", "application/json").body(body).unwrap();
    let mut reply = agent.new_agent().run(request).unwrap();
    Answer { status: reply.status().as_u16(), body: reply.body_mut().read_to_string().unwrap() }
}
