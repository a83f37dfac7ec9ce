//! "Make a puzzle", and the packs that are installed.

use axum::Json;
use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::catalog::{Kind, OwnPuzzle, Pack, split_answers};
use crate::player::{Progress, progress};
use crate::web::views::{self, Page};
use crate::web::{Error, Object, Result, Visit};
use polydle_core::replay::Clue;
use polydle_core::text::{Name, count};

/// A longer pack shows this many of its puzzles, around the next to play.
const MAX_LISTED: usize = 40;

#[derive(Deserialize)]
pub(crate) struct Wanted {
    /// Parted by spaces or commas.
    answers: String,
    #[serde(default)]
    clue: String,
    /// A list of the language. By default, that of the usual ruleset for so many answers.
    words: Option<Name>,
}

pub(crate) fn make_page(visit: &Visit, (): ()) -> Result<Page> {
    let (app, words) = (&visit.app, visit.settings()?.words);
    let words = if words.is_empty() { "en5" } else { &words };
    visit.page("Make a puzzle", html! {
        form .card .stack data-post="/api/challenges" data-into="#made" autocomplete="off" {
            label .stack {
                "Any word, or several of one length"
                input name="answers" required autofocus autocapitalize="none" autocorrect="off"
                    spellcheck="false" enterkeyhint="go";
            }
            label .stack { "A clue, if you like" input name="clue" maxlength=(Clue::MAX_CHARACTERS) enterkeyhint="go"; }
            div .actions {
                select .grow name="words" aria-label="The list that guesses come from" { (views::options(&app.catalog.names(Kind::List), words)) }
                button .primary { "Make the link" }
            }
            p .bad role="alert" {}
        }
        div #made aria-live="polite" {}
    })
}

pub(crate) fn make(visit: &Visit, Object(wanted): Object<Wanted>) -> Result<Json<Value>> {
    let catalog = visit.app.catalog;
    let made = || -> anyhow::Result<_> {
        let answers = split_answers(&wanted.answers);
        let mut setup = catalog.ruleset_for(answers.len())?;
        if let Some(words) = &wanted.words {
            setup = catalog.on_list(setup, &catalog.named_list(words)?)?;
        }
        let own =
            OwnPuzzle { clue: Clue::new(&wanted.clue)?, ..catalog.own_puzzle(setup, &answers)? };
        Ok((catalog.challenge(&own.game()?, own.clue.as_ref()), own.remark()))
    };
    let (challenge, note) = made().map_err(Error::bad_request)?;
    let path = format!("/?challenge={challenge}");
    let (link, has_site) = (visit.link_to_share(&path)?, !visit.settings()?.site.is_empty());
    let markup = html! {
        section .card .stack {
            h2 { "Your puzzle's link" }
            (views::copyable("Link", &link, "Copy"))
            @if let Some(note) = &note { p { (note) } }
            p .aside {
                "It holds the whole puzzle. "
                @if has_site { "Anyone who has it can play." } @else {
                    "A friend opens it in their own polydle: on its page, or with " code { "polydle play --challenge" } "."
                }
            }
            p { a href=(path) { "Try it here" } }
        }
    };
    Ok(Json(json!({"challenge": challenge, "link": link, "note": note, "html": markup.0})))
}

pub(crate) fn packs_page(visit: &Visit, (): ()) -> Result<Page> {
    let (home, names) = (visit.home(), visit.app.catalog.names(Kind::Pack));
    visit.page("Packs", html! {
        @if names.is_empty() {
            p .card {
                "A pack is a set of puzzles with clues, such as one for each day of a week. None is installed. "
                "Import a zip that holds one, or start one in a terminal with " code { "polydle new pack NAME" } "."
            }
        }
        @for name in &names {
            @match home.catalog.named_pack(name) {
                Ok(pack) => (section(&pack, &progress(&pack, home))),
                Err(_) => p .card { "The pack " (name) " has a mistake. " code { "polydle check " (name) } " says where." },
            }
        }
    })
}

/// A puzzle that is still to come shows its date alone.
fn section(pack: &Pack, all: &[Progress]) -> Markup {
    let (next, done) =
        (Progress::next(all), all.iter().filter(|&&it| it == Progress::Finished).count());
    let waiting = all.iter().position(|it| matches!(it, Progress::Waiting(_)));
    let around = next.or(waiting).unwrap_or(all.len());
    let first = around.saturating_sub(MAX_LISTED / 2).min(all.len().saturating_sub(MAX_LISTED));
    let puzzles = pack.puzzles.iter().zip(all).enumerate().skip(first).take(MAX_LISTED);
    html! {
        section .card {
            h2 { bdi { (pack.heading()) } }
            p .aside { (done) " of " (count(all.len(), "puzzle", "puzzles")) " finished" }
            ol .list { @for (index, ((date, own), &progress)) in puzzles { li {
                b { (index + 1) }
                @if let Progress::Waiting(date) = progress {
                    span .grow .aside { "Opens on " (date) }
                } @else {
                    span .grow .clue {
                        @if let Some(clue) = &own.clue { bdi { (clue) } " " }
                        @if progress == Progress::Today { small { "Today" } }
                        @else if let Some(date) = date { small { (date) } }
                    }
                    a .button[progress != Progress::Finished] href={ "/?pack=" (pack.name) "&puzzle=" (index + 1) } {
                        @if progress == Progress::Finished { "✓ Again" } @else { "Play" }
                        span .unseen { " puzzle " (index + 1) }
                    }
                }
            } } }
        }
    }
}
