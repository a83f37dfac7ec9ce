//! A strategy in Alex Selby's format, which `solve` writes.
//!
//! A line leaves blank what it shares with the line above. The turn number in its first colours says
//! how much that is, so the indentation is only for the eye and may be lost or turned into tabs.

use super::read::{Reader, Step};
use polydle_core::game::Colors;
use polydle_core::text::{Mistake, excerpt};

const FORMAT_HELP: &str =
    "a line is guesses, each with its colours and turn, as in \"slate BGGYB1 plant GGGGG2\"";

/// Whether a line has colours with a turn.
pub(super) fn recognises(line: &str) -> bool {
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

impl Reader<'_> {
    pub fn read_indented(&mut self) {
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
                    return Err(mistake(
                        token,
                        "the line goes on after its answer is found".into(),
                    ));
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
