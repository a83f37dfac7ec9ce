//! `play --join`.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use crate::client::league::{League, key_of, play, replays_at_home};
use crate::client::relay::Answer;
use crate::support::{Run, User};

#[test]
fn a_name_is_asked_for_until_one_is_taken_and_the_key_is_kept_private() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    league.server.join("Ada");
    let join = ["play", "--join", &league.invite()];
    user.run(&join).exits(2).warns("--player");
    user.run(&[&join[..], &["--player", "Ada", "--json"]].concat()).exits(2).omits("What is");
    assert!(!user.home().exists());

    let run = user.pipe(&join, "Ada\n\nBo\n").exits(0).warns("cannot be empty");
    assert_eq!(run.stdout.matches("What is your player name?").count(), 3);
    run.prints("joined the league office as Bo")
        .prints("polydle play --league office")
        .omits(&key_of(&user));
    let file = user.home().join("leagues/office.toml");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    assert!(user.read(file).contains(league.server.said("referee")));

    let key = key_of(&user);
    user.pipe(&join, "Cy\n").exits(0).prints("signed in to the league office as Bo");
    assert_eq!(key_of(&user), key);
}

#[test]
fn a_personal_link_signs_in_and_brings_finished_games_home() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    let key = league.server.join("Ada");
    league.browse(&key, "wordle", &["aahed"], true);
    let link = |url| format!("{url}/?key={key}");
    let facts = user.run(&["play", "--join", &link(&league.server.url), "--json"]).exits(0).json();
    assert_eq!([&facts[0]["league"], &facts[0]["name"]], ["office", "Ada"]);
    user.run(&["play", "--join", &link(&league.relay.url)]).exits(0).warns("has moved from");
    assert_eq!(replays_at_home(&user), 1);
}

#[test]
fn a_second_league_of_the_same_name_leaves_the_first_alone() {
    let (first, second) = (League::of(&["wordle"]), League::of(&["dordle"]));
    let user = first.member("Ada");
    user.install("settings.toml", "player = 'Zoë'");
    user.run(&["play", "--join", &second.invite()])
        .exits(0)
        .warns("this one is called office-2")
        .prints("as Zoë")
        .prints("--league office-2");
    play(&user, &[], "").prints("Wordle · daily");
    user.run(&["play", "--league", "office-2"]).prints("Dordle · daily");
}

#[test]
fn a_wrong_link_keeps_nothing_and_is_not_repeated() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    for (link, why) in [
        ("sesame".to_owned(), "http://"),
        (format!("{}/sesame", league.server.url), "neither"),
        (format!("{}/join/sesame", league.server.url), "the referee says"),
        (format!("{}/?key=sesame", league.server.url), "does not know this key"),
    ] {
        user.run(&["play", "--join", &link, "--player", "Ada"]).exits(2).warns(why).omits("sesame");
    }
    let organiser = format!("{}/?key={}", league.server.url, league.server.said("organiser"));
    user.run(&["play", "--join", &organiser]).exits(2).warns("the referee says");
    user.run(&["play", "--join", &league.invite(), "--no-save"]).exits(2);
    assert!(!user.home().exists());
}

#[test]
fn a_new_key_that_cannot_be_kept_is_handed_over() {
    let (league, user) = (League::of(&["wordle"]), User::at_noon());
    let away = || Answer { status: 502, body: String::new() };
    league.relay.set(move |path, answer| Some(if path == "/api/me" { away() } else { answer }));
    let failed = user.run(&["play", "--join", &league.invite(), "--player", "Ada"]).exits(2);
    league.relay.mend();
    let link = failed.stderr.rsplit('\'').nth(1).unwrap();
    user.run(&["play", "--join", link]).exits(0).prints("as Ada");
}

#[test]
fn each_scheme_goes_through_its_own_proxy() {
    for (scheme, own, other) in
        [("http", "http_proxy", "https_proxy"), ("https", "https_proxy", "http_proxy")]
    {
        let (user, proxy) = (User::at_noon(), TcpListener::bind("127.0.0.1:0").unwrap());
        let unused = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut join =
            user.command(&["play", "--join", &format!("{scheme}://league.invalid/?key=k")]);
        join.env_remove("no_proxy").env_remove("NO_PROXY");
        for (name, socket) in [(own, &proxy), (other, &unused)] {
            join.env(name, format!("http://{}", socket.local_addr().unwrap()));
        }
        let (sender, requests) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            for stream in proxy.incoming().flatten() {
                sender.send(BufReader::new(&stream).lines().next()).ok();
            }
        });
        Run::of(join, "").exits(2).warns("is away");
        assert!(requests.try_recv().unwrap().unwrap().unwrap().contains("league.invalid"));
    }
}
