//! An application as a trace. Each span is sent when its work ends.

use std::collections::BTreeMap;

use emberbus_records::{Key, Record, Summary};
use emberbus_report::{Finding, human};
use indexmap::IndexMap;
use opentelemetry_proto::tonic::collector::trace::v1::ExportTraceServiceRequest;
use opentelemetry_proto::tonic::trace::v1::span::{Event, SpanKind};
use opentelemetry_proto::tonic::trace::v1::status::StatusCode;
use opentelemetry_proto::tonic::trace::v1::{ResourceSpans, ScopeSpans, Span, Status};
use sha2::{Digest, Sha256};

use super::work::{Id, Work};
use super::{Settings, flag, integer, resource, scope, text, to_message};
use crate::format::AppInfo;

/// OpenTelemetry's default limit on a span's events.
const MAX_FINDINGS: usize = 128;
/// Beyond this, ends must have been lost, and work is sent as unfinished to make room.
const MAX_OPEN: usize = 10_000;

#[derive(Debug)]
pub(crate) struct Spans {
    resource: Vec<(String, String)>,
    open: BTreeMap<Id, Work>,
    /// By listener and key. A finding comes after its stage's span has gone, so the root has them.
    findings: IndexMap<(String, Key), Event>,
    dropped_findings: u32,
    /// The earliest and the latest time in any record.
    seen: Option<(i64, i64)>,
}

impl Spans {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            resource: settings.resource.clone(),
            open: BTreeMap::new(),
            findings: IndexMap::new(),
            dropped_findings: 0,
            seen: None,
        }
    }

    pub(crate) fn add(&mut self, record: Record<'_>, app: &AppInfo) -> Option<String> {
        if record.is_finding() || record.role().is_some() {
            self.add_finding(record);
        }
        let work = app
            .is_status(record)
            .then(|| Work::parse(record.topic, record.json));
        let mut work = work??;
        let (first, last) = self.seen.get_or_insert((work.start, work.start));
        (*first, *last) = (
            work.start.min(*first),
            work.end.unwrap_or(work.start).max(*last),
        );
        let earlier = self.open.remove(&work.id);
        work.parent = earlier
            .as_ref()
            .map_or_else(|| self.parent_of(&work), |it| it.parent);
        if work.end.is_none() {
            work.failure = earlier.and_then(|it| it.failure);
            self.open.insert(work.id, work);
            let surplus = (self.open.len() > MAX_OPEN).then(|| self.open.pop_first());
            return surplus?.map(|(_, work)| self.message(self.span(work, app), app));
        }
        // A late task can bring another record of work that has ended.
        let earlier = earlier?;
        if work.failure.as_deref() == Some("") {
            work.failure = earlier.failure.or(work.failure);
        }
        if let (Id::Stage(..), Some(reason)) = (work.id, &work.failure)
            && let Some(job) = self.open.get_mut(&work.parent)
        {
            // A job's own record does not say why it failed.
            job.failure = Some(reason.clone());
        }
        Some(self.message(self.span(work, app), app))
    }

    pub(crate) fn finish(mut self, summary: &Summary, app: &AppInfo) -> Vec<String> {
        let open = std::mem::take(&mut self.open).into_values();
        let mut spans: Vec<_> = open.map(|work| self.span(work, app)).collect();
        spans.extend(self.root(summary, app));
        spans.into_iter().map(|it| self.message(it, app)).collect()
    }

    /// A stage belongs to the oldest running job that needs it, as in Spark's scheduler.
    fn parent_of(&self, work: &Work) -> Id {
        let parent = match work.id {
            Id::Stage(stage, _) => self.open.values().find(|it| it.stages.contains(&stage)),
            _ => self.open.get(&work.parent),
        };
        parent.map_or(Id::Application, |it| it.id)
    }

    fn add_finding(&mut self, record: Record<'_>) {
        let Some(finding) = Finding::parse(record.json) else {
            return;
        };
        let key = (record.finding_key()).unwrap_or_else(|| Key::of_text(&finding.title));
        let key = (record.listener.to_owned(), key);
        let time = match self.findings.get(&key) {
            Some(earlier) => earlier.time_unix_nano,
            None if self.findings.len() < MAX_FINDINGS => nanos(self.seen.map_or(0, |it| it.1)),
            None => return self.dropped_findings = self.dropped_findings.saturating_add(1),
        };
        let settings: Vec<_> = finding.settings.iter().map(ToString::to_string).collect();
        let texts = [
            ("emberbus.listener", record.listener),
            ("emberbus.severity", &finding.severity.to_string()),
            ("emberbus.rule", &finding.rule.unwrap_or_default()),
            ("emberbus.title", &finding.title),
            ("emberbus.place", &finding.place),
            ("emberbus.advice", &finding.advice),
            ("emberbus.settings", &settings.join("; ")),
        ];
        let texts = texts.into_iter().filter(|(_, value)| !value.is_empty());
        let stake = (finding.time_at_stake_ms).map(|it| integer("emberbus.time_at_stake_ms", it));
        let event = Event {
            time_unix_nano: time,
            name: "finding".to_owned(),
            attributes: texts
                .map(|(key, value)| text(key, value))
                .chain(stake)
                .collect(),
            ..Event::default()
        };
        self.findings.insert(key, event);
    }

    fn root(&self, summary: &Summary, app: &AppInfo) -> Option<Span> {
        let attempt = app.record.as_ref().map(|it| &it.attempts[0]);
        let exit_code = attempt.and_then(|it| it.exit_code);
        let attributes = [
            attempt.map(|it| text("spark.user", &it.spark_user)),
            attempt.map(|it| text("spark.version", &it.app_spark_version)),
            exit_code.map(|it| integer("process.exit.code", it)),
            summary.incomplete.then(|| flag("emberbus.incomplete")),
        ];
        let work = Work {
            id: Id::Application,
            parent: Id::Application,
            name: format!(
                "application {}",
                human::one_line(app.name().unwrap_or(&app.id.app))
            ),
            start: (attempt.map(|it| it.start_time_epoch)).or(self.seen.map(|it| it.0))?,
            end: attempt
                .filter(|it| it.completed)
                .map(|it| it.end_time_epoch),
            failure: exit_code
                .filter(|&it| it != 0)
                .map(|it| format!("exit code {it}")),
            attributes: attributes.into_iter().flatten().collect(),
            stages: Vec::new(),
        };
        let mut span = self.span(work, app);
        span.events
            .extend(self.findings.values().map(|event| Event {
                time_unix_nano: event.time_unix_nano.max(span.start_time_unix_nano),
                ..event.clone()
            }));
        span.dropped_events_count = self.dropped_findings;
        Some(span)
    }

    fn span(&self, mut work: Work, app: &AppInfo) -> Span {
        let scheduler =
            (app.record.as_ref()).and_then(|it| parse_traceparent(it.traceparent.as_ref()?));
        let (trace_id, scheduler_span) = scheduler.unzip();
        let end = work
            .end
            .or(self.seen.map(|it| it.1))
            .unwrap_or(0)
            .max(work.start);
        work.attributes
            .extend(work.end.is_none().then(|| flag("emberbus.unfinished")));
        let failure = work.end.and(work.failure.as_deref());
        let exception = failure.filter(|it| !it.is_empty()).map(|reason| Event {
            time_unix_nano: nanos(end),
            name: "exception".to_owned(),
            attributes: vec![
                text("exception.message", &human::gist(reason).join("\n")),
                text("exception.stacktrace", reason),
            ],
            ..Event::default()
        });
        Span {
            trace_id: trace_id.unwrap_or_else(|| hash(app, "trace")[..16].to_vec()),
            span_id: span_id(app, work.id),
            parent_span_id: match work.id {
                Id::Application => scheduler_span.unwrap_or_default(),
                _ => span_id(app, work.parent),
            },
            name: work.name,
            kind: SpanKind::Internal.into(),
            start_time_unix_nano: nanos(work.start),
            end_time_unix_nano: nanos(end),
            attributes: work.attributes,
            events: exception.into_iter().collect(),
            status: failure.map(|reason| Status {
                message: human::gist(reason).join("\n"),
                code: StatusCode::Error.into(),
            }),
            ..Span::default()
        }
    }

    fn message(&self, span: Span, app: &AppInfo) -> String {
        let resource_spans = vec![ResourceSpans {
            resource: Some(resource(app, &self.resource)),
            scope_spans: vec![ScopeSpans {
                scope: Some(scope("emberbus")),
                spans: vec![span],
                ..ScopeSpans::default()
            }],
            ..ResourceSpans::default()
        }];
        to_message(&ExportTraceServiceRequest { resource_spans })
    }
}

