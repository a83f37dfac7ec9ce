//! The page's boards and split keyboard.

use maud::{Markup, html};

use super::chart::hue;
use crate::game::{Color, Colors, Game};
use crate::render::frame::board_rows;
use crate::render::keys::{Earned, KeyColors, blocks_across};
use crate::render::line::balanced;
use crate::words::Word;

/// The most tiles that stand side by side on a wide screen, and on a phone.
const TILES_ACROSS: [usize; 2] = [48, 20];

pub(super) fn boards(game: &Game) -> Markup {
    let (boards, length) = (game.rules().boards, game.list().length());
    let [wide, narrow] = TILES_ACROSS.map(|tiles| balanced(boards, tiles / length));
    html! {
        div .boards style=(format!("--tiles:{length};--wide:{wide};--narrow:{narrow}")) {
            @for board in 0..boards { (one_board(game, board)) }
        }
    }
}

/// The move from which a board is in sight: at once, unless it waits its turn in a sequence.
fn opens_at(game: &Game, board: usize) -> usize {
    let never = game.history().len() + 1;
    let earlier = (0..board).filter(|_| game.rules().sequence);
    earlier.map(|earlier| game.solved_at(earlier).unwrap_or(never)).max().unwrap_or(0)
}

fn one_board(game: &Game, board: usize) -> Markup {
    let (view, opens) = (game.unmasked(), opens_at(game, board));
    let solved = game.solved_at(board).map(|turn| (turn, turn.max(opens)));
    html! {
        div .board data-from=(opens) role="group" aria-label=(format!("Board {}", board + 1)) {
            h3 {
                @if game.rules().boards > 1 { span .number style=(hue(board)) { (board + 1) } }
                @if game.outcome().is_some() {
                    span .answer { (game.list().capitals(game.answers()[board])) }
                }
                @if let Some((turn, from)) = solved { span .tick data-from=(from) { "✓" (turn) } }
            }
            @for ((word, colors), turn) in view.rows(board).zip(1..) {
                div .row data-from=(opens.max(turn)) data-at=(turn) { (tiles(game, word, colors)) }
            }
            @for _ in view.rows(board).len()..board_rows(view) {
                div .row .spare data-from=[solved.map(|(_, from)| from)] {
                    @for _ in 0..game.list().length() { i {} }
                }
            }
        }
    }
}

fn tiles(game: &Game, word: Word, colors: Colors) -> Markup {
    let list = game.list();
    html! {
        @for (&tile, color) in list.tiles(word).iter().zip(colors.iter()) {
            i class=(color_class(color)) {
                b { (list.alphabet().capital(tile)) }
            }
        }
    }
}

fn color_class(color: Color) -> &'static str {
    match color {
        Color::Green => "green",
        Color::Yellow => "yellow",
        Color::Gray => "gray",
    }
}

pub(super) fn keyboard(game: &Game) -> Markup {
    let (list, keys) = (game.list(), KeyColors::of(game.unmasked()));
    let longest = list.keyboard().iter().map(Vec::len).max().unwrap_or(1);
    let across = blocks_across(game.rules().boards);
    let opens: Vec<_> = (0..game.rules().boards).map(|board| opens_at(game, board)).collect();
    html! {
        div .keyboard .split[game.rules().boards > 1]
            style=(format!("--keys:{longest};--blocks:{across}")) aria-hidden="true" {
            @for row in list.keyboard() {
                div {
                    @for &tile in row {
                        span .key {
                            b { (list.alphabet().capital(tile)) }
                            @for (&earned, &opens) in keys.earned(tile).iter().zip(&opens) {
                                (block(earned, opens))
                            }
                        }
                    }
                }
            }
        }
    }
}

/// A layer for each colour earned, the better ones on top.
fn block(Earned(firsts): Earned, opens: usize) -> Markup {
    html! {
        span {
            @for color in [Color::Gray, Color::Yellow, Color::Green] {
                @if let Some(turn) = firsts[color as usize] {
                    i class=(color_class(color)) data-from=(turn.max(opens)) {}
                }
            }
        }
    }
}
