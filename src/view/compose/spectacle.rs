//! Which light show, scene and banner the events of a game have started.

use std::sync::Arc;

use glam::DVec2;

use super::messages::Messages;
use crate::document::grouped;
use crate::game::pinball::PinballScene;
use crate::game::{Event, EventKind};
use crate::physics::TICK_RATE;
use crate::physics::ticks;
use crate::table::{Cue, GoalEvent, GoalId, SceneId, ShowId, ShowPattern, Table};
use crate::view::board::{Clip, Tally};
use crate::view::color::{Color, vivid};
use crate::view::light::{Mood, Wave};
use crate::view::picture::{Banner, Picture};

/// A show or a scene runs this many ticks before another can cut in, so that no run of events
/// makes three flashes in a second.
const UNDISTURBED_TICKS: u64 = 24;

/// How long a finale has the screen. The game saves the ball for longer.
const BANNER_TICKS: u64 = 100;

/// A scene moves every so many ticks, and takes its next picture every so many.
const MOTION_TICKS: u64 = 5;
const PICTURE_TICKS: u64 = 12;

/// A machine that nobody plays calls for attention this often.
const ATTRACT_TICKS: u64 = 14 * TICK_RATE as u64;

/// The bonus takes this long to count, in steps of so many ticks, and stands whole for the last.
const TALLY_TICKS: u64 = 72;
const TALLY_STEP: u64 = 4;
const TOTAL_TICKS: u64 = 24;

const MULTIBALL_COLOR: Color = [0, 95, 255];
const TILT_COLOR: Color = [255, 0, 0];

/// Why something was started. Of two in one tick, the later in this list wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Launch,
    Drain,
    Save,
    Goal,
    Jackpot,
    Extra,
    Multiball,
    Finale,
    /// A rule named it.
    Cue,
    Tilt,
}

