//! Clocks that were wrong, two machines with one home, and file systems that lack things.

use std::fs;

use crate::play::{DAILY, DORDLE, MONDAY, Player, TUESDAY, daily_answer};
use crate::support::{Run, User};

const JUNE: &str = "2026-06-20T09:00:00";

fn stats(user: &User, time: &str) -> [u64; 4] {
    let line = &user.at(time, "stats --json", "").json()[0];
    ["played", "wins", "streak", "days"].map(|key| line[key].as_u64().unwrap_or(0))
}

/// Copies games as a syncing program does, which gives a file that clashes another name.
fn sync(from: &User, to: &User) {
    for (number, file) in from.files().iter().enumerate() {
        to.install(&format!("replays/conflict {number}.replay"), from.read(file));
    }
}

#[test]
fn a_guess_by_a_clock_that_was_ahead_loses_no_later_daily() {
    let user = User::new();
    user.at(JUNE, DAILY, "aahed\n");
    user.at(MONDAY, DAILY, "aahed\n");
    assert!(user.at(MONDAY, "stats --json", "").json().is_empty());
    user.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1)).prints("You won in 2");
    assert_eq!(stats(&user, MONDAY), [1, 1, 1, 1]);
    user.at(JUNE, DAILY, &daily_answer("2026-06-20", 1)).prints("You won in 2");
}

#[test]
fn a_loss_by_a_clock_that_was_ahead_ends_no_streak_and_is_not_the_last_game() {
    let user = User::new();
    user.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1));
    user.at(JUNE, DAILY, "aahed\n:giveup\n");
    user.at(TUESDAY, DAILY, &daily_answer("2026-03-03", 1));
    assert_eq!(stats(&user, TUESDAY), [3, 2, 2, 2]);
    assert_eq!(user.at(TUESDAY, "verify --json last", "").json()[0]["daily"], "2026-03-03");
}

#[test]
fn a_day_won_on_one_machine_stays_won() {
    for (time, abandoned) in [
        ("2026-03-02T08:00:00", "aahed\n"),
        ("2026-03-02T10:00:00", "aahed\n"),
        ("2026-03-02T08:00:00", "aahed\n:giveup\n"),
    ] {
        let (laptop, desktop) = (User::new(), User::new());
        laptop.at(time, DAILY, abandoned);
        desktop.at(MONDAY, DAILY, &daily_answer("2026-03-02", 1));
        sync(&laptop, &desktop);
        desktop.at(TUESDAY, DAILY, &daily_answer("2026-03-03", 1)).omits("unfinished");
        assert_eq!(stats(&desktop, TUESDAY), [2, 2, 2, 2]);
        let history = desktop.at(TUESDAY, "history --json", "").json();
        assert_eq!(Vec::from_iter(history.iter().map(|game| &game["won"])), [true, true]);
    }
}

#[test]
fn a_daily_abandoned_on_two_machines_is_lost_once() {
    let (laptop, desktop) = (User::new(), User::new());
    laptop.at(MONDAY, DAILY, "aahed\n");
    desktop.at(MONDAY, DAILY, "aargh\n");
    sync(&laptop, &desktop);
    desktop.at(TUESDAY, DAILY, "aahed\n");
    assert_eq!(desktop.at(TUESDAY, "history --json", "").json().len(), 1);
}

#[test]
fn a_weekly_puzzle_won_on_one_machine_stays_won() {
    let (laptop, desktop) = (User::new(), User::new());
    let weekly = "play wordle --daily --daily-script weekly";
    let answers = User::new();
    answers.at(MONDAY, weekly, "aahed\n:giveup\n");
    let replay = answers.replay();
    let answer = replay.lines().find_map(|line| line.strip_prefix("answers ")).unwrap();
    laptop.at(MONDAY, weekly, "aahed\n");
    desktop.at(TUESDAY, weekly, &format!("{answer}\n"));
    sync(&laptop, &desktop);
    assert_eq!(stats(&desktop, TUESDAY)[..2], [1, 1]);
}

#[test]
fn a_copied_replay_counts_once_even_against_the_adversary() {
    let user = User::new();
    user.at(MONDAY, "play absurdle", "slate\n:giveup\n");
    sync(&user, &user);
    assert_eq!(stats(&user, TUESDAY)[0], 1);
    assert_eq!(user.run(&["history", "--json"]).json().len(), 1);
    user.at(TUESDAY, "play absurdle", "slate\n:giveup\n");
    assert_eq!(stats(&user, TUESDAY)[0], 2);
}

#[test]
fn a_time_zone_that_does_not_exist_is_refused() {
    let mut command = User::new().command(&["play", "--daily"]);
    command.current_dir(".").env("TZ", "Europe/Pariss");
    Run::of(command, "").exits(2).warns("TZ is `Europe/Pariss`");
}

/// Needs the right to make a mount namespace.
#[cfg(target_os = "linux")]
#[test]
#[ignore]
fn time_zones_need_no_database_on_the_system() {
    let user = User::new();
    let mut command = user.program("unshare");
    let script = r#"mount -t tmpfs none /usr/share && exec "$0" play wordle --daily"#;
    command.args(["--map-root-user", "--mount", "sh", "-c", script, crate::support::PROGRAM]);
    command.env("TZ", "Pacific/Auckland").env("POLYDLE_NOW", "2026-03-02T20:00:00Z");
    Run::of(command, "").exits(0).prints("daily 2026-03-03");
}

/// Runs `test` on a thread whose programs get `errno` from each of these system calls.
#[cfg(target_os = "linux")]
fn refusing(calls: &[i64], errno: i32, test: impl FnOnce() + Send) {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let rules = calls.iter().map(|&call| (call, Vec::new())).collect();
    let machine = std::env::consts::ARCH.try_into().unwrap();
    let refusal = SeccompAction::Errno(errno as u32);
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, refusal, machine).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
            test();
        });
    });
}

#[cfg(target_os = "linux")]
#[test]
fn games_and_settings_are_kept_without_locks_syncs_links_or_permissions() {
    use libc::*;
    let calls = [SYS_flock, SYS_fdatasync, SYS_fsync, SYS_renameat2, SYS_linkat, SYS_fchmod];
    for errno in [ENOSYS, EOPNOTSUPP, EINVAL] {
        refusing(&calls, errno, || {
            let user = User::new();
            let saving = [DORDLE, &["--save", "copy.replay"]].concat();
            user.pipe(&saving, "slate\n:set player Ada\n:set hard off\n").exits(0).omits("cannot");
            user.pipe(&saving, "plant candy\n").exits(0).prints("You won in 3");
            user.run(&["verify", "last", "copy.replay"]).exits(0);
            assert_eq!(user.read(user.home().join("settings.toml")).lines().count(), 2);
            assert_eq!(fs::read_dir(user.home().join("replays")).unwrap().count(), 1);
        });
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_sync_that_really_fails_is_not_taken_for_a_save() {
    refusing(&[libc::SYS_fdatasync, libc::SYS_fsync], libc::EIO, || {
        User::new().pipe(DORDLE, "slate\n").exits(2).warns("polydle-game-");
    });
}

#[test]
fn assist_keeps_no_game_under_a_time_zone_that_does_not_exist() {
    let user = User::new();
    let mut command = user.command(&["assist", "wordle"]);
    command.env("TZ", "Europe/Pariss");
    Run::of(command, "slate GGGGG\n:keep\n").prints("TZ is `Europe/Pariss`");
}
