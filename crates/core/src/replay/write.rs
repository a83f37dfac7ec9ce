//! The canonical form of a replay, and the two one-word forms made from it.

use std::borrow::Cow;
use std::fmt::{self, Display, Formatter, Write};

use super::limits::LINE_BYTES;
use super::model::{Aside, Section};
use super::read::tidy;
use super::seal::{CHALLENGE_PREFIX, GAME_PREFIX, seal, seal_replay};
use super::{BotClaim, CLUE, Clue, DailyClaim, FULL_STOP, Header, Record, VERSION};
use crate::game::replay_size::{fit_in_a_line, spare_bytes};
use crate::game::{Difficulty, Game, Puzzle, Rules};
use crate::text::{MAX_NAME_LENGTH, printable};
use crate::words::Word;

/// The room that `x-` lines must leave for hints, which affect scores.
const HINTS_BYTES: usize = 4 << 10;

/// A hint or an `x-` line as it is written, and the line that it follows.
type AsideLine<'a> = (Section, Cow<'a, str>);

impl Display for Record {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        Writer::new(out, self.game(), &self.aside_lines()).record(self, Detail::Full)
    }
}

impl Record {
    /// The replay as one word, `polydle-game-…`, which can be shared without spoiling the puzzle.
    pub fn sealed(&self) -> String {
        let text = fmt::from_fn(|out| {
            Writer::new(out, self.game(), &self.aside_lines()).record(self, Detail::GuessesOnly)
        });
        seal_replay(&text.to_string())
    }

    /// The `result` line of a game that is over, after its `answers` line if that is wanted.
    #[doc(hidden)]
    pub fn closing_lines(&self, with_answers: bool) -> String {
        fmt::from_fn(|out| Writer::new(out, self.game(), &[]).closing(self, with_answers))
            .to_string()
    }

    /// How many hints and `x-` lines its replay has no room for.
    pub(crate) fn asides_left_out(&self) -> usize {
        self.asides().len() - self.aside_lines().len()
    }

    /// Those that there is room for. None depends on what follows it, so the text only grows.
    fn aside_lines(&self) -> Vec<AsideLine<'_>> {
        let mut room = spare_bytes(self.game().rules(), self.game().list());
        let mut lines = Vec::new();
        for (section, aside) in self.asides() {
            let (line, reserved) = match aside {
                Aside::Hint => (Cow::from("hint"), 0),
                Aside::Note(line) => (note_line(line).into(), HINTS_BYTES),
            };
            if line.len() + reserved < room {
                room -= line.len() + 1;
                lines.push((*section, line));
            }
        }
        lines
    }
}

/// Notes are not verified, so they are made safe for a terminal here.
fn note_line(note: &str) -> String {
    let line = printable(note);
    let line = &line.as_bytes()[..line.floor_char_boundary(LINE_BYTES)];
    String::from_utf8_lossy(tidy::trim_end(line)).into_owned()
}

/// One word, `polydle-play-…`, that gives a friend the same rules, list and answers.
pub fn challenge(game: &Game) -> String {
    seal(CHALLENGE_PREFIX, &puzzle_text(&game.for_a_friend(), None))
}

pub(super) fn puzzle_text(game: &Game, clue: Option<&Clue>) -> String {
    let clue = clue.map(|clue| format!("{CLUE} {}\n", clue.quoted())).unwrap_or_default();
    fmt::from_fn(|out| Writer::new(out, game, &[]).puzzle()).to_string() + &clue
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Full,
    /// Without the cells and the answers, which follow from the rest.
    GuessesOnly,
}

struct Writer<'a, W> {
    out: W,
    game: &'a Game,
    /// Those that have yet to be written.
    asides: &'a [AsideLine<'a>],
}

