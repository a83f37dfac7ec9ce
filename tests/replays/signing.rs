//! Signing, which only a referee does, against the verifier.

use ed25519_dalek::SigningKey;

use polydle::{Report, Verifier};
use polydle_core::replay::{Flaw, Reader, Record, RefereeClaim};

const VECTOR: &str = include_str!("../vectors/signed.replay");

fn secret() -> SigningKey {
    SigningKey::from_bytes(&std::array::from_fn(|index| index as u8))
}

fn verify(text: &str) -> Report {
    Verifier::built_in().verify(Reader::new(text.as_bytes()).next().unwrap().unwrap())
}

fn flaw(record: &Record) -> Option<Flaw> {
    verify(&record.to_string()).attestation.unwrap().flaw
}

/// The vector's game before its first guess, with no referee.
fn dealt() -> Record {
    verify(VECTOR.split_once("x-referee").unwrap().0).record.unwrap()
}

fn claim() -> RefereeClaim {
    let (league, date) = ("office".parse().unwrap(), jiff::civil::date(2026, 11, 20));
    RefereeClaim { key: (&secret()).into(), league, date }
}

fn finished(mut record: Record) -> Record {
    for (word, millis) in [("slate", 4000), ("globe", 9500)] {
        record.guess(word, Some(std::time::Duration::from_millis(millis).into())).unwrap();
    }
    record.sign(&secret());
    record
}

#[test]
fn signing_gives_the_vector_and_a_renamed_game_can_be_signed_again() {
    let mut record = dealt();
    record.add_referee(&claim());
    let mut record = finished(record);
    let expected = VECTOR.split_once('\n').unwrap().1.split_once("\n#").unwrap().0;
    assert_eq!(record.to_string(), expected);

    record.set_player("bo".parse().unwrap());
    assert_eq!(flaw(&record), Some(Flaw::Changed));
    record.sign(&secret());
    assert_eq!(flaw(&record), None);
}

#[test]
fn the_referees_own_signature_does_not_excuse_a_false_claim() {
    let line = format!("{} league=office date=2026-11-20 list={}", claim().key, "0".repeat(64));
    let mut record = dealt();
    record.note("x-referee", &line);
    assert_eq!(flaw(&finished(record)), Some(Flaw::OtherList));

    let mut record = dealt();
    record.add_referee(&claim());
    let mut unfinished = record.clone();
    record.note("x-referee", &line);
    assert_eq!(flaw(&finished(record)), Some(Flaw::Repeated));

    unfinished.guess("slate", None).unwrap();
    unfinished.sign(&secret());
    assert_eq!(flaw(&unfinished), Some(Flaw::NotValid));
}
