//! polydle never writes a replay that it then rejects, whatever its words and names are made of.

use std::sync::Arc;
use std::time::Duration;

use polydle::{
    BotClaim, Game, Header, Puzzle, Reader, Record, Rules, Source, Verdict, Verifier, WordList,
};
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use crate::replays::fixtures::{changed, cleaned, seeded};
use crate::support::User;

/// Each means something to a reader of replays, of chats or of mail.
#[rustfmt::skip]
const TILES: [&str; 44] = [
    "`", "(edited)", "(", ")", "<", ">", "[", "]", "（", "）", "|", "||", "!<", "*", "_", "~", "#", ";",
    "&gt;", "&", "\\n", "\"", "=", "=3d", "-", ".", "g", "…", "🟩", "1", "0s", "poly", "dle", "polydle",
    "polydle-game-", "abcdefghijklmnopqrstuvwxyz234567abcdefghijklmnopqrstuvwxyz", "<br>", "</p>",
    "result", "edited", "é", "ß", "👩\u{200d}🚀", "✏\u{fe0f}",
];
const NAMES: [&str; 7] = ["a", "polydle", "my-polydle", "1", "_", "x-", "polydle-game-abc"];

fn list(name: &str, tiles: &[&str], words: &[String]) -> Option<Arc<WordList>> {
    let toml =
        toml::to_string(&serde_json::json!({"name": name, "alphabet": tiles, "answers": words}));
    WordList::from_toml(&Source::new("odd.toml", toml.unwrap())).ok().map(Arc::new)
}

prop_compose! {
    fn lists()(
        name in select(&NAMES[..]),
        tiles in subsequence(&TILES[..], 2..5),
        length in 2..4_usize,
    ) -> Option<Arc<WordList>> {
        let spelt = |number: usize| {
            (0..length).map(|place| tiles[number / tiles.len().pow(place as u32) % tiles.len()]).collect()
        };
        let words: Vec<String> = (0..tiles.len().pow(length as u32)).map(spelt).collect();
        list(name, &tiles, &words)
    }
}

#[track_caller]
fn assert_reads_back(record: &Record) {
    let mut verifier = Verifier::built_in().with_list(record.game().list().clone());
    let expected =
        if record.game().outcome().is_some() { Verdict::Valid } else { Verdict::Unfinished };
    for text in [record.to_string(), record.sealed()] {
        let reports: Vec<_> =
            Reader::new(text.as_bytes()).map(|it| verifier.verify(it.unwrap())).collect();
        let [report] = &reports[..] else { panic!("{record}{reports:#?}") };
        assert_eq!((report.verdict, &report.problem), (expected, &None), "{record}");
        assert_eq!(report.record.as_ref().unwrap().to_string(), record.to_string());
    }
    let challenge = polydle_core::replay::challenge(record.game());
    assert_eq!(verifier.open_challenge(&challenge).unwrap().puzzle(), record.game().puzzle());
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_step_of_every_game_reads_back(
        list in lists().prop_filter_map("two tiles run together into a third", |list| list),
        (rules, seed, bot) in (select(&NAMES[..]), select(&NAMES[..]), prop::option::of(select(&NAMES[..]))),
        player in prop::collection::vec(select([&TILES[..], &[" ", " 1", " 1 "]].concat()), 0..5),
        (boards, given) in (1..4_usize, prop::option::of(any::<Index>())),
        moves in prop::collection::vec((any::<Index>(), any::<bool>()), 1..4),
    ) {
        let words = list.answers();
        let puzzle = match given {
            Some(first) => Puzzle::Given(words.iter().cycle().skip(first.index(99)).take(boards).copied().collect()),
            None => Puzzle::Dealt { seed: seed.parse().unwrap(), deal: 0 },
        };
        let mut header = Header { player: player.concat().parse().ok(), ..Header::default() };
        let fingerprint = "1234567890123456".parse().unwrap();
        header.bot = bot.map(|name| BotClaim { name: name.parse().unwrap(), fingerprint, engine: None });
        header.started = Some(jiff::Timestamp::UNIX_EPOCH);
        let game = Game::new(Rules::new(rules.parse().unwrap(), boards, 5), list.clone(), puzzle);
        let mut record = Record::new(game.unwrap(), header);
        for (word, is_timed) in moves {
            assert_reads_back(&record);
            record.play(*word.get(words), is_timed.then(|| Duration::from_secs(1).into())).ok();
        }
        record.give_up(None).ok();
        assert_reads_back(&record);
    }
}

