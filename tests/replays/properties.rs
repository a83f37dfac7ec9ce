//! What holds for every game of every kind of ruleset.

use std::time::Duration;

use polydle::Verdict::{Invalid, Unfinished, Valid};
use polydle::{BotClaim, Daily, DailyClaim, Difficulty, Game, Header, Puzzle, Record, Rules};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::replays::fixtures::{LISTS, cleaned, report, reports, seeded};

fn rules() -> impl Strategy<Value = Rules> {
    let difficulty = select(vec![Difficulty::Normal, Difficulty::Hard, Difficulty::Ultra]);
    let prefilled = select(vec![0, 0, 1, 2]);
    (1..=8_usize, 0..6_usize, prefilled, difficulty, any::<bool>(), prop::bool::weighted(0.15))
        .prop_map(|(boards, spare, prefilled, difficulty, sequence, adversary)| {
            let (boards, prefilled) = if adversary { (1, 0) } else { (boards, prefilled) };
            let mut rules =
                Rules::new("random".parse().unwrap(), boards, boards + prefilled + spare);
            (rules.difficulty, rules.sequence) = (difficulty, sequence);
            (rules.prefilled, rules.adversary) = (prefilled, adversary);
            rules
        })
}

prop_compose! {
    fn fresh_records()(
        rules in rules(),
        list in select(LISTS.to_vec()),
        source in 0..3,
        (seed, deal) in ("[A-Za-z0-9._-]{1,64}", 0..1_u64 << 53),
        player in "[ -~é👩\u{200d}]{0,20}",
        started in prop::option::of(0..4_000_000_000_i64),
    ) -> Record {
        let started = started.map(|second| jiff::Timestamp::from_second(second).unwrap());
        let mut header = Header { player: player.parse().ok(), started, ..Header::default() };
        let puzzle = match source {
            _ if rules.adversary => Puzzle::Adversary,
            0 if rules.prefilled == 0 => Puzzle::Given(list.accepted().take(rules.boards).collect()),
            1 => {
                let league = (deal % 2 == 0).then(|| "office".parse().unwrap());
                let daily = Daily { date: jiff::civil::date(2026, 3, 1), game: deal % 5 + 1, league };
                header.daily = Some(DailyClaim { daily: daily.clone(), script: None });
                daily.puzzle(&rules.name).unwrap()
            }
            _ => Puzzle::Dealt { seed: seed.parse().unwrap(), deal },
        };
        Record::new(Game::new(rules, list, puzzle).unwrap(), header)
    }
}

prop_compose! {
    /// A finished game, and its text at each step of the way.
    fn games()(
        mut record in fresh_records(),
        steps in prop::collection::vec((any::<Index>(), 0..12, prop::option::of(0..99_000_u64)), 16),
    ) -> (Record, Vec<String>) {
        let mut texts = vec![record.to_string()];
        for (choice, whim, milliseconds) in steps {
            let time = milliseconds.map(|it| Duration::from_millis(it).into());
            let game = record.game();
            let pool = if whim < 6 { game.list().accepted().collect() } else { game.answers().to_vec() };
            let legal: Vec<_> = pool.into_iter().filter(|&word| game.check(word).is_ok()).collect();
            if whim == 0 {
                record.hint();
            }
            if (whim != 1 || record.give_up(time).is_err()) && !legal.is_empty() {
                record.play(*choice.get(&legal), time).unwrap();
            }
            texts.push(record.to_string());
        }
        record.give_up(None).ok();
        (record, texts)
    }
}

/// Every way to change one claim of a canonical replay, with the line that it is on.
fn tamperings(text: &str, record: &Record) -> Vec<(usize, String)> {
    let (list, boards) = (record.game().list(), record.game().rules().boards);
    let plus_one = |number: &str| (number.parse::<u64>().unwrap() + 1).to_string();
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split(' ').collect()).collect();
    let mut tampered = Vec::new();
    for (row, tokens) in lines.iter().enumerate() {
        for (column, &token) in tokens.iter().enumerate() {
            let is_move = tokens[0].parse::<u64>().is_ok();
            let others: Vec<String> = match (tokens[0], column, token.split_once('=')) {
                (_, 0, _) if is_move => vec![plus_one(token)],
                _ if is_move && (2..2 + boards).contains(&column) => {
                    recolorings(token, list.length())
                }
                ("answers", 1.., _) => {
                    list.accepted().take(2).map(|it| list.text(it).into()).collect()
                }
                ("result", 1, _) => ["won", "lost", "gave-up", "forfeit"].map(String::from).into(),
                ("result", _, Some((key @ ("guesses" | "score"), number))) => {
                    vec![format!("{key}={}", plus_one(number))]
                }
                _ => Vec::new(),
            };
            for other in others.iter().filter(|&other| other != token) {
                let mut lines = lines.clone();
                lines[row][column] = other;
                tampered.push((row + 1, lines.iter().map(|line| line.join(" ") + "\n").collect()));
            }
        }
    }
    tampered
}

