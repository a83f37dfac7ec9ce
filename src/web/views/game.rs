//! What the page shows for a reply.

use jiff::civil::Date;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::ending::Ending;
use crate::catalog::built_in_look;
use crate::player::{self, Event, Note, Place, Snapshot};
use crate::web::app::App;
use crate::web::backend::Caller;
use crate::web::error::Result;
use polydle_core::game::{Difficulty, View};
use polydle_core::protocol::Reply;
use polydle_core::text::{Name, count};
use polydle_view::page::live::{self, Challenger};
use polydle_view::theme::{Look, Manner, Occasion};
use polydle_view::{Depth, Painter, Title, capitalized};

#[derive(Serialize)]
pub(in crate::web) struct GameView {
    title: String,
    /// The boards, the toolbar and the keyboard.
    table: String,
    /// For a screen reader: what has just happened.
    summary: String,
    /// The result window, once the game is over.
    result: Option<String>,
    /// The request that finds this game again if its id is lost.
    reopen: Value,
    /// The name of the list.
    words: Name,
    /// The server's date. When it changes, a game with nothing to go on with gives way.
    today: String,
    /// Whether a league's game of today comes before this one.
    gives_way: bool,
    has_next: bool,
}

pub(in crate::web) fn view(
    app: &App,
    caller: Caller,
    game: &Snapshot,
    reply: &Reply,
) -> Result<GameView> {
    let settings = app.backend.settings(caller)?;
    let (painter, played, view) =
        (app.painter(&settings), game.record.game(), game.record.game().view());
    let now = app.backend.now();
    let is_league_game = game.league.is_some() && played.outcome().is_none();
    let waiting = if is_league_game { None } else { app.backend.waiting(caller)? };
    let banner = html! {
        @if caller.member().is_ok() && game.league.is_none() {
            p .banner {
                "This counts for nothing. "
                @if let Some(rules) = &waiting {
                    a href={ "/league?rules=" (rules) } { "Today's " (capitalized(rules.as_str())) " is waiting" }
                }
            }
        }
        @if let Some(date) = game.left_behind {
            @let query = format!("rules={}&words={}", played.rules().name, played.list().name());
            p .banner { a href={ "/?" (query) "&date=" (date) } { "Finish the game of " (date) } }
        }
        @if let Some(clue) = &reply.clue { p .banner .clue tabindex="0" { b { "Clue: " } bdi { (clue) } } }
    };
    let friend: Option<Challenger> = reply.rival.as_ref().map(|rival| {
        let rows = |rows: &Vec<String>| rows.iter().flat_map(|row| row.parse()).collect();
        (rival.name.as_str(), rival.boards.iter().map(rows).collect())
    });
    let mut lines = messages(&painter, game, reply, &view, now.date());
    let draw = |lines: &[String]| {
        let answers = played.outcome().map(|_| played.answers());
        html! { (banner) (live::game(&painter, &view, answers, friend.as_ref(), toolbar(game, reply, &view, lines))) }
    };
    let mut table = draw(&lines);
    if let Some(failure) = painter.take_failure() {
        lines.push(capitalized(&failure.replace('\n', ": ")));
        table = draw(&lines);
    }
    // Not only after a guess: its first reply may have been lost.
    let tells_guess = reply.refused.is_none() && reply.hint.is_none() && !view.history().is_empty();
    let summary = tells_guess.then(|| spoken_guess(&painter, &view)).into_iter().chain(lines);
    let summary = summary.chain(reply.hint.as_ref().map(|hint| hint.text.clone()));
    let link = reply.link.as_deref();
    let result = Ending {
        app,
        caller,
        game,
        painter: &painter,
        settings: &settings,
        link,
        waiting: waiting.as_ref(),
    };
    Ok(GameView {
        title: heading(app, caller, game),
        table: table.into_string(),
        summary: summary.collect::<Vec<_>>().join(" "),
        result: played.outcome().map(|_| result.markup().into_string()),
        reopen: reopen(game, now.date()),
        words: played.list().name().clone(),
        today: now.date().to_string(),
        gives_way: waiting.is_some(),
        has_next: !caller.is_guest(),
    })
}

pub(super) fn title<'a>(app: &App, game: &'a Snapshot) -> Title<'a> {
    let title = player::title_of(app.catalog, &game.record);
    Title { daily: game.league.as_ref().or(title.daily), ..title }
}

