//! A queue's thread.

use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, TryRecvError};

use crate::BusError;
use crate::backlog::{Entry, Reader};
use crate::dispatcher::Dispatcher;
use crate::shared::Shared;

/// Sandboxed listeners run on this stack, and events can be nested thousands of levels deep.
const STACK_SIZE: usize = 16 << 20;

/// Starts the thread. It ends when the returned sender is dropped and its listeners have left.
pub(crate) fn spawn(
    queue: &str,
    reader: Reader,
    bus: Arc<Shared>,
) -> Result<Sender<Dispatcher>, BusError> {
    let (sender, added) = crossbeam_channel::unbounded();
    let worker = Worker {
        bus,
        added,
        dispatchers: Vec::new(),
    };
    thread::Builder::new()
        .name(format!("bus-{queue}"))
        .stack_size(STACK_SIZE)
        .spawn(move || worker.run(&reader))
        .map_err(|source| BusError::Spawn {
            queue: queue.to_owned(),
            source,
        })?;
    Ok(sender)
}

struct Worker {
    bus: Arc<Shared>,
    added: Receiver<Dispatcher>,
    dispatchers: Vec<Dispatcher>,
}

impl Worker {
    fn run(mut self, reader: &Reader) {
        self.bus.claim_this_thread();
        let mut activity = reader.activity();
        let mut batch = Vec::new();
        loop {
            while self.take(reader, &mut batch) {
                // A listener is sent before its first event, so looking after the take finds it.
                if !self.added.is_empty() {
                    self.start_added();
                }
                self.dispatch_in_turn(&batch);
                batch.clear();
            }
            let open = self.start_added();
            self.dispatch(&[]);
            if !open && self.dispatchers.is_empty() {
                return;
            }
            reader.report_idle(|| self.bus.signal());
            activity.ready();
            reader.clear_wakeup();
        }
    }

    /// Takes what waits now, and so never delays an event for a batch. Returns whether any did.
    fn take(&self, reader: &Reader, batch: &mut Vec<Entry>) -> bool {
        let signal = || self.bus.signal();
        if self.dispatchers.iter().any(|it| it.reads_ahead) {
            reader.take_batch(batch, signal);
        } else {
            batch.extend(reader.take(signal));
        }
        !batch.is_empty()
    }

    /// Starts the listeners that have been added. Returns whether more may come.
    fn start_added(&mut self) -> bool {
        loop {
            match self.added.try_recv() {
                Ok(mut dispatcher) => {
                    dispatcher.start();
                    self.dispatchers.push(dispatcher);
                }
                Err(error) => return error == TryRecvError::Empty,
            }
        }
    }

    /// Gives each event to the listeners that have not read past it, before any gets the next.
    fn dispatch_in_turn(&mut self, mut entries: &[Entry]) {
        while !entries.is_empty() {
            self.dispatch(entries);
            let hindmost = self.dispatchers.iter().map(|it| it.position).min();
            let done = entries
                .iter()
                .take_while(|it| hindmost.is_none_or(|at| it.number <= at));
            entries = &entries[done.count()..];
        }
    }

    fn dispatch(&mut self, entries: &[Entry]) {
        for finished in self
            .dispatchers
            .extract_if(.., |dispatcher| !dispatcher.dispatch(entries))
        {
            self.bus.release(&finished.stop());
        }
    }
}
