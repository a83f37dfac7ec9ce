//! The canonical form of a replay.

use std::fmt::Display;

use super::limits::{LINE_BYTES, fit_in_a_line, spare_bytes};
use super::model::{Aside, Section};
use super::read::tidy::{self, is_decorated};
use super::seal::{GAME_PREFIX, seal_replay};
use super::{BotClaim, CLUE, Clue, DailyClaim, FULL_STOP, Header, Record, VERSION};
use crate::game::{Color, Daily, Difficulty, Game, Puzzle, Rules};
use crate::text::{MAX_NAME_LENGTH, printable};

/// The room that `x-` lines must leave for hints, which affect scores.
const HINTS_BYTES: usize = 4 << 10;

/// A line without its line end, and its place in the canonical order.
type Line = (Section, String);

impl Record {
    /// The replay as one word, `polydle-game-…`, which can be shared without spoiling the puzzle.
    pub fn sealed(&self) -> String {
        seal_replay(&self.text(false))
    }

    /// The `result` line of a game that is over, after its `answers` line if that is wanted.
    #[doc(hidden)]
    pub fn closing_lines(&self, with_answers: bool) -> String {
        joined(self.ending(with_answers))
    }

    /// Unless it `is_full`, it lacks the cells and the answers, which follow from the rest.
    pub(super) fn text(&self, is_full: bool) -> String {
        let mut lines = puzzle_lines(self.game());
        lines.extend(header_lines(self.header()));
        lines.extend((1..=self.game().history().len()).map(|turn| self.move_line(turn, is_full)));
        lines.extend(self.ending(is_full));
        lines.extend(self.aside_lines());
        // The sort is stable, so an aside comes after the line whose place it has.
        lines.sort_by_key(|&(section, _)| section);
        joined(lines)
    }

    fn move_line(&self, turn: usize, is_full: bool) -> Line {
        let (game, time) = (self.game(), self.time_at(turn));
        let word = game.list().text(game.history()[turn - 1]);
        let mut line = String::with_capacity(16 + (1 + game.rules().boards) * (1 + word.len()));
        line.extend([&turn.to_string(), " ", word]);
        if is_full {
            for board in 0..game.rules().boards {
                line.push(' ');
                match game.colors(turn, board) {
                    Some(colors) => line.extend(colors.iter().map(Color::symbol)),
                    None => line.push('-'),
                }
            }
        }
        line.extend(time.map(|time| format!(" {time}")));
        let is_last = !is_full && time.is_none();
        line.extend((is_last && is_decorated(word) || looks_sealed(word)).then_some(FULL_STOP));
        (Section::Move(turn), line)
    }

    fn ending(&self, with_answers: bool) -> Vec<Line> {
        let game = self.game();
        let Some(outcome) = game.outcome() else { return Vec::new() };
        // The line may be left out, and must be if no reader would take it.
        let fits = fit_in_a_line(game.answers().iter().map(|&word| game.list().text(word)));
        let answers = (with_answers && fits).then(|| (Section::Answers, answers("answers", game)));
        let (guesses, score) = (game.history().len(), game.score());
        let time = attribute("time", self.time().filter(|_| self.is_result_timed));
        let result = format!("result {outcome} guesses={guesses} score={score}{time}");
        answers.into_iter().chain([(Section::Result, result)]).collect()
    }

    /// How many hints and `x-` lines its replay has no room for.
    pub(crate) fn asides_left_out(&self) -> usize {
        self.asides.len() - self.aside_lines().count()
    }

    /// Those that there is room for. None depends on what follows it, so the text only grows.
    fn aside_lines(&self) -> impl Iterator<Item = Line> {
        let mut room = spare_bytes(self.game().rules(), self.game().list());
        self.asides.iter().filter_map(move |(section, aside)| {
            let (line, reserved) = match aside {
                Aside::Hint => ("hint".to_owned(), 0),
                Aside::Note(line) => (note_line(line), HINTS_BYTES),
            };
            room = room.checked_sub(line.len() + 1).filter(|&left| left >= reserved)?;
            Some((*section, line))
        })
    }
}

