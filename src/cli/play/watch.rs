//! `polydle play --bot`.

use anyhow::Result;

use super::Args;
use crate::arena;
use crate::catalog::{Catalog, files};
use crate::cli::{Status, output};
use crate::render::Painter;
use crate::repl::{self, Friend, Plan};
use crate::replay::{Header, Record};
use crate::script::{Bot, Kind};

/// Has a bot play one game. It is not kept at home, which is for the player's own.
pub(super) fn watch(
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
    let signed = arena::record(&bot, game.clone());
    let header = Header { daily, player: args.player.clone(), ..signed.header().clone() };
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
