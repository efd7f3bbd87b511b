//! One thread for each core, with a runtime of its own. A connection stays on the thread that it
//! was given to, which costs less than moving thousands of short tasks a second between cores.

use std::io;
use std::num::NonZero;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use tokio::runtime::{Builder, Handle};
use tokio::sync::watch;

#[derive(Debug)]
struct Worker {
    runtime: Handle,
    thread: JoinHandle<()>,
    /// Each connection on the worker holds a clone.
    connections: Arc<()>,
}

/// Dropping it ends the threads, and with them every task.
#[derive(Debug)]
pub struct Workers {
    workers: Vec<Worker>,
    is_open: watch::Sender<bool>,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let is_open = watch::Sender::new(true);
        let worker = |_| {
            let (runtime, mut is_open) =
                (Builder::new_current_thread().enable_all().build()?, is_open.subscribe());
            Ok(Worker {
                runtime: runtime.handle().clone(),
                connections: Arc::new(()),
                thread: thread::spawn(move || {
                    runtime.block_on(async { _ = is_open.wait_for(|is_open| !is_open).await })
                }),
            })
        };
        let count = thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { workers: (0..count).map(worker).collect::<io::Result<_>>()?, is_open })
    }

    pub fn runtimes(&self) -> impl Iterator<Item = &Handle> {
        self.workers.iter().map(|worker| &worker.runtime)
    }

    /// Runs a connection on the worker that has the fewest.
    pub fn spawn(&self, connection: impl Future<Output = ()> + Send + 'static) {
        if let Some(worker) =
            self.workers.iter().min_by_key(|worker| Arc::strong_count(&worker.connections))
        {
            let place = Arc::clone(&worker.connections);
            worker.runtime.spawn(async move {
                connection.await;
                drop(place);
            });
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.is_open.send_replace(false);
        for worker in self.workers.drain(..) {
            _ = worker.thread.join();
        }
    }
}
