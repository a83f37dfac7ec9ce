//! The Lua in the manual works. The manual's own tests run its commands.

use crate::lua::run;
use crate::support::{User, repository};

fn lua_blocks(page: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repository(page)).unwrap();
    text.split("```lua\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap().to_owned())
        .collect()
}

#[test]
fn the_tutorial_shows_the_example_files_whole() {
    let steps = (1..=3).map(|n| format!("examples/first-bot/step{n}.lua"));
    let files = steps.chain(["scripts/bots/lookahead.lua".to_owned()]);
    let texts = files.map(|file| std::fs::read_to_string(repository(&file)).unwrap());
    assert_eq!(lua_blocks("docs/tutorial.md"), Vec::from_iter(texts));
}

#[test]
fn the_references_scripts_run() {
    let user = User::new();
    let [bot, prepared, daily, score] = &lua_blocks("docs/scripting.md")[..] else {
        panic!("a script for each kind")
    };
    user.write("bot.lua", bot);
    user.write("prepared.lua", prepared);
    user.write("daily.lua", daily);
    user.write("score.lua", score);
    run(&user, "check daily.lua score.lua").exits(0);
    run(&user, "arena bot.lua prepared.lua --games 1 --param by=left").exits(0);
}
