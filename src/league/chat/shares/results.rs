//! Reads what follows a share's title, and checks it against itself or its replay.

use nom::Parser;
use nom::combinator::verify;

use super::grammar::{self, Cell, first};
use super::{CLUE, Site, Solves};
use polydle_core::game::{Color, Game, Outcome};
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
    let says = |but: String| {
        let counts = Vec::from_iter(counts.iter().map(|&it| shown(it))).join("&");
        Err(format!("it says {counts}/{}, but {but}", site.guesses))
    };
    if rows.len() != needed * site.boards {
        return says(format!("has {}", count(rows.len().div_ceil(site.boards), "row", "rows")));
    }
    for (board, &claimed) in counts.iter().enumerate() {
        let mut own = rows.iter().skip(board).step_by(site.boards);
        let solved = own.position(|row| row.iter().all(|&color| color == Color::Green));
        match solved.map(|row| row + 1) {
            solved if solved == claimed.map(usize::from) => {}
            Some(row) => return says(format!("row {row} is all green")),
            None => return says("no row is all green".to_owned()),
        }
    }
    Ok(counts.into())
}

/// The grid, which should have `wanted` squares. People put notes after its rows, and squares of
/// their own below it.
fn squares(body: &str, length: usize, wanted: usize) -> Option<Vec<Color>> {
    let (mut rest, mut squares) = first(body, grammar::rows(length))?;
    if squares.len() > wanted {
        let paragraph = body.split("\n\n").find_map(|it| first(it, grammar::rows(length)));
        return Some(paragraph.map(|it| it.1).filter(|it| it.len() == wanted).unwrap_or(squares));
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
    let cells = &grammar::cells(width, site.boards);
    let several = |input: &'a str| verify(cells, |found: &[Cell]| found.len() > 1).parse(input);
    let is_chatter = |line: &'a str| first(line, several).is_none() && !line.contains("Guesses:");
    let body = body.split_once('\n').filter(|it| is_chatter(it.0)).map_or(body, |it| it.1);
    let (rest, cells) = first(body, several)?;
    Some(check_cells(site, &cells, &body[..body.len() - rest.len()], rest))
}

/// `heading` is the text up to the end of the cells.
fn check_cells(site: &Site, cells: &[Cell], heading: &str, rest: &str) -> Checked {
    if cells.len() != site.boards {
        let cells = count(cells.len(), "cell", "cells");
        return Err(format!("it has {cells} for {} boards", site.boards));
    }
    check_numbers(site, cells)?;
    let (score, guesses) = (site.score_of(cells), site.guesses_of(cells));
    if let Some((_, claimed)) = first(heading, grammar::guesses_line).filter(|it| it.1 != guesses) {
        let (claimed, guesses) = (shown(claimed), shown(guesses));
        return Err(format!("it says {claimed} guesses, but its cells give {guesses}"));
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
        } else if site.is_sequence && !cells[..board].iter().all(|it| it.is_some() && *it < cell) {
            return Err("its boards are not solved in order".to_owned());
        }
    }
    Ok(())
}

/// Whether `above` ends with share text that says something other than `game` does. A theme may
/// have squares of its own, so only the usual ones are compared.
pub fn squares_differ(above: &str, game: &Game) -> bool {
    let above: String = above.split_inclusive('\n').filter(|it| !it.starts_with(CLUE)).collect();
    let (rules, mut rest, mut title) = (game.rules(), above.as_str(), None);
    while let Some((after, (counts, allowed, _))) = first(rest, grammar::counts) {
        rest = after;
        let fits = counts.len() == 1 && usize::from(allowed) == rules.guesses;
        title = fits.then(|| (counts[0], after)).or(title);
    }
    let Some((claimed, body)) = title else { return false };
    let guesses = (game.outcome() == Some(Outcome::Won)).then(|| game.history().len());
    if claimed.map(usize::from) != guesses {
        return true;
    } else if rules.boards == 1 {
        let colors = || game.unmasked().rows(0).flat_map(|(_, colors)| colors.iter());
        return first(body, grammar::rows(game.list().length()))
            .is_some_and(|(_, squares)| !colors().eq(squares));
    }
    let width = if rules.guesses > 15 { rules.guesses.to_string().len() } else { 1 };
    let solves = (0..rules.boards).map(|board| game.solved_at(board));
    let cells = first(body, grammar::cells(width, rules.boards));
    cells.is_some_and(|(_, cells)| !solves.eq(cells.into_iter().map(|cell| cell.map(usize::from))))
        || first(body, grammar::score_line).is_some_and(|(_, score)| score != game.score())
}
