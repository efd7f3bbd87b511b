//! One thread for each core, with a runtime of its own. A connection stays on the thread that it
//! was given to, which costs less than moving thousands of short tasks a second between cores.

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::runtime::{Builder, Handle};
use tokio::sync::watch;

#[derive(Debug)]
struct Lane {
    runtime: Handle,
    thread: JoinHandle<()>,
    /// Each connection on the lane holds a clone.
    guests: Arc<()>,
}

/// Dropping it ends the threads, and with them every task.
#[derive(Debug)]
pub struct Lanes {
    lanes: Vec<Lane>,
    is_open: watch::Sender<bool>,
}

impl Lanes {
    pub fn start() -> io::Result<Self> {
        let is_open = watch::Sender::new(true);
        let lane = |_| {
            let (runtime, mut is_open) =
                (Builder::new_current_thread().enable_all().build()?, is_open.subscribe());
            Ok(Lane {
                runtime: runtime.handle().clone(),
                guests: Arc::new(()),
                thread: thread::spawn(move || {
                    runtime.block_on(async { _ = is_open.wait_for(|is_open| !is_open).await })
                }),
            })
        };
        let count = thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { lanes: (0..count).map(lane).collect::<io::Result<_>>()?, is_open })
    }

    pub fn runtimes(&self) -> impl Iterator<Item = &Handle> {
        self.lanes.iter().map(|lane| &lane.runtime)
    }

    /// Runs a connection on the lane that has the fewest.
    pub fn spawn(&self, connection: impl Future<Output = ()> + Send + 'static) {
        if let Some(lane) = self.lanes.iter().min_by_key(|lane| Arc::strong_count(&lane.guests)) {
            let place = Arc::clone(&lane.guests);
            lane.runtime.spawn(async move {
                connection.await;
                drop(place);
            });
        }
    }
}

impl Drop for Lanes {
    fn drop(&mut self) {
        self.is_open.send_replace(false);
        for lane in self.lanes.drain(..) {
            _ = lane.thread.join();
        }
    }
}
