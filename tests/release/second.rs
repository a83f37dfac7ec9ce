//! The settings and the group's rules that the second release added.

use crate::release::user_of;

#[test]
fn the_settings_and_the_group_still_open() {
    let user = user_of("v2");
    user.run(&["check"]).exits(0).prints("family").omits("warning");
    // The settings choose the score.
    let review =
        |flags: &[&str]| user.run(&[&["review", "won.replay"], flags].concat()).exits(0).stdout;
    assert_eq!(review(&[]), review(&["--by", "score"]));
    assert_ne!(review(&[]), review(&["--by", "guesses"]));
}
