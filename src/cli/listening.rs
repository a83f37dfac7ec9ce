//! The flags that `serve` and `referee` share.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use anyhow::Result;
use axum::http::Uri;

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
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            match kind {
                Some(io::ErrorKind::AddrInUse) => {
                    anyhow::anyhow!("{at} is in use; choose another --port")
                }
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
    const FORM: &str = "write it like https://league.example.org";
    let uri: Uri = text.to_ascii_lowercase().parse().or(Err(FORM))?;
    let (scheme, authority) = uri.scheme_str().zip(uri.authority()).ok_or(FORM)?;
    let usual_port = match scheme {
        _ if authority.as_str().contains('@') => return Err(FORM),
        "http" => ":80",
        "https" => ":443",
        _ => return Err(FORM),
    };
    if uri.path() != "/" || uri.query().is_some() {
        return Err("the server needs a host or a port of its own, so the URL can have no path");
    }
    Ok(format!("{scheme}://{}", authority.as_str().trim_end_matches(usual_port)))
}
