//! What is going on in one connection, which decides when it is closed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use tokio::sync::watch;

use super::admission::Permit;

#[derive(Debug, Default)]
pub struct Status {
    pub is_logged_in: bool,
    /// Whether it is to be closed as soon as it has no visit.
    pub is_dismissed: bool,
    /// The games that it carries, of which `ControlMaster` allows several.
    pub visits: usize,
    /// The connection's own permit covers one visit. Each further one needs another.
    further_permits: Vec<Permit>,
}

#[derive(Debug, Default)]
pub struct Activity {
    pub status: watch::Sender<Status>,
    /// When the client last sent anything, in milliseconds.
    heard_at: AtomicU64,
}

impl Activity {
    pub fn hear(&self, now: Duration) {
        self.heard_at.store(now.as_millis() as u64, Ordering::Relaxed);
    }

    pub fn heard_at(&self) -> Duration {
        Duration::from_millis(self.heard_at.load(Ordering::Relaxed))
    }

    pub fn dismiss(&self) {
        self.status.send_modify(|status| status.is_dismissed = true);
    }

    /// Counts a visit, or says why there is no room for it. `admit` is asked for a further permit.
    pub fn begin_visit(
        self: &Arc<Self>,
        admit: impl FnOnce() -> Result<Permit, &'static str>,
    ) -> Result<VisitGuard, &'static str> {
        let is_further = self.status.borrow().visits > 0;
        let permit = is_further.then(admit).transpose()?;
        self.status.send_modify(|status| {
            status.visits += 1;
            status.further_permits.extend(permit);
        });
        Ok(VisitGuard(Arc::clone(self)))
    }
}

/// Keeps a visit counted until it is dropped.
#[derive(Debug)]
pub struct VisitGuard(pub Arc<Activity>);

impl Drop for VisitGuard {
    fn drop(&mut self) {
        self.0.status.send_modify(|status| {
            status.visits -= 1;
            status.further_permits.pop();
        });
    }
}
