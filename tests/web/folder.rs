//! A league's folder: its one file, backups, and the commands that run beside a server.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::server::Server;
use crate::support::{PROGRAM, User};
use crate::web::{MONDAY, TUESDAY, challenge, daily, lose, referee, text};

#[test]
fn a_league_is_one_private_file_with_no_key_in_it() {
    let user = User::new();
    let server = referee(
        &user,
        MONDAY,
        &["--name", "desks", "--rules", "wordle", "--timezone", "Asia/Tokyo"],
    );
    let key = server.join("Ada");
    let lost = lose(&server, &key, daily());
    user.run(&["referee", "office", "--port", "0"]).exits(2).warns("another referee is running");
    let files =
        || fs::read_dir(user.folder().join("office")).unwrap().map(|file| file.unwrap().path());
    for file in files() {
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
        let bytes = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(
            [&key, server.said("invite"), server.said("organiser")]
                .iter()
                .all(|key| !bytes.contains(key))
        );
    }
    let info = server.info.clone();
    assert_eq!(server.stop(), (Some(0), String::new()));
    let kept: Vec<_> = files().filter(|file| file.metadata().unwrap().len() > 0).collect();
    assert_eq!(kept, [user.folder().join("office/league.sqlite")]);

    let server = referee(&user, "2026-03-02T14:59:00Z", &["--name", "other", "--rules", "dordle"]);
    assert_eq!(server.post(&key, "/api/games", daily()).ok()["replay"], lost["replay"]);
    assert!(["organiser", "invite", "referee"].iter().all(|name| server.info[name] == info[name]));
    let (_, log) = server.stop();
    assert!(log.contains("keeps the name") && log.contains("--rules dordle"), "{log}");
    let server = referee(&user, "2026-03-02T15:00:00Z", &[]);
    assert_eq!(
        server.post(&key, "/api/games", daily()).ok()["league"],
        json!({"name": "desks", "date": "2026-03-03"})
    );
}

