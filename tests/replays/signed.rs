//! A referee's signature: what keeps it good, what forges it, and the table that it gives.

use data_encoding::BASE32_NOPAD;
use ed25519_dalek::{Signer, SigningKey};
use serde_json::{Value, json};

use crate::replays::fixtures::{GAME, TINY, cleaned, report, user};
use crate::support::{Run, User};

const VECTOR: &str = include_str!("../vectors/signed.replay");
const KEY: &str = "aoqqpp7tzyil4hlq3umoos6atft6jvrqtosq2xy53sdgiesvgg4a";

/// The vector's first replay, whose signature is good.
fn good() -> String {
    cleaned(VECTOR.split_once("\n# ").unwrap().0)
}

fn line_of(keyword: &str) -> String {
    good().split_inclusive('\n').find(|line| line.starts_with(keyword)).unwrap().to_owned()
}

fn base32(bytes: &[u8]) -> String {
    BASE32_NOPAD.encode(bytes).to_lowercase()
}

/// Signs a replay as the format says, with the vector's key moved on by `shift`.
fn signed_with(shift: u8, typed: &str) -> String {
    let secret = SigningKey::from_bytes(&std::array::from_fn(|index| index as u8 + shift));
    let text = cleaned(typed.replace(KEY, &base32(secret.verifying_key().as_bytes())));
    let signature =
        base32(&secret.sign(format!("polydle 1 signature\n{text}").as_bytes()).to_bytes());
    text.replace("\nanswers ", &format!("\nx-signature {signature}\nanswers "))
}

/// A game of a day of November, won in `guesses`, that has yet to be signed.
fn game(player: &str, day: u8, guesses: usize) -> String {
    let claim = line_of("x-referee").replace("11-20", &format!("11-{day}"));
    let header = format!("polydle 1\nrules wordle\nseed day{day}\nplayer {player}\n{claim}");
    let mut record = report(header).record.unwrap();
    (1..guesses).for_each(|_| record.guess("soare", None).unwrap());
    record.play(record.game().answers()[0], None).unwrap();
    record.to_string()
}

fn verify(text: &str, options: &[&str]) -> Run {
    User::new().pipe(&[&["verify", "-"], options].concat(), text)
}

#[test]
fn a_signature_is_reported_and_changes_no_verdict() {
    let facts = verify(VECTOR, &["--json"]).exits(0).json();
    let referee = |signature| json!({"key": KEY, "league": "office", "date": "2026-11-20", "signature": signature});
    assert_eq!((&facts[0]["referee"], &facts[1]["referee"]), (&referee("good"), &referee("bad")));
    verify(VECTOR, &[])
        .exits(0)
        .prints("2 valid; 1 with a bad signature")
        .prints("bad signature: this is not the replay")
        .prints("anyone can make a key");
    verify(VECTOR, &["--referee", KEY]).exits(1).prints("Not established for the others");
    verify(&good(), &["--referee", KEY]).exits(0).prints("does not establish that the player");
    verify(&good(), &["--referee", "office"]).exits(2).warns("52 letters");
}

#[test]
fn free_text_in_such_lines_is_no_claim() {
    let text = GAME.replace("x-note", "x-referee Bo\nx-signature");
    let facts = user().pipe(&["verify", "-", "--json"], &text).exits(0).json();
    assert_eq!(facts[0].get("referee"), Some(&Value::Null));
    user().pipe(&["verify", "-"], &text).omits("signature");
    user().pipe(&["verify", "-", "--referee", KEY], &text).exits(1).prints("not signed");
}

#[test]
fn it_holds_through_every_spelling() {
    let (good, rules) = (good(), line_of("rules"));
    let spellings = [
        report(&good).record.unwrap().sealed(),
        good.lines().map(|line| format!("> {}\r\n", line.replace(' ', "\u{a0} "))).collect(),
        good.replace("1 slate .G..G", "1. SLATE ⬛🟩⬛⬛🟩").replace("x-", "X-"),
        good.replace(&rules, "rules Wordle\n").replace(&line_of("words"), ""),
        good.replace(&line_of("player"), "").replace(&rules, &(line_of("player") + &rules)),
        good.replace(&rules, "").replace("x-referee", &format!("{rules}x-referee")),
        good.replace("08:00:00Z", "09:00:00+01:00").replace(&line_of("answers"), ""),
        User::new().pipe(&["rescore", "-"], good.replace(".G..G", "GG..G")).stdout,
    ];
    verify(&spellings.join("\n"), &["--referee", KEY]).exits(0).prints("signed 8 games");
}

