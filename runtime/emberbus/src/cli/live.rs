//! A server with the listeners and outputs that the user asked for, as `run` and `serve` need it.

use std::net::{Ipv4Addr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use emberbus::Engine;
use emberbus_history::History;
use emberbus_server::{Server, Settings, Token};

use crate::exit::Exit;
use crate::fail_on::FailOn;
use crate::options::Options;
use crate::{console, engine, tokens};

/// With the wait for endpoints, this fits into the 30 seconds that Kubernetes gives a pod.
pub(crate) const DRAIN_TIMEOUT: Duration = Duration::from_secs(15);
pub(crate) const MAX_APPLICATIONS: usize = 200;
pub(crate) const MAX_BATCH: usize = 64 << 20;

pub(crate) struct Live {
    server: Server,
    history: Option<History>,
    pub(crate) fail_on: Option<FailOn>,
    driver_token: Option<Token>,
    read_token: Option<Token>,
}

pub(crate) struct Ending {
    pub(crate) applications: u64,
    pub(crate) exit: Exit,
}

impl Live {
    /// For the applications of one command. Only those who are told its token can reach it.
    pub(crate) fn private(options: &Options) -> Result<Self> {
        let settings = Settings {
            address: SocketAddr::from((Ipv4Addr::LOCALHOST, 0)),
            driver_token: Some(tokens::random()?),
            admin_token: None,
            read_token: Some(tokens::random()?),
            event_log_dir: None,
            listener_dir: None,
            history: engine::history(options)?,
            watch: None,
            idle_timeout: None,
            max_applications: MAX_APPLICATIONS,
            max_batch: MAX_BATCH,
            max_memory: None,
        };
        Self::start(options, settings, false)
    }

    /// Adds to its files, since it may be taking over from an earlier server.
    pub(crate) fn shared(options: &Options, settings: Settings) -> Result<Self> {
        Self::start(options, settings, true)
    }

    fn start(options: &Options, settings: Settings, is_shared: bool) -> Result<Self> {
        let driver_token = settings.driver_token.clone();
        let read_token = settings.read_token.clone();
        let history = settings.history.clone();
        // First, so that a second server, started by mistake, touches no file of the running one.
        let reserved = Server::reserve(settings)?;
        let (mut builder, fail_on) = engine::builder(options, is_shared, history.as_ref())?;
        let page = page_url(reserved.address()).parse().ok();
        for output in builder.outputs_mut().filter(|it| it.page.is_none()) {
            output.page.clone_from(&page);
        }
        console::name_applications();
        Ok(Self {
            server: reserved.start(builder)?,
            history,
            fail_on,
            driver_token,
            read_token,
        })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}", self.server.address())
    }

    pub(crate) fn driver_token(&self) -> &str {
        self.driver_token.as_ref().map_or("", Token::reveal)
    }

    pub(crate) fn read_token(&self) -> &str {
        self.read_token.as_ref().map_or("", Token::reveal)
    }

    pub(crate) fn engine(&self) -> Engine {
        self.server.engine()
    }

    /// Returns whether no application is open any more.
    pub(crate) fn wait_until_idle(&self, timeout: Duration) -> bool {
        self.server.wait_until_idle(timeout)
    }

    /// Closes the applications, and then the outputs.
    pub(crate) fn finish(self) -> Result<Ending> {
        let engine = self.engine();
        let drained = self.server.drain(DRAIN_TIMEOUT);
        let exit = engine::close(engine, self.history.as_ref())?;
        Ok(Ending {
            applications: drained.applications,
            exit: if drained.is_clean { exit } else { Exit::Flawed },
        })
    }
}

/// A server on all of a machine's addresses is known by the machine's name.
fn page_url(address: SocketAddr) -> String {
    if !address.ip().is_unspecified() {
        return format!("http://{address}");
    }
    let machine = rustix::system::uname();
    format!(
        "http://{}:{}",
        machine.nodename().to_string_lossy(),
        address.port()
    )
}
