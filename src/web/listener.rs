//! The socket: where it is, how many connections it takes, and stopping cleanly.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::{ConnectInfo, Request};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncWriteExt, copy, sink};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::{Semaphore, watch};
use tokio::time::{sleep, timeout};

use super::error::Error;

/// To send the head of a request, or to begin the next.
const HEAD_TIME: Duration = Duration::from_secs(30);
/// After this a connection ends with its current request, so that none is held for ever.
const LIFETIME: Duration = Duration::from_secs(600);
/// For requests that are under way when a connection, or the server, is to end.
const GRACE: Duration = Duration::from_secs(5);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// Where the server is found.
#[derive(Clone)]
pub(crate) struct Address {
    /// What links start with. It has no final slash.
    pub url: String,
    pub is_loopback: bool,
    /// Whether `url` was given, as it is behind a proxy.
    pub is_proxied: bool,
}

/// A socket that is listening, with the signals that stop it already caught.
pub(crate) struct Listener {
    pub address: Address,
    socket: TcpListener,
    stop: watch::Receiver<()>,
    runtime: Runtime,
}

/// This machine's address on the local network. Nothing is sent to learn it.
pub(crate) fn lan_address() -> Option<IpAddr> {
    const VIRTUAL: [&str; 6] = ["docker", "br-", "veth", "virbr", "tun", "utun"];
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter_map(|it| match it.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => Some((it, ip)),
        _ => None,
    });
    let is_virtual = |name: &str| VIRTUAL.iter().any(|start| name.starts_with(start));
    let best =
        usable.min_by_key(|(it, ip)| (!it.is_oper_up(), is_virtual(&it.name), !ip.is_private()));
    best.map(|(_, ip)| ip.into())
}

impl Listener {
    pub(crate) fn bind(at: SocketAddr, url: Option<String>) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(crate::solver::STACK_BYTES)
            // Enough writers to share one sync. Each thread holds megabytes of the allocator's.
            .max_blocking_threads(40)
            .enable_all()
            .build()?;
        let entered = runtime.enter();
        let socket = listen(at).with_context(|| format!("cannot listen on {at}"))?;
        let shown = match at.ip() {
            ip if ip.is_unspecified() => lan_address().unwrap_or(Ipv4Addr::LOCALHOST.into()),
            ip => ip,
        };
        let own = format!("http://{}", SocketAddr::new(shown, socket.local_addr()?.port()));
        let (is_loopback, is_proxied) = (at.ip().is_loopback(), url.is_some());
        let address = Address { url: url.unwrap_or(own), is_loopback, is_proxied };
        let stop = catch_signals().context("cannot watch for signals")?;
        drop(entered);
        Ok(Self { address, socket, stop, runtime })
    }

    /// Answers until Ctrl-C or SIGTERM, and then lets the requests under way finish.
    pub(super) fn run(self, router: Router, max_connections: u32) {
        let Self { socket, mut stop, runtime, .. } = self;
        allow_files(u64::from(max_connections) + 1024);
        let places = Arc::new(Semaphore::new(max_connections as usize));
        let accepting = runtime.spawn(async move {
            loop {
                let (stream, peer) = tokio::select! {
                    _ = stop.changed() => break,
                    accepted = socket.accept() => match accepted {
                        Ok(accepted) => accepted,
                        Err(_) => {
                            sleep(Duration::from_millis(50)).await;
                            continue;
                        }
                    },
                };
                let (place, router, stop) =
                    (places.clone().try_acquire_owned(), router.clone(), stop.clone());
                tokio::spawn(async move {
                    match place {
                        Ok(_held) => converse(stream, peer, router, stop).await,
                        Err(_) => turn_away(stream, max_connections).await,
                    }
                });
            }
            drop(socket);
            drop(places.acquire_many(max_connections).await);
        });
        runtime.block_on(accepting).ok();
        runtime.shutdown_timeout(Duration::from_secs(1));
    }
}

fn listen(at: SocketAddr) -> io::Result<TcpListener> {
    let socket = if at.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(at)?;
    socket.listen(4096)
}

/// The sender is dropped at the first signal.
fn catch_signals() -> io::Result<watch::Receiver<()>> {
    let (sender, stop) = watch::channel(());
    #[cfg(unix)]
    {
        use tokio::signal::unix::{SignalKind, signal};
        let (mut term, mut int) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        // Caught, a file-size limit fails a write as a full disk does, and ends nothing.
        drop(signal(SignalKind::from_raw(signal_hook::consts::SIGXFSZ))?);
        tokio::spawn(async move {
            tokio::select! { _ = term.recv() => {}, _ = int.recv() => {} }
            drop(sender);
        });
    }
    #[cfg(not(unix))]
    tokio::spawn(async move {
        tokio::signal::ctrl_c().await.ok();
        drop(sender);
    });
    Ok(stop)
}

/// Many systems start a program with fewer open files than they would allow it.
fn allow_files(wanted: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let limit = getrlimit(Resource::Nofile);
        let current = limit.current.map(|it| it.max(wanted.min(limit.maximum.unwrap_or(wanted))));
        setrlimit(Resource::Nofile, Rlimit { current, ..limit }).ok();
    }
    #[cfg(not(unix))]
    let _ = wanted;
}

async fn converse(
    stream: TcpStream,
    peer: SocketAddr,
    router: Router,
    mut stop: watch::Receiver<()>,
) {
    stream.set_nodelay(true).ok();
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        router.call(request)
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME).max_buf_size(MAX_HEAD_BYTES);
    http.max_header_size(MAX_HEAD_BYTES);
    let mut connection = std::pin::pin!(http.serve_connection(TokioIo::new(stream), service));
    tokio::select! {
        _ = &mut connection => return,
        _ = timeout(LIFETIME, stop.changed()) => connection.as_mut().graceful_shutdown(),
    }
    timeout(GRACE, connection).await.ok();
}

async fn turn_away(mut stream: TcpStream, limit: u32) {
    let message = format!("the server has its limit of {limit} connections");
    let body = Error::busy(message).body().to_string();
    let response = format!(
        "HTTP/1.1 429 Too Many Requests\r\ncontent-type: application/json\r\nretry-after: 1\r\n\
         connection: close\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let refusal = async {
        stream.write_all(response.as_bytes()).await?;
        stream.shutdown().await?;
        // Closing with the request unread would reset the connection before the answer is seen.
        copy(&mut stream, &mut sink()).await
    };
    timeout(Duration::from_millis(500), refusal).await.ok();
}
