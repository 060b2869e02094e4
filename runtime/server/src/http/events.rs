//! The route that takes events.

use axum::Json;
use axum::body::Body;
use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use emberbus_records::AppId;
use serde::{Deserialize, Serialize};

use super::body::Limit;
use super::{Shared, blocking};
use crate::application::Accepted;
use crate::batch::Batch;
use crate::error::{Reason, Refusal};

const MAX_ID_BYTES: usize = 200;
// Headers, since an older server refuses parameters that it does not know.
const TIME_HEADER: &str = "emberbus-time";
const ACTIONS_HEADER: &str = "emberbus-actions";

/// Unknown ones are refused: a misspelt `batch` would quietly turn off the check for repeats.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Parameters {
    attempt: Option<String>,
    sender: Option<String>,
    batch: Option<u64>,
    end: Option<bool>,
}

#[derive(Debug, Serialize)]
pub(super) struct Acknowledgement {
    #[serde(flatten)]
    outcome: Accepted,
    /// So that a sender knows how often to show that it is alive.
    #[serde(skip_serializing_if = "Option::is_none")]
    idle_timeout_ms: Option<u64>,
    /// The events that it may leave out, until the next answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unwanted: Vec<&'static str>,
}

pub(super) async fn post(
    State(context): Shared,
    app: Result<Path<String>, PathRejection>,
    parameters: Result<Query<Parameters>, QueryRejection>,
    headers: HeaderMap,
    body: Body,
) -> Result<Json<Acknowledgement>, Refusal> {
    let limit = Limit {
        bytes: context.registry.settings.max_batch,
        advice: "post the events in smaller batches, or raise the server's --max-batch",
    };
    let content = context.budget.read(body, limit).await?;
    let (Path(app), Query(parameters)) = (app?, parameters?);
    check_id("the application's id", Some(&app))?;
    check_id("`attempt`", parameters.attempt.as_deref())?;
    check_id("`sender`", parameters.sender.as_deref())?;
    let attempt = parameters.attempt;
    let id = AppId { app, attempt };

    let idle_timeout = context.registry.settings.idle_timeout;
    let answer = blocking(move || {
        let content = content.decode(&headers)?;
        let mut permits = Vec::new();
        let reserve = |bytes: usize| {
            let permit =
                (context.decoded).try_acquire_many(u32::try_from(bytes).unwrap_or(u32::MAX));
            permit.map(|it| permits.push(it)).is_ok()
        };
        let mut batch = Batch::parse(&content.bytes, limit.bytes.saturating_mul(4), reserve)?;
        drop(content);
        let header = |name| headers.get(name).and_then(|it| it.to_str().ok());
        batch.sender_time = header(TIME_HEADER).and_then(|it| it.parse().ok());
        // A newer bridge may know more kinds.
        let kinds = header(ACTIONS_HEADER).unwrap_or_default().split(',');
        batch.allowed = kinds.filter_map(|it| it.trim().parse().ok()).collect();
        batch.number = parameters.batch;
        batch.is_last = parameters.end.unwrap_or(batch.is_last);
        Ok(Acknowledgement {
            outcome: (context.registry).deliver(&id, parameters.sender.as_deref(), batch)?,
            idle_timeout_ms: idle_timeout.and_then(|it| it.as_millis().try_into().ok()),
            unwanted: context.registry.unwanted_events(&id),
        })
    });
    Ok(Json(answer.await?))
}

fn check_id(what: &str, id: Option<&str>) -> Result<(), Refusal> {
    if id
        .is_some_and(|id| id.is_empty() || id.len() > MAX_ID_BYTES || id.contains(char::is_control))
    {
        return Err(Reason::BadRequest.because(format!(
            "{what} must have 1 to {MAX_ID_BYTES} bytes, and no control characters"
        )));
    }
    Ok(())
}
