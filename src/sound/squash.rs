//! What squash sounds like.

use glam::DVec2;

use super::effects::{self, Effect};
use super::performer::Performer;
use super::progress::{LONGEST_COMBO, rising};
use crate::game::squash::{Seat, Shot, SquashScene};
use crate::game::{Event, EventKind};
use crate::table::{Court, Occasion, TuneId};

/// A ball within this many of its radii of a side of the court has hit that side.
const NEAR: f64 = 1.1;

/// Whether it is good news at this keyboard that `seat` has won something. In a demo the first
/// seat is the one to cheer.
fn is_ours(seat: Seat, scene: &SquashScene) -> bool {
    seat == Seat::First || scene.is_person[seat as usize]
}

/// The tune that an event starts, if it starts one.
pub fn tune_for(event: &EventKind, scene: &SquashScene) -> Option<TuneId> {
    let is_won = |winner: Option<Seat>| winner.is_some_and(|seat| is_ours(seat, scene));
    let occasion = match event {
        EventKind::GameOver if is_won(scene.score.winner()) => Occasion::Victory,
        EventKind::GameOver => Occasion::GameOver,
        EventKind::Called { .. } if is_won(scene.score.game_winner()) => Occasion::Goal,
        _ => return None,
    };
    Some(occasion.tune())
}

pub fn hear(event: &Event, scene: &SquashScene, performer: &mut Performer<'_>) {
    match event.kind {
        EventKind::Struck { shot, touch, .. } => {
            let weight = match shot {
                Shot::Drop => 0.5,
                Shot::Lob => 0.75,
                Shot::Drive | Shot::Kill => 1.0,
            };
            let force = weight * (0.5 + 0.5 * performer.force(event.strength));
            performer.strike(effects::RACKET, event.place, force);
            let mistiming = (touch.timing * touch.timing) as f32;
            performer.play_with(effects::FRAME, event.place, |tone| tone.scaled(force * mistiming));
        }
        EventKind::Bounce(_) => {
            performer.knock(surface(event.place, &scene.court, performer.table.ball.radius), event);
            // Each target in a row is a step higher.
            if let Some(solo) = &scene.solo
                && solo.last_hit.is_some_and(|(points, tick)| points > 0 && tick == event.tick)
            {
                performer.run(rising(solo.streak as u32, LONGEST_COMBO), event.place, 1.0);
            }
        }
        // Alone on the court, every rally ends in a miss.
        EventKind::Called { server, .. } if tune_for(&event.kind, scene).is_none() => {
            let is_won = scene.seats().count() > 1 && is_ours(server, scene);
            let middle = performer.table.size / 2.0;
            performer.run(if is_won { [5, 8] } else { [3, 1] }, middle, 0.6);
        }
        _ => {}
    }
}

/// The sound of what a ball of `radius` has bounced off at `place`.
pub fn surface(place: DVec2, court: &Court, radius: f64) -> Effect {
    let (depth, height) = (court.depth(place), court.height(place));
    if depth <= NEAR * radius && height <= court.tin {
        effects::TIN
    } else if height <= NEAR * radius {
        effects::COURT_FLOOR
    } else {
        effects::COURT_WALL
    }
}
