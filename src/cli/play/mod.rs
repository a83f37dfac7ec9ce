//! `polydle play`.

mod args;
mod join;

use std::io::{self, Write};

use anyhow::{Result, ensure};

pub(crate) use self::args::Args;
use super::destination::Destination;
use super::output;
use super::replays::{Loaded, ReplayOptions};
use super::status::{Rejected, Status};
use crate::bots::{BotSpec, WatchCommand, arena};
use crate::catalog::{Catalog, files};
use crate::player::home::{Home, Settings};
use crate::player::{self, Answers, Event, GameRequest, Plan, SaveCopy, Session};
use crate::repl::line::{LineError, MAX_LINE};
use crate::repl::{self, Notices, PlainInput, say_if_killed};
use polydle_core::audit::caveats;
use polydle_core::game::{Game, Puzzle};
use polydle_core::protocol::{Action, BotMessage, Reason, Refused, Reply};
use polydle_core::replay::{Header, Record};
use polydle_view::Painter;

pub(crate) fn run(args: Args, catalog: Catalog) -> Result<()> {
    let notices = Notices::new(output::warning);
    let listener = notices.clone();
    let played = play(args, &catalog.on_notice(move |text| listener.add(text)), &notices);
    notices.flush();
    played
}

/// The game that these flags would give a bot.
pub(super) fn bot_game(args: &Args, home: Home) -> Result<Game> {
    let Settings { rules, league, .. } = home.usable_settings().0;
    let request = GameRequest { as_usual: false, ..args.request(None) };
    let plan = request.resolve(home, &Settings { rules, league, ..Settings::default() }, &[])?;
    Ok(player::bot_game(home, &plan)?.0)
}

fn play(args: Args, catalog: &Catalog, notices: &Notices) -> Result<()> {
    if let Some(path) = &args.save {
        Destination::Game.check(catalog, path, &[])?;
    }
    let home = Home::new(catalog);
    let (mut settings, trouble) = home.usable_settings();
    if let Some(trouble) = trouble {
        notices.add(format!("the defaults stand in for settings that cannot be read\n{trouble}"));
    }
    settings.player = args.player.clone().or(settings.player);
    if let Some(link) = &args.join {
        return join::join(home, link, settings.player, &args);
    }
    let painter = repl::painter(catalog, args.theme.as_deref(), &settings)?;
    settings.theme = args.theme.clone().unwrap_or(settings.theme);

    // A friend's game or challenge may need them.
    let replays = ReplayOptions::for_game(&args.changes, args.daily_script.as_ref());
    replays.lists.iter().try_for_each(|list| catalog.list(list).map(drop))?;
    replays.feedback_scripts.iter().try_for_each(|it| catalog.feedback(it).map(drop))?;
    let friend = args.against.as_ref().map(|it| replays.load(catalog, it, false)).transpose()?;
    if let Some(Loaded { file, report, .. }) = &friend {
        args.save.iter().try_for_each(|path| Destination::Game.check(catalog, path, &[file]))?;
        caveats(report).iter().for_each(|caveat| notices.add(format!("that game is {caveat}")));
    }
    let plan = args.request(friend.map(|friend| friend.record)).resolve(home, &settings, &[])?;
    let home = if args.no_save { home.read_only() } else { home };
    if let Some(bot) = &args.bot {
        return watch(bot, &args, home, &plan, &painter);
    }
    let mut session = Session::open(home, plan, args.save.map(SaveCopy::new).transpose()?)?;
    if !args.json {
        return repl::play(session, settings, painter, notices.clone(), args.programs.limits());
    }
    let conversation = converse_in_json(&mut session, args.hello, notices);
    let left = session.leave();
    reply(&mut session, None);
    left.and(conversation)
}

/// Replies to each line until the input ends. With `hello`, a bot's first message comes first.
fn converse_in_json(session: &mut Session, hello: bool, notices: &Notices) -> Result<()> {
    if hello {
        output::print_json(&BotMessage::hello(&session.view(), None))?;
    }
    let (mut input, mut out) = (PlainInput::default(), io::BufWriter::new(io::stdout()));
    let mut refused = None;
    loop {
        say_if_killed(session.unsaved_message());
        notices.flush();
        output::json(&mut out, &reply(session, refused))?;
        out.flush()?;
        let Some(line) = input.read()? else { return Ok(()) };
        refused = match line.len() > MAX_LINE {
            true => Some(Reason::BadRequest.because(LineError::TooLong)),
            false => Action::from_line(&line).and_then(|action| session.act(&action)).err(),
        };
    }
}

/// The reply to all that has happened since the last. Warnings go to standard error.
fn reply(session: &mut Session, refused: Option<Refused>) -> Reply {
    let events = session.take_events();
    for event in &events {
        if let Event::Warning(text) = event {
            output::warning(text);
        }
    }
    player::current_reply(session, &events, refused)
}

/// Has a bot play one game. It is not kept at home, which is for the player's own.
fn watch(typed: &str, args: &Args, home: Home, plan: &Plan, painter: &Painter) -> Result<()> {
    let (catalog, limits) = (home.catalog, args.programs.limits());
    let weights = args.weights.read(&plan.setup.list)?;
    let bot = args.inputs.give(BotSpec::find(catalog, typed)?, weights)?;
    let bot = bot.load(limits, output::pass_on)?;
    let (mut game, daily) = player::bot_game(home, plan)?;
    ensure!(
        !matches!(game.puzzle(), Puzzle::Unlisted(_)),
        "a bot guesses only words of the list, and this puzzle has an answer that the list lacks"
    );
    let solver = catalog.solver(game.list());
    let forfeit = bot.play(&mut game, 0, &solver)?.forfeit;
    let signed = arena::record(&bot, game.clone());
    let header = Header { daily, player: args.player.clone(), ..signed.header().clone() };
    let mut record = Record::new(game, header);
    bot.annotate(&mut record);
    if let Some(path) = &args.save {
        files::write(path, record.to_string().as_bytes())?;
    }

    let mut lines = repl::played_out(painter, catalog, &record, plan.friend.as_deref());
    if args.save.is_none() {
        lines.extend(["Its replay, for `polydle show` or `review`:".to_owned(), record.sealed()]);
    }
    let shown = match args.json {
        true => output::print_json(&Reply::of(&record)),
        false => output::print_drawn(painter, &lines),
    };
    let Some(forfeit) = forfeit else { return Ok(shown?) };
    // Any other puzzle comes back with the command that was typed.
    let again = (plan.answers == Answers::Random).then(|| {
        let rules = args.rules.as_deref().unwrap_or(plan.setup.rules.name.as_str());
        let (changes, weights) = (&args.changes, args.weights.path.as_deref());
        let command = WatchCommand { catalog, rules, changes, weights, limits };
        let command = command.text(typed, &bot.inputs(), record.game().puzzle(), |path| path);
        format!(" To see it again:\n  {command}")
    });
    Err(Rejected(format!("{forfeit}{}", again.unwrap_or_default()), Status::Wrong).into())
}
