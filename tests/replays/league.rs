//! Standings from a chat in which not everything should count.

use polydle::Daily;

use crate::replays::fixtures::report;
use crate::support::{Run, User};

/// A Wordle daily of March 2026, won in `guesses`.
#[derive(Clone, Copy)]
struct Play {
    player: &'static str,
    day: i8,
    guesses: usize,
    game: u64,
    league: Option<&'static str>,
    rules: &'static str,
    /// Further lines, above the moves.
    extra: &'static str,
}

fn play(player: &'static str, day: i8, guesses: usize) -> Play {
    Play { player, day, guesses, game: 1, league: None, rules: "", extra: "" }
}

impl Play {
    fn text(self) -> String {
        let Self { player, game, rules, extra, .. } = self;
        let league = self.league.map(|name| name.parse().unwrap());
        let daily = Daily { date: jiff::civil::date(2026, 3, self.day), game, league };
        let (date, seed, deal) =
            (daily.date, daily.seed(&"wordle".parse().unwrap()), daily.day_number());
        let league = self.league.map_or(String::new(), |name| format!("league={name}"));
        let header = format!(
            "polydle 1\nrules wordle {rules}\nseed {seed} deal={deal}\n\
             daily {date} game={game} {league}\nplayer {player}\n{extra}\n"
        );
        let mut record = report(header).record.unwrap();
        (1..self.guesses).for_each(|_| record.guess("soare", None).unwrap());
        record.play(record.game().answers()[0], None).unwrap();
        record.to_string()
    }
}

fn chat(plays: &[Play]) -> String {
    plays.iter().map(|play| play.text()).collect()
}

fn league(chat: &str, options: &[&str]) -> Run {
    User::new().pipe(&[&["league", "-"], options].concat(), chat)
}

/// Each row as "rank player games wins score".
fn rows(chat: &str, options: &[&str]) -> Vec<String> {
    let rows = league(chat, &[options, &["--json"]].concat()).json();
    let cells = |row: &serde_json::Value| {
        ["rank", "player", "games", "wins", "score"].map(|key| row[key].to_string())
    };
    rows.iter().map(|row| cells(row).join(" ").replace('"', "")).collect()
}

#[test]
fn a_missed_day_counts_as_a_loss_and_level_players_share_a_rank() {
    let chat = chat(&[
        play("Cy", 2, 1),
        play("Bob", 2, 4),
        Play { extra: "hint", ..play("Ada", 2, 3) },
        play("Ada", 3, 4),
        play("Bob", 3, 3),
    ]);
    assert_eq!(rows(&chat, &[]), ["1 Ada 2 2 7", "1 Bob 2 2 7", "3 Cy 1 1 8"]);
    let expected = "\
wordle dailies, 2026-03-02 to 2026-03-03: 2 puzzles, standard score, lower is better

rank  player  games  wins  hints  score  03-02  03-03
   1  Ada         2     2      1      7     *3      4
   1  Bob         2     2      0      7      4      3
   3  Cy          1     1      0      8      1      -

A missed day counts 7, as a game with no board solved.
* Hints were taken by Ada.
";
    assert_eq!(league(&chat, &[]).exits(0).stdout, expected);
    assert_eq!(rows(&chat, &["--score", "spare"]), ["1 Ada 2 2 7", "1 Bob 2 2 7", "3 Cy 1 1 6"]);
    assert_eq!(rows(&chat, &["--from", "2026-03-03"]), ["1 Bob 1 1 3", "2 Ada 1 1 4"]);
    assert_eq!(rows(&chat, &["--to", "2026-03-02"])[0], "1 Cy 1 1 1");
}

