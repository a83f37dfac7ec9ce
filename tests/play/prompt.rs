//! Guesses, commands and flags, through a pipe.

use crate::play::{DORDLE, Player, word_in};
use crate::support::User;

#[test]
fn a_game_is_played_recorded_and_verified() {
    let user = User::new();
    user.pipe(DORDLE, "cat\nplanet\nxxxxx\nSlate crony\nplant\ncandy\n")
        .exits(0)
        .prints("Make your first guess!")
        .prints("> cat\nToo short\n> planet\nToo long\n> xxxxx\nNot a valid word\n")
        .prints("You won in 4 guesses!")
        .prints(":share")
        .omits("\x1b");
    assert!(user.replay().contains("\n3 plant GGGGG ..YY. "));
    let verdict = &user.run(&["verify", "last", "--json"]).exits(0).json()[0];
    assert_eq!((&verdict["guesses"], &verdict["score"]), (&4.into(), &7.into()));
}

#[test]
fn a_game_with_no_guess_leaves_nothing() {
    let user = User::new();
    user.pipe(&["play", "--save", "game.replay"], "xxxxx\n:giveup\n:hint\n:new\n")
        .exits(0)
        .prints("Make a guess before giving up");
    user.run(&["play", "octordle-rescue"]).exits(0).prints("Guess 4 of 13");
    assert!(!user.home().exists() && !user.folder().join("game.replay").exists());
}

#[test]
fn a_line_of_guesses_stops_at_the_first_that_is_refused() {
    let user = User::new();
    user.pipe(DORDLE, "slate plnat candy\n").prints("Not a valid word: plnat").omits("Guess 2");
}

#[test]
fn input_is_read_as_any_system_saves_it() {
    let utf16: Vec<u8> =
        "\u{feff}plant\r\ncandy\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let long = [&b"\xff\x00\n"[..], &[b'a'; 100_000], b"\nplant candy"].concat();
    for input in [&b"\xef\xbb\xbfplant\r\ncandy\r\n"[..], b"plant\rcandy", &utf16, &long] {
        let user = User::new();
        user.pipe(DORDLE, input).exits(0).prints("You won in 2 guesses!").omits("\0");
        assert_eq!(user.files().len(), 1);
    }
}

#[test]
fn leaving_keeps_the_game_for_the_next_of_its_kind() {
    let user = User::new();
    user.pipe(&["play"], "aahed\n:quit\ncrony\n").exits(0).prints("kept").omits("crony");
    user.run(&["play", "wordle"]).prints("Make your first guess!");
    user.run(&["play", "--daily"]).prints("Make your first guess!");
    user.pipe(&["play"], ":random\n:rules wordle\n:rules octordle\naargh\n")
        .prints("You are playing that game now")
        .prints("Resumed your game, with 12 guesses left.");
    assert!(user.replay().contains("\n2 aargh "));
}

#[test]
fn the_clock_goes_on_from_the_last_move() {
    let (user, command) = (User::new(), DORDLE.join(" "));
    user.at("2026-03-01T09:00:00", &command, "plant\n");
    let (text, file) = (user.replay(), &user.files()[0]);
    std::fs::write(file, format!("{} 600.0s\n", text.rsplit_once(' ').unwrap().0)).unwrap();
    user.at("2026-03-09T09:00:00", &command, "candy\n").prints("Time 10:0");
}

#[test]
fn a_new_game_in_the_middle_of_one_is_giving_up() {
    let user = User::new();
    user.pipe(DORDLE, "slate\n:new\nn\n:new\ncrony\n").prints("(y/n)").prints("Guess 2");
    assert!(!user.replay().contains("result"));
    user.pipe(DORDLE, ":new\ny\n").prints("PLANT").prints("Make your first guess!");
    assert!(user.replay().contains("result gave-up guesses=2 score=16"));
}

