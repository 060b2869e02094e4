//! Why a server does not start, and why it refuses a request.

use std::error::Error;
use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;

use emberbus_records::AppId;

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    /// The address is open to the network, and there is no driver token.
    #[error(
        "{0} can be reached from other machines, so it needs a token; set EMBERBUS_TOKEN or give --token-file"
    )]
    NeedsToken(SocketAddr),
    /// Drivers could load code, or viewers post events.
    #[error("two tokens are the same, so the lesser has the rights of both; make them differ")]
    SameTokens,
    /// Without a driver token, everyone may read and post.
    #[error("a read-only token needs a drivers' token beside it; set EMBERBUS_TOKEN too")]
    LoneReadToken,
    /// A few such batches would take the server beyond its memory.
    #[error("--max-batch may be a 64th of --max-memory at most; lower the one or raise the other")]
    BatchTooLarge,
    /// The address is taken or not this machine's.
    #[error("cannot listen on {0}; choose another address with --listen")]
    Listen(SocketAddr, #[source] io::Error),
    /// The folder for event logs cannot be used.
    #[error("cannot keep event logs in {0:?}")]
    Folder(PathBuf, #[source] io::Error),
    /// Another server has the folder.
    #[error("another server keeps its event logs in {0:?}; give each server its own folder")]
    FolderTaken(PathBuf),
    /// The folder for changes to the listeners cannot be used.
    #[error("cannot keep listeners in {0:?}")]
    ListenerFolder(PathBuf, #[source] io::Error),
    /// Another server has that folder.
    #[error("another server keeps its listeners in {0:?}; give each server its own folder")]
    ListenerFolderTaken(PathBuf),
    /// A kept listener cannot be read, compiled or started.
    #[error(
        "cannot load the listener kept in {0:?} (delete that file to start without the change)"
    )]
    KeptListener(PathBuf, #[source] Box<dyn Error + Send + Sync>),
    /// A listener or an output could not be opened.
    #[error(transparent)]
    Engine(#[from] emberbus_engine::Error),
    /// The history cannot be read.
    #[error(transparent)]
    History(#[from] emberbus_history::Error),
    /// The system has no threads left.
    #[error("cannot start the server's threads")]
    Threads(#[source] io::Error),
}

/// The answer to a request that is not carried out. Clients match on its code.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub(crate) struct Refusal {
    pub(crate) reason: Reason,
    message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Reason {
    BadRequest,
    BadEvent,
    BadListener,
    Unauthorized,
    Forbidden,
    NotFound,
    MethodNotAllowed,
    Timeout,
    IdTaken,
    Ended,
    NameTaken,
    ReloadFailed,
    TooLarge,
    UnknownEncoding,
    NotStored,
    Internal,
    Full,
    TooManyApplications,
    Busy,
    Draining,
}

impl Reason {
    pub(crate) fn because(self, message: impl Into<String>) -> Refusal {
        Refusal {
            reason: self,
            message: message.into(),
        }
    }
}

impl Refusal {
    pub(crate) fn ended(id: &AppId) -> Self {
        let application = describe(id);
        Reason::Ended.because(format!(
            "{application} has ended; post further events under another id or attempt"
        ))
    }

    pub(crate) fn crowded() -> Self {
        Reason::Full.because("the server holds too many requests at once; send this one again")
    }

    pub(crate) fn draining() -> Self {
        Reason::Draining.because("the server is shutting down; try again when it is back")
    }
}

pub(crate) fn check_sender(
    id: &AppId,
    owner: Option<&str>,
    sender: Option<&str>,
) -> Result<(), Refusal> {
    if owner == sender {
        return Ok(());
    }
    Err(Reason::IdTaken.because(format!(
        "{} belongs to another sender, and two applications are never merged; use another id or \
         attempt",
        describe(id)
    )))
}

/// An application as messages name it.
pub(crate) fn describe(id: &AppId) -> String {
    match &id.attempt {
        Some(attempt) => format!("{:?} (attempt {attempt:?})", id.app),
        None => format!("{:?}", id.app),
    }
}
