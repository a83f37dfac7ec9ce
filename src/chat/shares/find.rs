//! Finds the shares in a text, by their titles.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::grammar::{self, Cell};
use super::sites::Form;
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

/// Each share, with the offset at which it starts.
pub(in crate::chat) fn find(text: &str) -> Vec<(usize, Share)> {
    static FIRST_WORDS: LazyLock<Vec<Finder>> = LazyLock::new(|| {
        let words = SITES.iter().filter_map(|site| site.title.split(' ').next());
        words.collect::<std::collections::BTreeSet<_>>().into_iter().map(Finder::new).collect()
    });
    let starts = FIRST_WORDS.iter().flat_map(|word| word.find_iter(text.as_bytes()));
    let mut titles: Vec<_> =
        starts.filter_map(|start| SITES.iter().find_map(|site| title(text, start, site))).collect();
    titles.sort_by_key(|title| title.start);
    let ends: Vec<_> = titles.iter().skip(1).map(|next| next.start).chain([text.len()]).collect();
    let read = |(title, end): (Title, usize)| {
        let body = text.get(title.end..text.floor_char_boundary(end.min(title.end + MAX_BODY)))?;
        Some((title.start, share(title, body)?))
    };
    titles.into_iter().zip(ends).filter_map(read).collect()
}

fn title(text: &str, start: usize, site: &'static Site) -> Option<Title> {
    let (before, rest) = (&text[..start], text[start..].strip_prefix(site.title)?);
    let is_variant = |word: &&str| before.trim_end_matches(' ').ends_with(word);
    if before.ends_with(char::is_alphanumeric) || site.variants.iter().any(is_variant) {
        return None;
    }
    let (rest, puzzle) = grammar::puzzle_number(rest).ok()?;
    let (rest, (counts, _, is_hard)) = match site.form {
        Form::Grids => grammar::counts(rest)
            .ok()
            .filter(|(_, it)| (it.0.len(), it.1) == (site.boards, site.guesses))?,
        Form::Cells(_) => (rest, (Vec::new(), 0, false)),
    };
    Some(Title { start, end: text.len() - rest.len(), site, puzzle, counts, is_hard })
}

fn share(Title { site, puzzle, counts, is_hard, .. }: Title, body: &str) -> Option<Share> {
    if site.signature.is_some_and(|word| !body.contains(word)) {
        return None;
    }
    let solves = match site.form {
        Form::Grids => results::grids(site, &counts, body),
        Form::Cells(width) => results::cells(site, width, body)?,
    };
    Some(Share { site, puzzle, is_hard, solves: solves.map_err(Into::into) })
}
