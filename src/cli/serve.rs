//! `polydle serve`, and the flags that it shares with `referee`.

use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;
use tempfile::TempPath;

use super::output;
use crate::catalog::Catalog;
use crate::player::client::{Address, key_link};
use crate::player::home::Home;
use crate::web::{self, HomeBackend, Listener};

const USUAL_PORT: u16 = 8813;
const BROWSER_START_TIME: Duration = Duration::from_secs(120);

/// Play in a browser, or on a phone
///
/// It keeps games in the same home folder as the prompt, so a game begun in one can be finished in
/// the other. Only whoever has the link that it prints is let in. The usual port is 8813.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  polydle serve        Open the game in your browser
  polydle serve --lan  Show a QR code for a phone on the same network")]
pub(crate) struct Args {
    /// Listen on the local network, and print a QR code
    #[arg(long, conflicts_with = "host")]
    lan: bool,
    #[command(flatten)]
    listening: Listening,
}

pub(crate) fn run(Args { lan, mut listening }: Args, catalog: Catalog) -> Result<()> {
    if lan {
        web::lan_address()
            .context("this machine is on no network, so --lan has no address to give")?;
        listening.host = Ipv4Addr::UNSPECIFIED.into();
    }
    let catalog = Box::leak(Box::new(catalog));
    Home::new(catalog).usable_settings().1.into_iter().for_each(output::warning);
    let (listener, backend) = (listening.bind(USUAL_PORT)?, HomeBackend::new(catalog)?);
    let (url, key) = (&listener.address.url, &backend.key);
    let link = key_link(url, key);
    // The file is deleted when the server stops, at the latest.
    let _sign_in_page = (!listening.json && !lan && has_browser()).then(|| open_browser(&link));
    if listening.json {
        let port = listener.address.port;
        output::print_json(&serde_json::json!({"url": url, "key": key, "port": port}))?;
    } else {
        if lan {
            output::print(qr_code(&link)?)?;
        }
        output::print(format!(
            "Play at {link}\nWhoever has this link can play as you. Ctrl-C stops."
        ))?;
    }
    web::serve_home(listener, backend, catalog, |text| output::warning(text));
    Ok(())
}

/// Other users can read a browser's command line, so it gets a private page that leads to the link.
/// The page is in the user's own folder, as a browser in a snap sees no hidden folder and no `/tmp`.
fn open_browser(link: &str) -> Option<TempPath> {
    let mut name = tempfile::Builder::new();
    let mut page =
        name.prefix("polydle-").suffix(".html").tempfile_in(std::env::home_dir()?).ok()?;
    let redirect = maud::html! { meta http-equiv="refresh" content={ "0; url=" (link) }; };
    page.write_all(redirect.into_string().as_bytes()).ok()?;
    let path = page.path().to_str()?.to_owned();
    std::thread::spawn(move || {
        webbrowser::open(&path).ok();
        std::thread::sleep(BROWSER_START_TIME);
        std::fs::remove_file(path).ok();
    });
    Some(page.into_temp_path())
}

/// Without a display, a text browser would take over the terminal.
fn has_browser() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(all(unix, not(target_os = "macos")))
        || ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set)
}

/// Dark on light in any terminal. Where colours are dropped, the background is taken to be dark.
fn qr_code(link: &str) -> Result<String> {
    let code = QrCode::with_error_correction_level(link, qrcode::EcLevel::L)?;
    let picture = code.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
    let style = match std::io::stdout().is_terminal() {
        true => anstyle::AnsiColor::BrightWhite.on(anstyle::AnsiColor::Black),
        false => anstyle::Style::new(),
    };
    Ok(picture.lines().map(|line| format!("{style}{line}{style:#}\n")).collect())
}

#[derive(clap::Args)]
pub(super) struct Listening {
    /// Listen on this address
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = read_host)]
    pub host: IpAddr,
    /// Listen on this port; 0 picks a free one
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The address that links should carry, behind a proxy
    #[arg(long, value_name = "URL", value_parser = read_url)]
    url: Option<String>,
    /// Print one line of JSON once it is listening, and open no browser
    #[arg(long)]
    pub json: bool,
}

impl Listening {
    pub fn bind(&self, usual_port: u16) -> Result<Listener> {
        let at = SocketAddr::new(self.host, self.port.unwrap_or(usual_port));
        Listener::bind(at, self.url.clone()).map_err(|error| {
            match error.downcast_ref().map(io::Error::kind) {
                Some(io::ErrorKind::AddrInUse) => anyhow!("{at} is in use; choose another --port"),
                _ => error,
            }
        })
    }
}

fn read_host(text: &str) -> Result<IpAddr, &'static str> {
    if text.eq_ignore_ascii_case("localhost") {
        return Ok(Ipv4Addr::LOCALHOST.into());
    }
    text.trim_matches(['[', ']']).parse().or(Err("give an IP address; a name goes in --url"))
}

/// As a browser writes an origin: in lower case, with no usual port and no final slash.
fn read_url(text: &str) -> Result<String, &'static str> {
    let address = Address::try_from(text.to_owned());
    let address = address.or(Err("write it like https://league.example.org"))?;
    let (url, usual_port) =
        (address.to_string(), if address.is_encrypted() { ":443" } else { ":80" });
    if url.matches('/').count() > 2 {
        return Err("the server needs a host or a port of its own, so the URL can have no path");
    }
    Ok(url.trim_end_matches(usual_port).to_owned())
}
