//! What pinball sounds like: the machine's knocks, and the notes that tell how the player is doing.

use glam::DVec2;

use super::effects;
use super::performer::Performer;
use super::progress::Progress;
use crate::game::pinball::PinballScene;
use crate::game::stage::{PartState, StageScene};
use crate::game::{Event, EventKind};
use crate::physics::Layer;
use crate::table::{GoalEvent, PartId, PartKind, Table};

/// A ball's roll is renewed this often, in ticks, and only so many balls are heard to roll.
const ROLL_TICKS: u64 = 3;
const MOST_ROLLING: usize = 3;

/// The plunger clicks this many times on its way back.
const NOTCHES: f64 = 12.0;

/// The notes that bumpers and targets have, as degrees of the scale. They make the key's own chord,
/// so that any jumble of them is in tune.
const CHORD: [i32; 4] = [5, 8, 10, 12];

#[derive(Debug)]
pub struct PinballSounds {
    progress: Progress,
    /// The tick on which the balls were last heard to roll.
    rolled_at: u64,
    /// How many notches back the plunger is.
    notch: u32,
}

impl PinballSounds {
    pub fn new(table: &Table) -> Self {
        Self { progress: Progress::new(table), rolled_at: 0, notch: 0 }
    }

    /// While there `is_a_tune`, nothing else plays notes.
    pub fn follow(
        &mut self,
        events: &[&Event],
        stage: &StageScene,
        scene: &PinballScene,
        is_a_tune: bool,
        performer: &mut Performer<'_>,
    ) {
        events.iter().for_each(|event| hear_machine(event, stage, performer));
        self.roll(stage, performer);
        self.pull_plunger(scene.pull, performer);
        let run = self.progress.follow(events, stage, scene);
        if is_a_tune || scene.is_tilted {
            return;
        }
        // Only the best news of a tick is told, since two runs at once would be a muddle.
        let news = events.iter().find_map(|event| Some((news(&event.kind)?.to_vec(), event.place)));
        match news.or(run) {
            Some((degrees, place)) => performer.run(degrees, place, 1.0),
            None => events.iter().for_each(|event| chime(event, performer)),
        }
    }

    fn roll(&mut self, stage: &StageScene, performer: &mut Performer<'_>) {
        if stage.tick.abs_diff(self.rolled_at) < ROLL_TICKS {
            return;
        }
        self.rolled_at = stage.tick;
        let moving = stage.balls.iter().filter(|ball| ball.velocity != DVec2::ZERO);
        for ball in moving.filter(|ball| ball.captive.is_none()).take(MOST_ROLLING) {
            let effect = if ball.layer == Layer::Raised { effects::RAILS } else { effects::ROLL };
            let force = performer.force(ball.velocity.length());
            performer.play_with(effect, ball.position, |tone| {
                tone.scaled(libm::powf(force, 0.8)).pitched(0.7 + 0.6 * force)
            });
        }
    }

    /// The clicks rise in pitch, so that a launch can be judged by ear.
    fn pull_plunger(&mut self, pull: f64, performer: &mut Performer<'_>) {
        let notch = (pull * NOTCHES).ceil() as u32;
        if notch > std::mem::replace(&mut self.notch, notch) {
            let place = performer.table.ball.position;
            performer.play_with(effects::TICK, place, |tone| tone.pitched(0.7 + 0.7 * pull as f32));
        }
    }
}

/// Plays what the machine itself does, which a tilt does not stop.
fn hear_machine(event: &Event, stage: &StageScene, performer: &mut Performer<'_>) {
    hear_control(event, performer);
    let effect = match event.kind {
        EventKind::Bounce(part) => return hear_bounce(event, part, performer),
        EventKind::Hit(part) => return hear_hit(event, part, stage, performer),
        EventKind::Ejected(_) => return performer.kick(effects::KICK, event),
        EventKind::TiltWarning(_) | EventKind::Threatened(_) => effects::WARNING,
        EventKind::Tilted => effects::TILT,
        EventKind::BallLost { .. } => effects::DRAIN,
        EventKind::BallSearch => effects::KICK,
        _ => return,
    };
    performer.play(effect, event.place);
}

