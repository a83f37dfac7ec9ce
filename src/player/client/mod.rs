//! A member's requests to a referee, within limits of time and size. No reply is taken on trust.

mod link;

use std::time::Duration;

use ipnet::IpNet;
use jiff::civil::Date;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ureq::{Agent, Proxy, ProxyProtocol, RequestBuilder};

use crate::catalog::files;
use crate::player::GameReply;
use polydle_core::protocol::Action;
use polydle_core::replay::{Player, RefereeKey};
use polydle_core::text::{Name, printable};
use polydle_core::words::Fingerprint;

pub use link::{Address, Link, Token, invite_link, key_link};

const MAX_MESSAGE_CHARACTERS: usize = 300;
const MAX_LINK_LENGTH: usize = 500;
const CONNECT_TIME: Duration = Duration::from_secs(5);

/// The time that a request may take, and the bytes of its reply.
type Limits = (Duration, u64);
/// Enough for a game of the most boards and guesses.
const REPLY: Limits = (Duration::from_secs(15), 32 << 20);
const DOWNLOAD: Limits = (Duration::from_secs(60), 64 << 20);

type Result<T, E = ClientError> = std::result::Result<T, E>;

/// A member, and their league as it stands.
#[derive(Serialize, Deserialize)]
pub struct Me {
    pub name: Player,
    pub league: Name,
    pub referee: RefereeKey,
    /// By the league's clock.
    pub today: Date,
    /// The first is the league's default.
    pub rules: Vec<LeagueRules>,
    /// The member's unfinished league games.
    pub open: Vec<OpenGame>,
}

#[derive(Serialize, Deserialize)]
pub struct LeagueRules {
    pub name: Name,
    pub words: Name,
    pub fingerprint: Fingerprint,
    pub feedback: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct OpenGame {
    pub id: String,
    pub rules: Name,
    pub date: Date,
}

/// Whatever text came from the server is already safe to print.
#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    /// It may or may not have acted on the request.
    #[error("the referee at {0} is away ({1})")]
    Away(Address, String),
    #[error(
        "the referee at {0} does not know this key; ask the organiser for a new link, and give it \
         to `polydle play --join`"
    )]
    UnknownKey(Address),
    #[error("the referee says: {message}")]
    Refused { status: u16, message: String },
    /// What answered is no referee, or cannot be trusted.
    #[error("{0}")]
    Unusable(String),
}

impl ClientError {
    /// Whether the same request may well succeed later.
    pub fn is_passing(&self) -> bool {
        !matches!(self, Self::Refused { .. } | Self::UnknownKey(_))
    }
}

/// The server's text as one short line, without control characters.
fn printable_line(text: &str) -> String {
    printable(text).chars().take(MAX_MESSAGE_CHARACTERS).collect()
}

#[cfg(not(target_os = "wasi"))]
fn tls() -> ureq::tls::TlsConfig {
    // ring lacks only post-quantum key exchange, and builds with nothing but a C compiler.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier);
    tls.unversioned_rustls_crypto_provider(provider).build()
}

/// Makes requests to a referee, with a member's key if there is one yet.
pub struct Client {
    address: Address,
    pub key: Option<Token>,
    agent: Agent,
}

