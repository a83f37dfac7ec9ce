//! The routes of a referee, and what they give.

use jiff::civil::Date;
use serde::Deserialize;
use serde_json::{Value, json};

use super::error::printable_line;
use super::http::{Http, Limits};
use super::{Address, ClientError, Token};
use polydle_core::protocol::{Action, LeagueDay, Observation, Refused, as_text};
use polydle_core::replay::{Player, RefereeKey};
use polydle_core::text::Name;
use polydle_core::words::Fingerprint;

const MAX_LINK_LENGTH: usize = 500;

/// Makes requests to a referee with a member's key.
pub(crate) struct Client(Http);

/// A member, and their league as it stands.
#[derive(Deserialize)]
pub(crate) struct Me {
    #[serde(with = "as_text")]
    pub name: Player,
    pub league: Name,
    pub referee: RefereeKey,
    /// By the league's clock.
    #[serde(with = "as_text")]
    pub today: Date,
    /// The first is the league's default.
    pub rules: Vec<LeagueRules>,
    /// The member's unfinished league games.
    pub open: Vec<OpenGame>,
}

#[derive(Deserialize)]
pub(crate) struct LeagueRules {
    pub name: Name,
    pub words: Name,
    #[serde(with = "as_text")]
    pub fingerprint: Fingerprint,
    pub feedback: Option<String>,
}

#[derive(Deserialize)]
pub(crate) struct OpenGame {
    pub id: GameId,
    pub rules: Name,
    #[serde(with = "as_text")]
    pub date: Date,
}

#[derive(Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct GameId(Token);

/// A league game as it stands. Its `refused` and `link` are safe to print.
#[derive(Deserialize)]
pub(crate) struct GameReply {
    pub id: GameId,
    pub league: LeagueDay,
    pub game: Observation,
    pub refused: Option<Refused>,
    pub replay: Option<String>,
    pub link: Option<String>,
}

/// Becomes a member, and gives the member's key. With the same `secret` and name it gives that key
/// again, in case the reply was lost.
pub(crate) fn join(
    address: &Address,
    invite: &Token,
    name: &Player,
    secret: &str,
) -> Result<Token, ClientError> {
    #[derive(Deserialize)]
    struct Joined {
        key: Token,
    }
    let nonce =
        blake3::hash(format!("{secret} {address} {}", name.as_str()).as_bytes()).to_string();
    let body = json!({"invite": invite, "name": name.as_str(), "nonce": nonce});
    Http::new(address.clone(), None).json("/api/join", Some(&body)).map(|it: Joined| it.key)
}

impl Client {
    pub fn new(address: Address, key: Token) -> Self {
        Self(Http::new(address, Some(key)))
    }

    pub fn me(&self) -> Result<Me, ClientError> {
        self.0.json("/api/me", None)
    }

    /// Today's game: the same one however often it is asked for.
    pub fn daily(&self, rules: &Name, is_hard: bool) -> Result<GameReply, ClientError> {
        self.game_at("/api/games", Some(json!({"rules": rules, "daily": true, "hard": is_hard})))
    }

    pub fn game(&self, GameId(id): &GameId) -> Result<GameReply, ClientError> {
        self.game_at(&format!("/api/games/{}", id.as_str()), None)
    }

    /// A guess must say its turn, as it may be sent twice.
    pub fn act(&self, GameId(id): &GameId, action: &Action) -> Result<GameReply, ClientError> {
        self.game_at(&format!("/api/games/{}/actions", id.as_str()), Some(json!(action)))
    }

    /// The member's signed replays as text, all of them or from a day on.
    pub fn own_replays(&self, from: Option<Date>) -> Result<Vec<u8>, ClientError> {
        let from = from.map(|date| format!("&from={date}")).unwrap_or_default();
        self.0.bytes(&format!("/api/replays?mine=true{from}"), None, Limits::DOWNLOAD)
    }

    /// The error for a reply that can be read, but makes no sense.
    pub fn garbled(&self, why: &str) -> ClientError {
        self.0.garbled(why)
    }

    fn game_at(&self, path: &str, body: Option<Value>) -> Result<GameReply, ClientError> {
        let mut reply: GameReply = self.0.json(path, body.as_ref())?;
        reply
            .refused
            .iter_mut()
            .for_each(|refused| refused.message = printable_line(&refused.message));
        reply.link = reply.link.filter(|link| is_plain_link(link));
        Ok(reply)
    }
}

/// The link is copied to the clipboard and may be pasted into a shell, so it must be inert there.
fn is_plain_link(link: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b":/.-_~%?=[]".contains(&byte);
    (link.starts_with("https://") || link.starts_with("http://"))
        && link.len() <= MAX_LINK_LENGTH
        && link.bytes().all(is_plain)
}
