//! The loop of the prompt, and what each line asks of the session.

use anyhow::{Context, Error, Result};

use super::console::{Console, Vocabulary};
use super::line::{self, Command, PromptInput, after_command_mark};
use super::narrator::{Medium, Narrator, league_without_name};
use super::output::{Notices, Output, Reply, paragraph};
use super::scene::Scene;
use super::settings::SettingsCommand;
use super::terminal::{columns, terminal_size, write_lines};
use super::{help, stats};
use crate::catalog::Kind;
use crate::home::{ScanDepth, Settings};
use crate::protocol::{Action, NewGame, Reason, Refused};
use crate::render::{Painter, Title, Tone};
use crate::replay::{self, Record};
use crate::review::Review;
use crate::script::{self, Bot};
use crate::session::{Answers, AnySession, Event, Plan, read_date};
use crate::text::excerpt;
use crate::theme::Occasion;

/// What the next line is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Awaiting {
    Guess,
    /// Whether to give up for the next game.
    Consent,
    PlayerName,
    /// The player is leaving.
    Nothing,
}

struct Prompt<'a> {
    session: AnySession<'a>,
    /// With the command line's changes, which are not stored.
    settings: Settings,
    console: Console,
    out: Output,
    awaiting: Awaiting,
    /// Writes a warning to standard error.
    warn: fn(&str),
}

/// Plays until the player leaves.
pub(crate) fn play(
    session: AnySession,
    settings: Settings,
    painter: Painter,
    notices: Notices,
    warn: fn(&str),
) -> Result<()> {
    let console = Console::open(session.context().home.history_path());
    let out = Output { painter, reply: Reply::default(), notices };
    let mut prompt = Prompt { session, settings, console, out, awaiting: Awaiting::Guess, warn };
    let conversation = prompt.converse();
    let left = prompt.session.leave();
    let farewell = prompt.close();
    left.and(conversation).and(farewell)
}

impl<'a> Prompt<'a> {
    fn converse(&mut self) -> Result<()> {
        self.narrate();
        while self.awaiting != Awaiting::Nothing {
            self.try_theme();
            self.pass_on_notices()?;
            let (reply, vocabulary) = (std::mem::take(&mut self.out.reply), self.vocabulary());
            let (scene, console) = self.stage();
            let Some(line) = console.ask(&scene, reply, vocabulary)? else { break };
            let obeyed = self.obey(&line);
            self.narrate();
            if let Err(error) = obeyed {
                let text = error.downcast_ref().map_or_else(|| format!("{error:#}"), refusal_text);
                self.out.say(Tone::Bad, &sentence(&text));
            }
        }
        Ok(())
    }

    fn close(&mut self) -> Result<()> {
        self.narrate();
        if self.session.is_saved() && !self.session.is_over() {
            let kept = "Your game is kept. It resumes when you next play this kind of game.";
            self.out.say(Tone::Dim, kept);
        }
        self.pass_on_notices()?;
        let reply = std::mem::take(&mut self.out.reply);
        let (scene, console) = self.stage();
        Ok(console.close(&scene, reply)?)
    }

    fn obey(&mut self, line: &str) -> Result<()> {
        let asked = std::mem::replace(&mut self.awaiting, Awaiting::Guess);
        match (asked, line.trim().to_lowercase().as_str()) {
            (Awaiting::Consent, "y" | "yes") => self.next_game()?,
            (Awaiting::Consent, "" | "n" | "no") => self.out.say(Tone::Plain, "The game goes on."),
            (Awaiting::PlayerName, "") => self.out.say(Tone::Plain, "Make your first guess!"),
            (Awaiting::PlayerName, _) if after_command_mark(line).is_none() => self.name(line)?,
            _ => match line::parse(line)? {
                PromptInput::Empty if self.session.is_over() => self.next_game()?,
                PromptInput::Empty if self.paints() => {}
                PromptInput::Empty => {
                    let frame = self.stage().0.in_full(columns());
                    self.out.add(frame);
                }
                PromptInput::Guesses(words) => self.guess_all(&words),
                PromptInput::Command(command, argument) => self.command(command, argument)?,
            },
        }
        Ok(())
    }

