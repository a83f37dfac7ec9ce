//! Reads what follows a share's title, and checks it against itself.

use super::Site;
use super::grammar::{self, Cell, first};
use super::share::Solves;
use crate::game::Color;
use crate::text::count;

type Checked = Result<Solves, String>;

fn shown(cell: Cell) -> String {
    cell.map_or("X".to_owned(), |guesses| guesses.to_string())
}

/// `counts` are those of the title.
pub(super) fn grids(site: &Site, counts: &[Cell], body: &str) -> Checked {
    check_numbers(site, counts)?;
    let Some((_, squares)) = first(body, grammar::rows(site.length)) else {
        return Err("it has no squares".to_owned());
    };
    let rows: Vec<&[Color]> = squares.chunks(site.length).collect();
    let needed = usize::from(site.guesses_of(counts).unwrap_or(site.guesses));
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

/// `width` is the emoji in a cell.
pub(super) fn cells<'a>(site: &Site, width: usize, body: &'a str) -> Checked {
    // Chatter may have an emoji that looks like a cell, but hardly two.
    let several = |input: &'a str| {
        grammar::cells(width, site.boards)(input).and_then(|(rest, cells)| match cells.len() {
            2.. => Ok((rest, cells)),
            _ => Err(nom::Err::Error(nom::error::make_error(input, nom::error::ErrorKind::Count))),
        })
    };
    let is_chatter = |line: &'a str| first(line, several).is_none() && !line.contains("Guesses:");
    let body = body.split_once('\n').filter(|it| is_chatter(it.0)).map_or(body, |it| it.1);
    let Some((rest, cells)) = first(body, several) else {
        return Err("it has no cells".to_owned());
    };
    if cells.len() != site.boards {
        return Err(format!(
            "it has {} for {} boards",
            count(cells.len(), "cell", "cells"),
            site.boards
        ));
    }
    check_numbers(site, &cells)?;
    let (score, guesses) = (site.score_of(&cells), site.guesses_of(&cells));
    let heading = &body[..body.len() - rest.len()];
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
