//! Samples for a device, from the sounds that the game has sent.

use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::app::Sound;
use crate::game::lock;
use crate::sound::{Frame, Mixer};

/// A sound that has waited this long no longer belongs to anything on the screen.
const STALE: Duration = Duration::from_millis(250);

/// How long the device is kept open after the game has stopped sending.
const LINGER: Duration = Duration::from_secs(2);

/// With the time at which it was sent.
pub type Sent = (Instant, Sound);

pub struct Source {
    sounds: Receiver<Sent>,
    mixer: Mixer,
    /// When the latest sound was sent.
    latest: Instant,
}

/// Some systems ask for samples on a thread of their own.
#[derive(Clone)]
pub struct SharedSource(Arc<Mutex<Source>>);

impl SharedSource {
    pub fn new(sounds: Receiver<Sent>) -> Self {
        let source = Source { sounds, mixer: Mixer::default(), latest: Instant::now() };
        Self(Arc::new(Mutex::new(source)))
    }

    pub fn lock(&self) -> MutexGuard<'_, Source> {
        lock(&self.0)
    }
}

impl Source {
    /// Waits until there is something to hear, and tells whether there is, or the game has ended.
    pub fn wait(&mut self) -> bool {
        let Some(first) = self.sounds.iter().find(|(_, sound)| sound.volume > 0.0) else {
            return false;
        };
        // Whatever a failure cut short stays cut.
        self.mixer = Mixer::default();
        self.take(first);
        true
    }

    fn take(&mut self, (sent, sound): Sent) {
        self.latest = sent;
        self.mixer.set_volume(sound.volume);
        if sent.elapsed() < STALE {
            sound.cues.into_iter().for_each(|cue| self.mixer.cue(cue));
        }
    }

    /// The frames that come next, with all that has been sent so far in them.
    pub fn frames(&mut self) -> impl Iterator<Item = Frame> {
        while let Ok(sound) = self.sounds.try_recv() {
            self.take(sound);
        }
        std::iter::repeat_with(|| self.mixer.next_frame())
    }

    /// Whether the device can be closed.
    pub fn is_idle(&self) -> bool {
        self.mixer.is_silent() && self.latest.elapsed() > LINGER
    }
}