#[test]
fn a_backup_made_during_play_restores_the_league() {
    let user = User::new();
    let server = referee(&user, MONDAY, &[]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let lost = lose(&server, &ada, daily());
    std::thread::scope(|scope| {
        scope.spawn(|| (0..30).for_each(|_| drop(lose(&server, &bo, json!({})))));
        user.run(&["referee", "office", "--backup", "copy.sqlite"]).exits(0);
    });
    assert_eq!(
        user.folder().join("copy.sqlite").metadata().unwrap().permissions().mode() & 0o077,
        0
    );
    user.run(&["referee", "office", "--backup", "copy.sqlite"]).exits(2).warns("exists");
    drop(server);
    user.run(&["referee", "office", "--restore", "copy.sqlite"]).exits(2).warns("holds a league");
    fs::remove_dir_all(user.folder().join("office")).unwrap();

    user.write(
        "notes.txt",
        "not a database, though long enough to have a header of one hundred bytes. ".repeat(3),
    );
    user.run(&["referee", "office", "--restore", "notes.txt"]).exits(2).warns("not a database");
    let restored =
        user.run(&["referee", "office", "--restore", "copy.sqlite", "--json"]).exits(0).json();
    let server = referee(&user, MONDAY, &[]);
    let ada = text(&restored[0]["members"][0]["key"]);
    assert_eq!(server.get(ada, "/api/replays").text.trim(), text(&lost["replay"]).trim());
}

#[test]
fn a_backup_starts_on_a_machine_that_lacks_the_leagues_own_files() {
    let (user, other) = (User::new(), User::new());
    user.write("mine/pets.toml", "name = 'pets'\nanswers = 'cat cow dog'");
    user.write("mine/own.lua", "return { pegs = true }");
    let zoo = "name = 'zoo'\nwords = 'pets.toml'\nfeedback = 'own.lua'\nboards = 1\nguesses = 3";
    user.write("mine/zoo.toml", zoo);
    user.install("words/lists/bugs.toml", "name = 'bugs'\nanswers = 'ant bee fly'");
    user.install(
        "words/rulesets/hive.toml",
        "name = 'hive'\nwords = 'bugs'\nboards = 1\nguesses = 3",
    );
    referee(&user, MONDAY, &["--rules", "mine/zoo.toml", "--rules", "hive"]).join("Ada");
    let copy = other.folder().join("copy.sqlite");
    user.run(&["referee", "office", "--backup", copy.to_str().unwrap()]).exits(0).omits("lacks");
    drop(user);

    let restored = other.run(&["referee", "office", "--restore", "copy.sqlite", "--json"]).json();
    let (server, ada) = (referee(&other, MONDAY, &[]), text(&restored[0]["members"][0]["key"]));
    for (rules, word) in [("zoo", "cat"), ("hive", "bee")] {
        let game = server.open(ada, json!({"daily": true, "rules": rules}));
        assert_eq!(server.guess(ada, &game, word)["game"]["history"], json!([word]));
    }
}

#[test]
fn a_restore_ends_every_link_and_gives_no_second_try() {
    let user = User::new();
    let server = referee(&user, MONDAY, &["--rules", "octordle", "--rules", "quordle"]);
    let [ada, bo] = ["Ada", "Bo"].map(|name| server.join(name));
    let open = server.open(&ada, daily());
    server.guess(&ada, &open, "aahed");
    let challenge = json!({"challenge": challenge(&server, &bo)});
    let guest = server.post("", "/api/guest", challenge.clone()).ok();
    user.run(&["referee", "office", "--backup", "copy.sqlite"]).exits(0);
    let quordle = json!({"daily": true, "rules": "quordle"});
    let (seen, old) = (lose(&server, &bo, quordle.clone()), server.info.clone());
    drop(server);
    let seen_later = lose(&referee(&user, TUESDAY, &[]), &bo, daily());
    fs::remove_dir_all(user.folder().join("office")).unwrap();

    user.run(&["referee", "other", "--restore", "copy.sqlite"]).exits(0).prints("Ada").prints("Bo");
    let new =
        &user.run(&["referee", "office", "--restore", "copy.sqlite", "--json"]).exits(0).json()[0];
    let server = referee(&user, MONDAY, &[]);
    for key in [&ada, &bo, text(&guest["key"]), text(&old["organiser"])] {
        server.get(key, "/api/settings").fails(401);
    }
    server.post("", "/api/guest", challenge).fails(404);
    server.post("", "/api/join", json!({"invite": old["invite"], "name": "Cy"})).fails(403);
    assert_eq!(server.get(text(&new["organiser"]), "/api/organiser").ok()["invite"], json!(null));

    let [ada, bo] = [0, 1].map(|index| text(&new["members"][index]["key"]));
    assert_eq!(server.guess(ada, &open, "aargh")["game"]["outcome"], "gave-up");
    server.post(bo, "/api/games", daily()).fails(409);
    assert_ne!(lose(&server, bo, quordle)["game"]["answers"], seen["game"]["answers"]);
    drop(server);
    let again = lose(&referee(&user, TUESDAY, &[]), bo, daily());
    assert_ne!(again["game"]["answers"], seen_later["game"]["answers"]);
}

#[test]
fn the_main_file_alone_holds_the_league_once_the_server_is_idle() {
    let (user, other) = (User::new(), User::new());
    let server = referee(&user, MONDAY, &[]);
    let copy = || {
        fs::remove_dir_all(other.folder().join("office")).ok();
        let bytes = fs::read(user.folder().join("office/league.sqlite")).unwrap();
        other.write("office/league.sqlite", bytes)
    };
    copy();
    assert_eq!(referee(&other, MONDAY, &[]).said("referee"), server.said("referee"));

    let key = server.join("Ada");
    let lost = lose(&server, &key, daily());
    let is_whole = || {
        let sql = "SELECT integrity_check FROM pragma_integrity_check, results, days, keys, games WHERE is_over";
        let db = rusqlite::Connection::open(copy()).unwrap();
        db.query_row(sql, [], |row| row.get(0)) == Ok("ok".to_owned())
    };
    let pause = |_: &u32| std::thread::sleep(std::time::Duration::from_millis(20));
    assert!((0..3000).inspect(pause).any(|_| is_whole()));
    let reply = referee(&other, MONDAY, &[]).post(&key, "/api/games", daily()).ok();
    assert_eq!(reply["replay"], lost["replay"]);
}

#[test]
fn what_is_left_of_a_league_starts_no_new_one() {
    let user = User::new();
    // As the second release left it, with everything in the log.
    let path = user.write("header/league.sqlite", "");
    rusqlite::Connection::open(path).unwrap().execute_batch("PRAGMA journal_mode = WAL").unwrap();
    user.write("empty/league.sqlite", "");
    let logs = ["empty", "log"].map(|it| user.write(&format!("{it}/league.sqlite-wal"), "games"));
    for (folder, why) in
        [("header", "holds no league"), ("empty", "holds no league"), ("log", "cannot open")]
    {
        user.run(&["referee", folder, "--port", "0"]).exits(2).warns(why).warns("league.sqlite");
    }
    assert!(logs.iter().all(|log| user.read(log) == "games"));
}

/// As under systemd's `ProtectSystem=strict`.
#[test]
#[ignore = "needs Linux, and leave to make a user namespace"]
fn a_league_runs_where_the_rest_of_the_file_system_is_read_only() {
    let user = User::new();
    user.write("office/notes.txt", "");
    let script = r#"set -e
        mount --bind office office
        for folder in . /tmp /var/tmp /usr/tmp; do
            [ -d $folder ] || continue
            mount --rbind $folder $folder; mount -o remount,bind,ro $(realpath $folder); cd "$PWD"
        done
        for folder in . /tmp /var/tmp; do [ ! -w $folder ]; done
        exec "$0" "$@""#;
    let confined = |args: &[&str]| {
        let mut command = user.program("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", script, PROGRAM]).args(args);
        command.env_remove("TMPDIR").env_remove("SQLITE_TMPDIR");
        command
    };
    let server = Server::start(confined(&["referee", "office", "--rules", "wordle"]));
    let key = server.join("Ada");
    lose(&server, &key, daily());
    // Sorting so many names does not fit in SQLite's cache.
    let many = "WITH RECURSIVE desks(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM desks LIMIT 50000)
        INSERT INTO players (role, name) SELECT 'member', hex(randomblob(32)) FROM desks";
    let db = rusqlite::Connection::open(user.folder().join("office/league.sqlite")).unwrap();
    db.execute_batch(many).unwrap();
    for path in ["/league", "/api/table", "/api/replays", "/api/stats", "/api/me"] {
        assert_eq!(server.get(&key, path).status, 200, "{path}");
    }
    server.get(server.said("organiser"), "/api/organiser").ok();
    let backup =
        confined(&["referee", "office", "--backup", "office/copy.sqlite"]).output().unwrap();
    assert!(backup.status.success(), "{backup:?}");
}