#[test]
fn words_may_spell_the_start_of_a_replay() {
    let words = ["polydle", "1234567", "(abcde)"].map(String::from);
    let tiles: Vec<&str> = "polyde1234567(abc)".split_inclusive(|_| true).collect();
    let list = list("odd", &tiles, &words).unwrap();
    for boards in [2, 3] {
        let given = words[..boards].iter().map(|word| list.find(word).unwrap()).collect();
        let header = Header { player: "Ada".parse().ok(), ..Header::default() };
        let game = Game::new(
            Rules::new("odd".parse().unwrap(), boards, 5),
            list.clone(),
            Puzzle::Given(given),
        );
        let mut record = Record::new(game.unwrap(), header);
        words.iter().for_each(|word| _ = record.guess(word, None));
        assert_reads_back(&record);
    }
}

#[test]
fn no_line_is_written_over_the_limit() {
    let tiles: Vec<String> = ('a'..='p').map(|letter| letter.to_string().repeat(200)).collect();
    let words: Vec<String> =
        tiles.iter().flat_map(|a| tiles.iter().map(move |b| format!("{a}{b}"))).collect();
    let list = list("long", &tiles.iter().map(String::as_str).collect::<Vec<_>>(), &words).unwrap();
    let game =
        |puzzle| Game::new(Rules::new("long".parse().unwrap(), 256, 256), list.clone(), puzzle);
    assert!(
        game(Puzzle::Given(list.answers().to_vec())).unwrap_err().to_string().contains("64 KiB")
    );
    let dealt = game(Puzzle::Dealt { seed: "a".parse().unwrap(), deal: 0 });
    let mut record = Record::new(dealt.unwrap(), Header::default());
    record.guess(&words[0], None).unwrap();
    record.give_up(None).unwrap();
    assert_reads_back(&record);

    let written = cleaned(changed("Kept As Written", &"\u{7}".repeat(60_000)));
    assert_eq!(cleaned(&written), written);
}

#[test]
fn a_game_of_very_long_words_is_refused_only_if_it_might_not_fit() {
    let game = |tile_bytes: usize, guesses| {
        let [a, b] = ["a", "b"].map(|letter| letter.repeat(tile_bytes));
        let list = list("long", &[&a, &b], &[a.repeat(2), b.repeat(2)]).unwrap();
        let puzzle = Puzzle::Dealt { seed: "a".parse().unwrap(), deal: 0 };
        Game::new(Rules::new("long".parse().unwrap(), 1, guesses), list, puzzle)
    };
    let mut record = Record::new(game(32_000, 6).unwrap(), Header::default());
    record.play(record.game().answers()[0], None).unwrap();
    assert_reads_back(&record);
    for refused in [game(32_000, 200), game(32_768, 6)] {
        assert!(refused.unwrap_err().to_string().contains("too long for such a game"));
    }
}

#[test]
fn a_word_that_ends_in_a_backtick_is_played_and_verified() {
    let user = User::new();
    user.install("words/lists/l.toml", "name = 'l'\nanswers = ['abcd`', 'plant']");
    user.pipe(&["play", "wordle", "--words", "l", "--answers", "abcd`"], "abcd`\n").exits(0);
    user.run(&["verify", "last"]).exits(0).prints("won in 1");
}