/// The title, and what kind of game it is if that is no daily.
pub(super) fn heading(app: &App, caller: Caller, game: &Snapshot) -> String {
    match title(app, game) {
        title if title.daily.is_some() => title.to_string(),
        title if let Some(Place { pack, number }) = &game.place => {
            format!("{title} · {} #{number}", pack.heading())
        }
        title if game.is_challenge => format!("{title} · challenge"),
        title if caller != Caller::Owner => format!("{title} · practice"),
        title => title.to_string(),
    }
}

fn reopen(game: &Snapshot, today: Date) -> Value {
    let (played, claim) = (game.record.game(), game.record.header().daily.as_ref());
    // Asking for a league's daily would start its clock.
    if game.league.is_some() {
        return json!({"as_usual": true});
    }
    if let Some(Place { pack, number }) = &game.place {
        return json!({"pack": pack.name, "puzzle": number});
    }
    let is_hard = played.rules().difficulty != Difficulty::Normal;
    let date =
        claim.map(|claim| claim.daily.date).filter(|&date| played.is_begun() || date < today);
    json!({
        "rules": played.rules().name.as_str(),
        "words": played.list().name().as_str(),
        "hard": played.is_begun().then_some(is_hard),
        "daily": claim.is_some(),
        "date": date.map(|date| date.to_string()),
    })
}

/// What has just happened, in the theme's words.
fn messages(
    painter: &Painter,
    game: &Snapshot,
    reply: &Reply,
    view: &View,
    today: Date,
) -> Vec<String> {
    let played = game.record.game();
    let say = |occasion, text: &str| painter.reword(occasion, view, text);
    let mut lines = reply.notes.clone();
    // A day is at stake, so this is told for as long as it holds.
    let overdue = game.league.as_ref().filter(|it| it.date < today && played.outcome().is_none());
    let risk = game.left_behind.map(Note::LeftBehind).or(overdue.map(|it| Note::Overdue(it.date)));
    lines.extend(risk.map(|note| note.to_string()).filter(|note| !reply.notes.contains(note)));
    for event in &game.events {
        match event {
            Event::Warning(text) => lines.push(capitalized(text)),
            Event::Guessed if played.outcome().is_none() => {
                lines.extend(player::solved_note(view).map(|note| say(Occasion::Solved, &note)));
            }
            _ => {}
        }
    }
    match &reply.refused {
        Some(refused) => lines.push(say(Occasion::Refused, &capitalized(&refused.message))),
        None if played.outcome().is_some() => lines.push(live::headline(painter, &game.record)),
        None if !played.is_begun() && reply.hint.is_none() => {
            lines.push(say(Occasion::Start, "Make your first guess!"));
        }
        None => lines.extend(player::unwinnable_note(view)),
    }
    lines
}

/// The newest guess on each board, as the `spoken` theme tells it.
fn spoken_guess(painter: &Painter, view: &View) -> String {
    let look = Look { manner: Manner::Spoken, ..painter.look().clone() };
    let speaker = Painter::new(Ok::<_, String>(look.into()), Depth::None, built_in_look);
    let mut lines = speaker.transcript(view, view.history().len() - 1, usize::from(u16::MAX));
    lines.iter_mut().take(1).for_each(|heading| heading.push('.'));
    format!("{} {} left.", lines.join(" "), count(view.guesses_left(), "guess", "guesses"))
}

fn toolbar(game: &Snapshot, reply: &Reply, view: &View, lines: &[String]) -> Markup {
    let (played, left) = (game.record.game(), view.guesses_left());
    html! {
        div .toolbar {
            div #message .bad[game.refused.is_some()] tabindex="0" role="group" aria-label="Message" {
                @for line in lines { p { (line) } }
                @if let Some(hint) = &reply.hint { (live::hint(hint)) }
            }
            @if played.outcome().is_some() {
                span .grow { (view.history().len()) " of " (count(view.rules().guesses, "guess", "guesses")) }
                button .primary data-do="result" { "Result" }
            } @else {
                span .bad[left < view.unsolved() || left == 1] { (count(left, "guess", "guesses")) " left" }
                b #draft .grow aria-hidden="true" {}
                @if game.league.is_none() && view.list().has_words() { button data-do="hint" { "Hint" } }
                @if played.is_begun() { button data-do="resign" { "Give up" } }
            }
        }
    }
}
