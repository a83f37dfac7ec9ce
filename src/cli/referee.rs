use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ArgGroup;
use serde_json::json;

use super::output;
use super::serve::Listening;
use crate::catalog::Catalog;
use crate::league::referee::{self, Links, NewLeague, Referee};
use crate::player::client::{invite_link, key_link};
use crate::player::home::RealSystem;
use crate::web;
use polydle_core::text::{Name, printable};

const USUAL_PORT: u16 = 8814;

/// Run a daily league that keeps its puzzles secret
///
/// Members join by a link, and play in a browser or at the prompt. Each has one attempt, and
/// finished games are signed. The first run makes the league in DIR, and later runs remember it.
/// The usual port is 8814.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle referee office/ --rules wordle --rules octordle --timezone Europe/Paris
  polydle referee office/ --url https://league.example.org  Behind a proxy
  polydle referee office/ --backup office.sqlite            While it runs, too")]
#[command(group(ArgGroup::new("command").conflicts_with_all(["name", "rules", "timezone"])))]
pub(crate) struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    listening: Listening,
    /// The league's name [default: the folder's]
    #[arg(long, value_name = "NAME", help_heading = "A new league")]
    name: Option<Name>,
    /// A ruleset that has a game each day (may be repeated) [default: octordle]
    #[arg(long, value_name = "RULES", help_heading = "A new league")]
    rules: Vec<String>,
    /// Where midnight ends a day, such as Europe/Paris [default: this machine's]
    #[arg(long, value_name = "ZONE", help_heading = "A new league")]
    timezone: Option<String>,
    /// Print the organiser's link and the invite
    #[arg(long, group = "command", help_heading = "Instead of serving")]
    links: bool,
    /// End the organiser's link, and print a new one
    #[arg(long, group = "command", help_heading = "Instead of serving")]
    new_organiser_link: bool,
    /// Copy the league to a new file
    #[arg(long, value_name = "FILE", group = "command", help_heading = "Instead of serving")]
    backup: Option<PathBuf>,
    /// Make the league from a backup, with new links for everyone
    #[arg(long, value_name = "FILE", group = "command", help_heading = "Instead of serving")]
    restore: Option<PathBuf>,
}

pub(crate) fn run(args: Args, catalog: Catalog) -> Result<()> {
    if let Some(file) = &args.backup {
        referee::back_up(&catalog, &args.folder, file)?;
        output::notice(format!("wrote {}; it holds the league's secret", file.display()));
        Ok(())
    } else if let Some(file) = &args.restore {
        restore(&args.folder, file, args.listening.json)
    } else if args.links || args.new_organiser_link {
        let links = Links::of(&args.folder, args.new_organiser_link)?;
        Ok(if args.listening.json { output::print_json(&links) } else { print_links(&links) }?)
    } else {
        serve(args, Box::leak(Box::new(catalog)))
    }
}

fn serve(args: Args, catalog: &'static Catalog) -> Result<()> {
    let Args { folder, listening, name, rules, timezone, .. } = args;
    let options = NewLeague { name, rules, timezone };
    let referee = Referee::open(&folder, &options, (catalog, &RealSystem), output::warning)?;
    let listener = listening.bind(USUAL_PORT)?;
    let url = listener.address.url.clone();
    // A full disk must not keep the tables from being read.
    referee.remember_url(&url).unwrap_or_else(output::warning);
    let links = Links { url, ..referee.links()? };
    if listening.json {
        let mut facts = json!(links);
        facts["referee"] = json!(referee.key);
        facts["port"] = json!(listener.address.port);
        output::print_json(&facts)?;
    } else {
        let (name, url, key) = (&referee.name, &links.url, &referee.key);
        output::print(format!("The {name} league is at {url}\nReferee's key  {key}"))?;
        // Output that is no terminal may be a service's log.
        if referee.is_new || std::io::stdout().is_terminal() {
            print_links(&links)?;
        } else {
            let command = format!("polydle referee {} --links", output::quoted(&folder));
            output::print(format!("`{}` prints its links.", printable(&command)))?;
        }
        if listener.address.is_loopback && !listener.address.is_proxied {
            output::notice("only this machine can reach it; see --host and --url");
        }
    }
    web::serve_league(listener, referee, catalog, |text| output::warning(text));
    Ok(())
}

fn restore(folder: &Path, backup: &Path, is_json: bool) -> Result<()> {
    let (links, members) = referee::restore(folder, backup)?;
    let link = |key| key_link(&links.url, key);
    if is_json {
        let members = members
            .iter()
            .map(|(it, key)| json!({"id": it.id, "name": it.name, "key": key, "link": link(key)}));
        let mut facts = json!(links);
        facts["members"] = members.collect();
        output::print_json(&facts)?;
    } else {
        print_links(&links)?;
        for (member, key) in &members {
            output::print(format!("Member         {}  {}", link(key), printable(&member.name)))?;
        }
    }
    output::notice(format!(
        "restored; `polydle referee {}` starts it. Every old link has ended: send each member \
         theirs, and remove any who had left",
        output::quoted(folder)
    ));
    Ok(())
}

fn print_links(Links { url, organiser, invite }: &Links) -> std::io::Result<()> {
    let invite = invite.as_ref().map_or("closed".to_owned(), |invite| invite_link(url, invite));
    let organiser = key_link(url, organiser);
    output::print(format!(
        "Invite         {invite}\nOrganiser      {organiser}  (keep this to yourself)"
    ))
}
