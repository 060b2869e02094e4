//! The routes.

mod access;
mod actions;
mod answer;
mod body;
mod connections;
mod events;
mod listeners;
mod metrics;
mod page;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use tokio::sync::Semaphore;

use self::body::Budget;
pub(crate) use self::connections::Connections;
use crate::error::{Reason, Refusal};
use crate::listener_set::ListenerSet;
use crate::registry::Registry;
use crate::watch::Watcher;

/// What the routes share.
struct Context {
    registry: Arc<Registry>,
    listeners: ListenerSet,
    watcher: Option<Arc<Watcher>>,
    budget: Budget,
    /// The bytes of the batches that are decoded, and not yet accepted.
    decoded: Semaphore,
}

type Shared = axum::extract::State<Arc<Context>>;

fn router(
    registry: Arc<Registry>,
    listeners: ListenerSet,
    watcher: Option<Arc<Watcher>>,
) -> Router {
    let context = Arc::new(Context {
        listeners,
        watcher,
        budget: Budget::new(registry.settings.request_bytes()),
        decoded: Semaphore::new(registry.settings.request_bytes()),
        registry,
    });
    let changes = post(listeners::add)
        .put(listeners::reload)
        .delete(listeners::remove);
    let for_admins = Router::new()
        .route("/api/v1/listeners/{name}", changes)
        .route_layer(from_fn_with_state(Arc::clone(&context), access::admin));
    let for_drivers = Router::new()
        .route("/api/v1/applications/{app}/events", post(events::post))
        .route(
            "/api/v1/applications/{app}/actions",
            post(actions::exchange),
        )
        .route_layer(from_fn_with_state(Arc::clone(&context), access::driver));
    let for_readers = Router::new()
        .route("/api/v1/applications", get(status::applications))
        .route("/api/v1/listeners", get(listeners::list))
        .route("/metrics", get(metrics::get))
        .merge(page::feed())
        .route_layer(from_fn_with_state(Arc::clone(&context), access::reader));
    Router::new()
        .route("/", get(page::html))
        .route("/health", get(status::health))
        .merge(for_readers)
        .merge(for_drivers)
        .merge(for_admins)
        .fallback(async || Reason::NotFound.because("there is no such route; see docs/server.md"))
        .method_not_allowed_fallback(async || {
            Reason::MethodNotAllowed.because("the route takes another method; see docs/server.md")
        })
        .layer(from_fn_with_state(Arc::clone(&context), access::browsers))
        .with_state(context)
}

/// Runs work that waits or computes, away from the threads that serve connections.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let failed = |error| Reason::Internal.because(format!("the server failed: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(failed)?
}
