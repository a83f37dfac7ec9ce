//! Reading a strategy. Every format comes down to a line of guesses for each answer.

use std::ops::Range;

use super::{Tree, indented, json, spell};
use crate::colors;
use polydle_core::game::{Colors, MAX_GUESSES};
use polydle_core::text::{Mistake, Mistakes, Source, count, excerpt, without_fences};
use polydle_core::words::{Word, WordError, WordList};

/// Spreadsheets of other countries save the others in place of commas.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// One guess on the way to an answer.
#[derive(Clone)]
pub(super) struct Step {
    pub guess: Word,
    /// The colours that the file gives, if it does.
    pub colors: Option<Colors>,
    pub guess_span: Range<usize>,
    pub colors_span: Range<usize>,
}

/// A strategy file, and what has been read of it.
pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub list: &'a WordList,
    /// Whether the text is a JSON array.
    pub is_array: bool,
    pub tree: Option<Tree>,
    pub mistakes: Vec<Mistake>,
}

impl Tree {
    /// Reads a strategy: a `.tree` file, lines of guesses between commas, or nested JSON. Colours that
    /// it gives must be those of its answers.
    pub fn parse(source: &Source, list: &WordList) -> Result<Tree, Mistakes> {
        let text = &without_fences(source.text());
        let first_word = text.split([' ', ',', '\n']).find(|word| !word.is_empty());
        let may_be_json = first_word.is_none_or(|it| list.find(it).is_err());
        let json = may_be_json.then(|| json::recognised(text)).flatten();
        let text = json.as_ref().unwrap_or(text);
        let mut reader = Reader { text, list, is_array: false, tree: None, mistakes: Vec::new() };
        match json {
            Some(_) => reader.read_json(),
            None if first_lines(text).any(indented::recognises) => reader.read_indented(),
            None => reader.read_commas(),
        }
        let Reader { tree, mut mistakes, .. } = reader;
        match tree {
            Some(tree) if mistakes.is_empty() => return Ok(tree),
            None if mistakes.is_empty() => {
                mistakes.push(Mistake::new(0..0, "there is no strategy in this file").help(
                    "write a line of guesses for each answer, as in \"slate,plant\", or JSON \
                     such as {\"guess\": \"slate\", \"next\": {\"BGGYB\": \"plant\"}}",
                ));
            }
            _ => {}
        }
        Err(Mistakes::new(source, mistakes))
    }

    /// Whether `text` starts like a strategy, and unlike a script.
    pub fn resembles(text: &str) -> bool {
        let text = &without_fences(text);
        let lines = || first_lines(text).filter(|line| !line.starts_with('#'));
        let is_code = |line: &str| ["(", "{", " = ", "--"].iter().any(|sign| line.contains(sign));
        let has_guesses = |line: &str| {
            let mut words = line.split_whitespace().map(|word| word.chars().count());
            let has_even_words = words.next().is_some_and(|it| words.next() == Some(it));
            line.contains(SEPARATORS) || indented::recognises(line) || has_even_words
        };
        json::recognised(text).is_some() || !lines().any(is_code) && lines().any(has_guesses)
    }
}

/// Enough lines to tell a format by.
fn first_lines(text: &str) -> impl Iterator<Item = &str> {
    let is_comment = |line: &str| line == "#" || line.starts_with("# ");
    text.lines().map(str::trim).filter(move |line| !line.is_empty() && !is_comment(line)).take(200)
}

