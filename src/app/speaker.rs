//! What is heard of the game on the screen. The host has the device, and asks for this each time
//! that it has told the app something.

use crate::game::{Bookmark, SharedGame};
use crate::physics::TICK_RATE;
use crate::sound::{Cue, Soundtrack, is_big_moment};

/// The bell does not ring again within this many ticks.
const BELL_GAP: u64 = TICK_RATE as u64;

/// What the device is to do now. One with no cues still keeps it ready for more.
#[derive(Debug)]
pub struct Sound {
    pub cues: Vec<Cue>,
    /// From 0 to 1.
    pub volume: f32,
}

#[derive(Debug, Default)]
pub struct Speaker {
    followed: Option<(SharedGame, Soundtrack)>,
    /// What the device was last told.
    volume: f32,
    /// What a menu has asked for.
    asked: Option<Vec<Cue>>,
}

impl Speaker {
    /// Plays something that is no part of a game. Even with no cues, it tries the device.
    pub fn play(&mut self, cues: Vec<Cue>) {
        self.asked = Some(cues);
    }

    /// `game` is the one to be heard, if any is. It gives `None` while there is nothing to hear, so
    /// that the device can rest.
    pub fn take(&mut self, game: Option<&SharedGame>, volume: f32) -> Option<Sound> {
        let mut has_news = std::mem::replace(&mut self.volume, volume) != volume;
        has_news |= self.asked.is_some();
        let mut cues = self.asked.take().unwrap_or_default();
        if self.followed.take_if(|followed| Some(&followed.0) != game).is_some() {
            cues.push(Cue::StopMusic);
        }
        if let Some(game) = game {
            let live = game.lock();
            let begin = || (game.clone(), Soundtrack::new(live.timeline()));
            let (_, soundtrack) = self.followed.get_or_insert_with(begin);
            cues.extend(soundtrack.follow(live.timeline()));
            cues.extend(soundtrack.anticipate(live.timeline()));
            has_news |= live.deadline().is_some();
        }
        (has_news || !cues.is_empty()).then_some(Sound { cues, volume })
    }
}

/// The terminal's own bell, which is the only sound that reaches a remote player.
#[derive(Debug, Default)]
pub struct Bell {
    /// The game, how far its events have been read, and the first tick on which it may ring.
    followed: Option<(SharedGame, Bookmark, u64)>,
    is_asked: bool,
}

impl Bell {
    pub fn ring(&mut self) {
        self.is_asked = true;
    }

    /// Whether it should ring now, for a menu or for a `game` that it is to follow.
    pub fn take(&mut self, game: Option<&SharedGame>) -> bool {
        let is_asked = std::mem::take(&mut self.is_asked);
        let is_new = self.followed.as_ref().map(|followed| &followed.0) != game;
        if is_new {
            self.followed = game.map(|game| (game.clone(), Bookmark::default(), 0));
        }
        let Some((game, bookmark, quiet_until)) = &mut self.followed else { return is_asked };
        let live = game.lock();
        let (table, tick) = (live.game().table(), live.game().ticks());
        let is_big = live.timeline().events(bookmark).any(|it| is_big_moment(&it.kind, table));
        let rings = is_big && !is_new && tick >= *quiet_until;
        if rings {
            *quiet_until = tick + BELL_GAP;
        }
        rings || is_asked
    }
}