impl Client {
    pub fn new(address: &Address, key: Option<&Token>) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy_for(address, |name| std::env::var(name).ok()))
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIME))
            .user_agent(concat!("polydle/", env!("CARGO_PKG_VERSION")));
        #[cfg(not(target_os = "wasi"))]
        let config = config.tls_config(tls());
        Self { address: address.clone(), key: key.cloned(), agent: config.build().new_agent() }
    }

    pub fn me(&self) -> Result<Me> {
        self.json("/api/me", None)
    }

    /// Today's game: the same one however often it is asked for.
    pub fn daily(&self, rules: &Name, is_hard: bool) -> Result<GameReply> {
        self.game_at("/api/games", Some(json!({"rules": rules, "daily": true, "hard": is_hard})))
    }

    pub fn game(&self, id: &str) -> Result<GameReply> {
        self.game_at(&self.path_of(id)?, None)
    }

    /// A guess must say its turn, as it may be sent twice.
    pub fn act(&self, id: &str, action: &Action) -> Result<GameReply> {
        self.game_at(&format!("{}/actions", self.path_of(id)?), Some(json!(action)))
    }

    /// The member's signed replays as text, all of them or from a day on.
    pub fn own_replays(&self, from: Option<Date>) -> Result<Vec<u8>> {
        let from = from.map(|date| format!("&from={date}")).unwrap_or_default();
        self.bytes(&format!("/api/replays?mine=true{from}"), None, DOWNLOAD)
    }

    fn path_of(&self, id: &str) -> Result<String> {
        let id = Token::try_from(id.to_owned()).map_err(|_| self.garbled("a game has a bad id"))?;
        Ok(format!("/api/games/{}", id.as_str()))
    }

    /// The `refused` and `link` of the reply are safe to print.
    fn game_at(&self, path: &str, body: Option<Value>) -> Result<GameReply> {
        let mut game: GameReply = self.json(path, body.as_ref())?;
        game.reply.refused.iter_mut().for_each(|it| it.message = printable_line(&it.message));
        game.reply.link.take_if(|link| !is_plain_link(link));
        Ok(game)
    }

    /// A POST if there is a body, and otherwise a GET.
    fn json<T: DeserializeOwned>(&self, path: &str, body: Option<&Value>) -> Result<T> {
        let bytes = self.bytes(path, body, REPLY)?;
        serde_json::from_slice(&bytes).map_err(|error| self.garbled(&error.to_string()))
    }

    fn bytes(&self, path: &str, body: Option<&Value>, (time, size): Limits) -> Result<Vec<u8>> {
        let exchange = || -> Result<_, ureq::Error> {
            let url = format!("{}{path}", self.address);
            let mut reply = match body {
                Some(body) => self.prepare(self.agent.post(url), time).send_json(body)?,
                None => self.prepare(self.agent.get(url), time).call()?,
            };
            let bytes = reply.body_mut().with_config().limit(size).read_to_vec()?;
            Ok((reply.status().as_u16(), bytes))
        };
        let reply = match exchange() {
            // A connection may have been dropped while the player thought. A member's requests are
            // all safe to repeat; joining, which has no key yet, is not.
            Err(ureq::Error::Io(_)) if self.key.is_some() => exchange(),
            reply => reply,
        };
        match reply.map_err(|error| self.failure(&error))? {
            (200..=299, bytes) => Ok(bytes),
            (status, bytes) => Err(self.refusal(status, &bytes)),
        }
    }

    fn prepare<B>(&self, request: RequestBuilder<B>, time: Duration) -> RequestBuilder<B> {
        let request = request.config().timeout_global(Some(time)).build();
        match &self.key {
            Some(key) => request.header("Authorization", format!("Bearer {}", key.as_str())),
            None => request,
        }
    }

    fn failure(&self, error: &ureq::Error) -> ClientError {
        let away = |why: &str| ClientError::Away(self.address.clone(), printable_line(why));
        let insecure = |why: String| {
            let advice =
                "if its certificate is your group's own, name the issuer's file in SSL_CERT_FILE";
            let (url, why) = (&self.address, printable_line(&why));
            let text = format!("there is no secure connection to {url} ({why}); {advice}");
            ClientError::Unusable(text)
        };
        match error {
            #[cfg(not(target_os = "wasi"))]
            ureq::Error::Io(it) if it.get_ref().is_some_and(|it| it.is::<rustls::Error>()) => {
                insecure(it.to_string())
            }
            #[cfg(not(target_os = "wasi"))]
            ureq::Error::Rustls(cause) => insecure(cause.to_string()),
            ureq::Error::Io(cause) => away(&files::explain(cause)),
            ureq::Error::Timeout(_) => away("it did not answer in time"),
            ureq::Error::BodyExceedsLimit(_) => self.garbled("the reply is too large"),
            ureq::Error::Protocol(cause) => self.garbled(&cause.to_string()),
            _ => away(&error.to_string()),
        }
    }

    fn refusal(&self, status: u16, body: &[u8]) -> ClientError {
        let address = self.address.clone();
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let message = body["error"]["message"].as_str().map(printable_line);
        match (status, message) {
            (300..=399, _) => ClientError::Unusable(format!(
                "{address} redirects elsewhere, and a key is never sent on; ask the organiser for \
                 a link with the new address"
            )),
            (429 | 500.., Some(message)) => ClientError::Away(address, message),
            (429 | 500.., None) => ClientError::Away(address, format!("status {status}")),
            (401, Some(_)) => ClientError::UnknownKey(address),
            (_, Some(message)) => ClientError::Refused { status, message },
            (_, None) => self.garbled(&format!("status {status}")),
        }
    }

    /// The error for a reply that can be read, but makes no sense.
    pub fn garbled(&self, why: &str) -> ClientError {
        let (url, why) = (&self.address, printable_line(why));
        ClientError::Unusable(format!("{url} did not answer as a polydle referee does ({why})"))
    }
}