/// A cell with each tile changed in turn, and a dash.
fn recolorings(cell: &str, length: usize) -> Vec<String> {
    if cell == "-" {
        return vec!["G".repeat(length)];
    }
    let shift = |place: usize| {
        let next = match &cell[place..=place] {
            "." => "Y",
            "Y" => "G",
            _ => ".",
        };
        format!("{}{next}{}", &cell[..place], &cell[place + 1..])
    };
    (0..length).map(shift).chain(["-".to_owned()]).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_game_comes_back_from_its_text_and_from_its_sealed_word((record, _) in games()) {
        let text = record.to_string();
        prop_assert_eq!(&cleaned(&text), &text);
        prop_assert_eq!(&cleaned(record.sealed()), &text);
        let read = report(&text).record.unwrap();
        prop_assert_eq!(read.header(), record.header());
        prop_assert_eq!((read.hints(), read.time()), (record.hints(), record.time()));
    }

    #[test]
    fn a_game_in_progress_only_grows_and_can_be_resumed((record, texts) in games()) {
        for text in texts {
            prop_assert!(record.to_string().starts_with(&text));
            prop_assert_eq!(report(&text).record.unwrap().to_string(), text);
        }
    }

    #[test]
    fn a_bot_can_forfeit_at_its_first_move(record in fresh_records()) {
        let (mut game, mut header) = (record.game().clone(), record.header().clone());
        let fingerprint = game.list().fingerprint();
        header.bot = Some(BotClaim { name: "quitter".parse().unwrap(), fingerprint, engine: Some(1) });
        game.forfeit().unwrap();
        let text = Record::new(game, header).to_string();
        prop_assert_eq!(cleaned(&text), text);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn games_verify_the_same_in_any_company(games in prop::collection::vec(games(), 8)) {
        let text: String = games.iter().map(|(record, _)| record.to_string()).collect();
        let verdicts: Vec<_> = reports(text.repeat(2)).iter().map(|it| it.verdict).collect();
        prop_assert_eq!(verdicts, [Valid; 16]);
    }

    #[test]
    fn any_changed_claim_is_caught_at_its_line((record, _) in games()) {
        for (line, text) in tamperings(&record.to_string(), &record) {
            let report = report(&text);
            prop_assert_eq!((report.verdict, report.problem.map(|it| it.line)), (Invalid, Some(line)), "{}", text);
        }
    }

    #[test]
    fn a_replay_cut_before_its_result_is_unfinished((record, _) in games()) {
        let text = record.to_string();
        let result = text.rfind("\nresult ").unwrap() + "\nresult".len();
        let words = text.find("\nwords ").unwrap();
        for length in 0..result {
            let verdicts: Vec<_> = reports(&text.as_bytes()[..length]).iter().map(|it| it.verdict).collect();
            prop_assert!(!verdicts.contains(&Valid) && !verdicts.contains(&Invalid), "cut at {}", length);
            // Until then it may have lost the line that says which list it needs.
            if length > words + 1 && text.as_bytes()[..length].ends_with(b"\n") {
                prop_assert_eq!(verdicts, [Unfinished]);
            }
        }
    }

    #[test]
    fn a_sealed_word_with_a_wrong_letter_is_never_another_game((record, _) in games(), at: Index) {
        let mut word = record.sealed().into_bytes();
        let at = 13 + at.index(word.len() - 13);
        word[at] = if word[at] == b'a' { b'7' } else { b'a' };
        let report = report(word);
        // A few bits of a zlib stream are padding.
        prop_assert!(report.verdict == Invalid || report.record.unwrap().to_string() == record.to_string());
    }
}