impl Reader<'_> {
    /// Where `part`, a slice of the text, lies in it.
    pub fn span(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + part.len()
    }

    /// The guess that `word`, at the `place` in the text, spells as the one after `earlier`.
    pub fn step(&self, earlier: &[Step], word: &str, place: &str) -> Result<Step, Mistake> {
        let (list, span) = (self.list, self.span(place));
        if earlier.len() == MAX_GUESSES {
            return Err(Mistake::new(span, format!("a game has at most {MAX_GUESSES} guesses")));
        }
        let guess = list.find(word).map_err(|error| {
            let message =
                format!("\"{}\" is not a word of the list {}", excerpt(word), list.name());
            Mistake::new(span.clone(), message).help(match error {
                WordError::NotAWord => "a tree is for one list; choose it with --words".to_owned(),
                _ => format!("its words have {}", count(list.length(), "tile", "tiles")),
            })
        })?;
        Ok(Step { guess, colors: None, guess_span: span.clone(), colors_span: span })
    }

    /// Adds a line of words without colours, each with its place in the text.
    pub fn add_words<'w>(&mut self, mut words: impl Iterator<Item = (&'w str, &'w str)>) {
        let mut line = Vec::new();
        let read =
            words.try_for_each(|(word, at)| self.step(&line, word, at).map(|it| line.push(it)));
        let added = read.and_then(|()| self.add_line(&mut line));
        self.mistakes.extend(added.err());
    }

    /// Adds a line whose last guess is its answer. After a clash, `line` keeps only the steps before it.
    pub fn add_line(&mut self, line: &mut Vec<Step>) -> Result<(), Mistake> {
        let list = self.list;
        let Some((last, earlier)) = line.split_last() else { return Ok(()) };
        let shown: Vec<Colors> =
            line.iter().map(|step| colors(list, step.guess, last.guess)).collect();
        let is_wrong =
            |&turn: &usize| line[turn].colors.is_some_and(|stated| stated != shown[turn]);
        if let Some(turn) = (0..line.len()).find(is_wrong) {
            let step = &line[turn];
            let (answer, guess) = (list.capitals(last.guess), list.capitals(step.guess));
            let (actual, stated) = (spell(shown[turn]), step.colors.map(spell).unwrap_or_default());
            let message = format!(
                "against {answer}, {guess} at turn {} gives {actual}, not {stated}",
                turn + 1
            );
            // The colours may stand on an earlier line, but the answer is always on this one.
            let start = last.guess_span.start.max(step.colors_span.start);
            return Err(Mistake::new(start..last.colors_span.end, message));
        }
        if earlier.iter().any(|step| step.guess == last.guess) {
            let message = format!("{} was found earlier in this line", list.capitals(last.guess));
            return Err(Mistake::new(last.guess_span.clone(), message));
        }

        let leaf = |step: &Step| Tree::new(step.guess, false, Vec::new());
        let mut tree = self.tree.get_or_insert_with(|| leaf(&line[0]));
        for (turn, step) in line.iter().enumerate() {
            if tree.guess != step.guess {
                let message = format!("an earlier line plays {} here", list.capitals(tree.guess));
                let mistake = Mistake::new(step.guess_span.clone(), message);
                line.truncate(turn);
                return Err(mistake.help("a strategy has one guess for each row of colours"));
            }
            let Some(next) = line.get(turn + 1) else { break };
            let index = tree.find(shown[turn]).unwrap_or_else(|index| {
                tree.branches.insert(index, (shown[turn], leaf(next)));
                index
            });
            tree = &mut tree.branches[index].1;
        }
        tree.wins = true;
        Ok(())
    }
}

impl Reader<'_> {
    /// A line for each answer, with its guesses between commas and no colours.
    fn read_commas(&mut self) {
        let (list, lines) = (self.list, self.text.lines());
        let mut lines = lines.map(|line| cells(line, list)).filter(|it| !it.is_empty()).peekable();
        // Excel may name its separator, and a heading such as `guess 1,guess 2` may follow.
        lines.next_if(|cells| cells[0].starts_with("sep="));
        let is_heading = |cells: &Vec<&str>| {
            let is_number = |cell: &&str| cell.ends_with(|c: char| c.is_ascii_digit());
            cells.iter().any(|cell| is_number(cell) && list.find(cell).is_err())
                || cells.iter().all(|cell| cell.chars().count() != list.length())
                    && cells.iter().all(|cell| list.find(cell).is_err())
        };
        lines.next_if(is_heading);
        lines.for_each(|cells| self.add_words(cells.into_iter().map(|cell| (cell, cell))));
    }
}

/// The cells up to a comment. A tile may be any mark, so a word is taken as it stands.
fn cells<'a>(line: &'a str, list: &WordList) -> Vec<&'a str> {
    let is_word = |cell: &str| list.find(cell).is_ok();
    line.split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c))
        .map(|cell| if is_word(cell) { cell } else { cell.trim_matches(['"', '\'', '“', '”']) })
        .filter(|cell| !cell.is_empty())
        .take_while(|cell| !cell.starts_with('#') || is_word(cell))
        .collect()
}
