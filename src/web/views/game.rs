//! What the page shows for a reply.

use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::copyable;
use crate::catalog::built_in_look;
use crate::player::home::Settings;
use crate::player::{self, Event, Snapshot};
use crate::web::app::App;
use crate::web::backend::Caller;
use crate::web::error::Result;
use polydle_core::game::{Difficulty, View};
use polydle_core::protocol::Reply;
use polydle_core::text::count;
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
    /// The request that finds this game again if its id is lost, or once it is over, the next one.
    reopen: Value,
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
    let title = player::title_of(app.catalog, &game.record);
    let title = Title { daily: game.league.as_ref().or(title.daily), ..title };
    let friend: Option<Challenger> = reply.rival.as_ref().map(|rival| {
        let rows = |rows: &Vec<String>| rows.iter().flat_map(|row| row.parse()).collect();
        (rival.name.as_str(), rival.boards.iter().map(rows).collect())
    });
    let mut lines = messages(&painter, game, reply, &view);
    let draw = |lines: &[String]| {
        let answers = played.outcome().map(|_| played.answers());
        live::game(&painter, &view, answers, friend.as_ref(), toolbar(game, reply, &view, lines))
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
    let is_todays = game.league.as_ref().is_some_and(|day| day.date >= app.backend.now().date());
    let challenge = match caller {
        Caller::Owner => {
            Some("A friend who has no key to this server can paste it into their own polydle.")
        }
        _ if is_todays || caller.member().is_err() => None,
        _ => Some("Anyone who has this link can play it, with no need to join."),
    };
    let result = played
        .outcome()
        .map(|_| result((&painter, &settings), game, title, reply.link.as_deref(), challenge));
    Ok(GameView {
        title: title.to_string(),
        table: table.into_string(),
        summary: summary.collect::<Vec<_>>().join(" "),
        result: result.map(Markup::into_string),
        reopen: reopen(game),
    })
}

fn reopen(game: &Snapshot) -> Value {
    let (played, claim) = (game.record.game(), game.record.header().daily.as_ref());
    let is_over = played.outcome().is_some();
    if game.league.is_some() {
        return json!({"rules": played.rules().name.as_str(), "daily": !is_over});
    }
    let is_hard = played.rules().difficulty != Difficulty::Normal;
    json!({
        "rules": played.rules().name.as_str(),
        "words": played.list().name().as_str(),
        "hard": (played.is_begun() && !is_over).then_some(is_hard),
        "daily": claim.is_some(),
        "date": claim.filter(|_| !is_over).map(|claim| claim.daily.date.to_string()),
    })
}

/// What has just happened, in the theme's words.
fn messages(painter: &Painter, game: &Snapshot, reply: &Reply, view: &View) -> Vec<String> {
    let played = game.record.game();
    let say = |occasion, text: &str| painter.reword(occasion, view, text);
    let mut lines = reply.notes.clone();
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
        None if played.outcome().is_some() => lines.push(live::headline(painter, played)),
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
                @if game.league.is_none() { button data-do="hint" { "Hint" } }
                @if played.is_begun() { button data-do="resign" { "Give up" } }
            }
        }
    }
}

/// `challenge` says who can follow a challenge link, if the game may be passed on.
fn result(
    (painter, settings): (&Painter, &Settings),
    game: &Snapshot,
    title: Title,
    link: Option<&str>,
    challenge: Option<&str>,
) -> Markup {
    let record = &game.record;
    let proof = link.map(str::to_owned).or_else(|| settings.sealed.then(|| record.sealed()));
    let share = [painter.share(title, record)].into_iter().chain(proof).collect::<Vec<_>>();
    html! {
        h2 #dialog-title { (live::headline(painter, record.game())) }
        (live::result(record, game.friend.as_deref()))
        (copyable("Your result, without spoilers", &share.join("\n"), "Share"))
        div #challenge hidden {
            (copyable("The challenge link", "", "Copy"))
            p .aside { (challenge.unwrap_or_default()) }
        }
        p .bad role="alert" {}
        div .actions .pinned {
            @if game.league.is_some() { a .button href="/league" { "League" } }
            @if challenge.is_some() { button data-do="challenge" aria-label="Challenge a friend" { "Challenge" } }
            a .button href={ "/review/" (game.id) } { "Review" }
            button .primary data-do="next" autofocus { @if game.league.is_some() { "Practise" } @else { "Start over" } }
        }
    }
}