#[test]
fn only_the_first_game_is_saved_elsewhere() {
    let user = User::new();
    user.pipe(&[DORDLE, &["--save", "a.replay"]].concat(), "slate\n").exits(0);
    assert_eq!(user.read("a.replay"), user.replay());
    user.pipe(&[DORDLE, &["--save", "a.replay"]].concat(), "plant candy\n\naahed\n").exits(0);
    assert!(user.read("a.replay").contains("result won guesses=3"));
    user.pipe(&[DORDLE, &["--save", "a.replay/b"]].concat(), "slate\n").exits(2).omits("Guess 1");
}

#[test]
fn hints_come_in_steps_and_are_recorded() {
    let user = User::new();
    user.pipe(DORDLE, "slate crony\n:hint\n:hint\n:hint\n:bot first\n:hint\n:hint\n:hint\n")
        .prints("#1:\u{a0}1  #2:\u{a0}1")
        .prints("Boards 1 and 2 are ripe")
        .prints("CANDY is the only answer that fits board 2")
        .prints("first plays PLANT")
        .prints("Hint 1 of 3. Candidates left on each board: #2:\u{a0}1")
        .prints("Board 2 is ripe")
        .prints("CANDY is the only answer that fits board 2\n");
    assert!(user.replay().contains("s\nhint\nhint\nhint\nhint\n3 plant "));
}

#[test]
fn a_bot_that_fails_leaves_the_game_as_it_was() {
    let user = User::new();
    user.write("bad.lua", "return { guess = function() error('\\27[31moops') end }");
    user.pipe(DORDLE, "slate\n:bot bad.lua\n:bot frist\nplant candy\n")
        .exits(0)
        .prints("oops")
        .prints("did you mean `first`?")
        .prints("You won in 3 guesses!")
        .omits("\x1b");
}

#[test]
fn a_share_spoils_nothing_and_proves_the_game() {
    let user = User::new();
    user.pipe(&["play", "wordle", "--answers", "plant", "--hard"], "slate\n:share\nplant\n")
        .prints("Finish this game first");
    let shared = user.pipe(&["play"], ":share\n").prints("2/6*").omits("plant").omits("PLANT");
    user.pipe(&["verify", "-"], shared.stdout).exits(0);
    user.pipe(&["play"], ":set sealed off\n:share\n:review\n")
        .omits("polydle-game-")
        .prints("Luck");
}

#[test]
fn a_challenge_gives_the_same_answers_or_none() {
    let (ada, bob) = (User::new(), User::new());
    let code = word_in(&ada.pipe(DORDLE, ":challenge\n").omits("plant").stdout, "polydle-play-");
    bob.pipe(&["play", "--challenge", &code], "plant candy\n").prints("You won in 2 guesses!");
    let mistyped = format!("{}{}", &code[..30], &code[31..]);
    bob.run(&["play", "--challenge", &mistyped]).exits(2).warns("challenge");
}

#[test]
fn the_game_after_a_piped_challenge_is_that_of_the_settings() {
    let code = word_in(&User::new().pipe(DORDLE, ":challenge\n").stdout, "polydle-play-");
    let played = User::new().pipe(&["play", "--challenge", &code], "plant candy\n\n").exits(0);
    assert_eq!(played.prints("Octordle: 8 boards").stdout.matches("Dordle: 2 boards").count(), 1);
}

#[test]
fn a_friends_game_is_shown_without_its_letters() {
    let (ada, bob) = (User::new(), User::new());
    ada.pipe(&[DORDLE, &["--player", "Ada"]].concat(), "humid candy plant\n");
    bob.write("ada.replay", ada.replay());
    bob.pipe(&["play", "--against", "ada.replay"], "plant\ncandy\n")
        .exits(0)
        .prints("Ada")
        .prints("won in 3 guesses")
        .prints("Winner")
        .omits("HUMID");
}

