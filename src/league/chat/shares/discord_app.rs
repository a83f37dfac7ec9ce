//! The daily summary of Discord's Wordle app, with a line such as `3/6: @Ines @Tom` for each count.

use jiff::civil::Date;

use super::Share;
use super::grammar::{self, first};
use super::sites::WORDLE;
use crate::league::chat::exports::Message;
use crate::league::chat::senders::Account;

const APP_ID: &str = "1211781489931452447";

/// Discord's text export has no ids, and a spreadsheet rounds those of its CSV.
pub fn is_app(Account { id, name }: &Account) -> bool {
    id == APP_ID || name == "Wordle" || name.starts_with("Wordle#")
}

/// The N of "Your group is on a N day streak", or 0.
pub fn streak(text: &str) -> u32 {
    let before = text.split_once(" day streak").and_then(|it| it.0.rsplit(' ').next());
    before.and_then(|number| number.replace(',', "").parse().ok()).unwrap_or(0)
}

/// Each player's result. A summary names no puzzle: see [`number_puzzles`].
pub fn results(message: &Message) -> Vec<(Account, Share)> {
    let mut results = Vec::new();
    for (count, names) in message.text.lines().filter_map(|line| line.split_once(": ")) {
        let Some(("", (counts, 6, is_hard))) = first(count, grammar::counts) else { continue };
        let [None | Some(1..=6)] = counts[..] else { continue };
        let (solves, label, grid) = (Ok(counts.into()), None, None);
        let share = Share { site: WORDLE, puzzle: 0, is_hard, solves, label, grid };
        let names = format!(" {}", names.replace("<@", "@<"));
        let players = names.split(" @").skip(1).map(|name| account(name.trim(), &message.mentions));
        results.extend(players.map(|player| (player, share.clone())));
    }
    results
}

/// `name` is `<ID>` in an export that leaves mentions unformatted.
fn account(name: &str, mentions: &[Account]) -> Account {
    let id = name.trim_matches(['<', '!', '>']);
    // The app escapes Markdown in the name of someone whom it does not mention.
    let name = name.replace('\\', "");
    let mentioned = mentions.iter().find(|it| it.name == name || it.id == id);
    mentioned.cloned().unwrap_or_else(|| Account::named(&name))
}

/// Gives each result, with its summary's streak and date, the puzzle of the day before.
///
/// A summary comes when the first player starts the next puzzle, which by the exporter's clock may
/// be a day early or late. A streak grows by one a day, so its summaries vote on when it began.
pub fn number_puzzles(mut results: Vec<(u32, Date, &mut Share)>) {
    let start = |(streak, date, _): &(u32, Date, &mut Share)| {
        date.duration_since(WORDLE.day_zero).as_hours() / 24 - 1 - i64::from(*streak)
    };
    let streaks = results.chunk_by_mut(|one, next| {
        (one.0, one.1) == (next.0, next.1)
            || (1..next.0).contains(&one.0) && (start(one) - start(next)).abs() <= 1
    });
    for results in streaks {
        let days = results.chunk_by(|one, next| one.0 == next.0);
        let mut starts: Vec<_> = days.map(|day| start(&day[0])).collect();
        starts.sort_unstable();
        for (streak, _, share) in results {
            share.puzzle = (starts[starts.len() / 2] + i64::from(*streak)).try_into().unwrap_or(0);
        }
    }
}
