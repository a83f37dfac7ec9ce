//! Help while typing: Tab completion, and the cue that a word will not be accepted.

use std::borrow::Cow;

use anstyle::Style;
use rustyline::completion::Completer;
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::{Hint, Hinter};
use rustyline::validate::Validator;
use rustyline::{Context, Result};

use super::editor::Draft;
use crate::catalog::Kind;
use crate::player::home::Setting;
use crate::repl::help::TOPICS;
use crate::repl::line::{Command, after_command_mark};
use crate::repl::output::columns;
use polydle_core::game::{Refusal, View};
use polydle_core::text::Name;
use polydle_core::words::WordError;

/// What can be typed at the next prompt.
pub(in crate::repl) struct Vocabulary {
    /// The game, if the next line may be a guess.
    pub view: Option<View>,
    /// The installed files that a command can take.
    pub names: Vec<(Kind, Name)>,
    pub refused: Style,
    pub aside: Style,
    /// Whether to write beside the cursor. A screen reader would say it at every key.
    pub has_cues: bool,
}

impl Vocabulary {
    /// Where the last word of a command line starts, and what it could become.
    fn completions(&self, line: &str) -> (usize, Vec<String>) {
        let Some(command) = after_command_mark(line) else { return (0, Vec::new()) };
        let last = command.rsplit(' ').next().unwrap_or_default();
        let earlier: Vec<&str> = command[..command.len() - last.len()].split_whitespace().collect();
        let (start, last) = (line.len() - last.len(), last.to_lowercase());
        let choices = self.choices_after(&earlier).into_iter();
        (start, choices.filter(|choice| choice.starts_with(&last)).map(Into::into).collect())
    }

