//! The flags of `polydle play`.

use std::path::PathBuf;

use clap::ArgGroup;
use jiff::civil::Date;

use crate::catalog::RuleOptions;
use crate::cli::options::{BotInputs, ProgramOptions};
use crate::cli::word_file::WeightsOption;
use crate::player::{self, Flags, GameRequest, home};
use polydle_core::game::{MAX_DEAL, Seed};
use polydle_core::protocol::NewGame;
use polydle_core::replay::{Player, Record};
use polydle_core::text::Name;

const OWN_RULES: [&str; 3] = ["rules", "boards", "guesses"];

/// Play a game at the prompt
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle play                               Octordle, or the ruleset in your settings
  polydle play wordle --daily --hard         Today's Wordle, the same for everyone
  polydle play --league office --player Ada  Your group's own daily
  polydle play --join LINK                   Join a league that has a referee
  polydle play dordle --answers plant,candy  Words of your choice
  polydle play --pack porch                  The next puzzle of a pack
  polydle play --against friend.replay       A friend's puzzle, racing their game
  polydle play quordle --bot entropy         Watch a bot
  polydle play wordle --json --no-save       Let a program play, through a pipe

At the prompt, type a guess or :help. Leaving keeps the game, and the same command resumes it.")]
#[command(group(ArgGroup::new("puzzle").conflicts_with("series")))]
#[command(group(ArgGroup::new("series").multiple(true)))]
#[command(group(ArgGroup::new("for_bot").args(["params", "data", "weights"]).multiple(true).requires("bot")))]
#[command(mut_arg("weights", |it| it.help("Give the bot these weights of the answers")))]
pub(crate) struct Args {
    /// The ruleset, by name or path [default: the `rules` setting, at first octordle]
    #[arg(value_name = "RULES")]
    pub rules: Option<String>,
    /// Draw in this theme, by name or path
    #[arg(long, value_name = "THEME")]
    pub theme: Option<String>,
    /// Put this name in the replays
    #[arg(long, value_name = "NAME")]
    pub player: Option<Player>,
    /// Let this bot play one game, by name or path, or a program as exec:COMMAND
    #[arg(long, value_name = "BOT")]
    pub bot: Option<String>,
    /// Also write the first game's replay here, finished or not
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Keep nothing at home, and resume nothing
    #[arg(long)]
    pub no_save: bool,
    /// Read an action or a word on each line, and answer each with one line of JSON
    #[arg(long)]
    pub json: bool,
    /// With --json, first print the rules and the words, as an outside bot's `hello`
    #[arg(long, requires = "json", conflicts_with_all = ["bot", "join"])]
    pub hello: bool,

    /// Play fresh words, whatever the `mode` setting says
    #[arg(long, group = "puzzle", help_heading = "Puzzle")]
    pub random: bool,
    /// Deal the answers from this seed
    #[arg(long, value_name = "TEXT", group = "puzzle", help_heading = "Puzzle")]
    pub seed: Option<Seed>,
    /// Take this deal of the seed [default: 0]
    #[arg(long, value_name = "N", requires = "seed", help_heading = "Puzzle")]
    #[arg(conflicts_with_all = ["series", "random", "answers", "challenge", "against"])]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    pub deal: Option<u64>,
    /// Use these answers, one for each board. The list need not have them
    #[arg(long, value_name = "W,W…", group = "puzzle", help_heading = "Puzzle")]
    #[arg(value_delimiter = ',')]
    pub answers: Vec<String>,
    /// Play the puzzle in a friend's polydle-play-… code
    #[arg(long, value_name = "CODE", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    pub challenge: Option<String>,
    /// Play today's puzzle of this pack, or else its first that you have not finished
    #[arg(long, value_name = "PACK", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    #[arg(conflicts_with_all = ["words", "feedback", "deal", "daily_script"])]
    pub pack: Option<String>,
    /// Play this puzzle of the pack, from 1
    #[arg(long = "puzzle", value_name = "N", requires = "pack", help_heading = "Puzzle")]
    pub number: Option<usize>,
    /// Play the puzzle of this replay, and see its progress beside yours
    #[arg(long, value_name = "REPLAY", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    pub against: Option<PathBuf>,

    /// Play today's series, from its first game that you have not finished
    #[arg(long, group = "series", help_heading = "Daily")]
    pub daily: bool,
    /// Play a past day's series, which counts for no streak
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = read_date, group = "series", help_heading = "Daily")]
    pub date: Option<Date>,
    /// Play this group's own series, or its referee's daily if you have joined it
    #[arg(long, value_name = "NAME", group = "series", help_heading = "Daily")]
    pub league: Option<Name>,
    /// Join a league by its invite link, or sign in with your personal link
    #[arg(long, value_name = "LINK", help_heading = "Daily")]
    #[arg(conflicts_with_all = ["puzzle", "rules", "bot", "save", "no_save", "date", "daily_script"])]
    pub join: Option<String>,
    /// Let this script choose the series' puzzles, by name or path
    #[arg(long, value_name = "SCRIPT", help_heading = "Daily")]
    #[arg(conflicts_with_all = ["random", "seed", "answers", "challenge"])]
    pub daily_script: Option<String>,
    #[command(flatten)]
    pub inputs: BotInputs,
    #[command(flatten)]
    pub weights: WeightsOption,
    #[command(flatten)]
    pub changes: RuleOptions,
    #[command(flatten)]
    pub programs: ProgramOptions,
}

impl Args {
    pub fn request(&self, friend: Option<Record>) -> GameRequest {
        let answers = (!self.answers.is_empty()).then(|| self.answers.clone());
        let (changes, league) = (self.changes.clone(), self.league.clone());
        let (is_for_bot, daily_script) = (self.bot.is_some(), self.daily_script.clone());
        GameRequest {
            rules: self.rules.clone(),
            as_usual: !self.random && !is_for_bot,
            daily: Some(self.daily || league.is_some() || self.daily_script.is_some()),
            date: self.date.map(|date| date.to_string()),
            challenge: self.challenge.clone(),
            pack: self.pack.clone(),
            number: self.number,
            puzzle: NewGame { seed: self.seed.clone(), deal: self.deal, answers },
            friend: friend.map(Into::into),
            flags: Some(Flags { changes, league, is_for_bot, daily_script }),
            ..GameRequest::default()
        }
    }
}

fn read_date(text: &str) -> Result<Date, String> {
    player::read_date(text, home::now().date())
}
