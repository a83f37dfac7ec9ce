//! `polydle play`.

mod plan;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgGroup;
use jiff::civil::Date;

use super::options::RuleOptions;
use super::replays::ReplayOptions;
use super::{Status, destination, output};
use crate::catalog::Catalog;
use crate::game::{MAX_DEAL, Seed};
use crate::home::{Home, Setting, Settings};
use crate::repl::{self, Friend, Notices};
use crate::replay::Player;
use crate::text::Name;

const AFTER_HELP: &str = "\
Examples:
  polydle play                               Octordle, or the ruleset in your settings
  polydle play wordle --daily --hard         Today's Wordle, the same for everyone
  polydle play --league office --player Ada  Your group's own daily
  polydle play dordle --answers plant,candy  Words of your choice
  polydle play --against friend.replay       A friend's puzzle, racing their game
  polydle play quordle --bot entropy         Watch a bot

At the prompt, type a guess or :help. Leaving keeps the game, and the same command resumes it.";

const OWN_RULES: [&str; 3] = ["rules", "boards", "guesses"];

/// Play a game at the prompt
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group(ArgGroup::new("puzzle").conflicts_with("series")))]
#[command(group(ArgGroup::new("series").multiple(true)))]
pub(crate) struct Args {
    /// The ruleset, by name or path [default: the `rules` setting, at first octordle]
    #[arg(value_name = "RULES")]
    rules: Option<String>,
    /// Draw in this theme, by name or path
    #[arg(long, value_name = "THEME")]
    theme: Option<String>,
    /// Put this name in the replays
    #[arg(long, value_name = "NAME")]
    player: Option<Player>,
    /// Let this bot play one game, by name or path
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,
    /// Also write the first game's replay here, finished or not
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Play fresh words, whatever the `mode` setting says
    #[arg(long, group = "puzzle", help_heading = "Puzzle")]
    random: bool,
    /// Deal the answers from this seed
    #[arg(long, value_name = "TEXT", group = "puzzle", help_heading = "Puzzle")]
    seed: Option<Seed>,
    /// Take this deal of the seed [default: 0]
    #[arg(long, value_name = "N", requires = "seed", help_heading = "Puzzle")]
    #[arg(conflicts_with_all = ["series", "random", "answers", "challenge", "against"])]
    #[arg(value_parser = clap::value_parser!(u64).range(..=MAX_DEAL))]
    deal: Option<u64>,
    /// Use these answers, one for each board
    #[arg(
        long,
        value_name = "W,W…",
        value_delimiter = ',',
        group = "puzzle",
        help_heading = "Puzzle"
    )]
    answers: Vec<String>,
    /// Play the puzzle in a friend's polydle-play-… code
    #[arg(long, value_name = "CODE", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    challenge: Option<String>,
    /// Play the puzzle of this replay, and see its progress beside yours
    #[arg(long, value_name = "REPLAY", group = "puzzle", conflicts_with_all = OWN_RULES, help_heading = "Puzzle")]
    against: Option<PathBuf>,

    /// Play today's series, from its first game that you have not finished
    #[arg(long, group = "series", help_heading = "Daily")]
    daily: bool,
    /// Play a past day's series, which counts for no streak
    #[arg(long, value_name = "YYYY-MM-DD", value_parser = repl::read_date, group = "series", help_heading = "Daily")]
    date: Option<Date>,
    /// Play this group's own series
    #[arg(long, value_name = "NAME", group = "series", help_heading = "Daily")]
    league: Option<Name>,
    /// Let this script choose the series' puzzles, by name or path
    #[arg(long, value_name = "SCRIPT", help_heading = "Daily")]
    #[arg(conflicts_with_all = ["random", "seed", "answers", "challenge"])]
    daily_script: Option<String>,

    #[command(flatten)]
    changes: RuleOptions,
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let notices = Notices::default();
    let listener = notices.clone();
    let catalog = super::catalog().on_notice(move |text| listener.add(text));
    let status = play(args, &catalog, &notices);
    notices.take().iter().for_each(output::warning);
    status
}

fn play(args: Args, catalog: &Catalog, notices: &Notices) -> Result<Status> {
    if let Some(path) = &args.save {
        destination::check(catalog, "--save", path, destination::Output::Replay)?;
    }
    let (mut settings, trouble) = Home::new(catalog).usable_settings();
    if let Some(trouble) = trouble {
        notices.add(format!("the defaults stand in for settings that cannot be read\n{trouble}"));
    }
    settings.player = args.player.clone().or(settings.player);
    let painter = match &args.theme {
        Some(theme) => repl::painter(catalog, theme)?,
        None => or_default(&settings, Setting::Theme, notices, |it| repl::painter(catalog, it))?,
    };
    settings.theme = args.theme.clone().unwrap_or(settings.theme);

    // A friend's game or challenge may need them.
    let replays = ReplayOptions {
        lists: Vec::from_iter(args.changes.words.clone()),
        daily_scripts: Vec::from_iter(args.daily_script.clone()),
    };
    replays.lists.iter().try_for_each(|list| catalog.list(list).map(drop))?;
    let load = |path: &PathBuf| replays.load_one(catalog, path, false);
    let friend = match args.against.as_ref().map(load).transpose() {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    if let Some((friend, path)) = friend.as_ref().zip(args.save.as_ref()) {
        destination::check_is_not(&friend.file, "--save", path, destination::Output::Replay)?;
    }
    for caveat in friend.iter().flat_map(|friend| friend.caveats()) {
        notices.add(format!("that game is {caveat}"));
    }
    let friend = friend.map(|friend| friend.record);
    let plan = args.plan(catalog, &settings, friend.as_ref(), notices)?;
    let friend = friend.map(Friend::new);

    if let Some(bot) = &args.bot {
        return watch::watch(bot, &args, catalog, &plan, &painter, friend.as_ref());
    }
    let (save, notices, warn) = (args.save, notices.clone(), |text: &str| output::warning(text));
    repl::play(repl::Options { catalog, settings, painter, plan, friend, save, notices, warn })?;
    Ok(Status::Fine)
}

/// What a setting names, or its default: a file that has gone must not lock the player out.
fn or_default<T>(
    settings: &Settings,
    setting: Setting,
    notices: &Notices,
    load: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    load(settings.get(setting)).or_else(|error| {
        let defaults = Settings::default();
        let (key, default) = (setting.key(), defaults.get(setting));
        notices.add(format!("the `{key}` setting gives way to {default}: {error}"));
        load(default)
    })
}
