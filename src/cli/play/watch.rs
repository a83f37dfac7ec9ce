//! `polydle play --bot`.

use anyhow::{Result, anyhow, ensure};

use super::Args;
use crate::bots::arena;
use crate::bots::{BotSpec, WatchCommand};
use crate::catalog::files;
use crate::cli::{Status, output};
use crate::player::home::Home;
use crate::player::{self, Answers, Plan};
use crate::repl;
use polydle_core::game::Puzzle;
use polydle_core::protocol::Reply;
use polydle_core::replay::{Header, Record};
use polydle_view::Painter;

/// Has a bot play one game. It is not kept at home, which is for the player's own.
pub(super) fn watch(
    typed: &str,
    args: &Args,
    home: Home,
    plan: &Plan,
    painter: &Painter,
) -> Result<Status> {
    let catalog = home.catalog;
    let weights = args.weights.read(&plan.setup.list)?;
    let bot = args.inputs.give(BotSpec::find(catalog, typed)?, weights)?;
    let bot = bot.load(args.programs.limits(), output::pass_on)?;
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
        false => output::print(lines.join("\n")),
    };
    painter.take_failure().inspect(|failure| output::warning(failure));
    let Some(forfeit) = forfeit else { return Ok(shown.map(|()| Status::Fine)?) };
    // Any other puzzle comes back with the command that was typed.
    let again = (plan.answers == Answers::Random).then(|| {
        let rules = args.rules.as_deref().unwrap_or(plan.setup.rules.name.as_str());
        let (changes, weights, limits) =
            (&args.changes, args.weights.path(), args.programs.limits());
        let command = WatchCommand { catalog, rules, changes, weights, limits };
        let command = command.text(typed, &bot.inputs(), record.game().puzzle(), |path| path);
        format!(" To see it again:\n  {command}")
    });
    output::error(&anyhow!("{forfeit}{}", again.unwrap_or_default()));
    Ok(Status::Wrong)
}
