//! Finds the texts that other sites give their players to share. They are claims: nothing proves them.

pub(super) mod discord_app;
mod grammar;
mod results;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::hash::BuildHasher;
use std::io::{self, Read};
use std::sync::LazyLock;

use jiff::SignedDuration;
use jiff::civil::Date;
use memchr::memmem::Finder;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub use results::squares_differ;
pub use sites::{SITES, Site};

use grammar::Cell;
use polydle_core::replay::Clue;
use sites::{Form, WORDLE};

/// The most that a share takes after its title, in bytes.
const MAX_BODY: usize = 4 << 10;
/// How much of a plain text is gathered before it is searched.
const WINDOW: usize = 64 * MAX_BODY;
/// Starts the line of polydle's own share that has its puzzle's clue, which may look like anything.
const CLUE: &str = "Clue: ";
/// Words that make another game's name when they stand before "Wordle".
const QUALIFIERS: &str = "not anti reverse un evil kids crossword chess music taylor unlimited \
    arabic catalan chinese czech danish dutch finnish french german greek hebrew hindi hungarian \
    irish italian japanese korean latin norwegian polish portuguese romanian russian spanish \
    swedish turkish ukrainian welsh deutsch deutsches español français italiano nederlands polski";

/// For each board the guess that solved it, from 1.
type Solves = SmallVec<[Cell; 8]>;

/// One result, as its player claims it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub site: &'static Site,
    pub puzzle: u32,
    pub is_hard: bool,
    /// Or why it cannot be believed.
    pub solves: Result<Solves, Box<str>>,
    /// What stands before it with a colon: a remark, or the name of whoever it is copied from.
    pub label: Option<Box<str>>,
    /// A hash of its squares, which a copy has too. None if it has none.
    pub grid: Option<u64>,
}

impl Share {
    /// By its number, whenever it was posted.
    pub fn date(&self) -> Option<Date> {
        self.site.day_zero.checked_add(SignedDuration::from_hours(24 * i64::from(self.puzzle))).ok()
    }
}

struct Title {
    start: usize,
    end: usize,
    site: &'static Site,
    puzzle: u32,
    /// Those of a site that has grids.
    counts: Vec<Cell>,
    is_hard: bool,
}

pub(super) struct Found {
    /// The offset of its title, and the index of that line.
    pub start: usize,
    pub line: usize,
    pub share: Share,
}

pub(super) fn find(text: &str) -> Vec<Found> {
    static FIRST_WORDS: LazyLock<Vec<Finder>> = LazyLock::new(|| {
        let words = SITES.iter().filter_map(|site| site.title.split(' ').next());
        BTreeSet::from_iter(words).into_iter().map(Finder::new).collect()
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
    let is_variant = |word: &str| before.trim_end_matches(' ').ends_with(word);
    if before.ends_with(char::is_alphanumeric) || site.variants.split_whitespace().any(is_variant) {
        return None;
    }
    let named = site.signature.and_then(|name| rest.strip_prefix(' ')?.strip_prefix(name));
    let (rest, puzzle) = grammar::puzzle_number(named.unwrap_or(rest)).ok()?;
    let fits = |it: &(Vec<Cell>, u8, bool)| (it.0.len(), it.1) == (site.boards, site.guesses);
    let (rest, (counts, _, is_hard)) = match site.form {
        Form::Grids => grammar::counts(rest).ok().filter(|(_, counts)| fits(counts))?,
        Form::Cells(_) => (rest, (Vec::new(), 0, false)),
    };
    let end = text.len() - rest.len();
    let near = tail(before, CLUE.len() + size_of::<char>() * Clue::MAX_CHARACTERS + 1);
    let is_in_clue = near.rsplit_once('\n').is_some_and(|(_, line)| line.starts_with(CLUE));
    (!is_in_clue).then_some(Title { start, end, site, puzzle, counts, is_hard })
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
    let lead = tail(before, 64);
    if site == WORDLE && is_other_game(lead, body) {
        solves = Err("it is another game with Wordle in its name".into());
    }
    let label = lead.trim_end().strip_suffix(':').and_then(|it| it.lines().next_back());
    let label = label.map(|it| it.trim().into());
    let squares = String::from_iter(body.matches(|it| grammar::color(it).is_some()));
    let grid = (!squares.is_empty()).then(|| FxBuildHasher.hash_one((squares, &solves)));
    Some(Share { site, puzzle, is_hard, solves, label, grid })
}

fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

/// Tells another game that keeps Wordle's name and numbering from a remark before a true share.
/// `lead` is the text just before a title, and `body` all that follows it.
fn is_other_game(lead: &str, body: &str) -> bool {
    let is_flag = |it: char| ('🇦'..='🇿').contains(&it);
    let is_joined = lead.strip_suffix('-').is_some_and(|it| it.ends_with(char::is_alphabetic));
    // A heading may name the game too: "German Wordle", and the share below it.
    let name = lead.trim_end().strip_suffix("Wordle").unwrap_or(lead).trim_end_matches(' ');
    let qualifier = name.rsplit(|it: char| !it.is_alphabetic()).next().unwrap_or_default();
    let qualifier = qualifier.to_lowercase();
    let is_other_site = |word: &str| {
        let address = word.split_once("://").map_or(word, |(_, address)| address);
        let host = address.split('/').next().unwrap_or_default().trim_end_matches('.');
        host.contains("wordle") && host.contains('.') && !host.contains("..")
    };
    is_joined
        || QUALIFIERS.split(' ').any(|it| it == qualifier)
        || name.ends_with(is_flag)
        || body.lines().next().is_some_and(|line| line.contains(is_flag))
        || body.split_whitespace().any(is_other_site)
}

/// Finds shares in plain text while something else reads it.
pub(super) struct ShareScanner<R> {
    input: R,
    /// What has been read but not searched, and the line at which it starts.
    pending: Vec<u8>,
    line: usize,
    found: Vec<(usize, Share)>,
}

impl<R> ShareScanner<R> {
    pub fn new(input: R) -> Self {
        Self { input, pending: Vec::new(), line: 1, found: Vec::new() }
    }

    /// Each share, with its line.
    pub fn finish(mut self) -> Vec<(usize, Share)> {
        self.search(0);
        self.found
    }

    /// Leaves the last `kept` bytes, since a share that starts in them may not be whole yet.
    fn search(&mut self, kept: usize) {
        let end = self.pending.len() - kept;
        let mut offset = 0;
        // Bytes that are not UTF-8 part one stretch of text from the next.
        for chunk in self.pending.utf8_chunks() {
            let text = chunk.valid();
            let found = find(text).into_iter().filter(|it| offset + it.start < end);
            self.found.extend(found.map(|it| (self.line + it.line, it.share)));
            let searched = &text.as_bytes()[..text.len().min(end.saturating_sub(offset))];
            self.line += memchr::memchr_iter(b'\n', searched).count();
            offset += text.len() + chunk.invalid().len();
        }
        self.pending.drain(..end);
    }
}

impl<R: Read> Read for ShareScanner<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.input.read(buffer)?;
        self.pending.extend_from_slice(&buffer[..length]);
        if self.pending.len() > WINDOW {
            self.search(2 * MAX_BODY);
        }
        Ok(length)
    }
}