/// Notes are not verified, so they are made safe for a terminal here.
fn note_line(note: &str) -> String {
    let line = printable(note);
    let line = &line.as_bytes()[..line.floor_char_boundary(LINE_BYTES)];
    String::from_utf8_lossy(tidy::trim_end(line)).into_owned()
}

/// The text of a challenge.
pub(super) fn puzzle_text(game: &Game, clue: Option<&Clue>) -> String {
    let clue = clue.map(|clue| (Section::Source, format!("{CLUE} {}", clue.quoted())));
    joined(puzzle_lines(game).into_iter().chain(clue))
}

fn puzzle_lines(game: &Game) -> Vec<Line> {
    let list = game.list().source();
    let mut lines = Vec::with_capacity(8 + game.history().len());
    lines.extend([
        (Section::Version, format!("polydle {VERSION}")),
        (Section::Rules, rules_line(game)),
        (Section::Words, format!("words {} {}", list.name(), list.fingerprint())),
    ]);
    if let Puzzle::Dealt { seed, deal } = game.puzzle() {
        let deal = attribute("deal", (*deal > 0).then_some(deal));
        lines.push((Section::Source, format!("seed {seed}{deal}")));
    }
    lines.extend(game.puzzle().is_chosen().then(|| (Section::Source, answers("given", game))));
    lines
}

fn rules_line(game: &Game) -> String {
    let Rules { name, boards, guesses, difficulty, sequence, prefilled, adversary, feedback } =
        game.rules();
    let list = game.list();
    let unlisted = match game.puzzle() {
        _ if !list.has_words() => None,
        _ if list.takes_any() => Some("any"),
        Puzzle::Unlisted(_) => Some("answers"),
        _ => None,
    };
    format!("rules {name} boards={boards} guesses={guesses}")
        + &attribute("difficulty", (*difficulty != Difficulty::Normal).then_some(difficulty))
        + &attribute("sequence", sequence.then_some(true))
        + &attribute("prefilled", (*prefilled > 0).then_some(prefilled))
        + &attribute("adversary", adversary.then_some(true))
        + &attribute("unlisted", unlisted)
        + &attribute("letters", (!list.has_words()).then_some(list.length()))
        + &attribute("list", list.carried_text())
        + &attribute("feedback", feedback.as_ref())
}

fn header_lines(Header { daily, player, bot, started }: &Header) -> impl Iterator<Item = Line> {
    let daily = daily.iter().map(|DailyClaim { daily: Daily { date, game, league }, script }| {
        let (league, script) = (attribute("league", league.as_ref()), attribute("script", *script));
        (Section::Daily, format!("daily {date} game={game}{league}{script}"))
    });
    let player = player.iter().map(|player| (Section::Player, format!("player {player}")));
    let bot = bot.iter().map(|BotClaim { name, fingerprint, engine }| {
        (Section::Bot, format!("bot {name} {fingerprint}{}", attribute("engine", *engine)))
    });
    let started = started.iter().map(|time| (Section::Started, format!("started {time:.0}")));
    daily.chain(player).chain(bot).chain(started)
}

/// A line with the game's answers after its keyword.
fn answers(keyword: &str, game: &Game) -> String {
    let words = Vec::from_iter(game.answers().iter().map(|&word| game.list().text(word)));
    let is_misread = words.last().is_some_and(|last| is_decorated(last))
        || words.iter().any(|word| looks_sealed(word));
    format!("{keyword} {}{}", words.join(" "), if is_misread { FULL_STOP } else { "" })
}

fn looks_sealed(word: &str) -> bool {
    word.len() > MAX_NAME_LENGTH && word.to_ascii_lowercase().contains(GAME_PREFIX)
}

/// ` key=value`, or nothing.
fn attribute(key: &str, value: Option<impl Display>) -> String {
    value.map(|value| format!(" {key}={value}")).unwrap_or_default()
}

fn joined(lines: impl IntoIterator<Item = Line>) -> String {
    lines.into_iter().fold(String::with_capacity(512), |text, (_, line)| text + &line + "\n")
}
