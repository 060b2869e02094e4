//! Counts all the memory of an instance against one limit.

use std::sync::Arc;

use wasmtime::ResourceLimiter;

use crate::{Cause, Limit, Pressure, ProcessMemory};

/// The bytes that the host keeps for an element of a table.
const TABLE_ELEMENT: u64 = 8;

#[derive(Debug)]
pub(crate) struct MemoryBudget {
    limit: u64,
    used: u64,
    process: Option<Arc<ProcessMemory>>,
}

impl MemoryBudget {
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            limit,
            used: 0,
            process: None,
        }
    }

    /// From now on it grows only while the process has room.
    pub(crate) fn share(&mut self, process: Option<Arc<ProcessMemory>>) {
        self.process = process;
    }

    /// Memories and tables never shrink, so this is also the peak.
    pub(crate) fn used(&self) -> u64 {
        self.used
    }

    /// Going over the limit traps. If the guest were only refused, each language would fail in
    /// its own obscure way, and some would go on with half of an update.
    fn grow(
        &mut self,
        bytes: u64,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let used = self.used.saturating_add(bytes);
        if used > self.limit {
            return Err(Cause::Limit(Limit::Memory).into());
        }
        if (self.process.as_ref()).is_some_and(|it| it.pressure_with(bytes) == Pressure::Critical) {
            let cause = "it asked for memory that the server does not have; raise --max-memory";
            return Err(Cause::Trap(cause.to_owned()).into());
        }
        // Beyond a maximum of its own, the guest expects to be refused.
        let is_possible = maximum.is_none_or(|maximum| desired <= maximum);
        if is_possible {
            self.used = used;
        }
        Ok(is_possible)
    }
}

impl ResourceLimiter for MemoryBudget {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.grow(desired.saturating_sub(current) as u64, desired, maximum)
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        let elements = desired.saturating_sub(current) as u64;
        self.grow(elements.saturating_mul(TABLE_ELEMENT), desired, maximum)
    }

    // Even an empty one of these takes address space or host memory.

    fn instances(&self) -> usize {
        256
    }

    fn tables(&self) -> usize {
        256
    }

    fn memories(&self) -> usize {
        16
    }
}