    fn choices_after(&self, words: &[&str]) -> Vec<&str> {
        let names =
            |kind| self.names.iter().filter(|it| it.0 == kind).map(|it| it.1.as_str()).collect();
        let Some((command, arguments)) = words.split_first() else {
            return Command::ALL.iter().map(|command| command.name()).collect();
        };
        match (Command::named(command), arguments) {
            (Some(Command::Help), []) => TOPICS.to_vec(),
            (Some(Command::Rules | Command::Stats | Command::History | Command::Coach), []) => {
                names(Kind::Ruleset)
            }
            (Some(Command::Review), []) => Setting::By.choices().to_vec(),
            (Some(Command::Theme), []) => names(Kind::Theme),
            (Some(Command::Bot), []) => names(Kind::Bot),
            (Some(Command::Daily), []) => vec!["today", "yesterday"],
            (Some(Command::Set), []) => Setting::all().map(Setting::key).to_vec(),
            (Some(Command::Set), [key]) => match Setting::named(key) {
                Ok(Setting::Rules) => names(Kind::Ruleset),
                Ok(Setting::Words) => names(Kind::List),
                Ok(Setting::Theme) => names(Kind::Theme),
                Ok(setting) => setting.choices().to_vec(),
                Err(_) => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    /// The first word of a line of guesses that would be refused: where it is, and why.
    fn refusal(&self, line: &str) -> Option<(std::ops::Range<usize>, Refusal)> {
        let view = self.view.as_ref().filter(|_| after_command_mark(line).is_none())?;
        let mut end = 0;
        line.split_whitespace().enumerate().find_map(|(place, typed)| {
            let start = end + line[end..].find(typed)?;
            end = start + typed.len();
            let refusal = match view.list().judge(typed) {
                Err(WordError::TooShort) if end == line.len() => return None,
                Err(error) => error.into(),
                // What the difficulty asks of later words depends on colours not yet seen.
                Ok(word) => view.check(word?).err().filter(|_| place == 0)?,
            };
            Some((start..end, refusal))
        })
    }

    fn cue(&self, line: &str) -> Option<String> {
        if let Some((_, refusal)) = self.refusal(line) {
            return Some(format!("  ✗ {refusal}"));
        }
        let (start, choices) = self.completions(line);
        let is_complete = choices.len() == 1 && line[start..].eq_ignore_ascii_case(&choices[0]);
        (!choices.is_empty() && !is_complete).then(|| format!("  {}", choices.join(" ")))
    }
}

pub(super) struct LineHelper {
    pub vocabulary: Vocabulary,
    pub draft: Draft,
}

/// Text beside the cursor that no key inserts.
pub(super) struct Cue(String);

impl Hint for Cue {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for LineHelper {
    type Hint = Cue;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<Cue> {
        self.draft.update(line, cursor);
        let mut cue = self.vocabulary.cue(line).filter(|_| self.vocabulary.has_cues)?;
        // A cue that wrapped would push the frame off the screen.
        let width = textwrap::core::display_width;
        let room = columns().saturating_sub(self.draft.prompt().len() + width(line) + 1);
        while width(&cue) > room {
            cue.truncate(cue.rfind(' ')?);
        }
        Some(Cue(cue))
    }
}

impl Completer for LineHelper {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> Result<(usize, Vec<String>)> {
        Ok(self.vocabulary.completions(&line[..cursor]))
    }
}

impl Highlighter for LineHelper {
    fn highlight<'l>(&self, line: &'l str, _cursor: usize) -> Cow<'l, str> {
        let Some((at, _)) = self.vocabulary.refusal(line) else { return line.into() };
        let (style, before, after) = (self.vocabulary.refused, &line[..at.start], &line[at.end..]);
        format!("{before}{style}{}{style:#}{after}", &line[at]).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        let style = self.vocabulary.aside;
        format!("{style}{hint}{style:#}").into()
    }

    fn highlight_char(&self, line: &str, cursor: usize, kind: CmdKind) -> bool {
        self.draft.update(line, cursor);
        self.vocabulary.has_cues && kind == CmdKind::Other
    }
}

impl Validator for LineHelper {}

impl rustyline::Helper for LineHelper {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use polydle_core::game::{Difficulty, Game, Puzzle};

    /// Hard Wordle, with SLATE played against PLANT.
    fn vocabulary() -> Vocabulary {
        let mut setup = Catalog::new(None).ruleset("wordle").unwrap();
        setup.rules.difficulty = Difficulty::Hard;
        let puzzle = Puzzle::Given(vec![setup.list.find("plant").unwrap()]);
        let mut game = Game::new(setup.rules, setup.list, puzzle).unwrap();
        game.guess("slate").unwrap();
        Vocabulary {
            view: Some(game.view()),
            names: [(Kind::Ruleset, "wordle"), (Kind::Theme, "light"), (Kind::Theme, "mono")]
                .map(|(kind, name)| (kind, name.parse().unwrap()))
                .into(),
            refused: Style::new(),
            aside: Style::new(),
            has_cues: true,
        }
    }

    #[test]
    fn a_word_is_judged_once_it_is_whole() {
        let vocabulary = vocabulary();
        let cue = |line| vocabulary.cue(line).unwrap_or_default();
        assert_eq!(cue("xxxx"), "");
        assert_eq!(cue("xxxx "), "  ✗ Too short");
        assert_eq!(cue("plant crony xxxxx"), "  ✗ Not a valid word");
        assert_eq!(cue("crony"), "  ✗ 2nd letter must be L");
        assert_eq!(vocabulary.refusal("plait plait plaits").unwrap().0, 12..18);
    }

    #[test]
    fn commands_and_their_arguments_complete() {
        let vocabulary = vocabulary();
        assert_eq!(vocabulary.completions("/Se"), (1, vec!["settings".into(), "set".into()]));
        assert_eq!(vocabulary.completions(":set theme m"), (11, vec!["mono".into()]));
        assert_eq!(vocabulary.completions(":set hard ").1, ["on", "off"]);
        assert_eq!(vocabulary.completions(":coach w").1, ["wordle"]);
        assert_eq!(vocabulary.completions(":review s").1, ["score"]);
        assert!(vocabulary.completions("sta").1.is_empty());
    }
}
