//! The socket: where it is, how many connections it takes, and stopping cleanly.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::Request;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use parking_lot::Mutex;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::Runtime;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;
use tower_http::compression::predicate::SizeAbove;

use super::app::Address;
use super::limits::network_of;

/// To send the head of a request, or to begin the next.
const HEAD_TIME: Duration = Duration::from_secs(30);
/// For requests that are under way when the server stops.
const GRACE: Duration = Duration::from_secs(5);
const MAX_HEAD_BYTES: usize = 64 * 1024;

/// It changes at the first signal, when its sender is dropped.
type Stop = watch::Receiver<()>;

/// A socket that is listening, with the signals that stop it already caught.
pub(crate) struct Listener {
    pub address: Address,
    socket: TcpListener,
    stop: Stop,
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
    pub fn bind(at: SocketAddr, url: Option<String>) -> Result<Self> {
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .thread_stack_size(polydle_solver::STACK_BYTES)
            // Enough writers to share one sync. Each thread holds megabytes of the allocator's.
            .max_blocking_threads(40)
            .enable_all()
            .build()?;
        let entered = runtime.enter();
        let socket = listen(at).with_context(|| format!("cannot listen on {at}"))?;
        let (ip, port) = (at.ip().to_canonical(), socket.local_addr()?.port());
        let shown = match ip {
            ip if ip.is_unspecified() => lan_address().unwrap_or(Ipv4Addr::LOCALHOST.into()),
            ip => ip,
        };
        let own = format!("http://{}", SocketAddr::new(shown, port));
        let (is_loopback, is_proxied) = (ip.is_loopback(), url.is_some());
        let address = Address { url: url.unwrap_or(own), port, is_loopback, is_proxied };
        let stop = catch_signals().context("cannot watch for signals")?;
        drop(entered);
        Ok(Self { address, socket, stop, runtime })
    }

    /// Answers until Ctrl-C or SIGTERM, and then lets the requests under way finish.
    pub(super) fn run(self, router: Router, max_connections: usize) {
        let compression = CompressionLayer::new().quality(CompressionLevel::Precise(3));
        let router = router.layer(compression.compress_when(SizeAbove::new(4096)));
        let Self { socket, mut stop, runtime, .. } = self;
        // Half of the file descriptors are kept for the store, and for connections that are closing.
        let max_connections = allow_files(2 * max_connections) / 2;
        let accepting = runtime.spawn(async move {
            let mut open = Vec::<Connection>::new();
            loop {
                let accepted = tokio::select! {
                    _ = stop.changed() => break,
                    accepted = socket.accept() => accepted,
                };
                let Ok((stream, peer)) = accepted else {
                    sleep(Duration::from_millis(50)).await;
                    continue;
                };
                make_room(&mut open, max_connections);
                open.push(Connection::spawn(stream, peer, router.clone(), stop.clone()));
            }
            drop(socket);
            for connection in open {
                connection.task.await.ok();
            }
        });
        runtime.block_on(accepting).ok();
        runtime.shutdown_timeout(Duration::from_secs(1));
    }
}

struct Connection {
    network: IpAddr,
    /// When it was opened, or began its latest request.
    last_used: Arc<Mutex<Instant>>,
    task: JoinHandle<()>,
}

impl Connection {
    fn spawn(stream: TcpStream, peer: SocketAddr, router: Router, mut stop: Stop) -> Self {
        stream.set_nodelay(true).ok();
        let last_used = Arc::new(Mutex::new(Instant::now()));
        let (router, used) = (TowerToHyperService::new(router), last_used.clone());
        let service = service_fn(move |mut request: Request<_>| {
            *used.lock() = Instant::now();
            request.extensions_mut().insert::<SocketAddr>(peer);
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME);
        http.max_buf_size(MAX_HEAD_BYTES).max_header_size(MAX_HEAD_BYTES);
        // Boxed, so that the handle of a finished task keeps little memory.
        let mut connection = Box::pin(http.serve_connection(TokioIo::new(stream), service));
        let task = tokio::spawn(async move {
            tokio::select! {
                _ = &mut connection => return,
                _ = stop.changed() => connection.as_mut().graceful_shutdown(),
            }
            timeout(GRACE, connection).await.ok();
        });
        Self { network: network_of(peer.ip()), last_used, task }
    }
}

/// At the limit, closes the least recently used connection of the address that has the most.
/// A quota for each address would not do, as an office or a proxy has one address for everybody.
fn make_room(open: &mut Vec<Connection>, limit: usize) {
    if open.len() >= limit {
        open.retain(|connection| !connection.task.is_finished());
    }
    if open.len() < limit {
        return;
    }
    let mut counts = HashMap::<IpAddr, usize>::new();
    open.iter().for_each(|connection| *counts.entry(connection.network).or_default() += 1);
    let victim = open.iter().enumerate().min_by_key(|(_, connection)| {
        let last_used = *connection.last_used.lock();
        (Reverse(counts[&connection.network]), last_used)
    });
    if let Some((index, _)) = victim {
        open.swap_remove(index).task.abort();
    }
}

fn listen(at: SocketAddr) -> io::Result<TcpListener> {
    let socket = if at.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    // On Windows this would let another program take the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(at)?;
    socket.listen(4096)
}

fn catch_signals() -> io::Result<Stop> {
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

/// Raises the limit on open files towards `wanted`, and gives how many of those are allowed.
fn allow_files(wanted: usize) -> usize {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let (limit, wanted) = (getrlimit(Resource::Nofile), wanted as u64);
        let allowed = wanted.min(limit.maximum.unwrap_or(wanted));
        let current = limit.current.map(|current| current.max(allowed));
        setrlimit(Resource::Nofile, Rlimit { current, ..limit }).ok();
        allowed as usize
    }
    #[cfg(not(unix))]
    wanted
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_address_with_the_most_connections_loses_its_least_recently_used() {
        let start = Instant::now();
        let connection = |(address, second): (&str, u64)| Connection {
            network: network_of(address.parse().unwrap()),
            last_used: Mutex::new(start + Duration::from_secs(second)).into(),
            task: tokio::spawn(std::future::pending()),
        };
        let all = [("192.0.2.1", 0), ("2001:db8::1", 3), ("2001:db8::2", 1), ("2001:db8::3", 2)];
        let mut open = Vec::from(all.map(connection));
        for (limit, kept) in [(5, &[0, 3, 1, 2][..]), (4, &[0, 3, 2]), (3, &[0, 3]), (2, &[3])] {
            make_room(&mut open, limit);
            let seconds = open.iter().map(|it| (*it.last_used.lock() - start).as_secs());
            assert_eq!(seconds.collect::<Vec<_>>(), kept);
        }
    }
}
