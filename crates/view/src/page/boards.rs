//! The boards.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::palette;
use crate::Painter;
use crate::frame::board_rows;
use crate::knowledge::{Knowledge, blocks_across};
use crate::legend::{counted, meanings, script_name};
use crate::line::balanced;
use crate::theme::TileFacts;
use crate::tiles::{colors_tiles, hue};
use polydle_core::game::{Color, Colors, View};
use polydle_core::words::{Word, WordList};

/// The most tiles that stand side by side on a wide screen, a tablet and a phone.
const TILES_ACROSS: [usize; 3] = [48, 24, 12];
/// Boards take their colour in the chart from this many.
const HUES: usize = 8;

/// A friend's name, and their colours so far on each board.
pub type Challenger<'a> = (&'a str, Vec<Vec<Colors>>);

/// The boards of a game, as it is played or as it is stepped through afterwards.
pub(super) struct Boards<'a> {
    pub view: &'a View,
    pub answers: Option<&'a [Word]>,
    /// For stepping: the move from which each board is in sight. Each part of the markup then
    /// has the move that shows it in `data-from`.
    pub opens: Option<&'a [usize]>,
    /// The theme whose hook may change a tile.
    pub painter: Option<&'a Painter>,
    pub friend: Option<&'a Challenger<'a>>,
}

/// The CSS variables that lay out the boards and the keyboard of this game.
pub fn variables(view: &View) -> String {
    let (list, boards) = (view.list(), view.boards().len());
    // How many tiles' room the pegs of a row take.
    let pegs = if list.feedback().has_pegs() { (2 * list.length()).div_ceil(5) } else { 0 };
    let tiles = list.length() + pegs;
    let [wide, medium, narrow] = TILES_ACROSS.map(|across| balanced(boards, across / tiles));
    let keys = list.keyboard().iter().map(Vec::len).max().unwrap_or(1);
    let (rows, blocks) = (board_rows(view), blocks_across(boards));
    format!(
        "--tiles:{tiles};--rows:{rows};--wide:{wide};--medium:{medium};--narrow:{narrow};\
         --keys:{keys};--blocks:{blocks};--pegs:{pegs}"
    )
}

pub(super) fn hue_class(board: usize) -> String {
    format!("hue-{}", board % HUES)
}

/// A board's number, in the colour of its line in the chart.
pub(super) fn number(board: usize) -> Markup {
    html! { span class={ "number " (hue_class(board)) } { (board + 1) } }
}

/// The text of a tile, marked if it needs smaller type to fit.
pub(super) fn letter(text: &str, color_name: Option<&str>) -> Markup {
    html! { b data-long[text.width() > 1] data-name=[color_name] { (text) } }
}

