//! `polydle play --join`.

use anyhow::{Context, Result, anyhow};
use serde_json::json;

use super::Args;
use crate::cli::output;
use crate::player::client::{self, Address, ClientError, Link, Me, Token};
use crate::player::home::{Home, key_in_use, sign_in};
use crate::repl::Console;
use polydle_core::replay::Player;

/// Joins a league or signs in to it, and says how to play.
pub(super) fn join(home: Home, link: &str, args: &Args) -> Result<()> {
    let link: Link = link.parse().context("--join needs a link from a league's organiser")?;
    home.catalog.home()?;
    let (url, key, is_new) = match link {
        Link::Personal(url, key) => (url, key, false),
        Link::Invite(url, invite) => match key_in_use(home, &url)? {
            Some(key) => (url, key, false),
            None => (url.clone(), enrol(home, &url, &invite, args)?, true),
        },
    };
    let (league, me) = sign_in(home, &url, &key, args.league.as_ref()).map_err(|error| {
        // The name is taken now, so the key must not be lost.
        let again = format!("polydle play --join '{}'", client::key_link(&url, key.as_str()));
        match is_new {
            true => anyhow!("you have joined, but {error:#}\nTo sign in, run: {again}"),
            false => error,
        }
    })?;
    if !url.is_encrypted() && !url.is_loopback() {
        output::warning(format!("{url} is plain HTTP: others on the network can read your key"));
    }

    let Me { name, referee, .. } = &me;
    if args.json {
        let name = name.as_str();
        let facts = json!({"league": league, "name": name, "url": url, "referee": referee});
        return Ok(output::print_json(&facts)?);
    }
    let done = if is_new { "You have joined" } else { "You are signed in to" };
    let next = format!("To play today's game, run:\n  polydle play --league {league}");
    Ok(output::print(format!("{done} the league {} as {name}. {next}", me.league))?)
}

/// Tries names until the referee takes one.
fn enrol(home: Home, url: &Address, invite: &Token, args: &Args) -> Result<Token> {
    let (mut console, secret, may_ask) = (None, home.kept_key("join")?, !args.json);
    let mut name = args.player.clone().or(home.usable_settings().0.player);
    loop {
        if name.is_none() && may_ask {
            name = ask_name(console.get_or_insert_with(|| Console::open(None)))?;
        }
        let name = name.take().context("you have not joined: give a name, as in --player Ada")?;
        match client::join(url, invite, &name, &secret) {
            Err(refusal @ ClientError::Refused { status: 400 | 409, .. }) if may_ask => {
                output::warning(refusal);
            }
            Err(lost @ ClientError::Away(..)) => {
                home.keep_key("join", &secret);
                return Err(lost.into());
            }
            joined => return Ok(joined?),
        }
    }
}

/// None if the player leaves.
fn ask_name(console: &mut Console) -> Result<Option<Player>> {
    loop {
        output::print("What is your player name? The league lists you by it.")?;
        match console.read_line()?.map(|line| line.parse()).transpose() {
            Ok(name) => return Ok(name),
            Err(error) => output::warning(error),
        }
    }
}
