//! Limits on work and memory. They are counted, not timed, so an answer never depends on the load.

use std::cell::Cell;
use std::rc::Rc;

use super::error::Stop;

/// What is left to spend. A unit of work is about a nanosecond of a release build. Clones share it.
#[derive(Clone, Debug)]
pub struct Budget(Rc<Left>);

#[derive(Debug)]
struct Left {
    work: Cell<usize>,
    bytes: Cell<usize>,
}

/// Memory that returns to its budget when this is dropped.
#[derive(Debug)]
pub struct Lease {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(work: usize, bytes: usize) -> Self {
        Self(Rc::new(Left { work: Cell::new(work), bytes: Cell::new(bytes) }))
    }

    pub fn work_left(&self) -> usize {
        self.0.work.get()
    }

    pub fn grant(&self, work: usize) {
        self.0.work.set(self.work_left() + work);
    }

    /// Pays for work before it is done. What cannot be afforded costs nothing.
    pub fn spend(&self, steps: usize, each: usize) -> Result<(), Stop> {
        let left = self.work_left().checked_sub(steps.saturating_mul(each));
        self.0.work.set(left.ok_or(Stop::OutOfReach)?);
        Ok(())
    }

    /// Sets room aside for `count` values before they are allocated.
    pub fn lease<T>(&self, count: usize) -> Result<Lease, Stop> {
        let mut lease = Lease { budget: self.clone(), bytes: 0 };
        lease.grow(count.saturating_mul(size_of::<T>()))?;
        Ok(lease)
    }
}

impl Lease {
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn grow(&mut self, bytes: usize) -> Result<(), Stop> {
        let left = &self.budget.0.bytes;
        left.set(left.get().checked_sub(bytes).ok_or(Stop::OutOfReach)?);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let left = &self.budget.0.bytes;
        left.set(left.get() + self.bytes);
    }
}