impl Boards<'_> {
    pub fn markup(&self) -> Markup {
        html! { (legend(self.view.list())) div .boards { @for board in 0..self.view.boards().len() { (self.board(board)) } } }
    }

    /// The move from which something of `turn` on `board` is in sight, when stepping.
    pub fn shown_from(&self, board: usize, turn: usize) -> Option<usize> {
        self.opens.map(|opens| opens[board].max(turn))
    }

    fn board(&self, board: usize) -> Markup {
        let (view, state) = (self.view, &self.view.boards()[board]);
        let solved_from = state.solved_at().and_then(|turn| self.shown_from(board, turn));
        let takes_guess = state.is_open() && self.answers.is_none() && self.opens.is_none();
        let ranges = if takes_guess { self.ranges(board) } else { Vec::new() };
        html! {
            div .board .solved[state.is_solved()] .waiting[state.is_hidden()] data-board=(board)
                data-from=[self.shown_from(board, 0)] role="group" aria-label={ "Board " (board + 1) } {
                p .heading {
                    @if view.boards().len() > 1 { (number(board)) }
                    @if let Some(answers) = self.answers {
                        b .answer { (view.list().capitals(answers[board])) }
                    } @else if let (Some(turn), None) = (state.solved_at(), self.opens) {
                        b .answer { (view.list().capitals(view.history()[turn - 1])) }
                    }
                    @if let Some(turn) = state.solved_at() {
                        span .tick data-from=[solved_from] { "✓" (turn) }
                    }
                }
                @for turn in 1..=view.rows(board).len() {
                    div .row data-from=[self.shown_from(board, turn)] data-at=(turn) {
                        (self.tiles(board, turn))
                    }
                }
                @for row in view.rows(board).len()..board_rows(view) {
                    @let is_entry = takes_guess && row == view.history().len();
                    div .row .entry[is_entry] .spare[!is_entry] data-from=[solved_from] aria-hidden="true" {
                        @for place in 0..view.list().length() { i data-range=[ranges.get(place).filter(|_| is_entry).and_then(Option::as_ref)] {} }
                    }
                }
                @if self.opens.is_some() { p .fitting {} }
                @if let Some(friend) = self.friend { (challenger(friend, board)) }
            }
        }
    }

    /// For each place, the tiles that it lies between, under a feedback script that tells that.
    fn ranges(&self, board: usize) -> Vec<Option<String>> {
        let alphabet = self.view.list().alphabet();
        let spell = |ends: [_; 2]| ends.map(|tile| alphabet.capital(tile)).join("–");
        Knowledge::of(self.view, board, usize::MAX).ranges.iter().map(|it| it.map(spell)).collect()
    }

    /// The guess of `turn`, from 1.
    pub fn tiles(&self, board: usize, turn: usize) -> Markup {
        let (word, colors) =
            (self.view.history()[turn - 1], self.view.boards()[board].colors()[turn - 1]);
        let (list, solved) = (self.view.list(), colors.is_win());
        html! {
            @for ((&tile, color), position) in list.tiles(word).iter().zip(colors.iter()).zip(1..) {
                @let capital = list.alphabet().capital(tile);
                @if colors_tiles(list, colors) {
                    @let facts = TileFacts { letter: capital, color, board: board + 1, turn, position, solved };
                    @let look = self.painter.map(|it| it.tile_look(facts)).unwrap_or_default();
                    @let css = self.painter.and_then(|it| palette::tile(it.look().face(color), look.fill, look.ink));
                    @let name = list.feedback().table().map(|_| script_name(list, color).unwrap_or(color.name()));
                    i class=(color.name()) data-css=[css] { (letter(look.letter.as_deref().unwrap_or(capital), name)) }
                } @else {
                    i .plain data-hue=[hue(list, tile)] { (letter(capital, None)) }
                }
            }
            (pegs(list, colors))
        }
    }
}

/// The pegs of a row, in a game that has them.
fn pegs(list: &WordList, told: Colors) -> Markup {
    html! {
        @if list.feedback().has_pegs() {
            @let label = if told.is_win() { Some("solved".to_owned()) } else { counted(list, told) };
            span .pegs role="img" aria-label=(label.unwrap_or_else(|| in_words(told))) {
                @for color in told.iter() { span class={ "peg " (color.name()) } {} }
            }
        }
    }
}

/// What a feedback script's marks mean.
pub fn legend(list: &WordList) -> Markup {
    let mark = if list.feedback().has_pegs() { "peg" } else { "swatch" };
    html! {
        @if !list.feedback().is_wordle() {
            p .meanings {
                @for (color, meaning) in meanings(list) {
                    span { span class={ (mark) " " (color.name()) } role="img" aria-label=(color.name()) {} (meaning) }
                }
            }
        }
    }
}

fn in_words(colors: Colors) -> String {
    Vec::from_iter(colors.iter().map(Color::name)).join(", ")
}

fn challenger((name, boards): &Challenger, board: usize) -> Markup {
    let rows = &boards[board];
    let label = match rows.last() {
        Some(last) if last.is_win() => format!("{name} solved this at guess {}", rows.len()),
        Some(last) => format!("{name}'s guess {}: {}", rows.len(), in_words(*last)),
        None => return html! {},
    };
    html! {
        div .rival role="img" aria-label=(label) {
            small { bdi { (name) } @if rows.last().is_some_and(|it| it.is_win()) { " ✓" (rows.len()) } }
            @for row in rows {
                p { @for color in row.iter() { i class={ "swatch " (color.name()) } {} } }
            }
        }
    }
}
