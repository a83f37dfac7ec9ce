//! Reads what follows a share's title, and checks it against itself.

use super::Site;
use super::grammar::{self, Cell, first};
use super::share::Solves;
use polydle_core::game::Color;
use polydle_core::text::count;

type Checked = Result<Solves, String>;

fn shown(cell: Cell) -> String {
    cell.map_or("X".to_owned(), |guesses| guesses.to_string())
}

/// `counts` are those of the title.
pub(super) fn grids(site: &Site, counts: &[Cell], body: &str) -> Checked {
    check_numbers(site, counts)?;
    let needed = usize::from(site.guesses_of(counts).unwrap_or(site.guesses));
    let squares = squares(body, site.length, needed * site.boards * site.length);
    let squares = squares.ok_or("it has a count, and no squares")?;
    let rows: Vec<&[Color]> = squares.chunks(site.length).collect();
    let title = || {
        format!(
            "{}/{}",
            counts.iter().map(|&it| shown(it)).collect::<Vec<_>>().join("&"),
            site.guesses
        )
    };
    if rows.len() != needed * site.boards {
        return Err(format!(
            "it says {}, but has {}",
            title(),
            count(rows.len().div_ceil(site.boards), "row", "rows")
        ));
    }
    for (board, &claimed) in counts.iter().enumerate() {
        let mut own = rows.iter().skip(board).step_by(site.boards);
        let solved =
            own.position(|row| row.iter().all(|&color| color == Color::Green)).map(|row| row + 1);
        match solved {
            _ if solved == claimed.map(usize::from) => {}
            Some(row) => return Err(format!("it says {}, but row {row} is all green", title())),
            None => return Err(format!("it says {}, but no row is all green", title())),
        }
    }
    Ok(counts.into())
}

/// The grid, which should have `wanted` squares. People put notes after its rows, and squares of
/// their own below it.
fn squares(body: &str, length: usize, wanted: usize) -> Option<Vec<Color>> {
    let (mut rest, mut squares) = first(body, grammar::rows(length))?;
    if squares.len() > wanted {
        let mut paragraphs = body.split("\n\n").filter_map(|it| first(it, grammar::rows(length)));
        return Some(
            paragraphs.next().map(|it| it.1).filter(|it| it.len() == wanted).unwrap_or(squares),
        );
    }
    while squares.len() < wanted
        && let Some((_, below)) = rest.split_once('\n')
        && let Ok((after, more)) = grammar::rows(length)(below.trim_start_matches(grammar::is_gap))
    {
        squares.extend(more);
        rest = after;
    }
    Some(squares)
}

/// `width` is the emoji in a cell.
/// None if there are no cells: it is only talk of a puzzle.
pub(super) fn cells<'a>(site: &Site, width: usize, body: &'a str) -> Option<Checked> {
    // Chatter may have an emoji that looks like a cell, but hardly two.
    let several = |input: &'a str| {
        grammar::cells(width, site.boards)(input).and_then(|(rest, cells)| match cells.len() {
            2.. => Ok((rest, cells)),
            _ => Err(nom::Err::Error(nom::error::make_error(input, nom::error::ErrorKind::Count))),
        })
    };
    let is_chatter = |line: &'a str| first(line, several).is_none() && !line.contains("Guesses:");
    let body = body.split_once('\n').filter(|it| is_chatter(it.0)).map_or(body, |it| it.1);
    let (rest, cells) = first(body, several)?;
    Some(check_cells(site, &cells, &body[..body.len() - rest.len()], rest))
}

/// `heading` is the text up to the end of the cells.
fn check_cells(site: &Site, cells: &[Cell], heading: &str, rest: &str) -> Checked {
    if cells.len() != site.boards {
        return Err(format!(
            "it has {} for {} boards",
            count(cells.len(), "cell", "cells"),
            site.boards
        ));
    }
    check_numbers(site, cells)?;
    let (score, guesses) = (site.score_of(cells), site.guesses_of(cells));
    if let Some((_, claimed)) = first(heading, grammar::guesses_line).filter(|it| it.1 != guesses) {
        return Err(format!(
            "it says {} guesses, but its cells give {}",
            shown(claimed),
            shown(guesses)
        ));
    }
    match grammar::score_line(rest.trim_start_matches(grammar::is_gap)) {
        Ok((_, claimed)) if claimed != score => {
            Err(format!("it says score {claimed}, but its cells give {score}"))
        }
        _ => Ok(cells.into()),
    }
}

fn check_numbers(site: &Site, cells: &[Cell]) -> Result<(), String> {
    for (board, &cell) in cells.iter().enumerate() {
        let Some(guess) = cell else { continue };
        if !(1..=site.guesses).contains(&guess) {
            return Err(format!("it has guess {guess}, in a game of {}", site.guesses));
        } else if cells[..board].contains(&cell) {
            return Err(format!("guess {guess} solves two of its boards"));
        } else if site.is_sequence
            && cells[..board].iter().any(|earlier| earlier.is_none_or(|it| it > guess))
        {
            return Err("its boards are not solved in order".to_owned());
        }
    }
    Ok(())
}
