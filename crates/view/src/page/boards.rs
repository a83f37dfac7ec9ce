//! The boards.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::pegs;
use crate::frame::board_rows;
use crate::keys::blocks_across;
use crate::knowledge::Knowledge;
use crate::line::balanced;
use crate::pegs::colors_tiles;
use crate::theme::TileFacts;
use polydle_core::game::View;
use polydle_core::words::Word;

/// The most tiles that stand side by side on a wide screen, a tablet and a phone.
const TILES_ACROSS: [usize; 3] = [48, 24, 12];
/// Boards take their colour in the chart from this many.
const HUES: usize = 8;

/// What a theme changes about one tile: its text, and its colours as CSS declarations.
pub(super) type TileStyle = (Option<String>, Option<String>);

/// The boards of a game, as it is played or as it is stepped through afterwards.
pub(super) struct Boards<'a> {
    pub view: &'a View,
    pub answers: Option<&'a [Word]>,
    /// For stepping: the move from which each board is in sight. Each part of the markup then
    /// has the move that shows it in `data-from`.
    pub opens: Option<&'a [usize]>,
    pub tile_style: &'a dyn Fn(TileFacts) -> TileStyle,
    /// What goes below the rows of a board.
    pub footer: &'a dyn Fn(usize) -> Markup,
}

/// The CSS variables that lay out the boards and the keyboard of this game.
pub fn variables(view: &View) -> String {
    let (list, boards) = (view.list(), view.boards().len());
    let (pegs, tiles) = (pegs::span(list), list.length() + pegs::span(list));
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
        html! { (pegs::legend(self.view.list())) div .boards { @for board in 0..self.view.boards().len() { (self.board(board)) } } }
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
                ((self.footer)(board))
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
                @if colors_tiles(list, colors) {
                    @let capital = list.alphabet().capital(tile);
                    @let facts = TileFacts { letter: capital, color, board: board + 1, turn, position, solved };
                    @let (text, css) = (self.tile_style)(facts);
                    i class=(color.name()) data-css=[css] {
                        (letter(text.as_deref().unwrap_or(capital), pegs::name(list, color)))
                    }
                } @else {
                    (pegs::plain_tile(list, tile))
                }
            }
            (pegs::pegs(list, colors))
        }
    }
}