#[test]
fn it_holds_where_the_list_has_another_name() {
    let list = polydle::Source::new("", TINY);
    let list = polydle::WordList::from_toml(&list).unwrap();
    let words = |is_answer| {
        let words = list.accepted().filter(|&word| list.is_answer(word) == is_answer);
        let spaced = |word| list.text(word).chars().map(String::from).collect::<Vec<_>>().join(" ");
        words.map(|word| spaced(word) + "\n").collect::<String>()
    };
    let hash =
        blake3::hash(format!("answers\n{}allowed\n{}", words(true), words(false)).as_bytes());
    let claim = format!("x-referee {KEY} league=zoo date=2026-12-25 list={hash}\n1 slate");
    let text = signed_with(0, &GAME.replace("1 slate", &claim));

    let user = User::new();
    user.pipe(&["verify", "-"], &text).exits(3).prints("cannot be checked").omits("bad signature");
    user.install("words/lists/small.toml", TINY.replace("\"tiny\"", "\"small\""));
    user.pipe(&["verify", "-", "--referee", KEY], &text).exits(0);
}

#[test]
fn forgeries_are_flagged() {
    let (good, claim, signature) = (good(), line_of("x-referee"), line_of("x-signature"));
    // The neutral point, as a key and in a signature, fits every message unless checks are strict.
    let neutral = |length| base32(&(0..length).map(|at| u8::from(at == 0)).collect::<Vec<_>>());
    let weak = good.replace(&signature, &format!("x-signature {}\n", neutral(64)));
    for (forgery, why) in [
        (good.replace("4.0s", "3.0s"), "not the replay"),
        (good.replace("date=2026-11-20", "date=2026-11-21"), "not the replay"),
        (good.replace("2 globe", "hint\n2 globe"), "not the replay"),
        (weak.replace(KEY, &neutral(32)), "not the replay"),
        (good.replace("59cc\n", "59cd\n"), "word list"),
        (good.replace(&claim, &claim.repeat(2)), "more than one"),
        (good.replace(&signature, &signature.repeat(2)), "more than one"),
        (good.replace(&signature, ""), "x-signature line is missing"),
        (good.replace(&claim, ""), "x-referee line is missing"),
        (good.replace(&line_of("result"), ""), "finished game"),
        (good.replace("score=2", "score=1"), "valid, finished game"),
        (signed_with(1, &game("bo", 20, 1)), "another referee"),
    ] {
        verify(&forgery, &["--referee", KEY]).exits(1).prints(why).omits("referee signed 1");
    }
}

#[test]
fn a_league_counts_what_its_referee_signed_and_nothing_else() {
    let signed = |player, day, guesses| signed_with(0, &game(player, day, guesses));
    let chat = [
        game("Ada", 20, 6).replace(&line_of("x-referee"), ""),
        signed_with(1, &game("Ada", 20, 5)),
        signed("Ada", 20, 3),
        signed("Ada", 20, 3),
        signed("Bo", 20, 4),
        signed("Bo", 22, 2),
        signed("Bo", 22, 2).replace("player Bo", "player Cy"),
    ];
    let league = |options: &[&str]| {
        User::new().pipe(&[&["league", "-", "--referee", KEY], options].concat(), chat.concat())
    };
    let scores = |options| {
        let rows = league(options).exits(0).json();
        rows.iter().map(|row| format!("{} {}", row["player"], row["score"])).collect::<Vec<_>>()
    };
    assert_eq!(scores(&["--json", "--league", "office"]), ["\"Bo\" 6", "\"Ada\" 10"]);
    assert_eq!(scores(&["--json", "--to", "2026-11-21"]), ["\"Ada\" 3", "\"Bo\" 4"]);
    assert_eq!(scores(&["--json", "--from", "2026-11-21"]), ["\"Bo\" 2"]);
    league(&["--league", "club"]).prints("No game counts");
    league(&[])
        .prints("wordle dailies of league office, 2026-11-20 to 2026-11-22")
        .prints("not signed by a referee")
        .prints("signed by another referee")
        .prints("a duplicate of")
        .prints("(Cy): bad signature");
}

#[test]
fn signed_games_at_home_are_dailies_of_their_own_days() {
    let user = User::new();
    for day in [20, 21, 23] {
        user.install(&format!("replays/{day}.replay"), signed_with(0, &game("Ada", day, 2)));
    }
    user.install("replays/unsigned.replay", game("Ada", 22, 2));
    let stats = user.run(&["stats", "--json"]).exits(0).json();
    let figures = |tally: &Value| json!([tally["mode"], tally["played"], tally["best_days"]]);
    let figures: Vec<_> = stats.iter().map(figures).collect();
    assert_eq!(figures, [json!(["daily", 3, 2]), json!(["random", 1, null])]);
    user.run(&["league", user.home().to_str().unwrap()]).warns("--referee KEY");
}
