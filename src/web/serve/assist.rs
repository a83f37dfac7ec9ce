//! Candidates and advice for a game played elsewhere, whose colours are set by tapping.

use maud::{Markup, html};
use serde::Deserialize;

use crate::catalog::{Kind, Setup, split_answers};
use crate::player::home::{self, Home, ScanDepth, Settings, Told};
use crate::player::{GameRequest, read_date};
use crate::web::limits::allow_review;
use crate::web::views::{self, Page, options};
use crate::web::{Error, Object, Result, Visit};
use polydle_core::text::count;
use polydle_core::words::Word;
use polydle_solver::Objective;
use polydle_solver::assist::{self, Next, Transcription};
use polydle_solver::review::Review;
use polydle_view::page::live::{legend, tappable_row, variables};
use polydle_view::{offer, risk, summary};

const CANDIDATES_NAMED: usize = 12;

#[derive(Deserialize)]
pub(crate) struct Position {
    #[serde(flatten)]
    game: GameRequest,
    guesses: Vec<String>,
    /// For each board, its rows so far.
    #[serde(default)]
    colors: Vec<Vec<String>>,
    /// The engine's advice, in place of the boards. It is slower, so the page asks for it apart.
    #[serde(default)]
    advice: bool,
    /// With `advice`, a review of the guesses so far takes its place.
    #[serde(default)]
    review: bool,
    /// For keeping the game: the answers that the guesses did not find.
    #[serde(default)]
    missed: String,
    /// By default, today.
    day: Option<String>,
    #[serde(default)]
    replace: bool,
}

impl Position {
    fn transcribe(&self, home: Home, settings: &Settings) -> Result<(Setup, Transcription)> {
        let setup = self.game.resolve(home, settings, &[]).map_err(Error::bad_request)?.setup;
        let (rules, list) = (setup.rules.clone(), setup.list.clone());
        let typed = Transcription::new(rules, list, &self.guesses, &self.colors);
        Ok((setup, typed.map_err(Error::bad_request)?))
    }
}

pub(crate) fn page(visit: &Visit, (): ()) -> Result<Page> {
    let (catalog, rules) = (visit.app.catalog, visit.settings()?.rules);
    visit.page("Assist", html! {
        form #assist autocomplete="off" {
            div .actions {
                select name="rules" aria-label="Ruleset" { (options(&catalog.names(Kind::Ruleset), &rules)) }
                select name="words" aria-label="Word list" {
                    option value="" { "my list" } (options(&catalog.names(Kind::List), ""))
                }
                label { input name="hard" type="checkbox" role="switch"; "Hard" }
            }
            div .actions {
                input .grow name="guess" aria-label="Guess" placeholder="Your guess" autocapitalize="none"
                    autocorrect="off" spellcheck="false" enterkeyhint="go" size="8";
                button .primary { "Add" }
                button type="button" data-do="undo" { "Undo" }
                button type="button" data-do="clear" { "Clear" }
            }
            p .bad role="alert" {}
        }
        div #position {}
        form #keep .actions autocomplete="off" hidden {
            input .grow name="missed" aria-label="Missed answers" placeholder="Missed answer"
                autocapitalize="none" autocorrect="off" spellcheck="false" size="8";
            select name="day" aria-label="Day" { (options(&["today", "yesterday"], "today")) }
            button title="Count this game in your statistics" { "Keep" }
            p .bad role="alert" {}
        }
        section #advice .card tabindex="-1" aria-label="Advice" aria-live="polite" {}
        script type="module" src="/assets/assist.js" {}
    })
}