impl Cause {
    /// The name of its show and its scene.
    fn name(self) -> &'static str {
        match self {
            Self::Launch => "launch",
            Self::Drain => "drain",
            Self::Save => "save",
            Self::Goal => "goal",
            Self::Jackpot => "jackpot",
            Self::Extra => "extra",
            Self::Multiball => "multiball",
            Self::Finale => "finale",
            Self::Tilt => "tilt",
            Self::Cue => "",
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Running<Id> {
    id: Id,
    occasion: Cause,
    since: u64,
    place: DVec2,
}

impl<Id> Running<Id> {
    fn replace(self, old: &mut Option<Self>) {
        let gives_way = |old: &Self| match self.since.saturating_sub(old.since) {
            0 => self.occasion >= old.occasion,
            1..UNDISTURBED_TICKS => self.occasion > old.occasion.max(Cause::Extra),
            UNDISTURBED_TICKS..BANNER_TICKS => self.occasion >= old.occasion.min(Cause::Jackpot),
            _ => true,
        };
        if old.as_ref().is_none_or(gives_way) {
            *old = Some(self);
        }
    }
}

#[derive(Debug, Default)]
pub struct Spectacle {
    pub messages: Messages,
    show: Option<Running<ShowId>>,
    scene: Option<Running<SceneId>>,
    /// With the tick at which it went up.
    banner: Option<(Banner, u64)>,
    tally: Option<(Tally, u64)>,
    /// The finale that is under way.
    finale: Option<GoalId>,
    /// Where the last points were scored. What that sets off spreads from there.
    last_hit: Option<DVec2>,
}

impl Spectacle {
    pub fn note(&mut self, table: &Table, event: &Event) {
        let (tick, place) = (event.tick, self.last_hit.unwrap_or(event.place));
        let occasion = self.follow(table, event);
        self.messages.note(&event.kind, occasion == Some(Cause::Jackpot), tick);
        let Some(occasion) = occasion else { return };
        let (show, scene) = match event.kind {
            EventKind::Cued(Cue::Show(show)) => (Some(show), None),
            EventKind::Cued(Cue::Scene(scene)) => (None, Some(scene)),
            _ => {
                (table.decor.show_named(occasion.name()), table.decor.scene_named(occasion.name()))
            }
        };
        if let Some(id) = show {
            Running { id, occasion, since: tick, place }.replace(&mut self.show);
        }
        if let Some(id) = scene {
            Running { id, occasion, since: tick, place }.replace(&mut self.scene);
        }
    }

    /// Keeps track of the game, and tells what an event is an occasion for.
    fn follow(&mut self, table: &Table, event: &Event) -> Option<Cause> {
        let is_finale = |goal: GoalId| table.rulebook.goals[goal.0].is_finale;
        // A finale's banner takes its words from what the rules say in the same tick.
        let banner = self.banner.as_mut().filter(|it| it.1 == event.tick).map(|it| &mut it.0);
        match (&event.kind, banner) {
            (EventKind::Said(words), Some(banner)) => banner.words = words.to_string(),
            (EventKind::Awarded { words, points }, Some(banner)) => {
                (banner.words, banner.note) = (words.to_string(), grouped(*points));
            }
            _ => {}
        }
        match event.kind {
            EventKind::Scored { part: Some(_), .. } => self.last_hit = Some(event.place),
            EventKind::TurnOver { bonus: bonus @ 1.., times } => {
                self.tally = Some((Tally { bonus, times, counted: 0 }, event.tick));
            }
            EventKind::NextTurn { .. } | EventKind::ShootAgain => self.tally = None,
            EventKind::GoalBegan(goal) if is_finale(goal) => {
                self.finale = Some(goal);
                return Some(self.celebrate(table, goal, event.tick));
            }
            EventKind::GoalEnded(goal, outcome) => {
                self.finale.take_if(|finale| *finale == goal);
                return (outcome == Some(GoalEvent::Won)).then(|| match is_finale(goal) {
                    true => self.celebrate(table, goal, event.tick),
                    false => Cause::Goal,
                });
            }
            EventKind::Awarded { .. } if self.finale.is_some() || event.kind.is_jackpot() => {
                return Some(Cause::Jackpot);
            }
            EventKind::Launched => return Some(Cause::Launch),
            EventKind::BallLost { is_last: true } => return Some(Cause::Drain),
            EventKind::BallSaved => {
                self.show.take_if(|show| show.occasion == Cause::Drain);
                return Some(Cause::Save);
            }
            EventKind::ExtraBall => return Some(Cause::Extra),
            EventKind::Multiball => return Some(Cause::Multiball),
            EventKind::Cued(_) => return Some(Cause::Cue),
            EventKind::TiltWarning(_) | EventKind::Tilted => return Some(Cause::Tilt),
            _ => {}
        }
        None
    }

    fn celebrate(&mut self, table: &Table, goal: GoalId, tick: u64) -> Cause {
        let goal = &table.rulebook.goals[goal.0];
        let color = goal.color.unwrap_or(table.colors.accent);
        let words = goal.title.to_uppercase();
        self.banner = Some((Banner { words, note: String::new(), color, has_rays: true }, tick));
        Cause::Finale
    }

    /// The bonus, as far as it has been counted.
    pub fn tally(&self, scene: &PinballScene, tick: u64) -> Option<Tally> {
        let ((tally, since), left) = self.tally.zip(scene.pause)?;
        let age = (tick.saturating_sub(since) / TALLY_STEP * TALLY_STEP).min(TALLY_TICKS);
        let counted = (u128::from(tally.bonus) * u128::from(age) / u128::from(TALLY_TICKS)) as u64;
        let is_done = left <= TOTAL_TICKS || age == TALLY_TICKS;
        Some(if is_done { tally.finished() } else { Tally { counted: counted / 10 * 10, ..tally } })
    }

    /// `attracts` says that the table is on show, with nobody to play it.
    pub fn draw(&self, table: &Table, scene: &PinballScene, attracts: bool, picture: &mut Picture) {
        let (tick, decor) = (picture.tick, &table.decor);
        let age = |since: u64| tick.checked_sub(since);
        let show = self.show.and_then(|it| {
            let is_grand = matches!(it.occasion, Cause::Multiball | Cause::Finale);
            Some(Wave { is_grand, ..wave(table, it.id, age(it.since)?, it.place)? })
        });
        let attract = || {
            let wave =
                wave(table, decor.show_named("attract")?, tick % ATTRACT_TICKS, table.size / 2.0)?;
            // The table is there to be looked at, and a sweep crosses all of it.
            Some(Wave { is_sheer: matches!(wave.pattern, ShowPattern::Sweep(_)), ..wave })
        };
        picture.lighting.wave = if attracts { attract() } else { None }.or(show);
        picture.lighting.mood = mood(table, scene);
        let is_idle = scene.awaits_launch && tick >= ATTRACT_TICKS;
        let idle = || clip(table, decor.scene_named("attract")?, tick % ATTRACT_TICKS);
        let playing = self.scene.and_then(|it| clip(table, it.id, age(it.since)?));
        picture.clip = playing.or_else(|| idle().filter(|_| is_idle));
        let is_up = |it: &&(Banner, u64)| age(it.1).is_some_and(|age| age < BANNER_TICKS);
        picture.banner = self.banner.as_ref().filter(is_up).map(|banner| banner.0.clone());
        if scene.is_tilted {
            let note = "No flippers, no bonus".into();
            picture.banner =
                Some(Banner { words: "TILT".into(), note, color: TILT_COLOR, has_rays: false });
            picture.lighting.wave = None;
            picture.lighting.lights.clear();
        }
        picture.banner.take_if(|_| attracts || scene.pause == Some(0));
    }
}

fn mood(table: &Table, scene: &PinballScene) -> Option<Mood> {
    let goal = scene.goal.map(|goal| &table.rulebook.goals[goal.id.0]);
    let (own, accent) = (goal.and_then(|goal| goal.color), table.colors.accent);
    Some(match goal {
        _ if scene.is_tilted => Mood::Dead,
        Some(goal) if goal.is_finale => Mood::Drenched(vivid(own.unwrap_or(accent))),
        _ if scene.is_multiball => Mood::Drenched(vivid(own.unwrap_or(MULTIBALL_COLOR))),
        _ => Mood::Tinted(vivid(own.or(goal?.seconds.map(|_| accent))?)),
    })
}

/// A show at this age, unless it is over.
fn wave(table: &Table, show: ShowId, mut age: u64, place: DVec2) -> Option<Wave> {
    for pass in &table.decor.shows[show.0].passes {
        let length = ticks(pass.seconds);
        if age < length {
            return Some(Wave {
                pattern: pass.pattern,
                color: vivid(pass.color.unwrap_or(table.colors.accent)),
                center: pass.center.unwrap_or(place),
                share: age as f64 / length as f64,
                age,
                is_grand: false,
                is_sheer: false,
            });
        }
        age -= length;
    }
    None
}

fn clip(table: &Table, scene: SceneId, age: u64) -> Option<Clip> {
    let scene = &table.decor.scenes[scene.0];
    let length = ticks(scene.seconds);
    (age < length).then(|| Clip {
        picture: Arc::clone(&scene.frames[(age / PICTURE_TICKS) as usize % scene.frames.len()]),
        motion: scene.motion,
        share: (age + 1).next_multiple_of(MOTION_TICKS).min(length) as f64 / length as f64,
        color: scene.color,
    })
}