    fn command(&mut self, command: Command, argument: &str) -> Result<()> {
        let (view, context) = (self.session.view(), self.session.context());
        let (catalog, today) = (context.home.catalog, context.system.now().date());
        match command {
            Command::Help => help::help(&mut self.out, &view, argument)?,
            Command::Words => help::words(&mut self.out, view.list()),
            Command::Hint => self.session.act(&Action::Hint)?,
            Command::Bot => self.bot(argument)?,
            Command::Board => {
                let boards = view.boards().len();
                let number = argument.parse().ok().filter(|number| (1..=boards).contains(number));
                let number: usize =
                    number.with_context(|| format!("the boards are 1 to {boards}"))?;
                self.out.page(self.out.painter.board(&view, number - 1, columns()));
            }
            Command::GiveUp => self.session.act(&Action::GiveUp)?,
            Command::New if self.session.is_under_way() => {
                self.awaiting = Awaiting::Consent;
                self.out
                    .say(Tone::Accent, "Give up this game, as a loss, and start the next? (y/n)");
            }
            Command::New => self.next_game()?,
            Command::Daily => {
                let date = (!argument.is_empty()).then(|| read_date(argument, today)).transpose();
                let answers = Answers::daily(date.map_err(Error::msg)?, today);
                self.follow(self.session.plan().with(answers))?;
            }
            Command::Random => self.follow(self.session.plan().with(Answers::Random))?,
            Command::Rules if argument.is_empty() => {
                help::rulesets(&mut self.out, catalog, &view.rules().name);
            }
            Command::Rules => {
                self.follow(self.session.plan().under(catalog.ruleset(argument)?, &self.settings))?;
            }
            Command::Share => self.share()?,
            Command::Challenge => {
                let own =
                    self.session.known_record().filter(|_| self.session.league_game().is_none());
                let own = own.context(
                    "a league's puzzle cannot be passed on while others have it to play",
                )?;
                let code = replay::challenge(own.game());
                let lead = "This gives a friend the same puzzle, without showing the answers:";
                self.out.say(Tone::Plain, lead);
                self.offer(&format!("polydle play --challenge {code}"));
            }
            Command::Review => {
                let record = self.last_finished("review")?;
                let review = Review::of(record.game(), &catalog.solver(record.game().list()));
                self.out.page(self.out.painter.review(&review, columns()));
            }
            Command::Stats => {
                let library = context.home.library(ScanDepth::Thorough);
                library.warning().into_iter().for_each(|warning| self.out.notices.add(warning));
                let mut tallies = library.statistics(today);
                let keep = || stats::keep_ruleset(&mut tallies, catalog, argument);
                let asked = (!argument.is_empty()).then(keep).transpose()?;
                tallies.sort_by_key(|tally| tally.rules != view.rules().name.as_str());
                self.out.page(stats::report(
                    &self.out.painter,
                    &tallies,
                    asked.as_deref(),
                    columns(),
                ));
            }
            Command::Theme => self.settings().theme(argument)?,
            Command::Settings => self.settings().show(),
            Command::Set => self.settings().set(argument)?,
            Command::Quit => self.awaiting = Awaiting::Nothing,
        }
        Ok(())
    }

    /// Plays words in turn, up to the first that is refused.
    fn guess_all(&mut self, words: &[&str]) {
        for (place, word) in words.iter().enumerate() {
            let played = self.session.act(&Action::guess(word));
            self.narrate();
            let Err(refused) = played else { continue };
            let text = match refused.reason {
                // A warning has said why.
                Reason::NotAllowed if self.session.league_game().is_none() => return,
                // These are no fault of the word, so no theme rewords them.
                Reason::NotAllowed | Reason::Unavailable => {
                    return self.out.say(Tone::Bad, &sentence(&refused.message));
                }
                Reason::WrongTurn => {
                    return self.out.say(Tone::Bad, &format!("{} was not played.", excerpt(word)));
                }
                reason if reason == Reason::Over || words.len() == 1 => refusal_text(&refused),
                _ if place + 1 == words.len() => format!("{refused}: {}", excerpt(word)),
                _ => format!("{refused}: {}. The words after it were not played.", excerpt(word)),
            };
            self.narrator().announce(Occasion::Refused, &text, "");
            // A newcomer types `help` or `quit` without the colon.
            let meant = Command::named(word).filter(|_| refused.reason != Reason::Illegal);
            if let Some(command) = meant.filter(|_| place == 0) {
                self.out.say(Tone::Dim, &format!("For the command, type :{}", command.name()));
            }
            return;
        }
    }

    /// The script is read afresh, so that its author can edit it between moves.
    fn bot(&mut self, name: &str) -> Result<()> {
        let name = if name.is_empty() { "best" } else { name };
        let mut script = self.session.context().home.catalog.script(script::Kind::Bot, name)?;
        if self.paints() {
            let notices = self.out.notices.clone();
            script = script.printing_to(move |line| notices.add(line));
        }
        let (bot, list) = (Bot::new(script)?, self.session.view().list().clone());
        let word = self.session.consult(&bot)?;
        self.guess_all(&[list.text(word)]);
        let text = format!("{} plays {}, which counts as a hint.", bot.name(), list.capitals(word));
        let lines = paragraph(&self.out.painter, Tone::Plain, &text, columns());
        self.out.reply.lines.splice(..0, lines);
        Ok(())
    }

    /// A sealed replay would give away a league's puzzle, so the referee's link takes its place.
    fn share(&mut self) -> Result<()> {
        let record = self.last_finished("share")?;
        let (squares, tail) = match record.referee() {
            Some(claim) => {
                let link = self.session.league_game().and_then(|game| game.link());
                let daily = claim.daily();
                let title = Title { daily: Some(&daily), ..Title::of(&record) };
                (self.out.painter.share_as(title, &record), link.map(str::to_owned))
            }
            None => {
                (self.out.painter.share(&record), self.settings.sealed.then(|| record.sealed()))
            }
        };
        self.offer(&(squares + &tail.map(|tail| format!("\n{tail}")).unwrap_or_default()));
        Ok(())
    }

