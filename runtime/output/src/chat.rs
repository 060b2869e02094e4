//! A webhook that people read. Alerts that come close together share one message.

mod slack;
mod teams;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::thread;
use std::time::{Duration, Instant};

use emberbus_diagnostics::escape_controls;
use emberbus_report::human;
use serde_json::{Value, json};

use crate::Format;
use crate::destination::http::Endpoint;
use crate::destination::{Destination, Message, SendError};
use crate::format::Alert;

/// How long an alert waits for others, such as a failed job's for that of its query.
const GATHER: Duration = Duration::from_secs(2);
/// After a quiet time, this many messages go out as they come. Then there is one each `INTERVAL`.
const BURST: u32 = 3;
const INTERVAL: Duration = Duration::from_secs(60);
/// Slack takes a message a second, and Teams four. It holds for retries and the close too.
const MIN_GAP: Duration = Duration::from_secs(1);

const MAX_SHOWN: usize = 10;
const MAX_IN_WEBHOOK: usize = 100;
/// Teams takes 28 KB, and Slack more.
const MAX_BYTES: usize = 24_000;
const MAX_WEBHOOK_BYTES: usize = 512 << 10;

pub(crate) struct Chat {
    endpoint: Endpoint,
    format: Format,
    /// Whether all alerts wait for the close, to go as one message.
    is_replay: bool,
    /// When a whole burst is allowed again.
    rested_at: Instant,
    next_request_at: Instant,
}

/// A message, in plain text of bounded length.
struct Digest {
    heading: String,
    items: Vec<Item>,
    footer: Option<String>,
}

struct Item {
    /// What happened, and then the details.
    lines: Vec<String>,
    url: Option<String>,
}

impl Chat {
    pub(crate) fn new(endpoint: Endpoint, format: Format, is_replay: bool) -> Self {
        Self {
            endpoint,
            format,
            is_replay,
            rested_at: Instant::now(),
            next_request_at: Instant::now(),
        }
    }

    /// It shows as many of the gravest as the service takes.
    fn body(&self, alerts: &[Alert]) -> String {
        let (most, max_bytes) = match self.format {
            Format::Webhook => (MAX_IN_WEBHOOK, MAX_WEBHOOK_BYTES),
            _ => (MAX_SHOWN, MAX_BYTES),
        };
        let mut fitting = (2..=alerts.len().min(most)).rev();
        fitting
            .find_map(|shown| Some(self.render(alerts, shown)).filter(|it| it.len() <= max_bytes))
            .unwrap_or_else(|| self.render(alerts, 1))
    }

    fn render(&self, alerts: &[Alert], shown: usize) -> String {
        let body: Value = match self.format {
            Format::Slack => slack::render(&Digest::new(alerts, shown)),
            Format::Teams => teams::render(&Digest::new(alerts, shown)),
            _ => json!({ "alerts": alerts[..shown], "omitted": alerts.len() - shown }),
        };
        body.to_string()
    }
}

impl Destination for Chat {
    fn batch_bytes(&self) -> usize {
        usize::MAX
    }

    fn gather_time(&self) -> Option<Duration> {
        let debt = self.rested_at.saturating_duration_since(Instant::now());
        Some(match self.is_replay {
            true => Duration::MAX,
            false => debt.saturating_sub(INTERVAL * (BURST - 1)).max(GATHER),
        })
    }

    fn send(&mut self, messages: &[Message]) -> Result<(), SendError> {
        let alerts = messages.iter().map(|it| serde_json::from_str(it));
        let mut alerts: Vec<Alert> =
            (alerts.collect::<Result<_, _>>()).map_err(|_| SendError::other_format())?;
        alerts.sort_by_key(|it| Reverse((it.severity, it.time_at_stake_ms)));

        thread::sleep((self.next_request_at).saturating_duration_since(Instant::now()));
        let answer = self.endpoint.post(self.body(&alerts).into());
        self.next_request_at = Instant::now() + MIN_GAP;
        match answer {
            Ok(answer) if self.format == Format::Teams && teams::is_throttled(&answer) => {
                Err(SendError::unavailable("HTTP 429 Too Many Requests"))
            }
            Ok(_) => {
                self.rested_at = self.rested_at.max(Instant::now()) + INTERVAL;
                Ok(())
            }
            // The search for a bad message would post an old one again.
            Err(SendError::Failed { reason, not_before }) => {
                Err(SendError::Unavailable { reason, not_before })
            }
            Err(error) => Err(error),
        }
    }
}

impl Digest {
    fn new(alerts: &[Alert], shown: usize) -> Self {
        let apps: HashSet<_> = alerts.iter().map(|it| (&it.app, &it.attempt)).collect();
        let first = &alerts[0];
        let what = match alerts.len() {
            1 => format!("Spark {}", first.severity),
            count => format!("{} Spark alerts", human::count(count as u64)),
        };
        let place = match apps.len() {
            1 => clip(first.app_name.as_ref().unwrap_or(&first.app), 100),
            count => human::counted(count as u64, "application"),
        };
        let omitted = (alerts.len() - shown) as u64;
        Self {
            heading: format!("{what} in {place}"),
            items: alerts[..shown].iter().map(Item::new).collect(),
            footer: (omitted > 0)
                .then(|| format!("And {} more, none of them graver.", human::count(omitted))),
        }
    }
}

impl Item {
    fn new(alert: &Alert) -> Self {
        let mut app = clip(&alert.app, 100);
        if let Some(attempt) = &alert.attempt {
            app = format!("{app}, attempt {}", clip(attempt, 20));
        }
        if let Some(name) = &alert.app_name {
            app = format!("{} ({app})", clip(name, 100));
        }
        let stake = alert.time_at_stake_ms.filter(|&it| it > 0);
        let stake = stake
            .map(human::duration)
            .map(|time| match alert.occurrences {
                ..=1 => time,
                count => format!("{time} over {} occurrences", human::count(count)),
            });
        let labelled =
            |label: &str, text: Option<&String>| Some(format!("{label}: {}", clip(text?, 500)));
        let settings: Vec<_> = alert.settings.iter().map(ToString::to_string).collect();
        let settings = (!settings.is_empty()).then(|| settings.join("; "));
        let lines = [
            Some(format!("[{}] {}", alert.severity, clip(&alert.title, 500))),
            Some(format!("Application: {app}")),
            labelled("At", alert.place.as_ref()),
            labelled("At stake", stake.as_ref()),
            labelled("Try", alert.advice.as_ref()),
            labelled("Set", settings.as_ref()),
            labelled("Listener", Some(&alert.listener)),
        ];
        Self {
            lines: lines.into_iter().flatten().collect(),
            url: alert.url.clone().filter(|it| it.len() <= 1000),
        }
    }
}

/// On one line, so that it cannot pass for another line of the message.
fn clip(text: &str, length: usize) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    human::abridged(&escape_controls(&words.join(" ")), length)
}
