//! What the page shows for a reply.

use jiff::civil::Date;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value, json};

use super::copyable;
use crate::catalog::built_in_look;
use crate::player::home::Settings;
use crate::player::{self, Event, Note, Place, Snapshot, next_daily_note};
use crate::web::{App, Caller, Result, Visit};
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

pub(in crate::web) fn view(visit: &Visit, game: &Snapshot, reply: &Reply) -> Result<GameView> {
    let (app, caller, settings) = (&*visit.app, visit.caller, &visit.settings()?);
    let (painter, played) = (&app.painter(settings), game.record.game());
    let (view, today) = (&played.view(), app.backend.now().date());
    let is_league_game = game.league.is_some() && played.outcome().is_none();
    let waiting = if is_league_game { None } else { app.backend.waiting(caller)? };
    let waiting = waiting.as_ref();
    let shown = Shown { app, caller, game, reply, view, painter, settings, today, waiting };
    let banner = html! {
        @if caller.member().is_ok() && game.league.is_none() {
            p .banner {
                "This counts for nothing. "
                @if let Some(rules) = waiting {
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
    let mut lines = shown.messages();
    let draw = |lines: &[String]| {
        let answers = played.outcome().map(|_| played.answers());
        html! { (banner) (live::game(painter, view, answers, friend.as_ref(), shown.toolbar(lines))) }
    };
    let mut table = draw(&lines);
    if let Some(failure) = painter.take_failure() {
        lines.push(capitalized(&failure.replace('\n', ": ")));
        table = draw(&lines);
    }
    // Not only after a guess: its first reply may have been lost.
    let tells_guess = reply.refused.is_none() && reply.hint.is_none() && !view.history().is_empty();
    let summary = tells_guess.then(|| spoken_guess(painter, view)).into_iter().chain(lines);
    let summary = summary.chain(reply.hint.as_ref().map(|hint| hint.text.clone()));
    Ok(GameView {
        title: heading(app, caller, game),
        table: table.into_string(),
        summary: summary.collect::<Vec<_>>().join(" "),
        result: played.outcome().map(|_| shown.ending().into_string()),
        reopen: reopen(game, today),
        words: played.list().name().clone(),
        today: today.to_string(),
        gives_way: waiting.is_some(),
        has_next: !caller.is_guest(),
    })
}

fn title<'a>(app: &App, game: &'a Snapshot) -> Title<'a> {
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

/// The newest guess on each board, as the `spoken` theme tells it.
fn spoken_guess(painter: &Painter, view: &View) -> String {
    let look = Look { manner: Manner::Spoken, ..painter.look().clone() };
    let speaker = Painter::new(Ok::<_, String>(look.into()), Depth::None, built_in_look);
    let mut lines = speaker.transcript(view, view.history().len() - 1, usize::from(u16::MAX));
    lines.iter_mut().take(1).for_each(|heading| heading.push('.'));
    format!("{} {} left.", lines.join(" "), count(view.guesses_left(), "guess", "guesses"))
}

/// A game and the reply about it, as one caller is shown them.
struct Shown<'a> {
    app: &'a App,
    caller: Caller,
    game: &'a Snapshot,
    reply: &'a Reply,
    view: &'a View,
    painter: &'a Painter,
    settings: &'a Settings,
    today: Date,
    /// A league's ruleset whose game of today is not finished.
    waiting: Option<&'a Name>,
}

impl Shown<'_> {
    /// What has just happened, in the theme's words.
    fn messages(&self) -> Vec<String> {
        let Self { game, reply, painter, view, today, .. } = *self;
        let played = game.record.game();
        let say = |occasion, text: &str| painter.reword(occasion, view, text);
        let mut lines = reply.notes.clone();
        // A day is at stake, so this is told for as long as it holds.
        let overdue =
            game.league.as_ref().filter(|it| it.date < today && played.outcome().is_none());
        let risk =
            game.left_behind.map(Note::LeftBehind).or(overdue.map(|it| Note::Overdue(it.date)));
        lines.extend(risk.map(|note| note.to_string()).filter(|note| !reply.notes.contains(note)));
        for event in &game.events {
            match event {
                Event::Warning(text) => lines.push(capitalized(text)),
                Event::Guessed if played.outcome().is_none() => {
                    lines
                        .extend(player::solved_note(view).map(|note| say(Occasion::Solved, &note)));
                }
                _ => {}
            }
        }
        match &reply.refused {
            Some(refused) => lines.push(say(Occasion::Refused, &capitalized(&refused.message))),
            None if played.outcome().is_some() => {
                lines.push(painter.headline("You", &game.record).1)
            }
            None if !played.is_begun() && reply.hint.is_none() => {
                lines.push(say(Occasion::Start, "Make your first guess!"));
            }
            None => lines.extend(player::unwinnable_note(view)),
        }
        lines
    }

    fn toolbar(&self, lines: &[String]) -> Markup {
        let Self { game, reply, view, .. } = self;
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

    /// The result window of a game that is over.
    fn ending(&self) -> Markup {
        let Self { app, game, painter, .. } = self;
        let (record, title, challenge) = (&game.record, title(app, game), self.challenge_note());
        let proof = self.reply.link.clone().or_else(|| self.settings.proof(record));
        let share = [painter.share(title, record)].into_iter().chain(proof).collect::<Vec<_>>();
        let wait = title.daily.and_then(|daily| next_daily_note(daily, &app.backend.now()));
        html! {
            h2 #dialog-title { (painter.headline("You", record).1) }
            (live::result(record, game.friend.as_deref()))
            (copyable("Your result, without spoilers", &share.join("\n"), "Share"))
            div #challenge hidden {
                (copyable("The challenge link", "", "Copy"))
                p .aside { (challenge.unwrap_or_default()) }
            }
            @if let Some(wait) = wait.as_ref().filter(|_| self.waiting.is_none()) { p { (wait) } }
            @if self.caller.is_guest() { p { "To play each day, ask your friend for an invite to the league." } }
            p .bad role="alert" {}
            div .actions .pinned {
                @if game.league.is_some() { a .button href={ "/league?rules=" (record.game().rules().name) } { "League" } }
                @if challenge.is_some() { button data-do="challenge" aria-label="Challenge a friend" { "Challenge" } }
                a .button href={ "/review/" (game.id) } { "Review" }
                @if !self.caller.is_guest() {
                    button .primary[self.waiting.is_none()] data-do="next" autofocus[self.waiting.is_none()] {
                        @if game.league.is_some() { "Practise" } @else if wait.is_some() { "Extra game" }
                        @else if game.place.is_some() { "Next game" } @else { "Start over" }
                    }
                }
                @if let Some(rules) = self.waiting {
                    a .button .primary href={ "/league?rules=" (rules) } autofocus { "To today's " (capitalized(rules.as_str())) }
                }
            }
        }
    }

    /// Who can follow a challenge link, if the game may be passed on.
    fn challenge_note(&self) -> Option<&'static str> {
        match self.caller {
            Caller::Owner if !self.settings.site.is_empty() => {
                Some("Anyone who has this link can play it.")
            }
            Caller::Owner => {
                Some("A friend who has no key to this server can paste it into their own polydle.")
            }
            _ if self.caller.is_guest() => None,
            _ if self.game.league.as_ref().is_some_and(|day| day.date >= self.today) => None,
            _ => Some("Anyone who has this link can play it, with no need to join."),
        }
    }
}