    fn name(&mut self, name: &str) -> Result<()> {
        let set = self.settings().set(&format!("player {name}"));
        set.inspect_err(|_| self.awaiting = Awaiting::PlayerName)?;
        self.narrate();
        if self.session.view().list().find(name).is_ok() {
            self.out
                .say(Tone::Dim, "If that was meant as a guess, :set player NAME puts it right.");
        }
        Ok(())
    }

    fn next_game(&mut self) -> Result<(), Refused> {
        self.session.act(&Action::New(NewGame::default()))
    }

    fn follow(&mut self, plan: Plan) -> Result<()> {
        let was_under_way = self.session.is_under_way();
        self.session.switch_to(plan)?;
        self.narrate();
        if was_under_way {
            self.out.say(Tone::Dim, "The game that you left is kept.");
        }
        Ok(())
    }

    fn last_finished(&mut self, verb: &str) -> Result<Record> {
        let record = self.session.last_finished(verb)?;
        if !self.session.is_over() {
            self.out.say(Tone::Dim, "Your last finished game:");
        }
        Ok(record)
    }

    /// Shows text to be pasted elsewhere, so with no line broken, and copies it.
    fn offer(&mut self, text: &str) {
        self.out.page(text.lines().map(str::to_owned).collect());
        if self.console.copy(text) {
            self.out.gap();
            self.out.say(Tone::Dim, "Copied, if your terminal allows that.");
        }
    }

    fn narrate(&mut self) {
        for event in self.session.take_events() {
            self.narrator().tell(&event);
            match event {
                Event::Opened(_) if league_without_name(&self.session).is_some() => {
                    self.awaiting = Awaiting::PlayerName;
                }
                Event::Closed => self.awaiting = Awaiting::Nothing,
                _ => {}
            }
        }
    }

    fn narrator(&mut self) -> Narrator<'_> {
        let medium = match (self.paints(), self.console.is_teletype()) {
            (true, _) => Medium::Screen { animates: self.settings.animation },
            (_, true) => Medium::Teletype,
            _ => Medium::Transcript,
        };
        Narrator { out: &mut self.out, session: &self.session, medium }
    }

    fn settings(&mut self) -> SettingsCommand<'_, 'a> {
        let Self { out, settings, session, .. } = self;
        SettingsCommand { out, settings, session }
    }

    fn paints(&self) -> bool {
        self.console.paints(&self.out.painter)
    }

    /// The game as it stands, and the console to show it on.
    fn stage(&mut self) -> (Scene<'_>, &mut Console) {
        let mut scene = Scene::current(&self.out.painter, &self.session);
        scene.layout = self.settings.layout.parse().unwrap_or_default();
        (scene, &mut self.console)
    }

    /// Draws the tiles unseen, so that a hook that fails on them is reported below those very tiles.
    fn try_theme(&mut self) {
        let has_tiles = self.paints() && !self.session.view().history().is_empty();
        if has_tiles
            && self.out.painter.has_tile_hook()
            && let Some(size) = terminal_size()
        {
            self.stage().0.frame(None, size);
        }
    }

    /// Standard error would be painted over, so on a screen warnings go below the frame.
    fn pass_on_notices(&mut self) -> Result<()> {
        for notice in self.out.notices.take().into_iter().chain(self.out.painter.take_failure()) {
            if self.paints() {
                self.out.say(Tone::Bad, &sentence(&notice));
            } else {
                write_lines(&std::mem::take(&mut self.out.reply.lines))?;
                (self.warn)(&notice);
            }
        }
        Ok(())
    }

    fn vocabulary(&self) -> Vocabulary {
        let (catalog, painter) = (self.session.context().home.catalog, &self.out.painter);
        let names = |kind| catalog.names(kind).iter().map(ToString::to_string).collect();
        let takes_guesses = self.awaiting == Awaiting::Guess && !self.session.is_over();
        Vocabulary {
            view: takes_guesses.then(|| self.session.view()),
            rulesets: names(Kind::Ruleset),
            themes: names(Kind::Theme),
            bots: names(Kind::Bot),
            refused: painter.style(Tone::Bad),
            aside: painter.style(Tone::Dim),
            has_cues: !painter.is_spoken(),
        }
    }
}

/// Why a move is refused, and what to do if no other would be taken either.
fn refusal_text(refused: &Refused) -> String {
    match refused.reason {
        Reason::Over => format!("{refused}. Enter starts the next one."),
        _ => refused.to_string(),
    }
}

/// An error as the prompt says it: with a capital, unless it starts with a path or a label.
fn sentence(text: &str) -> String {
    let mut text = text.to_owned();
    if line::first_word(&text).0.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Some(first) = text.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    text
}
