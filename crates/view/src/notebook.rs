//! The boards as HTML with its styles inline, for a page that is not polydle's.

use maud::html;

use super::frame::board_rows;
use super::prose::pegs;
use super::tiles::colors_tiles;
use polydle_core::game::View;

const BOARDS: &str = "display:flex;flex-wrap:wrap;gap:1.2em;font:bold 14px sans-serif";
const ROW: &str = "display:flex;align-items:center;gap:3px;margin:3px 0";
const TILE: &str = "min-width:2em;height:2em;line-height:2em;text-align:center;border-radius:4px";
const BLANK: &str = "background:#8883";
/// Gray, yellow and green, as in `components.css`.
const FACES: [&str; 3] = [
    "background:#686d76;color:#fff",
    "background:#eec64a;color:#241f08",
    "background:#27833f;color:#fff",
];

pub fn boards(view: &View) -> String {
    let list = view.list();
    let markup = html! { div style=(BOARDS) { @for board in 0..view.boards().len() { div {
        @for (word, colors) in view.rows(board) { div style=(ROW) {
            @for (&tile, color) in list.tiles(word).iter().zip(colors.iter()) {
                @let is_colored = colors_tiles(list, colors);
                span style={ (TILE) ";" (if is_colored { FACES[color as usize] } else { BLANK }) }
                    title=[is_colored.then(|| color.name())] { (list.alphabet().capital(tile)) }
            }
            @if list.feedback().has_pegs() && !colors.is_win() { small { (pegs(list, colors)) } }
        } }
        @for _ in view.rows(board).len()..board_rows(view) { div style=(ROW) {
            @for _ in 0..list.length() { span style={ (TILE) ";" (BLANK) } {} }
        } }
    } } } };
    markup.into_string()
}