pub(crate) fn keep(visit: &Visit, Object(position): Object<Position>) -> Result<Page> {
    let (home, settings, Position { missed, day, replace, .. }) =
        (visit.home(), visit.settings()?, &position);
    let (setup, Transcription { view, .. }) = position.transcribe(home, &settings)?;
    allow_review(&view)?;
    let today = home.system.now().date();
    let date = read_date(day.as_deref().unwrap_or("today"), today).map_err(Error::bad_request)?;
    let told = Told::tapped(&view, split_answers(missed));
    let logged = told.and_then(|told| home.log(&told, date, settings.player.clone(), *replace));
    let (_, record) = logged.map_err(|error| match error.downcast_ref() {
        Some(home::Error::Logged { .. }) => Error::conflict(error),
        _ if error.is::<std::io::Error>() => Error::unavailable(error),
        _ => Error::bad_request(error),
    })?;
    let (game, solver) = (record.game(), home.catalog.solver(record.game().list()));
    let review = Review::of_record(&record, &solver, settings.by, &|| ());
    let tally = home.library(ScanDepth::Quick).tally_elsewhere(&setup, today);
    let guesses = count(game.history().len(), "guess", "guesses");
    Ok(views::html(html! {
        h2 { "Kept: " @if game.view().unsolved() == 0 { "won in " (guesses) } @else { "lost" } }
        p {
            "It is your " (game.rules().name) " of " (date) "."
            @if let Some(tally) = tally { " Played " (tally.played) "; " (count(tally.main_streak().0, "day", "days")) " in a row." }
        }
        (views::review::findings(&summary::findings(&review)))
        p .after { a .button href={ "/review/" (record.sealed()) } { "The whole review" } }
    }))
}

pub(crate) fn advise(visit: &Visit, Object(position): Object<Position>) -> Result<Page> {
    let settings = visit.settings()?;
    let (setup, game) = position.transcribe(visit.home(), &settings)?;
    let now = assist::Position::new(game.view.clone(), &visit.app.catalog.solver(&setup.list));
    Ok(views::html(match position.advice {
        true if position.review && game.is_reviewable() => {
            allow_review(&game.view)?;
            views::review::review(&now.review(settings.by, &|| ()))
        }
        true => advice(&game, &now, settings.by),
        false => boards(&game, &now.candidates),
    }))
}

fn boards(game: &Transcription, possible: &[Vec<Word>]) -> Markup {
    let view = &game.view;
    html! {
        p .aside {
            @if view.history().is_empty() { "Playing somewhere else? Add each guess, then tap" } @else { "Tap" }
            @if view.list().feedback().has_pegs() { " the pegs" } @else { " the tiles" } " to set their colours."
            @if view.history().is_empty() { " To count a finished game in your statistics, just add its guesses and press Keep." }
        }
        (legend(view.list()))
        div .assisted .won[view.unsolved() == 0] data-css=(variables(view)) {
            div .boards {
                @for (index, words) in possible.iter().enumerate() {
                    div .board role="group" aria-label={ "Board " (index + 1) } {
                        @if possible.len() > 1 { p .heading { "Board " (index + 1) } }
                        @for (word, colors) in view.rows(index) { (tappable_row(view, word, colors)) }
                        (candidates(game, index, words))
                    }
                }
            }
        }
    }
}

fn advice(game: &Transcription, position: &assist::Position, objective: Objective) -> Markup {
    let (view, is_sound) = (&game.view, game.faults.iter().all(Option::is_none));
    let turn = view.history().len() + 1;
    html! {
        @match if is_sound { position.next(objective) } else { Next::Offers(Vec::new()) } {
            Next::Solved(turn) => h2 { "Solved in " (count(turn, "guess", "guesses")) },
            Next::NoGuessLeft => h2 { "No guess is left" },
            Next::Prefilled => h2 { "Add guess " (turn) ", which the game made for you" },
            Next::Offers(offers) if offers.is_empty() => h2 { "Check the colours" },
            Next::Offers(offers) => {
                h2 { "For guess " (turn) " of " (view.rules().guesses) }
                ul .list { @for it in &offers { li {
                    @if it.is_risky { span .aside { (risk(view, it)) } } @else {
                        button data-word=(view.list().text(it.word)) { (view.list().capitals(it.word)) }
                        span .grow { (offer(view, it)) }
                    }
                } } }
            },
        }
        @if game.is_reviewable() {
            p .after { a .button href="#advice" data-do="review" { "Review these guesses" } }
        }
    }
}

fn candidates(game: &Transcription, index: usize, words: &[Word]) -> Markup {
    let named = words.iter().take(CANDIDATES_NAMED).map(|&it| game.view.list().capitals(it));
    html! {
        @if let Some(fault) = &game.faults[index] {
            p .aside .bad { "These colours contradict each other: " (fault) "." }
        } @else if game.view.boards()[index].is_open() {
            p .aside {
                b { (count(words.len(), "word fits", "words fit")) }
                @if !game.view.history().is_empty() {
                    " " (named.collect::<Vec<_>>().join(" ")) @if words.len() > CANDIDATES_NAMED { " …" }
                }
            }
        }
    }
}
