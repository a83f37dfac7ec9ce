//! The worked cases in `tests/vectors`, which come from a separate implementation.

use polydle::Verdict;

use crate::replays::fixtures::{cleaned, reports, user};
use crate::support::repository;

const VALID: &str = include_str!("../vectors/valid.replay");

#[test]
fn valid_replays_verify_and_rescore_to_the_byte() {
    let user = user();
    for file in ["valid.replay", "adversary.replay"] {
        let path = repository(&format!("tests/vectors/{file}"));
        let text = user.read(&path);
        let verified = user.run(&["verify", &path, "--json"]).exits(0).json();
        assert_eq!(verified.len(), text.matches("polydle 1\n").count());
        assert_eq!(user.run(&["rescore", &path]).exits(0).omits("corrected").stdout, text);
    }
}

#[test]
fn invalid_replays_fail_at_the_line_that_their_comment_names() {
    let text = include_str!("../vectors/invalid.replay");
    let comments = text.lines().filter_map(|line| line.strip_prefix("# line ")?.split_once(':'));
    let expected: Vec<_> =
        comments.map(|(line, _)| (Verdict::Invalid, line.parse().unwrap())).collect();
    let found: Vec<_> =
        reports(text).into_iter().map(|it| (it.verdict, it.problem.unwrap().line)).collect();
    assert_eq!(found, expected);
    assert_eq!(found.len(), 12);
}

#[test]
fn the_sealed_replay_is_the_first_valid_one() {
    let first: String = VALID.split_inclusive('\n').take(18).collect();
    assert_eq!(cleaned(include_str!("../vectors/sealed.txt")), first);
}
