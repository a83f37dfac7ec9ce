//! Which proxy the environment names for a referee. ureq's own choice ignores the scheme.

use ipnet::IpNet;
use ureq::{Proxy, ProxyProtocol};

use super::Address;

pub(super) fn proxy_for(address: &Address, env: impl Fn(&str) -> Option<String>) -> Option<Proxy> {
    let read = |name: &str| {
        let values = [env(name), env(&name.to_ascii_uppercase())];
        values.into_iter().flatten().find(|value| !value.is_empty())
    };
    let exempt = read("no_proxy").unwrap_or_default().to_ascii_lowercase();
    if address.is_loopback() || exempt.split([',', ' ']).any(|entry| covers(entry, address)) {
        return None;
    }
    let own = if address.is_encrypted() { "https_proxy" } else { "http_proxy" };
    let proxy = Proxy::new(&read(own).or_else(|| read("all_proxy"))?).ok()?;
    // ureq is built without SOCKS, and would panic.
    matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https).then_some(proxy)
}

/// An entry of `NO_PROXY` is `*`, an IP address, a network, or a domain with its subdomains.
fn covers(entry: &str, address: &Address) -> bool {
    let network = entry.trim_matches(['[', ']']).parse().map(|ip: std::net::IpAddr| ip.into());
    let domain = entry.trim_start_matches(['*', '.']);
    match (address.ip(), network.or_else(|_| entry.parse::<IpNet>())) {
        _ if entry == "*" => true,
        (Some(ip), network) => network.is_ok_and(|network| network.contains(&ip)),
        (None, _) => format!(".{}", address.host()).ends_with(&format!(".{domain}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The host of the proxy, or nothing.
    fn chosen(url: &str, environment: &[(&str, &str)]) -> String {
        let variable =
            |name: &str| environment.iter().find(|it| it.0 == name).map(|it| it.1.to_owned());
        let proxy = proxy_for(&url.to_owned().try_into().unwrap(), variable);
        proxy.map(|proxy| proxy.host().to_owned()).unwrap_or_default()
    }

    #[test]
    fn each_scheme_has_its_own_variable() {
        for (environment, expected) in [
            (&[("HTTPS_PROXY", "http://s:1")][..], ["", "s"]),
            (&[("http_proxy", "p:1")], ["p", ""]),
            (&[("ALL_PROXY", "a:1"), ("https_proxy", "s:1")], ["a", "s"]),
            (&[("https_proxy", ""), ("HTTPS_PROXY", "s:1"), ("HTTP_PROXY", "p:1")], ["p", "s"]),
            (&[("ALL_PROXY", "socks5://a:1")], ["", ""]),
        ] {
            let urls = ["http://league.example", "https://league.example"];
            assert_eq!(urls.map(|url| chosen(url, environment)), expected, "{environment:?}");
        }
    }

    #[test]
    fn this_machine_and_exempt_hosts_are_reached_directly() {
        for (host, no_proxy, is_direct) in [
            ("localhost:8814", "", true),
            ("[::ffff:127.0.0.1]", "", true),
            ("league.example", "*", true),
            ("league.example", "a.example, League.Example", true),
            ("www.league.example:8814", "league.example", true),
            ("league.example", ".league.example", true),
            ("www.league.example", "*.league.example", true),
            ("192.0.2.7", "192.0.2.0/24", true),
            ("[::ffff:192.0.2.7]", "192.0.2.7", true),
            ("[2001:db8::1]", "2001:db8::1", true),
            ("colleague.example", "league.example,", false),
            ("192.0.2.7", "2.7,192.0.3.0/24", false),
        ] {
            let environment = [("HTTP_PROXY", "p:1"), ("NO_PROXY", no_proxy)];
            let proxy = chosen(&format!("http://{host}"), &environment);
            assert_eq!(proxy.is_empty(), is_direct, "{host} with {no_proxy}");
        }
    }
}
