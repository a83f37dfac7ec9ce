//! Compares the squares of polydle's own share text with the replay below them.

use super::grammar::{self, first};
use polydle_core::game::{Game, Outcome};
use polydle_core::replay::Clue;

/// Starts the line of a share that has its puzzle's clue, which may look like anything.
const CLUE: &str = "Clue: ";

/// Whether the text that follows `before` is part of a clue.
pub(super) fn is_in_clue(before: &str) -> bool {
    let longest = CLUE.len() + size_of::<char>() * Clue::MAX_CHARACTERS + 1;
    let near = &before[before.ceil_char_boundary(before.len().saturating_sub(longest))..];
    near.rsplit_once('\n').is_some_and(|(_, line)| line.starts_with(CLUE))
}

/// Whether `above` ends with share text that says something other than `game` does. A theme may
/// have squares of its own, so only the usual ones are compared.
pub(crate) fn squares_differ(above: &str, game: &Game) -> bool {
    let above: String = above.split_inclusive('\n').filter(|it| !it.starts_with(CLUE)).collect();
    let (rules, mut rest, mut title) = (game.rules(), above.as_str(), None);
    while let Some((after, (counts, allowed, _))) = first(rest, grammar::counts) {
        rest = after;
        title = (counts.len() == 1 && usize::from(allowed) == rules.guesses)
            .then(|| (counts[0], after))
            .or(title);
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
