//! Reading a strategy. Every format comes down to a line of guesses for each answer.

use std::ops::Range;

use super::{Tree, json, spell};
use crate::colors;
use polydle_core::game::{Colors, MAX_GUESSES};
use polydle_core::text::{Mistake, Mistakes, Source, count, excerpt, without_fences};
use polydle_core::words::{Word, WordError, WordList};

/// Spreadsheets of other countries save the others in place of commas.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
const FORMAT_HELP: &str =
    "a line is guesses, each with its colours and turn, as in \"slate BGGYB1 plant GGGGG2\"";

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
            None if first_lines(text).any(is_indented) => reader.read_indented(),
            None => reader.read_commas(),
        }
        let Reader { tree, mut mistakes, .. } = reader;
        if tree.is_none() && mistakes.is_empty() {
            mistakes.push(Mistake::new(0..0, "there is no strategy in this file").help(
                "write a line of guesses for each answer, as in \"slate,plant\", or JSON \
                 such as {\"guess\": \"slate\", \"next\": {\"BGGYB\": \"plant\"}}",
            ));
        }
        tree.filter(|_| mistakes.is_empty()).ok_or_else(|| Mistakes::new(source, mistakes))
    }

    /// Whether `text` starts like a strategy, and unlike a script.
    pub fn resembles(text: &str) -> bool {
        let text = &without_fences(text);
        let lines = || first_lines(text).filter(|line| !line.starts_with('#'));
        let is_code = |line: &str| ["(", "{", " = ", "--"].iter().any(|sign| line.contains(sign));
        let has_guesses = |line: &str| {
            let mut words = line.split_whitespace().map(|word| word.chars().count());
            let has_even_words = words.next().is_some_and(|it| words.next() == Some(it));
            line.contains(SEPARATORS) || is_indented(line) || has_even_words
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
            let turn = turn + 1;
            let message =
                format!("against {answer}, {guess} at turn {turn} gives {actual}, not {stated}");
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

    /// Alex Selby's format, which `solve` writes. A line leaves blank what it shares with the line
    /// above. The turn number in its first colours says how much that is, so the indentation is only
    /// for the eye and may be lost or turned into tabs.
    fn read_indented(&mut self) {
        // `path` has the steps of the latest line, those that it left blank included.
        let (list, mut path, mut was_wrong) = (self.list, Vec::new(), false);
        for line in self.text.lines() {
            // A tile may be `#`, so a word is never taken for a comment.
            let is_content = |token: &&str| !token.starts_with('#') || list.find(token).is_ok();
            let tokens = line.split_whitespace().take_while(is_content);
            let (Some(first), second) = (tokens.clone().next(), tokens.clone().nth(1)) else {
                continue;
            };
            // Colours end in a digit, even mistyped ones, and are not followed by more colours.
            let is_cell = split_turn(first).is_some() && second.and_then(cell).is_none();
            let inherits = is_cell && list.find(first).is_err();
            let first_cell = if inherits { Some(first) } else { second };
            let shared = first_cell.and_then(split_turn).map_or(0, |it| it.1.saturating_sub(1));
            let read = if shared + usize::from(inherits) <= path.len() {
                let inherited = path.drain(shared..).next().filter(|_| inherits);
                self.read_line(&mut path, inherited, tokens)
            } else if was_wrong {
                // It hangs from a wrong line, whose mistake is reported once.
                continue;
            } else {
                let message = format!("no line above reaches turn {}", shared + 1);
                Err(Mistake::new(self.span(first), message).help(FORMAT_HELP))
            };
            was_wrong = read.is_err();
            self.mistakes.extend(read.err());
        }
    }

    /// If the line starts with colours, they are those of the `inherited` guess.
    fn read_line<'t>(
        &mut self,
        path: &mut Vec<Step>,
        mut inherited: Option<Step>,
        mut tokens: impl Iterator<Item = &'t str>,
    ) -> Result<(), Mistake> {
        let mistake = |token, message: String| Mistake::new(self.span(token), message);
        let has_won = |step: &Step| step.colors.is_some_and(Colors::is_win);
        while let Some(token) = tokens.next() {
            let (step, token) = match inherited.take() {
                Some(step) => (step, token),
                None if path.last().is_some_and(has_won) => {
                    let message = "the line goes on after its answer is found";
                    return Err(mistake(token, message.into()));
                }
                None => {
                    let lacks = || format!("\"{}\" has no colours after it", excerpt(token));
                    let cell =
                        tokens.next().ok_or_else(|| mistake(token, lacks()).help(FORMAT_HELP));
                    (self.step(path, token, token)?, cell?)
                }
            };
            let (length, turn) = (self.list.length(), path.len() + 1);
            let Some((colors, stated)) = cell(token).filter(|it| it.0.length() == length) else {
                let message = format!("\"{}\" is not colours and a turn", excerpt(token));
                let grays = "B".repeat(length);
                let help =
                    format!("write {length} of G, Y and B, then the turn: \"{grays}{turn}\"");
                return Err(mistake(token, message).help(help));
            };
            if stated != turn {
                return Err(mistake(token, format!("this is turn {turn}, not {stated}")));
            }
            path.push(Step { colors: Some(colors), colors_span: self.span(token), ..step });
        }
        if let Some(last) = path.last().filter(|last| !has_won(last)) {
            let mistake =
                Mistake::new(last.colors_span.clone(), "the line ends before its answer is found");
            return Err(mistake.help("every line ends with an answer and its row of greens"));
        }
        self.add_line(path)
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

/// Whether a line has colours with a turn.
fn is_indented(line: &str) -> bool {
    line.split_whitespace().any(|token| cell(token).is_some())
}

/// What a token has before the turn that it ends in, and that turn.
fn split_turn(token: &str) -> Option<(&str, usize)> {
    let before = token.trim_end_matches(|c: char| c.is_ascii_digit());
    Some((before, token[before.len()..].parse().ok()?))
}

/// Colours and a turn, such as `BGGYB1`.
fn cell(token: &str) -> Option<(Colors, usize)> {
    split_turn(token).and_then(|(colors, turn)| Some((colors.parse().ok()?, turn)))
}