#[test]
fn only_a_first_attempt_counts_and_a_duplicate_counts_once() {
    let morning = Play { extra: "started 2026-03-02T08:00:00Z", ..play("Zoë", 2, 5) };
    let noon = Play { extra: "started 2026-03-02T12:00:00Z", ..play("Zoe\u{308}", 2, 1) };
    let mut chat = chat(&[play("Zoë", 2, 2), noon, morning, play("Bob", 2, 3), play("Bob", 2, 1)]);
    chat += &report(morning.text()).record.unwrap().sealed();
    assert_eq!(rows(&chat, &[]), ["1 Bob 1 1 3", "2 Zoë 1 1 5"]);
    let run = league(&chat, &[]).exits(0).prints("(Zoë): a duplicate of -:21");
    assert_eq!(run.stdout.matches("not the first attempt").count(), 3);
}

#[test]
fn names_that_differ_only_in_case_are_pointed_out() {
    let chat = chat(&[play("Ada", 2, 3), play("ada", 3, 4), play("Bob", 2, 5)]);
    let run = league(&chat, &[]).exits(0).prints("Ada and ada count as different players");
    assert_eq!(run.stdout.matches("different players").count(), 1);
}

#[test]
fn everything_that_is_left_out_is_listed_with_its_reason() {
    let chat = chat(&[
        play("Ada", 2, 3),
        play("Bob", 2, 4),
        Play { game: 2, ..play("Ada", 2, 1) },
        Play { league: Some("office"), ..play("Cy", 2, 1) },
        Play { rules: "guesses=9", ..play("Di", 2, 1) },
        Play { extra: "started 2026-03-09T12:00:00Z", ..play("Ed", 2, 1) },
        Play { extra: "bot first 0123456789abcdef", ..play("Flo", 2, 1) },
    ]) + &play("Gus", 2, 2).text().replace("score=2", "score=1")
        + &play("nobody", 2, 1).text().replace("player nobody\n", "")
        + "polydle 1\nrules wordle\ngiven plant\nplayer Hal\n1 plant\nresult won\n"
        + "polydle 1\nrules wordle\nseed a\nplayer Ida\n1 soare\n";
    assert_eq!(rows(&chat, &[]), ["1 Ada 1 1 3", "2 Bob 1 1 4"]);
    let run = league(&chat, &[]).exits(1);
    let listed: Vec<_> =
        run.stdout.lines().skip_while(|line| *line != "Left out:").skip(1).collect();
    let reasons = [
        "(Ada): game 2 of its day",
        "(Cy): one of the wordle dailies of league office",
        "(Di): not standard: 9 guesses instead of 6",
        "(Ed): off-day",
        "(Flo): played by a bot",
        "(Gus): invalid at line",
        "it names no player",
        "(Hal): not a daily",
        "(Ida): unfinished",
    ];
    assert_eq!(listed.len(), reasons.len(), "{listed:#?}");
    listed.iter().zip(reasons).for_each(|(line, reason)| assert!(line.contains(reason), "{line}"));

    assert_eq!(rows(&chat, &["--game", "2"]), ["1 Ada 1 1 1"]);
    assert_eq!(rows(&chat, &["--game", "all"]), ["1 Ada 2 2 4", "2 Bob 1 1 11"]);
    assert_eq!(rows(&chat, &["--league", "OFFICE"]), ["1 Cy 1 1 1"]);
    assert_eq!(rows(&chat, &["--guesses", "9"]), ["1 Di 1 1 1"]);
    assert_eq!(rows(&chat, &["--off-day"])[0], "1 Ed 1 1 1");
    league(&chat, &["--rules", "octordle"]).prints("No game counts.").prints("not of octordle");
}

#[test]
fn a_harder_mode_shares_the_table() {
    let chat = chat(&[play("Ada", 2, 2), Play { rules: "difficulty=hard", ..play("Bob", 2, 1) }]);
    assert_eq!(rows(&chat, &[]), ["1 Bob 1 1 1", "2 Ada 1 1 2"]);
    assert_eq!(rows(&chat, &["--hard"]), ["1 Bob 1 1 1"]);
}

