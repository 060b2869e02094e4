//! Reads the root cause out of Spark's error messages.

use emberbus_sdk::events::TaskFailure;
use serde::{Deserialize, Serialize};

use crate::words::{one_line, signature};

/// How the JVM, Spark, Python, YARN and Kubernetes say it, in lower case.
const OUT_OF_MEMORY: &[&str] = &[
    "memoryerror",
    "out of memory",
    "oomkilled",
    "jvm oom",
    "exceeding memory limits",
    "exceeding physical memory limits",
    "exceeding virtual memory limits",
    "beyond physical memory limits",
    "exited with code 52",
    "exit status: 52.",
    "exit code 52",
];

const HEAP: &[&str] = &["outofmemoryerror", "jvm oom", "code 52", "exit status: 52."];

/// SIGKILL, which most often comes from the kernel's out-of-memory killer.
const KILLED: &[&str] = &["exited with code 137", "exit status: 137", "exit code 137"];

/// Why an executor is taken away on purpose, in lower case.
const PLANNED_REMOVAL: &[&str] = &[
    "killed by driver",
    "explicit termination request",
    "decommission",
    "idle",
    "autoscal",
    "cluster resize",
    "cluster termination",
    "exited with code 0",
    "exit code 0",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Exception,
    OutOfMemory,
    ExecutorLost,
    FetchFailed,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Cause {
    pub(crate) kind: Kind,
    /// The innermost exception, or what the cluster manager said.
    pub(crate) message: String,
    /// The executor that was lost, or could not be fetched from.
    pub(crate) executor_id: Option<String>,
}

impl Cause {
    /// None for a task that was stopped rather than failed, or whose output went with its executor.
    pub(crate) fn of_task(failure: &TaskFailure) -> Option<Self> {
        fn text(field: &Option<String>) -> &str {
            field.as_deref().unwrap_or_default()
        }

        Some(match failure.reason.as_str() {
            "TaskKilled" | "TaskCommitDenied" | "Resubmitted" => return None,
            "ExecutorLostFailure" => {
                Self::of_loss(text(&failure.executor_id), text(&failure.loss_reason))
            }
            "FetchFailed" => Self {
                kind: Kind::FetchFailed,
                message: root_of(text(&failure.message)),
                executor_id: (failure.block_manager_address.as_ref())
                    .map(|address| address.executor_id.clone()),
            },
            "ExceptionFailure" => match text(&failure.full_stack_trace) {
                "" => {
                    let (class, message) = (text(&failure.class_name), text(&failure.description));
                    Self::of_error(&format!("{class}: {message}"))
                }
                trace => Self::of_error(trace),
            },
            other => Self::of_error(other),
        })
    }

    pub(crate) fn of_error(error: &str) -> Self {
        Self::new(Kind::Exception, error, root_of(error))
    }

    pub(crate) fn of_loss(executor_id: &str, reason: &str) -> Self {
        let message = match reason.trim() {
            "" => "no reason was given".to_owned(),
            reason => one_line(reason),
        };
        Self {
            executor_id: Some(executor_id.to_owned()),
            ..Self::new(Kind::ExecutorLost, reason, message)
        }
    }

    fn new(kind: Kind, whole: &str, message: String) -> Self {
        // A cluster manager may give the reason last. An exception's frames give none.
        let telling = if kind == Kind::ExecutorLost {
            whole
        } else {
            &message
        };
        let is_memory = mentions(telling, OUT_OF_MEMORY)
            || (kind == Kind::ExecutorLost && mentions(telling, KILLED));
        Self {
            kind: if is_memory { Kind::OutOfMemory } else { kind },
            message,
            executor_id: None,
        }
    }

    pub(crate) fn is_loss(&self) -> bool {
        self.kind != Kind::FetchFailed && self.executor_id.is_some()
    }

    /// What its repeats share.
    pub(crate) fn signature(&self) -> String {
        // A message often quotes the value that it choked on.
        let unquoted = self.message.split(['\'', '"']).step_by(2);
        signature(&unquoted.collect::<String>())
    }

    /// What became of the executor.
    pub(crate) fn fate(&self) -> &'static str {
        match self.kind {
            Kind::OutOfMemory if mentions(&self.message, OUT_OF_MEMORY) => "ran out of memory",
            Kind::OutOfMemory => "was killed, probably for its memory",
            _ => "was lost",
        }
    }

    pub(crate) fn describe(&self) -> String {
        let message = &self.message;
        match (self.kind, &self.executor_id) {
            (Kind::FetchFailed, Some(id)) => {
                format!("shuffle data could not be fetched from executor {id}: {message}")
            }
            (_, Some(id)) => format!("executor {id} {}: {message}", self.fate()),
            (_, None) => message.clone(),
        }
    }

    /// Whether the JVM's heap ran out, rather than the container's memory or Python's.
    pub(crate) fn is_heap(&self) -> bool {
        mentions(&self.message, HEAP)
    }

    pub(crate) fn is_preemption(&self) -> bool {
        mentions(&self.message, &["preempt", "spot", "lost node", "evict"])
    }
}

pub(crate) fn is_planned_removal(reason: &str) -> bool {
    mentions(reason, PLANNED_REMOVAL)
}

/// Whether a job or query ended because it was told to. Only the message tells.
pub(crate) fn is_cancellation(error: &str) -> bool {
    let first_line = error.lines().next().unwrap_or_default();
    let mut words = first_line.split(' ');
    let names_job = words.any(|word| word == "Job") && words.nth(1) == Some("cancelled");
    // A task's own error may quote anything.
    !first_line.contains("Job aborted due to stage failure")
        && (names_job
            || first_line.contains("[SPARK_JOB_CANCELLED]")
            || first_line.starts_with("java.lang.InterruptedException")
            || is_shutdown(first_line))
}

pub(crate) fn is_shutdown(error: &str) -> bool {
    error.contains("cancelled because SparkContext was shut down")
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    phrases.iter().any(|phrase| text.contains(phrase))
}

/// The line of a stack trace that names the innermost exception.
fn root_of(trace: &str) -> String {
    let python = trace.rsplit_once("Traceback (most recent call last):");
    // Python names the exception after the indented frames.
    let python = python.and_then(|(_, frames)| {
        let mut lines = frames.lines();
        lines.find(|line| !line.is_empty() && !line.starts_with([' ', '\t']))
    });
    let java = || {
        trace
            .lines()
            .rev()
            .find_map(|it| it.strip_prefix("Caused by: "))
    };
    let first = || trace.lines().find(|line| !line.trim().is_empty());
    one_line(
        python
            .or_else(java)
            .or_else(first)
            .unwrap_or("no reason was given"),
    )
}
