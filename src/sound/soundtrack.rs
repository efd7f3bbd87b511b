//! Follows one game, and says what should be heard of it.

use super::effects;
use super::jukebox::{Jukebox, tune_for};
use super::performer::Performer;
use super::pinball::{PinballSounds, hear_control};
use super::squash;
use super::synth::Cue;
use crate::game::{Bookmark, Event, EventKind, ModeScene, Random, Timeline};
use crate::table::Table;

/// The most events of one kind that are heard at once. Rules can make thousands in a tick.
const MOST_OF_A_KIND: usize = 6;

#[derive(Debug)]
pub struct Soundtrack {
    bookmark: Bookmark,
    jukebox: Jukebox,
    pinball: PinballSounds,
    random: Random,
    /// What has been heard ahead of its tick, and which tick that is.
    early: (Vec<EventKind>, u64),
}

impl Soundtrack {
    /// What has already happened in the game is not heard.
    pub fn new(timeline: &Timeline) -> Self {
        Self {
            bookmark: timeline.bookmark(),
            jukebox: Jukebox::default(),
            pinball: PinballSounds::new(timeline.game().table()),
            early: Default::default(),
            random: Random::new(timeline.header().seed),
        }
    }

    /// A few notes in a table's voice, to judge the volume by.
    pub fn sample(table: &Table) -> Vec<Cue> {
        let mut cues = Vec::new();
        let mut performer = Performer { table, random: &mut Random::new(0), cues: &mut cues };
        performer.run([8, 10, 12], table.size / 2.0, 1.2);
        cues
    }

    /// The cues for a player's keys, whose tick has yet to be run. Not waiting for it takes up to a
    /// sixtieth of a second off their delay. It is asked after [`Self::follow`].
    pub fn anticipate(&mut self, timeline: &Timeline) -> Vec<Cue> {
        let (game, mut cues) = (timeline.game(), Vec::new());
        let performer =
            &mut Performer { table: game.table(), random: &mut self.random, cues: &mut cues };
        let mut known = self.early.0.clone();
        for event in timeline.foresee() {
            if !strike_off(&mut known, &event.kind) && hear_control(&event, performer) {
                self.early.0.push(event.kind);
            }
        }
        cues
    }

    /// The cues for what has happened since it was last asked. That should be at least once a tick.
    pub fn follow(&mut self, timeline: &Timeline) -> Vec<Cue> {
        let (game, mut cues) = (timeline.game(), Vec::new());
        let (table, scene) = (&**game.table(), game.scene(false));
        let mut heard: Vec<&Event> = Vec::new();
        for event in timeline.events(&mut self.bookmark) {
            let tune = match &scene.mode {
                ModeScene::Squash(squash) => squash::tune_for(&event.kind, squash),
                _ => tune_for(&event.kind, table),
            };
            tune.into_iter().for_each(|tune| self.jukebox.ask_for(tune));
            let kind = std::mem::discriminant(&event.kind);
            let alike = heard.iter().filter(|other| std::mem::discriminant(&other.kind) == kind);
            if !strike_off(&mut self.early.0, &event.kind) && alike.count() < MOST_OF_A_KIND {
                heard.push(event);
            }
        }
        if self.early.1 != game.ticks() {
            self.early = (Vec::new(), game.ticks());
        }
        let performer = &mut Performer { table, random: &mut self.random, cues: &mut cues };
        match &scene.mode {
            ModeScene::Pinball(pinball) => {
                let has_tune = self.jukebox.is_busy();
                self.pinball.follow(&heard, &scene.stage, pinball, has_tune, performer);
            }
            ModeScene::Squash(scene) => {
                heard.iter().for_each(|event| squash::hear(event, scene, performer));
            }
            ModeScene::Sandbox(_) => heard.iter().for_each(|event| hear_sandbox(event, performer)),
        }
        self.jukebox.play(&table.voice, game.ticks(), &mut cues);
        cues
    }
}

/// Takes one such event off a list, and tells whether there was one.
fn strike_off(list: &mut Vec<EventKind>, event: &EventKind) -> bool {
    list.iter().position(|listed| listed == event).map(|place| list.swap_remove(place)).is_some()
}

fn hear_sandbox(event: &Event, performer: &mut Performer<'_>) {
    match event.kind {
        EventKind::Bounce(Some(_)) => performer.knock(effects::KNOCK, event),
        EventKind::Bounce(None) => performer.knock(effects::CLACK, event),
        EventKind::Thrown => performer.kick(effects::THROW, event),
        EventKind::BallAdded => performer.play(effects::POP, event.place),
        _ => {}
    }
}
