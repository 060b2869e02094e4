//! Reads request bodies within limits: for each, and for all together.
//!
//! A body that finds the budget short waits a moment, and meanwhile the largest of the slow uploads
//! is refused. So senders that stall or trickle cannot keep the others out.

use std::io::Read;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::{HeaderMap, header};
use flate2::read::MultiGzDecoder;
use http_body_util::BodyExt;
use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedSemaphorePermit, Semaphore};
use tokio::time::{sleep, timeout};

use crate::error::{Reason, Refusal};

/// How long a body may take to arrive.
const READ_TIMEOUT: Duration = Duration::from_secs(120);
const DISCARD_TIMEOUT: Duration = Duration::from_secs(2);
/// An upload that takes longer may be refused to make room.
const SLOW_AFTER: Duration = Duration::from_secs(1);
/// How long a body waits for room: long enough for any upload that is under way to count as slow.
const ROOM_TIMEOUT: Duration = Duration::from_secs(2);
const ROOM_CHECK: Duration = Duration::from_millis(5);

/// The bytes that the bodies in flight may take.
#[derive(Clone, Debug)]
pub(super) struct Budget {
    bytes: Arc<Semaphore>,
    uploads: Arc<Mutex<Vec<Weak<Upload>>>>,
}

/// A body that is still arriving.
#[derive(Debug)]
struct Upload {
    started: Instant,
    bytes: AtomicUsize,
    cancelled: Notify,
}

/// How large one body may be.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limit {
    pub(super) bytes: usize,
    /// What to do about one that is larger.
    pub(super) advice: &'static str,
}

/// A body, which counts against the budget for as long as it lives.
#[derive(Debug)]
pub(super) struct Content {
    pub(super) bytes: Vec<u8>,
    limit: Limit,
    budget: Budget,
    share: Option<OwnedSemaphorePermit>,
}

impl Budget {
    pub(super) fn new(bytes: usize) -> Self {
        Self {
            bytes: Arc::new(Semaphore::new(bytes.min(u32::MAX as usize))),
            uploads: Arc::default(),
        }
    }

    pub(super) async fn read(&self, mut body: Body, limit: Limit) -> Result<Content, Refusal> {
        let mut content = self.empty(limit);
        let upload = self.begin_upload();
        let fill = async {
            while let Some(frame) = body.frame().await {
                let frame = frame.map_err(|error| {
                    Reason::BadRequest.because(format!("the body broke off: {error}"))
                })?;
                let data: &[u8] = frame.data_ref().map_or(&[], |data| data);
                let since = Instant::now();
                while !content.try_append(data, since)? {
                    sleep(ROOM_CHECK).await;
                }
                upload
                    .bytes
                    .fetch_max(content.bytes.len(), Ordering::Relaxed);
            }
            Ok(())
        };
        let too_slow = |_| Err(Reason::Timeout.because("the body came too slowly; send it again"));
        let filled = tokio::select! {
            filled = timeout(READ_TIMEOUT, fill) => filled.unwrap_or_else(too_slow),
            () = upload.cancelled.notified() => Err(Reason::Full.because(
                "the body came slowly while other requests needed the room; send it again",
            )),
        };
        if let Err(refusal) = filled {
            // In this order, so that no other upload is cancelled for room that is about to be free.
            drop(content);
            drop(upload);
            discard(body).await;
            return Err(refusal);
        }
        Ok(content)
    }

    fn begin_upload(&self) -> Arc<Upload> {
        let upload = Arc::new(Upload {
            started: Instant::now(),
            bytes: AtomicUsize::new(0),
            cancelled: Notify::new(),
        });
        let mut uploads = self.uploads.lock();
        uploads.retain(|it| it.strong_count() > 0);
        uploads.push(Arc::downgrade(&upload));
        upload
    }

    fn cancel_largest_slow_upload(&self, wanted: usize) {
        let uploads = self.uploads.lock();
        let size = |upload: &Arc<Upload>| upload.bytes.load(Ordering::Relaxed);
        let slow = (uploads.iter().filter_map(Weak::upgrade))
            .filter(|it| it.started.elapsed() > SLOW_AFTER && size(it) > 0);
        if let Some(largest) = slow.max_by_key(size)
            && self.bytes.available_permits() < wanted
        {
            // It stays the largest until it has gone, so that no other is cancelled meanwhile.
            largest.bytes.store(usize::MAX, Ordering::Relaxed);
            largest.cancelled.notify_one();
        }
    }

    fn empty(&self, limit: Limit) -> Content {
        Content {
            bytes: Vec::new(),
            limit,
            budget: self.clone(),
            share: None,
        }
    }
}

impl Content {
    /// Undoes the `Content-Encoding`. This blocks.
    pub(super) fn decode(self, headers: &HeaderMap) -> Result<Self, Refusal> {
        let encoding = headers.get(header::CONTENT_ENCODING);
        match encoding
            .map(|it| it.as_bytes().to_ascii_lowercase())
            .as_deref()
        {
            None | Some(b"identity") => Ok(self),
            Some(b"gzip") if self.bytes.is_empty() => Ok(self),
            Some(b"gzip") => self.gunzip(),
            Some(_) => Err(Reason::UnknownEncoding
                .because("the Content-Encoding is unknown; send the body as it is, or as gzip")),
        }
    }

    fn gunzip(&self) -> Result<Self, Refusal> {
        let mut decoder = MultiGzDecoder::new(&*self.bytes);
        let (mut plain, mut chunk) = (self.budget.empty(self.limit), vec![0; 64 << 10]);
        loop {
            let length = decoder.read(&mut chunk).map_err(|error| {
                Reason::BadRequest.because(format!("the body is not valid gzip: {error}"))
            })?;
            if length == 0 {
                return Ok(plain);
            }
            let since = Instant::now();
            while !plain.try_append(&chunk[..length], since)? {
                thread::sleep(ROOM_CHECK);
            }
        }
    }

    /// Returns false if the caller, which has tried `since` then, should pause and try again.
    fn try_append(&mut self, more: &[u8], since: Instant) -> Result<bool, Refusal> {
        let Limit { bytes, advice } = self.limit;
        if self.bytes.len() + more.len() > bytes {
            return Err(Reason::TooLarge.because(format!(
                "the body is larger than {}, as sent or decompressed; {advice}",
                emberbus_report::size(bytes as u64)
            )));
        }
        let wanted = u32::try_from(more.len()).unwrap_or(u32::MAX);
        let Ok(granted) = Arc::clone(&self.budget.bytes).try_acquire_many_owned(wanted) else {
            if since.elapsed() > ROOM_TIMEOUT {
                return Err(Refusal::crowded());
            }
            self.budget.cancel_largest_slow_upload(more.len());
            return Ok(false);
        };
        match &mut self.share {
            Some(share) => share.merge(granted),
            None => self.share = Some(granted),
        }
        self.bytes.extend_from_slice(more);
        Ok(true)
    }
}

/// Many clients read the answer only when they have sent everything. Were the connection closed
/// on them, they would see a broken pipe and not the reason.
pub(super) async fn discard(mut body: Body) {
    let drain = async { while let Some(Ok(_)) = body.frame().await {} };
    timeout(DISCARD_TIMEOUT, drain).await.unwrap_or_default();
}
