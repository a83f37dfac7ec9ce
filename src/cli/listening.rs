//! The flags that `serve` and `referee` share.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::{Result, anyhow};

use crate::player::client::Address;
use crate::web::Listener;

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