fn span_id(app: &AppInfo, id: Id) -> Vec<u8> {
    let what = match id {
        Id::Application => "application".to_owned(),
        Id::Query(id) => format!("query {id}"),
        Id::Job(id) => format!("job {id}"),
        Id::Stage(id, attempt) => format!("stage {id}.{attempt}"),
    };
    hash(app, &what)[..8].to_vec()
}

/// The same on every replay. The start tells apart two clusters that gave out one id.
fn hash(app: &AppInfo, what: &str) -> [u8; 32] {
    let start = app
        .record
        .as_ref()
        .map_or(0, |it| it.attempts[0].start_time_epoch);
    Sha256::digest(format!("{what} {start} {}", app.id.page_key())).into()
}

/// The trace and the span of a W3C `traceparent`. One that is not valid starts a new trace.
fn parse_traceparent(text: &str) -> Option<(Vec<u8>, Vec<u8>)> {
    let fields: Vec<_> = text.trim().split('-').collect();
    let [version, trace, span, _flags, ..] = fields[..] else {
        return None;
    };
    let id = |text: &str, length: usize| {
        let bytes = const_hex::decode(text).ok()?;
        (bytes.len() == length && bytes.iter().any(|&it| it != 0)).then_some(bytes)
    };
    (version.len() == 2 && version != "ff").then_some((id(trace, 16)?, id(span, 8)?))
}

fn nanos(millis: i64) -> u64 {
    u64::try_from(millis).unwrap_or(0).saturating_mul(1_000_000)
}
