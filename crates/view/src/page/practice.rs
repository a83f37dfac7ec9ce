//! The page's practice: a position of the game, played on with no server.

use maud::{Markup, html};
use serde_json::json;

use crate::tiles::hue;
use polydle_core::protocol::FeedbackTables;
use polydle_core::replay::Record;
use polydle_core::words::{Word, WordList};

/// A longer list would swell the page, so there any word of its tiles is taken, as it is in a game
/// with words that its list lacks.
const MAX_WORDS: usize = 60_000;

/// The script fills it. The adversary needs the program, so for that it gives the command.
pub(super) fn dialog(record: &Record) -> Markup {
    let game = record.game();
    html! {
        dialog #practice aria-labelledby="practice-title" data-game=[(!game.rules().adversary).then(|| facts(record))] {
            header {
                div {
                    h2 #practice-title { "Practice from guess " span .turn {} }
                    p .aside { "Play on from here. It is not saved, and does not count." }
                }
                button data-close { "Close" }
            }
            @if game.rules().adversary {
                p { "The adversary's replies come from the program. Try this position with:" }
                pre { "polydle review " (record.sealed()) " --retry " span .turn {} }
            } @else {
                div .boards {}
                form autocomplete="off" {
                    p role="status" {}
                    input name="guess" aria-label="Guess" autocapitalize="none" autocorrect="off"
                        spellcheck="false" enterkeyhint="go" autofocus;
                    button { "Guess" }
                    button type="reset" { "Start over" }
                }
            }
        }
    }
}

fn facts(record: &Record) -> String {
    let (game, list) = (record.game(), record.game().list());
    let (rules, alphabet) = (game.rules(), list.alphabet());
    let spelt = |words: &[Word]| words.iter().map(|&word| list.tiles(word)).collect::<Vec<_>>();
    let facts = json!({
        "texts": alphabet.tiles().map(|tile| alphabet.text(tile)).collect::<Vec<_>>(),
        "capitals": alphabet.tiles().map(|tile| alphabet.capital(tile)).collect::<Vec<_>>(),
        "answers": spelt(game.answers()),
        "history": spelt(game.history()),
        "guesses": rules.guesses,
        "difficulty": rules.difficulty,
        "feedback": FeedbackTables::of(list),
        "hues": alphabet.tiles().filter_map(|tile| hue(list, tile)).collect::<Vec<_>>(),
        "sequence": rules.sequence,
        "score": game.score(),
        "words": (list.accepted_count() <= MAX_WORDS && list.is_from_file()).then(|| packed(list)),
    });
    facts.to_string()
}

/// Each word as the number of tiles that it shares with the one before, and then its other tiles.
/// A number is one character, from `?` on and then from U+0100.
fn packed(list: &WordList) -> String {
    let character = |number: u8| match number {
        ..64 => Some(char::from(b'?' + number)),
        _ => char::from_u32(0xC0 + u32::from(number)),
    };
    let (mut text, mut previous) = (String::new(), &[][..]);
    for tiles in list.accepted().map(|word| list.tiles(word)) {
        let shared = previous.iter().zip(tiles).take_while(|(old, new)| old == new).count();
        text.extend([shared as u8].iter().chain(&tiles[shared..]).copied().filter_map(character));
        previous = tiles;
    }
    text
}