#[test]
fn a_bots_game_is_reproducible_and_is_not_the_players() {
    let user = User::new();
    for file in ["a.replay", "b.replay"] {
        user.run(&["play", "dordle", "--seed", "x", "--bot", "random", "--save", file]).exits(0);
    }
    assert_eq!(user.read("a.replay"), user.read("b.replay"));
    user.run(&["verify", "--rerun", "a.replay"]).exits(0);
    assert_eq!(user.files().len(), 0);

    user.write("bad.lua", "return { guess = function() return 'xxxxx' end }");
    let run = user.run(&["play", "--bot", "bad.lua"]).exits(1).warns("forfeits at turn 1");
    let (forfeit, command) = run.stderr.split_once(" To see it again:\n  polydle ").unwrap();
    user.run(&command.split_whitespace().collect::<Vec<_>>()).exits(1).warns(forfeit);
}

#[test]
fn the_game_explains_itself() {
    User::new()
        .pipe(DORDLE, ":help\n/help strategy\n:help commands\n:words\n:board 3\n:stast\n")
        .prints("no second E")
        .prints("↑2 marks two rows left out")
        .prints("Plan the endgame.")
        .prints(":challenge")
        .prints("Kevin Atkinson")
        .prints("The boards are 1 to 2")
        .prints("Did you mean :stats?");
}

#[test]
fn flags_that_make_no_game_are_refused() {
    let user = User::new();
    for (command, cause) in [
        ("play wordel", "did you mean `wordle`?"),
        ("play wordle --answers xx1xx", "`xx1xx` cannot be an answer"),
        ("play dordle --answers plant", "1 answer is given for 2 boards"),
        ("play --seed a --daily", "cannot be used with"),
        ("play --deal 3", "--seed"),
        ("play absurdle --daily", "no daily"),
        ("play --theme lihgt", "did you mean `light`?"),
    ] {
        user.at("2026-03-01T09:00:00", command, "").exits(2).warns(cause);
    }
}

#[test]
fn help_says_what_counts_as_a_word() {
    User::new().pipe(&["play", "primel"], ":help\n").prints("primes.");
}

#[test]
fn a_command_without_its_colon_is_pointed_out() {
    User::new()
        .pipe(DORDLE, "help\nexit\ncat\nstats\nplant candy\nshare\n")
        .prints("> help\nToo short\nFor the command, type :help\n")
        .prints(
            "> exit\nToo short\nFor the command, type :quit\n> cat\nToo short\n> stats\nGuess 1",
        )
        .prints("For the command, type :share\n");
}

#[test]
fn whatever_comes_too_late_says_how_to_go_on() {
    let run = User::new().pipe(DORDLE, "plant candy\n:hint\n:bot\n:giveup\nslate\n");
    assert_eq!(run.stdout.matches("The game is over").count(), 4);
}

#[test]
fn a_hint_says_what_it_cannot_know_or_mend() {
    let hints = ":hint\n:hint\n:hint\n";
    let user = User::new();
    user.pipe(&["play", "wordle", "--answers", "plats"], format!("plait\n{hints}"))
        .prints("a chosen answer may be any word");
    user.pipe(&["play", "dordle", "--guesses", "2", "--seed", "a"], format!("aahed\n{hints}"))
        .prints("Too few guesses are left")
        .omits("chosen answer");
}

#[test]
fn a_game_that_cannot_be_won_says_so_once_and_goes_on() {
    let args = ["play", "quordle", "--answers", "plant,candy,ocean,thumb", "--guesses", "5"];
    let (user, note) = (User::new(), "can no longer be won (4 boards, 3 guesses)");
    user.pipe(&args, "slate\n").omits("no longer");
    let run = user.pipe(&args, "crony plant\n").prints(note);
    assert_eq!(run.stdout.matches("no longer").count(), 1);
    user.pipe(&args, "candy ocean\n").prints("no longer").prints("3 of 4 boards solved");
}

#[test]
fn the_note_that_a_game_is_lost_tells_nothing_of_hidden_boards() {
    let args = ["play", "octordle-sequence", "--boards", "4", "--guesses", "4", "--answers"];
    for answers in ["plant,candy,ghost,river", "plant,candy,ghost,slate"] {
        let run = User::new().pipe(&[&args[..], &[answers]].concat(), "slate\naahed\n");
        run.exits(0).prints("2 guesses left").omits("no longer be won");
    }
}