#[test]
fn a_puzzle_that_is_no_daily_counts_only_if_it_was_shared() {
    let game = |player, answer| {
        format!(
            "polydle 1\nrules wordle\ngiven {answer}\nplayer {player}\n1 {answer}\nresult won\n"
        )
    };
    let chat = game("Ada", "plant") + &game("Bob", "plant") + &game("Cy", "candy");
    assert_eq!(rows(&chat, &[]), ["1 Ada 1 1 1", "1 Bob 1 1 1"]);
    league(&chat, &[]).exits(0).prints("(Cy): nobody else played this puzzle");
    assert_eq!(rows(&(chat + &play("Di", 2, 1).text()), &["--challenges"]).len(), 2);
}

#[test]
fn a_name_stays_text_in_a_spreadsheet() {
    let chat = chat(&[play("=1+1", 2, 1), play("@x, \"y\"", 2, 2), play("a;-1", 2, 3)]);
    let expected = "\
rank,player,games,wins,score,missed,hints
1,'=1+1,1,1,1,0,0
2,\"'@x, \"\"y\"\"\",1,1,2,0,0
3,a;'-1,1,1,3,0,0
";
    assert_eq!(league(&chat, &["--csv"]).exits(0).warns("A missed day counts 7").stdout, expected);
}

#[test]
fn a_game_that_cannot_count_still_uses_up_the_attempt() {
    let early = Play { extra: "started 2026-03-02T08:00:00Z", ..play("Ada", 2, 4) }.text();
    let retry = Play {
        extra: "started 2026-03-02T09:00:00Z",
        rules: "difficulty=hard",
        ..play("Ada", 2, 1)
    }
    .text();
    for (first, options) in [
        (early.split("3 soare").next().unwrap(), &[][..]),
        (&early, &["--hard"]),
        (&early.replace("daily 2026-03-02 game=1\n", ""), &[]),
        (&early.replace("guesses=6", "guesses=20"), &[]),
    ] {
        league(&format!("{retry}{first}"), options).prints("(Ada): not the first attempt");
    }
}

#[test]
fn a_game_pasted_halfway_and_then_whole_counts() {
    let whole = play("Ada", 2, 4).text();
    let half = whole.split("3 soare").next().unwrap();
    assert_eq!(rows(&format!("{half}{whole}"), &[]), ["1 Ada 1 1 4"]);
}

#[test]
fn games_that_count_are_still_flagged() {
    let late = Play { extra: "started 2026-03-09T08:00:00Z", ..play("Ada", 2, 4) };
    league(&chat(&[late, play("Bob", 2, 3)]), &["--off-day"])
        .prints("Off-day games count for Ada.");
    let given = |player| {
        format!("polydle 1\nrules wordle\ngiven plant\nplayer {player}\n1 plant\nresult won\n")
    };
    league(&(given("Ada") + &given("Bob")), &[]).prints("1 puzzle is not standard: answers chosen");
}

#[test]
fn a_start_tells_a_second_go_from_a_second_paste() {
    let at = |extra, guesses| Play { extra, ..play("Ada", 2, guesses) }.text();
    let (early, late) =
        (at("started 2026-03-02T08:00:00Z", 4), at("started 2026-03-02T09:00:00Z", 3));
    let abandoned = early.split("2 soare").next().unwrap();
    league(&format!("{abandoned}{late}"), &[]).prints("not the first attempt, which is -:1");
    league(&format!("{early}{late}{}", at("", 4)), &[]).prints("a duplicate of -:1");
}

#[test]
fn an_earlier_game_against_the_adversary_does_not_bar_a_later_week() {
    let game = |player: &str, date: &str| {
        format!(
            "polydle 1\nrules absurdle\nplayer {player}\nstarted {date}T09:00:00Z\n1 slate\nresult gave-up\n"
        )
    };
    let chat = [game("Ada", "2026-01-01"), game("Ada", "2026-03-01"), game("Bo", "2026-03-01")];
    assert_eq!(rows(&chat.concat(), &["--from", "2026-03-01"]).len(), 2);
}
