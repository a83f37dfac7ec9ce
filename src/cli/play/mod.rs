//! `polydle play`.

mod args;
mod join;
mod pipe;
mod watch;

use std::path::PathBuf;

use anyhow::Result;

pub(crate) use self::args::Args;
use super::replays::ReplayOptions;
use super::{Status, destination, output};
use crate::catalog::Catalog;
use crate::player::home::{Home, Setting, Settings};
use crate::player::{self, GameRequest, SaveCopy, Session, setting_or_default};
use crate::repl::{self, Notices};
use polydle_core::game::Game;

pub(crate) fn run(args: Args) -> Result<Status> {
    let notices = Notices::default();
    let listener = notices.clone();
    let catalog = super::catalog().on_notice(move |text| listener.add(text));
    let status = play(args, &catalog, &notices);
    notices.take().iter().for_each(output::warning);
    status
}

/// The game that these flags would give a bot.
pub(super) fn bot_game(args: &Args, home: Home) -> Result<Game> {
    let Settings { rules, league, .. } = home.usable_settings().0;
    let request = GameRequest { as_usual: false, ..args.request(None) };
    let plan = request.resolve(home, &Settings { rules, league, ..Settings::default() }, &[])?;
    Ok(player::bot_game(home, &plan)?.0)
}

fn play(args: Args, catalog: &Catalog, notices: &Notices) -> Result<Status> {
    if let Some(path) = &args.save {
        destination::check(catalog, "--save", path, destination::Output::Game)?;
    }
    let (mut settings, trouble) = Home::new(catalog).usable_settings();
    if let Some(trouble) = trouble {
        notices.add(format!("the defaults stand in for settings that cannot be read\n{trouble}"));
    }
    settings.player = args.player.clone().or(settings.player);
    if let Some(link) = &args.join {
        return join::join(Home::new(catalog), link, settings.player, &args);
    }
    let painter = match &args.theme {
        Some(theme) => repl::painter(catalog, theme)?,
        None => setting_or_default(catalog, &settings, Setting::Theme, |it| {
            Ok(repl::painter(catalog, it)?)
        })?,
    };
    settings.theme = args.theme.clone().unwrap_or(settings.theme);

    // A friend's game or challenge may need them.
    let replays = ReplayOptions::for_game(&args.changes, args.daily_script.as_ref());
    replays.lists.iter().try_for_each(|list| catalog.list(list).map(drop))?;
    replays.feedback_scripts.iter().try_for_each(|it| catalog.feedback(it).map(drop))?;
    let load = |path: &PathBuf| replays.load_one(catalog, path, false);
    let friend = match args.against.as_ref().map(load).transpose() {
        Ok(loaded) => loaded,
        Err(status) => return Ok(status),
    };
    if let Some((friend, path)) = friend.as_ref().zip(args.save.as_ref()) {
        destination::check_is_not(&friend.file, "--save", path, destination::Output::Game)?;
    }
    for caveat in friend.iter().flat_map(|friend| friend.caveats()) {
        notices.add(format!("that game is {caveat}"));
    }
    let request = args.request(friend.map(|friend| friend.record));
    let plan = request.resolve(Home::new(catalog), &settings, &[])?;
    let home = if args.no_save { Home::new(catalog).read_only() } else { Home::new(catalog) };
    if let Some(bot) = &args.bot {
        return watch::watch(bot, &args, home, &plan, &painter);
    }
    let limits = args.programs.limits();
    let session = Session::open(home, plan, args.save.map(SaveCopy::new).transpose()?)?;
    if args.json {
        pipe::play(session, args.hello, notices)?;
    } else {
        repl::play(
            session,
            settings,
            painter,
            notices.clone(),
            |text| output::warning(text),
            limits,
        )?;
    }
    Ok(Status::Fine)
}