impl<'a, W: Write> Writer<'a, W> {
    fn new(out: W, game: &'a Game, asides: &'a [AsideLine<'a>]) -> Self {
        Self { out, game, asides }
    }

    fn record(&mut self, record: &Record, detail: Detail) -> fmt::Result {
        let game = self.game;
        self.puzzle()?;
        self.header(record.header())?;
        for turn in 1..=game.history().len() {
            self.line(Section::Move(turn), fmt::from_fn(|out| played(out, record, turn, detail)))?;
        }
        self.closing(record, detail == Detail::Full)
    }

    fn closing(&mut self, record: &Record, with_answers: bool) -> fmt::Result {
        let game = self.game;
        // The line may be left out, and must be if no reader would take it.
        let answers = game.answers().iter().map(|&word| game.list().text(word));
        if game.outcome().is_some() && with_answers && fit_in_a_line(answers) {
            self.line(Section::Answers, self.words("answers", game.answers()))?;
        }
        self.asides_while(|_| true)?;
        let Some(outcome) = game.outcome() else { return Ok(()) };
        let (guesses, score) = (game.history().len(), game.score());
        let time = attribute("time", record.result_time());
        writeln!(self.out, "result {outcome} guesses={guesses} score={score}{time}")
    }

    fn puzzle(&mut self) -> fmt::Result {
        let list = self.game.list().source();
        self.line(Section::Version, format_args!("polydle {VERSION}"))?;
        self.rules(self.game.rules())?;
        self.line(Section::Words, format_args!("words {} {}", list.name(), list.fingerprint()))?;
        match self.game.puzzle() {
            Puzzle::Dealt { seed, deal } => {
                let deal = attribute("deal", (*deal > 0).then_some(deal));
                self.line(Section::Source, format_args!("seed {seed}{deal}"))
            }
            Puzzle::Given(_) | Puzzle::Unlisted(_) => {
                self.line(Section::Source, self.words("given", self.game.answers()))
            }
            Puzzle::Adversary => Ok(()),
        }
    }

    fn rules(&mut self, rules: &Rules) -> fmt::Result {
        let Rules { name, boards, guesses, difficulty, sequence, prefilled, adversary, feedback } =
            rules;
        let list = self.game.list();
        let unlisted = match self.game.puzzle() {
            _ if !list.has_words() => None,
            _ if list.takes_any() => Some("any"),
            Puzzle::Unlisted(_) => Some("answers"),
            _ => None,
        };
        let line = format_args!(
            "rules {name} boards={boards} guesses={guesses}{}{}{}{}{}{}{}{}",
            attribute("difficulty", (*difficulty != Difficulty::Normal).then_some(difficulty)),
            attribute("sequence", sequence.then_some(true)),
            attribute("prefilled", (*prefilled > 0).then_some(prefilled)),
            attribute("adversary", adversary.then_some(true)),
            attribute("unlisted", unlisted),
            attribute("letters", (!list.has_words()).then_some(list.length())),
            attribute("list", list.carried_text()),
            attribute("feedback", feedback.as_ref()),
        );
        self.line(Section::Rules, line)
    }

    fn header(&mut self, header: &Header) -> fmt::Result {
        if let Some(DailyClaim { daily, script }) = &header.daily {
            let (date, game) = (daily.date, daily.game);
            let (league, script) =
                (attribute("league", daily.league.as_ref()), attribute("script", *script));
            self.line(Section::Daily, format_args!("daily {date} game={game}{league}{script}"))?;
        }
        if let Some(player) = &header.player {
            self.line(Section::Player, format_args!("player {player}"))?;
        }
        if let Some(BotClaim { name, fingerprint, engine }) = &header.bot {
            let engine = attribute("engine", *engine);
            self.line(Section::Bot, format_args!("bot {name} {fingerprint}{engine}"))?;
        }
        if let Some(started) = header.started {
            self.line(Section::Started, format_args!("started {started:.0}"))?;
        }
        Ok(())
    }

    fn words(&self, keyword: &'static str, words: &'a [Word]) -> impl Display + use<'a, W> {
        let list = self.game.list();
        fmt::from_fn(move |out| {
            out.write_str(keyword)?;
            words.iter().try_for_each(|&word| write!(out, " {}", list.text(word)))?;
            let is_misread = words.last().is_some_and(|&last| is_decorated(list.text(last)))
                || words.iter().any(|&word| looks_sealed(list.text(word)));
            out.write_str(if is_misread { FULL_STOP } else { "" })
        })
    }

    fn line(&mut self, section: Section, line: impl Display) -> fmt::Result {
        self.asides_while(|after| after < section)?;
        writeln!(self.out, "{line}")
    }

    fn asides_while(&mut self, is_due: impl Fn(Section) -> bool) -> fmt::Result {
        while let [(section, line), rest @ ..] = self.asides
            && is_due(*section)
        {
            writeln!(self.out, "{line}")?;
            self.asides = rest;
        }
        Ok(())
    }
}

fn played(out: &mut Formatter<'_>, record: &Record, turn: usize, detail: Detail) -> fmt::Result {
    let game = record.game();
    let (word, time) = (game.list().text(game.history()[turn - 1]), record.time_at(turn));
    write!(out, "{turn} {word}")?;
    if detail == Detail::Full {
        for board in 0..game.rules().boards {
            match game.colors(turn, board) {
                Some(colors) => write!(out, " {colors}")?,
                None => out.write_str(" -")?,
            }
        }
    }
    time.map_or(Ok(()), |time| write!(out, " {time}"))?;
    let is_last = detail == Detail::GuessesOnly && time.is_none();
    let is_misread = is_last && is_decorated(word) || looks_sealed(word);
    out.write_str(if is_misread { FULL_STOP } else { "" })
}

/// Whether a reader would strip some of this word from the end of a line.
fn is_decorated(word: &str) -> bool {
    tidy::trim_end(word.as_bytes()).len() < word.len()
}

fn looks_sealed(word: &str) -> bool {
    word.len() > MAX_NAME_LENGTH && word.to_ascii_lowercase().contains(GAME_PREFIX)
}

/// ` key=value`, or nothing.
fn attribute(key: &'static str, value: Option<impl Display>) -> impl Display {
    fmt::from_fn(move |out| value.as_ref().map_or(Ok(()), |value| write!(out, " {key}={value}")))
}
