//! The two `x-` lines by which a league's referee vouches for a game.

use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use jiff::civil::Date;

use super::model::{Aside, Section};
use super::seal::base32;
use super::{Record, Replay};
use crate::game::Daily;
use crate::text::Name;

const REFEREE: &str = "x-referee";
pub(super) const SIGNATURE: &str = "x-signature";
/// Begins the message, so that nothing else which a key signs can pass for a replay.
const CONTEXT: &str = "polydle 1 signature\n";
const NOT_A_KEY: &str =
    "a referee's key is 52 letters and digits, as in the x-referee line of its replays";

/// A referee's Ed25519 public key, written in base32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[display("{}", base32(_0))]
pub struct RefereeKey([u8; 32]);

/// That a game was one day's game of a referee's league.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefereeClaim {
    pub key: RefereeKey,
    pub league: Name,
    pub date: Date,
}

/// What a replay says of its referee, and whether that holds.
#[derive(Clone, Debug)]
pub struct Attestation {
    /// `None` if there is a signature, but no `x-referee` line that can be read.
    pub claim: Option<RefereeClaim>,
    /// `None` if the signature is good.
    pub flaw: Option<Flaw>,
}

/// Why a signature is not good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("its x-referee line is missing or damaged")]
    NoClaim,
    #[error("its x-signature line is missing or damaged")]
    NoSignature,
    #[error("it has more than one x-referee or x-signature line")]
    Repeated,
    #[error("it can be checked only on a valid, finished game")]
    NotValid,
    #[error("the referee's word list is not this one")]
    OtherList,
    #[error("this is not the replay that the referee signed")]
    Changed,
}

impl RefereeClaim {
    /// A referee's league has one game a day.
    pub fn daily(&self) -> Daily {
        Daily { date: self.date, game: 1, league: Some(self.league.clone()) }
    }
}

#[doc(hidden)]
impl Record {
    /// What its `x-referee` line says, whether or not that is signed.
    pub fn referee(&self) -> Option<RefereeClaim> {
        let mut notes = self.asides.iter().filter_map(|(_, aside)| aside.note(REFEREE));
        notes.find_map(read_claim).map(|(claim, _)| claim)
    }

    /// The canonical text of `replay`, whose game this is. Its list may be installed here under
    /// another name, but the signature holds only with the name that was written.
    pub fn as_signed(&self, replay: &Replay) -> String {
        let here = self.game().list().name();
        let written = replay.words.as_ref().map_or(here, |words| &words.value.name);
        let line = |name| format!("\nwords {name} ");
        self.to_string().replacen(&line(here), &line(written), 1)
    }

    /// Names the referee of a new game, below its header.
    pub fn add_referee(&mut self, claim: &RefereeClaim) {
        let RefereeClaim { key, league, date } = claim;
        let list = *self.game().list().hash();
        self.take_notes(REFEREE);
        self.note_in_header(format!("{REFEREE} {key} league={league} date={date} list={list}"));
    }

    /// Signs a finished game, in place of any signature that it has.
    pub fn sign(&mut self, key: &SigningKey) {
        self.take_notes(SIGNATURE);
        let signature = key.sign(format!("{CONTEXT}{}", self.unsigned()).as_bytes()).to_bytes();
        let place = Section::Move(self.game().history().len());
        self.add_aside(place, Aside::Note(format!("{SIGNATURE} {}", base32(&signature))));
    }

    /// The record as it is signed.
    fn unsigned(&self) -> Self {
        let mut unsigned = self.clone();
        unsigned.take_notes(SIGNATURE);
        // A note follows the line above it, and header lines are read in any order.
        for (place, line) in unsigned.take_notes(REFEREE) {
            unsigned.add_aside(place.max(Section::Started), line);
        }
        unsigned
    }
}

impl Attestation {
    /// `record` is the replay's game, if that is valid. Lines of these names that have not the
    /// form of a claim or a signature are free text, and give `None`.
    pub fn of(replay: &Replay, record: Option<&Record>) -> Option<Self> {
        let notes = |name| replay.asides.iter().filter_map(move |(_, aside)| aside.note(name));
        let claim = notes(REFEREE).find_map(read_claim);
        let signature = notes(SIGNATURE).find_map(from_base32).map(|it| Signature::from_bytes(&it));
        let is_repeated = || notes(REFEREE).count() > 1 || notes(SIGNATURE).count() > 1;
        let flaw = match (&claim, signature, record) {
            (None, None, _) => return None,
            (None, ..) => Some(Flaw::NoClaim),
            (_, None, _) => Some(Flaw::NoSignature),
            _ if is_repeated() => Some(Flaw::Repeated),
            (.., None) => Some(Flaw::NotValid),
            (Some((_, list)), _, Some(record)) if list != record.game().list().hash() => {
                Some(Flaw::OtherList)
            }
            (Some((claim, _)), Some(signature), Some(record)) => {
                let message = format!("{CONTEXT}{}", record.unsigned().as_signed(replay));
                // Strict, because a weak key has signatures that fit almost any message.
                let verify = |key: VerifyingKey| key.verify_strict(message.as_bytes(), &signature);
                VerifyingKey::from_bytes(&claim.key.0).and_then(verify).err().map(|_| Flaw::Changed)
            }
        };
        Some(Self { claim: claim.map(|(claim, _)| claim), flaw })
    }
}

/// `KEY league=NAME date=DATE list=HASH`. A later release may add attributes.
fn read_claim(text: &str) -> Option<(RefereeClaim, blake3::Hash)> {
    let (key, attributes) = text.split_once(' ')?;
    let value = |name| attributes.split(' ').find_map(|it| it.strip_prefix(name));
    let claim = RefereeClaim {
        key: key.parse().ok()?,
        league: value("league=")?.parse().ok()?,
        date: value("date=")?.parse().ok()?,
    };
    Some((claim, value("list=")?.parse().ok()?))
}

fn from_base32<const N: usize>(text: &str) -> Option<[u8; N]> {
    BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes()).ok()?.try_into().ok()
}

impl From<&SigningKey> for RefereeKey {
    fn from(secret: &SigningKey) -> Self {
        Self(secret.verifying_key().to_bytes())
    }
}

impl FromStr for RefereeKey {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, &'static str> {
        from_base32(text).map(Self).ok_or(NOT_A_KEY)
    }
}

serde_plain::derive_serialize_from_display!(RefereeKey);

/// Its error does not quote the text, which may be a secret key in the wrong place.
impl<'de> serde::Deserialize<'de> for RefereeKey {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
    }
}
