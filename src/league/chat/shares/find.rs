//! Finds the shares in a text, by their titles.

use std::hash::BuildHasher;
use std::sync::LazyLock;

use memchr::memmem::Finder;
use rustc_hash::FxBuildHasher;

use super::grammar::{self, Cell};
use super::other_games::is_other_game;
use super::own::is_in_clue;
use super::sites::{Form, WORDLE};
use super::{SITES, Share, Site, results};

/// The most that a share takes after its title, in bytes.
pub(super) const MAX_BODY: usize = 4 << 10;

struct Title {
    start: usize,
    end: usize,
    site: &'static Site,
    puzzle: u32,
    /// Those of a site that has grids.
    counts: Vec<Cell>,
    is_hard: bool,
}

pub(in crate::league::chat) struct Found {
    /// The offset of its title, and the index of that line.
    pub start: usize,
    pub line: usize,
    pub share: Share,
}

pub(in crate::league::chat) fn find(text: &str) -> Vec<Found> {
    static FIRST_WORDS: LazyLock<Vec<Finder>> = LazyLock::new(|| {
        let words = SITES.iter().filter_map(|site| site.title.split(' ').next());
        words.collect::<std::collections::BTreeSet<_>>().into_iter().map(Finder::new).collect()
    });
    let starts = FIRST_WORDS.iter().flat_map(|word| word.find_iter(text.as_bytes()));
    let mut titles: Vec<_> =
        starts.filter_map(|start| SITES.iter().find_map(|site| title(text, start, site))).collect();
    titles.sort_by_key(|title| title.start);
    let ends: Vec<_> = titles.iter().skip(1).map(|next| next.start).chain([text.len()]).collect();
    let (mut counted, mut line) = (0, 0);
    let read = |(title, end): (Title, usize)| {
        line += text[counted..title.start].matches('\n').count();
        counted = title.start;
        let body = text.get(title.end..text.floor_char_boundary(end.min(title.end + MAX_BODY)))?;
        Some(Found { start: title.start, line, share: share(text, title, body)? })
    };
    titles.into_iter().zip(ends).filter_map(read).collect()
}

fn title(text: &str, start: usize, site: &'static Site) -> Option<Title> {
    let (before, rest) = (&text[..start], text[start..].strip_prefix(site.title)?);
    let is_variant = |word: &&str| before.trim_end_matches(' ').ends_with(word);
    if before.ends_with(char::is_alphanumeric) || site.variants.iter().any(is_variant) {
        return None;
    }
    let named = site.signature.and_then(|name| rest.strip_prefix(' ')?.strip_prefix(name));
    let (rest, puzzle) = grammar::puzzle_number(named.unwrap_or(rest)).ok()?;
    let (rest, (counts, _, is_hard)) = match site.form {
        Form::Grids => grammar::counts(rest)
            .ok()
            .filter(|(_, it)| (it.0.len(), it.1) == (site.boards, site.guesses))?,
        Form::Cells(_) => (rest, (Vec::new(), 0, false)),
    };
    let end = text.len() - rest.len();
    (!is_in_clue(before)).then_some(Title { start, end, site, puzzle, counts, is_hard })
}

fn share(text: &str, title: Title, body: &str) -> Option<Share> {
    let Title { start, end, site, puzzle, counts, is_hard } = title;
    let (before, title) = (&text[..start], &text[start..end]);
    let is_signed = |name: &str| title.contains(name) || body.contains(&name.to_lowercase());
    if !site.signature.is_none_or(is_signed) {
        return None;
    }
    let solves = match site.form {
        Form::Grids => results::grids(site, &counts, body),
        Form::Cells(width) => results::cells(site, width, body)?,
    };
    let mut solves = solves.map_err(|why| format!("it contradicts itself: {why}").into());
    let lead = &before[before.ceil_char_boundary(before.len().saturating_sub(64))..];
    if site == WORDLE && is_other_game(lead, body) {
        solves = Err("it is another game with Wordle in its name".into());
    }
    let label = lead.trim_end().strip_suffix(':').and_then(|it| it.lines().next_back());
    let label = label.map(|it| it.trim().into());
    let squares = body.matches(|it: char| grammar::square(it.encode_utf8(&mut [0; 4])).is_ok());
    let squares: String = squares.collect();
    let grid = (!squares.is_empty()).then(|| FxBuildHasher.hash_one((squares, &solves)));
    Some(Share { site, puzzle, is_hard, solves, label, grid })
}
