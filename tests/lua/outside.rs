//! Bots that are programs. These are shell scripts, so the tests need nothing installed.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::{Value, json};

use crate::support::{Run, User, repository};

const BOT: &str = "exec:sh bot.sh";
const WORDS: &str = "--words rhymes.toml";
/// Tries the answers in order.
const IN_ORDER: &str = "set -- bat cat hat mat rat; shift $((turn - 1)); echo $1";

/// Someone whose `bot.sh` logs what it reads, and runs `on_turn` with `$id` and `$turn` set.
fn author(on_turn: &str) -> User {
    let user = User::new();
    user.write("rhymes.toml", "name = 'rhymes'\nanswers = 'bat cat hat mat rat'\nallowed = 'bch'");
    let script = format!(
        r#"echo $$ >> pids
while read -r line; do
  printf '%s\n' "$line" >> log
  case $line in *'"type":"turn"'*)
    id=${{line#*'"id":'}} turn=${{line#*'"turn":'}}
    id=${{id%%,*}} turn=${{turn%%,*}}
    {on_turn}
  esac
done
echo stopped >> stops
"#
    );
    user.write("bot.sh", script);
    user
}

/// Runs a command line as a shell would cut it.
fn run(user: &User, line: &str) -> Run {
    user.run(&shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

fn arena(user: &User, flags: &str) -> Run {
    run(user, &format!("arena '{BOT}' --rules wordle {WORDS} --all --seed s --jobs 1 {flags}"))
}

fn log(user: &User) -> Vec<Value> {
    user.read("log").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn survivors(user: &User) -> Vec<Pid> {
    let ids = user.read("pids");
    let ids = ids.lines().map(|id| Pid::from_raw(id.parse().unwrap()).unwrap());
    ids.filter(|&id| test_kill_process(id).is_ok()).collect()
}

#[test]
fn one_process_reads_the_protocol_and_plays_every_game() {
    let user = author(IN_ORDER);
    let figures = arena(&user, "--deal 5 --json").exits(0).json().remove(0);
    assert_eq!((&figures["bot"], &figures["total_guesses"]), (&json!("bot"), &json!(15)));
    assert_eq!((user.read("pids").lines().count(), user.read("stops").as_str()), (1, "stopped\n"));

    let log = log(&user);
    assert_eq!((&log[0]["type"], &log[0]["protocol"]), (&json!("hello"), &json!(1)));
    assert_eq!(log[0]["answers"], json!(["bat", "cat", "hat", "mat", "rat"]));
    assert_eq!(log[0]["accepted"].as_array().unwrap().len(), 6);
    assert_eq!(log[0]["rules"], log[1]["game"]["rules"]);
    let of_type = |kind: &'static str| log.iter().filter(move |it| it["type"] == kind);
    assert!(of_type("end").map(|it| it["id"].as_u64().unwrap()).eq(0..5));
    assert!(of_type("end").all(|it| it["game"]["answers"][0].is_string()));
    assert_eq!(of_type("turn").filter(|it| it["game"]["answers"].is_null()).count(), 15);
    assert!(of_type("turn").all(|it| it.get("refused") == Some(&Value::Null)));

    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let place = repository("docs/protocol.schema.json#/$defs/BotMessage");
    let schema = compiler.compile(&place, &mut schemas).unwrap();
    log.iter().for_each(|message| schemas.validate(message, schema).unwrap());
}

#[test]
fn processes_last_for_the_whole_match_and_jobs_change_no_game() {
    let user = author(&format!(r#"echo "{{\"word\": \"$({IN_ORDER})\"}}""#));
    let record = |jobs| {
        let flags = format!("--games 600 --seed s --record r --jobs {jobs}");
        run(&user, &format!("arena '{BOT}' --rules wordle --guesses 1 {WORDS} {flags}")).exits(0);
        user.read("r")
    };
    assert!(record(1) == record(2));
    assert!(user.read("pids").lines().count() <= 3);
}

#[test]
fn a_refused_word_forfeits_unless_there_are_retries() {
    let user = author(&format!(
        r#"case $line in *'"refused":null'*) echo zzz;; *not-a-word*) echo;; *) {IN_ORDER};; esac"#
    ));
    for (retries, status, forfeits, refusals) in [(0, 1, 5, 5), (1, 1, 5, 10), (2, 0, 0, 30)] {
        let played = arena(&user, &format!("--retries {retries} --json")).exits(status).json();
        assert_eq!([&played[0]["forfeits"], &played[0]["refusals"]], [forfeits, refusals]);
    }
    assert_eq!(user.read("pids").lines().count(), 3, "a refusal restarts nothing");
    assert_eq!(log(&user)[2]["game"]["outcome"], "forfeit");
    arena(&user, "").warns("5 games like this").warns("answered \"zzz\"").prints("refusals");
    arena(&user, "--retries 1").warns("--retries 1");
}

#[test]
fn a_program_that_fails_forfeits_one_game_and_is_started_again() {
    for (fault, message) in [
        ("echo oops >&2; exit 7", "exit status 7"),
        ("kill -9 $$", "exit status 137"),
        ("sleep 600 & echo $! >> pids; exit", "ended without answering"),
        ("printf 'bat\\nbat\\n'", "out of turn"),
        ("yes bat", "out of turn"),
        ("cat /dev/zero", "limit of 64 KiB"),
    ] {
        let user = author(&format!("if [ $id = 1 ]; then {fault}; else {IN_ORDER}; fi"));
        let figures = arena(&user, "--json").exits(1).warns(message).json().remove(0);
        assert_eq!([&figures["forfeits"], &figures["wins"]], [1, 4], "{fault}");
        assert_eq!(log(&user).iter().filter(|it| it["type"] == "hello").count(), 2);
        assert_eq!(survivors(&user), [], "{fault}");
    }
}

#[test]
fn the_deals_before_a_game_with_no_result_are_reported_and_recorded() {
    let user = author(&format!("if [ $id = 2 ]; then rm run; exit; fi; {IN_ORDER}"));
    std::os::unix::fs::symlink("/bin/sh", user.folder().join("run")).unwrap();
    let line =
        format!("arena 'exec:./run bot.sh' --rules wordle {WORDS} --all -j1 --record r --json");
    let played = run(&user, &line).exits(2).warns("cannot be started").json();
    assert_eq!([&played[0]["games"], &played[0]["forfeits"]], [3, 1]);
    assert_eq!(user.read("r").matches("polydle 1").count(), 3);
}

#[test]
fn what_is_passed_on_has_no_path_of_this_machine() {
    let user = author("echo zzz");
    let place = user.folder().join("private");
    let path = |file: &str, text: &str| {
        user.write(&format!("private/{file}"), text);
        shlex::try_quote(place.join(file).to_str().unwrap()).unwrap().into_owned()
    };
    let bot = "return { guess = function(game)
        assert(polydle.data and game.candidates:weight() and game.turn < 3) return game.candidates[1] end }";
    user.install("scripts/bots/installed.lua", bot);
    let line = format!(
        "arena installed {} {} \"exec:sh {}\" --rules {} --words {} --data {} --data {} --weights {} \
         --all --seed s --html page.html --record r --csv",
        path("old/mine.lua", bot),
        path("new/mine.lua", bot),
        path("bot.sh", &user.read("bot.sh")),
        path("rules.toml", "name = 'mine'\nwords = 'en5'\nboards = 1\nguesses = 6"),
        path("rhymes.toml", &user.read("rhymes.toml")),
        path("a.txt", "a"),
        path("b.txt", "b"),
        path("counts.txt", "cat 6"),
    );
    let played = run(&user, &line).exits(1).warns(place.to_str().unwrap()).prints("mine[a.txt] #5");
    let page = user.read("page.html");
    assert!(page.contains("installed.lua:2") && page.contains("--data a.txt --weights counts.txt"));
    for text in [page, user.read("r"), played.stdout] {
        for folder in [user.folder().to_owned(), user.home().to_owned(), "private/".into()] {
            assert!(!text.contains(folder.to_str().unwrap()), "{}", folder.display());
        }
    }
}

#[test]
fn a_program_that_stalls_forfeits_even_if_it_reads_nothing() {
    let user = User::new();
    // The words of the shipped list are more than a pipe holds.
    for bot in ["exec:sleep 600", "exec:sh -c \"yes >&2\""] {
        let line = format!("arena '{bot}' --rules wordle --games 2 --move-time 0.2 --json");
        let played = run(&user, &line).exits(1).warns("no answer in 0.2 s");
        assert_eq!(played.json()[0]["forfeits"], 2);
        assert!(played.stderr.lines().count() < 210);
    }
}

#[test]
fn standard_error_is_passed_on_as_print_is() {
    let user = author(&format!("printf '\\033[31m%s\\n' $turn >&2; {IN_ORDER}"));
    let played = arena(&user, "--json").exits(0).warns("[bot] ␛[31m5").omits("\x1b");
    assert_eq!(played.stderr.lines().count(), 15);
}

/// Leaves a child behind and, where the system can find one, a child in a session of its own.
fn leaving_children(then: &str) -> User {
    let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
    author(&format!(
        "trap '' TERM INT HUP; sleep 600 & echo $! >> pids; ({escape} sleep 600 & echo $! >> pids); {then}"
    ))
}

#[test]
fn no_process_outlives_a_match() {
    let user = leaving_children("echo bat");
    // It does not stop at the end of its input, either.
    user.write("bot.sh", user.read("bot.sh") + "sleep 600");
    run(&user, &format!("play wordle {WORDS} --answers bat --bot '{BOT}'")).exits(0);
    assert_eq!((user.read("pids").lines().count(), survivors(&user)), (3, vec![]));
}

/// Starts polydle, and returns once the bot has printed a line.
fn until_it_prints(user: &User, args: &[&str]) -> Child {
    let mut command = user.command(args);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn no_process_outlives_a_killed_polydle() {
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let user = leaving_children("echo thinking >&2; wait");
        let mut child =
            until_it_prints(&user, &["play", "wordle", "--words", "rhymes.toml", "--bot", BOT]);
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        let started = Instant::now();
        while !survivors(&user).is_empty() {
            assert!(started.elapsed() < Duration::from_secs(60), "{signal:?}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn ctrl_c_does_not_wait_for_a_program() {
    let user = author(&format!("[ $id = 2 ] && echo thinking >&2 && sleep 600; {IN_ORDER}"));
    let flags = ["--rules", "wordle", "--words", "rhymes.toml", "--jobs", "1", "--json"];
    let child = until_it_prints(&user, &[&["arena", BOT], &flags[..]].concat());
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    let output = child.wait_with_output().unwrap();
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert_eq!([&figures["games"], &figures["forfeits"]], [2, 0]);
}

#[test]
fn a_replay_is_proved_only_by_a_command_that_is_typed() {
    let user = author(IN_ORDER);
    arena(&user, "--record r").exits(0);
    let verify = |flags: &str| run(&user, &format!("verify r {WORDS} {flags}"));
    verify("").exits(0);
    verify("--rerun").exits(3).prints("--bot exec:");
    assert_eq!(user.read("pids").lines().count(), 1);
    verify(&format!("--rerun --bot '{BOT}'")).exits(0).prints("every move of 5 games");
    verify("--rerun --bot 'exec:sh ./bot.sh'").exits(0);

    user.write("bot.sh", user.read("bot.sh").replace("bat cat", "cat bat"));
    verify(&format!("--rerun --bot '{BOT}'")).exits(1).warns("plays CAT, not BAT");
    verify("--rerun --bot 'exec:sh ./bot.sh'").exits(3).prints("another command");
    verify("--rerun --bot exec:./missing").exits(3).prints("cannot be started");
}

/// The two lists have one fingerprint, since that leaves out the words that a game adds.
#[test]
fn a_process_is_never_left_with_the_words_of_another_list() {
    let user = author(IN_ORDER);
    arena(&user, "--record r").exits(0);
    let record = user.read("r");
    let bot = record.lines().find(|line| line.starts_with("bot ")).unwrap();
    let header = "polydle 1\nrules wordle boards=1 guesses=6 unlisted=any\nwords rhymes\ngiven bat";
    user.write("r", format!("{header}\n{bot}\n1 tac\n2 bat\nresult won\n{record}"));
    user.write("log", "");
    run(&user, &format!("verify r {WORDS} --rerun --bot '{BOT}'")).prints("every move of 5 games");
    let accepted = |line: &Value| Some(line.get("accepted")?.as_array()?.len());
    assert_eq!(Vec::from_iter(log(&user).iter().filter_map(accepted)), [7, 6]);
}

#[test]
fn no_other_text_starts_a_program() {
    let user = author(IN_ORDER);
    run(&user, &format!("arena first --rules wordle {WORDS} --games 1 --record r")).exits(0);
    user.write("named", user.read("r").replace("bot first", "bot exec:./run"));
    user.write("run", "#!/bin/sh\ntouch started\n");
    assert!(user.program("chmod").args(["+x", "run"]).status().unwrap().success());
    run(&user, &format!("verify named {WORDS} --rerun")).exits(1);
    for line in ["play --theme", "play --daily-script", "rescore r --score", "check", "play"] {
        run(&user, &format!("{line} exec:./run")).exits(2);
    }
    user.pipe(&["play", "wordle", "--json"], ":bot exec:./run\n").exits(0).prints("too-long");
    assert!(!user.folder().join("started").exists());
    run(&user, "play wordle --bot exec:./run").exits(1);
    assert!(user.folder().join("started").exists());
}

#[test]
fn the_prompt_takes_a_programs_move_as_a_hint() {
    let user = author(IN_ORDER);
    let play = ["play", "wordle", "--words", "rhymes.toml", "--answers", "hat"];
    user.pipe(&play, format!("bch\n:bot {BOT}\n:bot exec:./missing\n:bot \"{BOT}\"\n"))
        .exits(0)
        .prints("bot plays CAT, which counts as a hint")
        .prints("cannot be started")
        .prints("bot plays HAT");
    assert_eq!(log(&user)[1]["game"]["history"], json!(["bch"]));
    assert_eq!(survivors(&user), []);
}

#[test]
fn a_program_is_given_the_weights_and_is_never_past_chance() {
    let user = author(IN_ORDER);
    user.write("counts.txt", "cat 6\nrat 2.5\n");
    let flags = format!("--bot '{BOT}' {WORDS} --weights counts.txt");
    arena(&user, "--weights counts.txt --record r").exits(0).prints("--weights counts.txt");
    run(&user, &format!("play wordle {flags}")).exits(0);
    run(&user, &format!("verify r --rerun {flags}")).exits(0);
    let given = Vec::from_iter(log(&user).iter().filter_map(|it| it.get("weights").cloned()));
    assert_eq!(given, vec![json!([1.0, 6.0, 1.0, 1.0, 2.5]); 3]);
    crate::lua::write_bot(
        &user,
        "probe.lua",
        "return game.turn == 1 and 'bch' or game.candidates[1]",
    );
    arena(&user, "probe.lua").exits(0).prints("too few games").omits("real");
}

#[test]
fn a_program_named_as_a_script_gets_its_command_suggested() {
    let user = author(IN_ORDER);
    user.write("agent.py", "import sys\n");
    user.write("agent", "#!/bin/sh\nexit 0 && fi\n");
    for (typed, message) in [
        ("agent.py", r#""exec:python3 agent.py""#),
        ("'python3 agent.py'", r#""exec:python3 agent.py""#),
        ("python3 agent.py", r#""exec:python3 agent.py""#),
        ("exec:python3 agent.py", r#""exec:python3 agent.py""#),
        ("agent", r#""exec:./agent""#),
        ("exec:agent", "put ./ before"),
        ("exec:./missing", "cannot be started: no such file"),
        ("exec:", "needs a command"),
        ("first --move-time 0", "above 0"),
    ] {
        run(&user, &format!("arena {typed} --rules wordle")).exits(2).warns(message);
    }
    run(&user, "play --bot agent.py").exits(2).warns("exec:python3 agent.py");
    run(&user, "check agent.py").exits(2).warns(r#"arena "exec:python3 agent.py""#);
    user.write("hats", "#! my list\nname = 'hats'\nanswers = 'bat cat'");
    run(&user, "check ./hats").exits(0).prints("the word list");
}

#[test]
fn new_writes_a_python_bot_and_its_command() {
    let user = User::new();
    run(&user, "new bot mine --python --dir .").exits(0).prints("\"exec:python3 ./mine.py\"");
    assert!(user.read("mine.py").contains("exec:python3 mine.py"));
    run(&user, "new bot mine --python --dir .").exits(2).warns("already exists");
    run(&user, "new theme mine --python").exits(2).warns("only a bot");
    run(&user, "new bot far --python").exits(0);
    run(&user, "arena far").exits(2).warns("scripts/bots/far.py");
    run(&user, "check").exits(0);
}

#[test]
fn the_pipe_says_hello_when_asked() {
    let user = author("");
    let lines = run(&user, &format!("play wordle {WORDS} --json --hello --no-save")).json();
    assert_eq!((&lines[0]["answers"][4], &lines[1]["game"]["turn"]), (&json!("rat"), &json!(1)));
}
