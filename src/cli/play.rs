//! `polydle play`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::ArgGroup;
use jiff::civil::Date;

use super::options::RuleOptions;
use super::replays::ReplayOptions;
use super::{Status, output};
use crate::audit::Verifier;
use crate::catalog::{Catalog, Setup, files};
use crate::game::{Game, MAX_DEAL, Puzzle, Seed};
use crate::home::{self, Home, Settings};
use crate::render::Painter;
use crate::repl::{self, Answers, Friend, Notices, Plan};
use crate::replay::{BotClaim, Header, Player, Record};
use crate::script::{Bot, DailyScript, Kind};
use crate::solver::ENGINE;
use crate::text::{Name, excerpt};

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
    #[arg(long, value_name = "SCRIPT", group = "series", help_heading = "Daily")]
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
    let (mut settings, trouble) = Home::new(catalog).usable_settings();
    if let Some(trouble) = trouble {
        notices.add(format!("the defaults stand in for settings that cannot be read\n{trouble}"));
    }
    settings.player = args.player.clone().or(settings.player);
    let painter = match &args.theme {
        Some(theme) => repl::painter(catalog, theme)?,
        None => {
            or_default(notices, "theme", &settings.theme, &Settings::default().theme, |theme| {
                repl::painter(catalog, theme)
            })?
        }
    };
    settings.theme = args.theme.clone().unwrap_or(settings.theme);

    if let Some(list) = &args.changes.words {
        // A friend's game may need it.
        catalog.list(list)?;
    }
    let load = |path: &PathBuf| ReplayOptions::default().load_one(catalog, path);
    let friend = match args.against.as_ref().map(load).transpose() {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    friend
        .iter()
        .flat_map(|friend| friend.caveats())
        .for_each(|it| notices.add(format!("that game is {it}")));
    let friend = friend.map(|friend| friend.record);
    let plan = args.plan(catalog, &settings, friend.as_ref(), notices)?;
    let friend = friend.map(Friend::new);

    if let Some(bot) = &args.bot {
        return watch(bot, &args, catalog, &plan, &painter, friend.as_ref());
    }
    let (save, notices, warn) = (args.save, notices.clone(), |text: &str| output::warning(text));
    repl::play(repl::Options { catalog, settings, painter, plan, friend, save, notices, warn })?;
    Ok(Status::Fine)
}

/// What a setting names, or its default: a file that has gone must not lock the player out.
fn or_default<T>(
    notices: &Notices,
    key: &str,
    chosen: &str,
    default: &str,
    load: impl Fn(&str) -> Result<T>,
) -> Result<T> {
    load(chosen).or_else(|error| {
        let loaded = load(default)?;
        notices.add(format!("the `{key}` setting gives way to {default}: {error}"));
        Ok(loaded)
    })
}

impl Args {
    fn plan(
        &self,
        catalog: &Catalog,
        settings: &Settings,
        friend: Option<&Record>,
        notices: &Notices,
    ) -> Result<Plan> {
        let open = |code: &String| Verifier::new(catalog).open_challenge(code);
        let challenge = self.challenge.as_ref().map(open).transpose()?;
        let shared = challenge.as_ref().or(friend.map(Record::game));
        let ruleset = match (shared, &self.rules) {
            (Some(game), _) => {
                Setup { rules: game.rules().clone(), list: game.list().clone(), description: None }
            }
            (None, Some(rules)) => catalog.ruleset(rules)?,
            (None, None) => {
                or_default(notices, "rules", &settings.rules, &Settings::default().rules, |it| {
                    Ok(catalog.ruleset(it)?)
                })?
            }
        };
        let words = self.changes.words.clone().filter(|_| shared.is_none());
        let setup =
            RuleOptions { words, ..self.changes.clone() }.apply(catalog, ruleset.clone())?;

        let script = |name: &String| {
            Ok::<_, anyhow::Error>(DailyScript::new(catalog.script(Kind::Daily, name)?)?)
        };
        let answers = match shared.map(Game::puzzle) {
            Some(puzzle) => {
                Answers::Fixed(puzzle.clone(), friend.and_then(|it| it.header().daily.clone()))
            }
            None => self.answers(&setup, settings)?,
        };
        let mut plan = Plan {
            league: self.league.clone().or(settings.league.clone()),
            script: self.daily_script.as_ref().map(script).transpose()?,
            ruleset,
            setup,
            answers,
        };
        // A bot's game must be the same on every machine, and a friend's is played by their rules.
        if settings.hard && !self.changes.ultra && self.bot.is_none() && shared.is_none() {
            plan.set_hard(true);
        }
        Ok(plan)
    }

    fn answers(&self, setup: &Setup, settings: &Settings) -> Result<Answers> {
        let is_daily = self.daily || self.league.is_some() || self.daily_script.is_some();
        Ok(if let Some(seed) = self.seed.clone() {
            Answers::Fixed(Puzzle::Dealt { seed, deal: self.deal.unwrap_or(0) }, None)
        } else if !self.answers.is_empty() {
            let find = |word: &String| {
                setup
                    .list
                    .find(word)
                    .with_context(|| format!("`{}` cannot be an answer", excerpt(word)))
            };
            Answers::Fixed(
                Puzzle::Given(self.answers.iter().map(find).collect::<Result<_>>()?),
                None,
            )
        } else if is_daily || self.date.is_some() {
            Answers::Daily(self.date.filter(|&date| date != home::now().date()))
        } else if self.random || self.bot.is_some() {
            Answers::Random
        } else {
            Answers::by_default(settings.mode, &setup.rules)
        })
    }
}

/// Has a bot play one game. It is not kept at home, which is for the player's own.
fn watch(
    bot: &str,
    args: &Args,
    catalog: &Catalog,
    plan: &Plan,
    painter: &Painter,
    friend: Option<&Friend>,
) -> Result<Status> {
    let bot = Bot::new(catalog.script(Kind::Bot, bot)?)?;
    let (mut game, daily) = repl::bot_game(catalog, plan)?;
    let solver = catalog.solver(game.list());
    let forfeit = bot.play(&mut game, &solver)?;
    let claim =
        BotClaim { name: bot.name().clone(), fingerprint: bot.fingerprint(), engine: Some(ENGINE) };
    let header = Header { daily, bot: Some(claim), player: args.player.clone(), started: None };
    let record = Record::new(game, header);
    if let Some(path) = &args.save {
        files::write(path, record.to_string().as_bytes())?;
    }

    let mut lines = repl::played_out(painter, &record, friend);
    if args.save.is_none() {
        lines.extend(["Its replay, for `polydle show` or `review`:".to_owned(), record.sealed()]);
    }
    let shown = output::print(lines.join("\n"));
    painter.take_failure().inspect(|failure| output::warning(failure));
    let Some(forfeit) = forfeit else { return Ok(shown.map(|()| Status::Fine)?) };
    output::error(&anyhow::anyhow!("{forfeit}"));
    Ok(Status::Wrong)
}