#[test]
fn the_organisers_link_is_made_again_beside_the_server() {
    let user = User::new();
    user.run(&["referee", "office", "--links"]).exits(2).warns("no league");
    let server = referee(&user, MONDAY, &[]);
    let old = server.said("organiser");
    user.run(&["referee", "office", "--links"])
        .exits(0)
        .prints(&format!("{}/?key={old}", server.url));
    let new = user.run(&["referee", "office", "--new-organiser-link", "--json"]).exits(0).json();
    server.get(old, "/api/organiser").fails(401);
    server.get(text(&new[0]["organiser"]), "/api/organiser").ok();
}

#[test]
fn a_league_is_made_only_from_sound_flags_and_keeps_its_rules() {
    let user = User::new();
    for (flag, value, why) in [
        ("--rules", "absurdle", "adversary"),
        ("--rules", "wordl", "wordle"),
        ("--timezone", "Mars/Base", "time zone"),
    ] {
        user.run(&["referee", "office", flag, value]).exits(2).warns(why);
        assert!(!user.folder().join("office").exists());
    }
    let ruleset = "name = 'trio'\nwords = 'en5'\nboards = 3\nguesses = 8";
    user.write("trio.toml", ruleset);
    let key =
        Server::start(user.command(&["referee", "office", "--rules", "trio.toml"])).join("Ada");
    user.write("trio.toml", ruleset.replace('8', "9"));
    user.run(&["referee", "office"]).exits(2).warns("not as it was").warns("guesses=8");
    user.write("moved.toml", ruleset);
    let server = referee(&user, MONDAY, &["--rules", "moved.toml"]);
    assert_eq!(lose(&server, &key, daily())["game"]["rules"]["guesses"], 8);
    assert_eq!(lose(&server, &key, json!({"rules": "trio"}))["game"]["rules"]["boards"], 3);

    server.post(&key, "/api/settings", json!({"rules": "wordle"})).ok();
    assert!(server.get(&key, "/api/dialogs/settings").text.contains("<option>trio</option>"));
    server.post(&key, "/api/settings", json!({"rules": "trio"})).ok();
    let usual = server.post(&key, "/api/games", json!({"as_usual": true})).ok();
    assert_eq!(usual["league"]["name"], "office");
}

#[test]
fn a_restored_league_never_gives_an_ended_key_again() {
    let user = User::new();
    drop(referee(&user, MONDAY, &[]));
    let renew =
        || user.run(&["referee", "office", "--new-organiser-link", "--json"]).exits(0).json();
    user.run(&["referee", "office", "--backup", "copy.sqlite"]).exits(0);
    let ended = renew();
    fs::remove_dir_all(user.folder().join("office")).unwrap();
    user.run(&["referee", "office", "--restore", "copy.sqlite"]).exits(0);
    assert_ne!(renew(), ended);
}

#[test]
fn a_member_is_renamed_though_a_practice_games_list_is_gone() {
    let user = User::new();
    let list = user.install("words/lists/mine.toml", "name = 'mine'\nanswers = 'plant candy'");
    let server = referee(&user, MONDAY, &[]);
    let ada = server.join("Ada");
    server.open(&ada, json!({"rules": "wordle", "words": "mine"}));
    drop(server);
    fs::remove_file(list).unwrap();

    let server = referee(&user, MONDAY, &[]);
    let organiser = server.said("organiser");
    let id = server.get(organiser, "/api/organiser").ok()["members"][0]["id"].clone();
    let path = format!("/api/organiser/members/{id}/name");
    server.post(organiser, &path, json!({"name": "Adah"})).ok();
}
