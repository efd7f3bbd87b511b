//! The sound device. It has a thread of its own, which the game never waits for.
//!
//! The device is open only while there is something to hear, so that a game at rest wakes nothing.
//! After a failure it is tried again, for as long as there is.

#[cfg(any(windows, target_os = "macos"))]
mod native;
#[cfg(not(any(windows, target_os = "macos")))]
mod pulse;
mod source;

use std::sync::mpsc::{self, SyncSender};
use std::time::{Duration, Instant};

#[cfg(any(windows, target_os = "macos"))]
use self::native as device;
#[cfg(not(any(windows, target_os = "macos")))]
use self::pulse as device;
use self::source::{Sent, SharedSource};
use crate::app::Sound;

/// The most sounds that wait for the device, which is about four seconds of play. More are dropped.
const MOST_WAITING: usize = 256;

/// A device that asks for nothing in this time has stalled. Some take two seconds to wake.
const PATIENCE: Duration = Duration::from_secs(3);

/// How long after a failure the device is left alone.
const RETRY_GAP: Duration = Duration::from_secs(2);

pub struct Audio(SyncSender<Sent>);

impl Audio {
    /// `report` is told when the device fails, with the cause, and when it works again.
    pub fn start(report: impl Fn(Option<String>) + Send + 'static) -> Self {
        let (sender, sounds) = mpsc::sync_channel(MOST_WAITING);
        std::thread::spawn(move || {
            let (source, mut known) = (SharedSource::new(sounds), None);
            let mut tell = |trouble: Option<String>| {
                if std::mem::replace(&mut known, trouble.clone()) != trouble {
                    report(trouble);
                }
            };
            while source.lock().wait() {
                if let Err(cause) = device::play(&source, PATIENCE, || tell(None)) {
                    tell(Some(cause));
                    std::thread::sleep(RETRY_GAP);
                }
            }
        });
        Self(sender)
    }

    pub fn play(&self, sound: Sound) {
        _ = self.0.try_send((Instant::now(), sound));
    }
}