/// Becomes a member, and gives the member's key. With the same `secret` and name it gives that key
/// again, in case the reply was lost.
pub fn join(url: &Address, invite: &Token, name: &Player, secret: &str) -> Result<Token> {
    #[derive(Deserialize)]
    struct Joined {
        key: Token,
    }
    let nonce = blake3::hash(format!("{secret} {url} {}", name.as_str()).as_bytes()).to_string();
    let body = json!({"invite": invite, "name": name.as_str(), "nonce": nonce});
    Client::new(url, None).json("/api/join", Some(&body)).map(|it: Joined| it.key)
}

/// The link is copied to the clipboard and may be pasted into a shell, so it must be inert there.
fn is_plain_link(link: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b":/.-_~%?=[]".contains(&byte);
    (link.starts_with("https://") || link.starts_with("http://"))
        && link.len() <= MAX_LINK_LENGTH
        && link.bytes().all(is_plain)
}

/// The proxy that the environment names for a referee. ureq's own choice ignores the scheme.
fn proxy_for(address: &Address, env: impl Fn(&str) -> Option<String>) -> Option<Proxy> {
    let read = |name: &str| {
        let values = [env(name), env(&name.to_ascii_uppercase())];
        values.into_iter().flatten().find(|value| !value.is_empty())
    };
    let exempt = read("no_proxy").unwrap_or_default().to_ascii_lowercase();
    if address.is_loopback() || exempt.split([',', ' ']).any(|entry| covers(entry, address)) {
        return None;
    }
    let own = if address.is_encrypted() { "https_proxy" } else { "http_proxy" };
    let proxy = Proxy::new(&read(own).or_else(|| read("all_proxy"))?).ok()?;
    // ureq is built without SOCKS, and would panic.
    matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https).then_some(proxy)
}

/// An entry of `NO_PROXY` is `*`, an IP address, a network, or a domain with its subdomains.
fn covers(entry: &str, address: &Address) -> bool {
    let network = entry.trim_matches(['[', ']']).parse().map(|ip: std::net::IpAddr| ip.into());
    let domain = entry.trim_start_matches(['*', '.']);
    match (address.ip(), network.or_else(|_| entry.parse::<IpNet>())) {
        _ if entry == "*" => true,
        (Some(ip), network) => network.is_ok_and(|network| network.contains(&ip)),
        (None, _) => format!(".{}", address.host()).ends_with(&format!(".{domain}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The host of the proxy, or nothing.
    fn chosen(url: &str, environment: &[(&str, &str)]) -> String {
        let variable =
            |name: &str| environment.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let proxy = proxy_for(&url.to_owned().try_into().unwrap(), variable);
        proxy.map(|proxy| proxy.host().to_owned()).unwrap_or_default()
    }

    #[test]
    fn each_scheme_has_its_own_variable() {
        for (environment, expected) in [
            (&[("HTTPS_PROXY", "http://s:1")][..], ["", "s"]),
            (&[("http_proxy", "p:1")], ["p", ""]),
            (&[("ALL_PROXY", "a:1"), ("https_proxy", "s:1")], ["a", "s"]),
            (&[("https_proxy", ""), ("HTTPS_PROXY", "s:1"), ("HTTP_PROXY", "p:1")], ["p", "s"]),
            (&[("ALL_PROXY", "socks5://a:1")], ["", ""]),
        ] {
            let urls = ["http://league.example", "https://league.example"];
            assert_eq!(urls.map(|url| chosen(url, environment)), expected, "{environment:?}");
        }
    }

    #[test]
    fn this_machine_and_exempt_hosts_are_reached_directly() {
        for (host, no_proxy, is_direct) in [
            ("localhost:8814", "", true),
            ("[::ffff:127.0.0.1]", "", true),
            ("league.example", "*", true),
            ("league.example", "a.example, League.Example", true),
            ("www.league.example:8814", "league.example", true),
            ("league.example", ".league.example", true),
            ("www.league.example", "*.league.example", true),
            ("192.0.2.7", "192.0.2.0/24", true),
            ("[::ffff:192.0.2.7]", "192.0.2.7", true),
            ("[2001:db8::1]", "2001:db8::1", true),
            ("colleague.example", "league.example,", false),
            ("192.0.2.7", "2.7,192.0.3.0/24", false),
        ] {
            let environment = [("HTTP_PROXY", "p:1"), ("NO_PROXY", no_proxy)];
            let proxy = chosen(&format!("http://{host}"), &environment);
            assert_eq!(proxy.is_empty(), is_direct, "{host} with {no_proxy}");
        }
    }
}