/// Plays what a key does at once, and tells whether the event is that.
pub fn hear_control(event: &Event, performer: &mut Performer<'_>) -> bool {
    match event.kind {
        EventKind::Flipper { is_up: true, .. } => performer.play(effects::FLIPPER_UP, event.place),
        EventKind::Flipper { .. } => performer.play(effects::FLIPPER_DOWN, event.place),
        EventKind::Nudged(_) => performer.play(effects::NUDGE, event.place),
        EventKind::Plunged => hear_plunger(event, performer),
        _ => return false,
    }
    true
}

/// Even a weak launch is a fast ball, so its force is taken from the plunger's own range.
fn hear_plunger(event: &Event, performer: &mut Performer<'_>) {
    let strongest = performer.table.plunger.map_or(0.0, |plunger| plunger.strongest);
    let force = if strongest > 0.0 { event.strength / strongest } else { 0.0 };
    performer.strike(effects::PLUNGER, event.place, force as f32);
}

fn hear_bounce(event: &Event, part: Option<PartId>, performer: &mut Performer<'_>) {
    let effect = match part.map(|part| &performer.table.part(part).kind) {
        None => effects::CLACK,
        // These are heard as hits.
        Some(PartKind::Bumper | PartKind::Target { .. } | PartKind::MovingTarget { .. }) => return,
        Some(PartKind::Flipper { .. } | PartKind::Post | PartKind::Slingshot) => effects::RUBBER,
        Some(
            PartKind::Gate
            | PartKind::Ramp { .. }
            | PartKind::Rotor { .. }
            | PartKind::Diverter { .. },
        ) => effects::CLACK,
        Some(_) => effects::KNOCK,
    };
    performer.knock(effect, event);
}

fn hear_hit(event: &Event, part: PartId, stage: &StageScene, performer: &mut Performer<'_>) {
    let effect = match performer.table.part(part).kind {
        PartKind::Bumper => return performer.kick(effects::BUMPER, event),
        PartKind::Slingshot => return performer.kick(effects::SLINGSHOT, event),
        PartKind::MovingTarget { .. } => return performer.kick(effects::TARGET, event),
        PartKind::Kickback { .. } => effects::KICK,
        PartKind::Target { drops } => {
            performer.kick(effects::TARGET, event);
            if !drops {
                return;
            }
            effects::DROP
        }
        PartKind::Spinner => return spin(event, &stage.parts[part.0].state, performer),
        PartKind::Lane { .. } => effects::WIRE,
        PartKind::Ramp { .. } | PartKind::Deck { .. } => effects::RAMP,
        PartKind::Saucer { .. } => effects::SAUCER,
        PartKind::Field { .. } => effects::FIELD,
        _ => return,
    };
    performer.play(effect, event.place);
}

/// A spinner's whirr falls in pitch as it runs down.
fn spin(event: &Event, state: &PartState, performer: &mut Performer<'_>) {
    let PartState::Spinner { turns } = *state else { return };
    let pitch = 0.9 + 0.08 * turns as f32;
    for effect in [effects::TICK, effects::WHIRR] {
        performer.play_with(effect, event.place, |tone| tone.pitched(pitch).scaled(1.3));
    }
}

/// The degrees of the run that tells some news. Good news rises, and bad news falls.
fn news(event: &EventKind) -> Option<&'static [i32]> {
    Some(match event {
        EventKind::BankCompleted(_) => &[5, 8, 10, 12, 15],
        EventKind::BallSaved => &[5, 8, 5, 8, 12],
        EventKind::GoalEnded(_, Some(GoalEvent::Timeout)) => &[8, 7, 6, 5],
        EventKind::TurnOver { bonus: 0, .. } => &[5, 3, 1],
        EventKind::TurnOver { .. } => &[8, 7, 6, 5, 4, 3, 2, 1],
        EventKind::NextTurn { .. } | EventKind::ShootAgain => &[1, 5, 8],
        _ => return None,
    })
}

/// Gives each part that scores a note of its own, and an award three.
fn chime(event: &Event, performer: &mut Performer<'_>) {
    match event.kind {
        EventKind::Awarded { .. } => performer.run([8, 12, 15], event.place, 1.0),
        EventKind::Hit(part) => {
            let loudness = match performer.table.part(part).kind {
                PartKind::Bumper
                | PartKind::Target { .. }
                | PartKind::MovingTarget { .. }
                | PartKind::Captive { .. } => 1.0,
                PartKind::Lane { .. } => 0.5,
                _ => return,
            };
            let force = 0.6 + 0.4 * performer.force(event.strength);
            performer.run([CHORD[part.0 % CHORD.len()]], event.place, loudness * force);
        }
        _ => {}
    }
}
