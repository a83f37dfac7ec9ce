//! One request and its reply, within limits of time and size.

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::Value;
use ureq::{Agent, RequestBuilder};

use super::error::printable_line;
use super::proxy::proxy_for;
use super::{Address, ClientError, Token};
use crate::catalog::files;

const CONNECT_TIME: Duration = Duration::from_secs(5);

/// The time that a request may take, and the size of its reply.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    time: Duration,
    bytes: u64,
}

impl Limits {
    /// Enough for a game of the most boards and guesses.
    pub const REPLY: Self = Self { time: Duration::from_secs(15), bytes: 32 << 20 };
    pub const DOWNLOAD: Self = Self { time: Duration::from_secs(60), bytes: 64 << 20 };
}

#[cfg(not(target_os = "wasi"))]
fn tls() -> ureq::tls::TlsConfig {
    // ring lacks only post-quantum key exchange, and builds with nothing but a C compiler.
    #[allow(deprecated)]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = ureq::tls::TlsConfig::builder().root_certs(ureq::tls::RootCerts::PlatformVerifier);
    tls.unversioned_rustls_crypto_provider(provider).build()
}

pub(super) struct Http {
    pub address: Address,
    key: Option<Token>,
    agent: Agent,
}

impl Http {
    pub fn new(address: Address, key: Option<Token>) -> Self {
        let config = Agent::config_builder()
            .proxy(proxy_for(&address, |name| std::env::var(name).ok()))
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_connect(Some(CONNECT_TIME))
            .user_agent(concat!("polydle/", env!("CARGO_PKG_VERSION")));
        #[cfg(not(target_os = "wasi"))]
        let config = config.tls_config(tls());
        Self { address, key, agent: config.build().new_agent() }
    }

    /// A POST if there is a body, and otherwise a GET.
    pub fn json<T: DeserializeOwned>(
        &self,
        path: &str,
        body: Option<&Value>,
    ) -> Result<T, ClientError> {
        let bytes = self.bytes(path, body, Limits::REPLY)?;
        serde_json::from_slice(&bytes).map_err(|error| self.garbled(&error.to_string()))
    }

    pub fn bytes(
        &self,
        path: &str,
        body: Option<&Value>,
        limits: Limits,
    ) -> Result<Vec<u8>, ClientError> {
        let exchange = || -> Result<_, ureq::Error> {
            let url = format!("{}{path}", self.address);
            let mut reply = match body {
                Some(body) => self.prepare(self.agent.post(url), limits).send_json(body)?,
                None => self.prepare(self.agent.get(url), limits).call()?,
            };
            let bytes = reply.body_mut().with_config().limit(limits.bytes).read_to_vec()?;
            Ok((reply.status().as_u16(), bytes))
        };
        let reply = match exchange() {
            // A connection may have been dropped while the player thought. A member's requests are
            // all safe to repeat; joining, which has no key yet, is not.
            Err(ureq::Error::Io(_)) if self.key.is_some() => exchange(),
            reply => reply,
        };
        match reply.map_err(|error| self.failure(&error))? {
            (200..=299, bytes) => Ok(bytes),
            (status, bytes) => Err(self.refusal(status, &bytes)),
        }
    }

    fn prepare<B>(&self, request: RequestBuilder<B>, limits: Limits) -> RequestBuilder<B> {
        let request = request.config().timeout_global(Some(limits.time)).build();
        match &self.key {
            Some(key) => request.header("Authorization", format!("Bearer {}", key.as_str())),
            None => request,
        }
    }

    fn failure(&self, error: &ureq::Error) -> ClientError {
        let away = |why: &str| ClientError::Away(self.address.clone(), printable_line(why));
        let insecure =
            |why: String| ClientError::Insecure(self.address.clone(), printable_line(&why));
        match error {
            #[cfg(not(target_os = "wasi"))]
            ureq::Error::Io(cause)
                if cause.get_ref().is_some_and(|it| it.is::<rustls::Error>()) =>
            {
                insecure(cause.to_string())
            }
            #[cfg(not(target_os = "wasi"))]
            ureq::Error::Rustls(cause) => insecure(cause.to_string()),
            ureq::Error::Io(cause) => away(&files::explain(cause)),
            ureq::Error::Timeout(_) => away("it did not answer in time"),
            ureq::Error::BodyExceedsLimit(_) => self.garbled("the reply is too large"),
            ureq::Error::Protocol(cause) => self.garbled(&cause.to_string()),
            _ => away(&error.to_string()),
        }
    }

    fn refusal(&self, status: u16, body: &[u8]) -> ClientError {
        let address = self.address.clone();
        let body: Value = serde_json::from_slice(body).unwrap_or_default();
        let message = body["error"]["message"].as_str().map(printable_line);
        match (status, message) {
            (300..=399, _) => ClientError::Redirected(address),
            (429 | 500.., message) => {
                ClientError::Away(address, message.unwrap_or(format!("status {status}")))
            }
            (401, Some(_)) => ClientError::UnknownKey(address),
            (_, Some(message)) => ClientError::Refused { status, message },
            (_, None) => self.garbled(&format!("status {status}")),
        }
    }

    pub fn garbled(&self, why: &str) -> ClientError {
        ClientError::Garbled(self.address.clone(), printable_line(why))
    }
}
