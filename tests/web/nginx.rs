//! Both servers behind a real nginx, configured by the example in the manual.

use std::net::TcpListener;
use std::os::fd::OwnedFd;
use std::process::{Child, Command};
use std::sync::Arc;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::json;
use ureq::tls::TlsConfig;

use crate::support::server::Server;
use crate::support::{Run, User, repository};
use crate::web::{daily, lose};

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        kill_process(Pid::from_child(&self.0), Signal::TERM).ok();
        self.0.wait().ok();
    }
}

/// Starts polydle with `args`, and nginx in front of it. Requests to the server go through nginx.
fn behind_nginx(user: &User, args: &[&str]) -> (Server, Nginx) {
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    let at = socket.local_addr().unwrap().to_string();
    let url = format!("https://{at}");
    let mut server = Server::start(user.command(&[args, &["--url", &url]].concat()));

    let mut openssl = user.program("openssl");
    openssl
        .args("req -x509 -newkey rsa:2048 -nodes -subj /CN=league -keyout privkey.pem".split(' '));
    openssl.args(["-out", "fullchain.pem", "-addext", "subjectAltName=IP:127.0.0.1"]);
    openssl.args(["-addext", "basicConstraints=critical,CA:FALSE"]);
    Run::of(openssl, "").exits(0);

    let manual = std::fs::read_to_string(repository("docs/referee.md")).unwrap();
    let example = manual.split("```nginx").nth(1).unwrap().split("```").next().unwrap();
    let example = example
        .replace("http://127.0.0.1:8814", &server.url)
        .replace("listen 443", &format!("listen {at}"))
        .replace("/etc/ssl/league/", "");
    let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let temporary = temporary.map(|kind| format!("{kind}_temp_path {kind};")).concat();
    // `user` lets the workers into a folder of root's. For anyone else it is ignored.
    let main = "daemon off; user root; pid nginx.pid; error_log error.log; events {}";
    user.write(
        "nginx.conf",
        format!("{main} http {{ access_log access.log; {temporary} {example} }}"),
    );

    // nginx takes over the sockets that `NGINX` lists, so no other test can get the port first.
    socket.set_nonblocking(true).unwrap();
    let mut nginx = Command::new("nginx");
    nginx.arg("-p").arg(user.folder()).args(["-c", "nginx.conf", "-e", "stderr"]);
    let nginx = nginx.env("NGINX", "0;").stdin(OwnedFd::from(socket)).spawn();

    #[allow(deprecated)]
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().disable_verification(true);
    let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
    let config = config.tls_config(tls.unversioned_rustls_crypto_provider(provider).build());
    (server.url, server.agent) = (url, config.proxy(None).build().into());
    (server, Nginx(nginx.expect("this test needs nginx on PATH")))
}

#[test]
#[ignore = "needs nginx and openssl"]
fn system_nginx_serves_a_league_and_logs_no_key() {
    let user = User::at_noon();
    let (mut server, _nginx) = behind_nginx(&user, &["referee", "office", "--rules", "wordle"]);
    let key = server.join("Ada");
    let links = [format!("/?key={key}"), format!("/join/{}", server.said("invite"))];
    assert!(server.get("", &links[0]).header("set-cookie").ends_with("; Secure"));
    lose(&server, &key, daily());
    assert!(server.get(&key, "/api/replays").text.contains("player Ada"));

    let mut join = user.command(&["play", "--join", &format!("{}{}", server.url, links[0])]);
    join.env("SSL_CERT_FILE", "fullchain.pem");
    Run::of(join, "").exits(0).prints("as Ada");

    // nginx replaces the address that a visitor claims, so the limit on wrong keys holds.
    assert!((0..2000).any(|n| {
        let claimed = format!("10.0.{}.{}", n / 256, n % 256);
        let headers = [("x-forwarded-for", &*claimed), ("authorization", "Bearer wrong")];
        server.send("GET", "/api/me", &headers, "").unwrap().status == 429
    }));

    server.child.kill().unwrap();
    server.child.wait().unwrap();
    for link in &links {
        assert_eq!(server.get("", link).status, 502);
    }
    let logs = user.read("error.log") + &user.read("access.log");
    assert!(!logs.contains(&key) && !logs.contains(server.said("invite")), "{logs}");
}

#[test]
#[ignore = "needs nginx and openssl"]
fn system_nginx_passes_the_largest_paste() {
    let user = User::at_noon();
    let (server, _nginx) = behind_nginx(&user, &["serve"]);
    let key = server.said("key");
    lose(&server, key, json!({"rules": "wordle"}));
    let replay = user.run(&["show", "last", "--sealed"]).exits(0).stdout;
    let mut chat = format!("{}\n", "x".repeat(1023)).repeat(8 << 10);
    chat.replace_range(chat.len() - replay.len() - 1.., &format!("\n{replay}"));
    let pasted = server.try_as(key, "POST", "/api/paste", &chat).unwrap();
    assert!(pasted.status == 200 && pasted.text.contains("1 replay"), "{}", pasted.text);
}
