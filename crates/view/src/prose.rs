//! A game in plain sentences, for a language model.

use super::legend::{counted, meanings};
use polydle_core::game::{Color, Colors, Difficulty, Game, Outcome, View};
use polydle_core::text::{count, listed};
use polydle_core::words::{Word, WordList};

const WORDLE: &str = "Each character of a guess is then marked: green if it is in the right place, \
    yellow if the answer has it in another place, and gray if the answer has no more of it.";

/// All that a player must know before the first guess.
pub fn rules(view: &View) -> String {
    let (rules, list) = (view.rules(), view.list());
    let (length, guesses) = (list.length(), count(rules.guesses, "guess", "guesses"));
    let tiles = if list.has_letters() { "letters" } else { "symbols" };
    let mut sentences = vec![match rules.boards {
        1 => format!("Find the secret word of {length} {tiles} in at most {guesses}."),
        boards => format!(
            "Find {boards} secret words of {length} {tiles} in at most {guesses}. \
             Each has a board, and a guess is played on every board that is not solved."
        ),
    }];
    sentences.extend(list.description().map(|it| format!("The words: {it}.")));
    if !list.has_letters() {
        let symbols = list.alphabet().tiles().map(|tile| list.alphabet().capital(tile));
        sentences.push(format!("The symbols are {}.", Vec::from_iter(symbols).join(" ")));
    }
    let help = list.feedback().table().map_or(Some(WORDLE), |it| it.legend.help.as_deref());
    sentences.extend(help.map(|it| Vec::from_iter(it.split_whitespace()).join(" ")));
    let binding = list.feedback().binding(rules.difficulty);
    let others = [
        (binding == Difficulty::Hard, "A guess must keep the greens and use the yellows so far."),
        (binding == Difficulty::Ultra, "A guess must be a word that fits all the marks so far."),
        (binding != Difficulty::Normal && rules.boards > 1, "It need do so on only one board."),
        (rules.sequence, "A board is hidden until the one before it is solved."),
        (rules.prefilled > 0, "The first guesses have been made for you."),
        (rules.adversary, "The secret word changes to dodge you, but always fits the marks."),
    ];
    sentences.extend(others.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    sentences.join(" ")
}

/// The rows so far, a line each, and how the game stands.
pub fn position(game: &Game) -> String {
    let (view, list, mut text) = (game.view(), game.list(), String::new());
    for (index, board) in view.boards().iter().enumerate().filter(|_| !view.history().is_empty()) {
        if view.boards().len() > 1 {
            let solved = if board.is_solved() { " is solved." } else { ":" };
            let state = if board.is_hidden() { " is hidden." } else { solved };
            text += &format!("Board {}{state}\n", index + 1);
        }
        for (word, colors) in view.rows(index).filter(|_| !board.is_solved()) {
            write_row(&mut text, list, word, colors);
        }
    }
    let answers = || Vec::from_iter(game.answers().iter().map(|&it| list.capitals(it)));
    text + &match game.outcome() {
        None => format!("You have {} left.", count(view.guesses_left(), "guess", "guesses")),
        Some(Outcome::Won) => {
            format!("You won in {}.", count(view.history().len(), "guess", "guesses"))
        }
        Some(_) => format!("You lost. You had to find {}.", listed(&answers())),
    }
}

fn write_row(text: &mut String, list: &WordList, word: Word, colors: Colors) {
    let capitals = list.tiles(word).iter().map(|&tile| list.alphabet().capital(tile));
    text.extend(capitals.clone());
    if list.feedback().has_pegs() {
        text.extend([": ", &pegs(list, colors)]);
    } else {
        let names = if list.feedback().is_wordle() { Vec::new() } else { meanings(list) };
        for (place, (capital, color)) in capitals.zip(colors.iter()).enumerate() {
            let name = names.iter().find(|it| it.0 == color).map_or(color.name(), |it| it.1);
            text.extend([if place == 0 { ": " } else { ", " }, capital, " ", name]);
        }
    }
    text.push_str(".\n");
}

/// A row of pegs, by their meanings or else by their colours.
pub(super) fn pegs(list: &WordList, colors: Colors) -> String {
    let each = |color: Color| format!("{} {}", colors.count(color), color.name());
    let named = counted(list, colors).filter(|_| !colors.is_win());
    named.unwrap_or_else(|| [Color::Green, Color::Yellow].map(each).join(", "))
}
