//! The first release's games, settings and scripts.

use crate::release::user_of;

#[test]
fn the_unfinished_game_resumes() {
    let user = user_of("v1");
    user.pipe(&["play", "octordle", "--seed", "open"], "plant\n")
        .exits(0)
        .prints("10 guesses left");
    let replay = user.read(user.home().join("replays/2026-12-25-123116-octordle.replay"));
    let added = replay.strip_prefix(&user.read("open.replay")).unwrap();
    assert!(added.contains("3 plant "), "{replay}");
}

#[test]
fn the_settings_and_scripts_still_work() {
    let user = user_of("v1");
    user.run(&["check"]).exits(0).prints("mytheme");
    // The settings choose the ruleset and the player.
    let play = ["play", "--answers", "otter,koala", "--save", "new.replay"];
    user.pipe(&play, "otter\nkoala\n").exits(0).prints("Safari").omits("warning");
    assert!(user.read("new.replay").contains("player Zoë\n"));

    let arena = "arena mybot --rules safari --games 2 --seed kept --record again.replay";
    user.run(&arena.split(' ').collect::<Vec<_>>()).exits(0);
    user.run(&["verify", "--rerun", "again.replay", "scripted.replay"]).exits(0);
}
