//! The floor as it is lit now, and which of its cells have changed.
//!
//! A changed cell costs many bytes, so light has an allowance of them. When that is spent the light
//! waits, and the ball does not.

use glam::{DVec2, IVec2};

use super::ground::{self, Spot};
use super::palette::Tile;
use super::show;
use super::source::{Light, Lighting, Mood, Source};
use crate::physics::Aabb;
use crate::profile::{ColorDepth, Effects};
use crate::view::color::{Color, blend, ember, peak, with_peak};
use crate::view::frame::Look;
use crate::view::picture::{Art, is_offbeat};
use crate::view::raster::{CELL_DOTS, Raster};

/// Light moves every so many ticks.
const STEP_TICKS: u64 = 3;

/// With all else that changes, it may change as many cells as the table has in this many ticks, and
/// save up for this many.
const REPAINT_TICKS: i64 = 26;
const SAVED_TICKS: i64 = 5;

/// A new mood takes this many ticks to run down the table, or the second for each row when effects
/// are cut back.
const WIPE_TICKS: usize = 30;
const SLOW_ROW_TICKS: u64 = 9;

#[derive(Clone, Copy, Debug)]
struct Slot {
    spot: Spot,
    /// Its colour under this step's lights, if any falls on it.
    lit: Option<Color>,
    tile: Tile,
}

#[derive(Debug, Default)]
pub struct Floor {
    raster: Raster,
    size: DVec2,
    depth: ColorDepth,
    slots: Vec<Slot>,
    /// The mood that each row is in.
    moods: Vec<Option<Mood>>,
    /// The lights of the last step, and the slots that they or a show fell on.
    lights: Vec<Light>,
    lit: Vec<u32>,
    had_wave: bool,
    /// The tick of the last step, and how many cells may yet change.
    stepped: Option<u64>,
    allowance: i64,
}

impl Floor {
    pub fn new(art: &Art, raster: Raster, look: Look) -> Self {
        let slot = |mut spot: Spot| {
            if look.effects == Effects::Bare {
                spot.color = blend(art.floor, [128; 3], if spot.is_cabinet { 0.2 } else { 0.0 });
            }
            Slot { spot, lit: None, tile: Tile::at_rest(spot.color, spot.is_cabinet, look.color) }
        };
        Self {
            raster,
            size: art.size,
            depth: look.color,
            slots: ground::spots(art, &raster, look.color == ColorDepth::True)
                .into_iter()
                .map(slot)
                .collect(),
            moods: vec![None; raster.cells().y as usize],
            ..Self::default()
        }
    }

    /// `index` counts cells row by row.
    pub fn tile(&self, index: usize) -> Tile {
        self.slots[index].tile
    }

    /// Takes cells that have changed in other ways out of the allowance. Light waits for them for
    /// at most the time of one repaint.
    pub fn charge(&mut self, cells: usize) {
        self.allowance = (self.allowance - cells as i64).max(-(self.slots.len() as i64));
    }

    /// Follows the lighting at `tick`, and adds the index of each cell that changes to `changed`.
    pub fn update(&mut self, lighting: &Lighting, tick: u64, look: Look, changed: &mut Vec<u32>) {
        let elapsed = self.stepped.and_then(|last| tick.checked_sub(last)).unwrap_or(u64::MAX);
        let (elapsed, income) = (elapsed.min(600), self.slots.len() as i64 / REPAINT_TICKS + 1);
        let allowance = (self.allowance + income * elapsed as i64).min(income * SAVED_TICKS);
        if elapsed < STEP_TICKS || allowance < 0 || self.depth == ColorDepth::None {
            return;
        }
        let is_lively = look.is_lively();
        let mood = lighting.mood.filter(|_| !look.reduced_motion && look.effects != Effects::Bare);
        let rows = (self.moods.len() * elapsed as usize).div_ceil(WIPE_TICKS);
        let is_hurried = is_lively || look.reduced_motion || self.stepped.is_none();
        let mut stale = self.wipe(
            mood,
            if is_hurried { rows } else { usize::from(tick % SLOW_ROW_TICKS < elapsed) },
        );
        let shines = |light: &&Light| match light.source {
            _ if look.effects == Effects::Bare => false,
            Source::Lamp => true,
            Source::Beacon => !(look.is_lavish() && is_offbeat(tick)),
            Source::Flare => look.has_flashes(),
            Source::Ball => look.is_lavish() && self.depth != ColorDepth::Palette16,
        };
        let lights = lighting.lights.iter().filter(shines).map(|&light| self.snapped(light));
        let lights: Vec<Light> = lights.collect();
        let wave =
            lighting.wave.filter(|it| if it.is_grand { is_lively } else { look.has_flashes() });
        if lights != self.lights || wave.is_some() || self.had_wave || !stale.is_empty() {
            self.lit.iter().for_each(|&index| self.slots[index as usize].lit = None);
            stale.append(&mut self.lit);
            lights.iter().for_each(|light| self.shine(light));
            if let Some(wave) = wave {
                for (index, at) in self.raster.cells_within(None) {
                    let Some(color) = show::color_at(&wave, at, self.size) else { continue };
                    self.light(index, if wave.is_sheer { self.sheen(index, color) } else { color });
                }
            }
            stale.extend(&self.lit);
        }
        let before = changed.len();
        changed.extend(stale.into_iter().filter(|&index| self.retile(index as usize)));
        self.allowance = allowance - (changed.len() - before) as i64;
        (self.lights, self.had_wave, self.stepped) = (lights, wave.is_some(), Some(tick));
    }

    /// Brings so many more rows into a mood, and gives their slots.
    fn wipe(&mut self, mood: Option<Mood>, count: usize) -> Vec<u32> {
        let columns = self.raster.cells().x as u32;
        let rows = self.moods.iter_mut().zip(0..).filter(|row| *row.0 != mood);
        let mut slots = Vec::new();
        for (own, row) in rows.take(count) {
            *own = mood;
            slots.extend(row * columns..(row + 1) * columns);
        }
        slots
    }

    /// A ball's light keeps its shape, and moves only when the ball reaches another cell.
    fn snapped(&self, light: Light) -> Light {
        if light.source != Source::Ball {
            return light;
        }
        let cell: IVec2 = self.raster.dot(light.center).div_euclid(CELL_DOTS);
        Light { center: (cell.as_dvec2() + 0.5) * self.raster.cell_size(), ..light }
    }

    fn shine(&mut self, &Light { center, radius, color, source }: &Light) {
        // Even the smallest light fills its own cell.
        let radius = radius.max(0.6 * self.raster.cell_size().y);
        // A light is one or two flat tones, so that the cells in it are cheap to send.
        let middle = self.raster.dot(center).clamp(IVec2::ZERO, self.raster.size - 1);
        let under = self.unlit(self.raster.cell_index(middle));
        let core = match source {
            Source::Lamp => blend(under, ember(color, 100), 0.7),
            Source::Beacon => blend(under, ember(color, 130), 0.8),
            Source::Flare => blend(under, ember(color, 210), 0.85),
            // It brings out the floor's own colour.
            Source::Ball => blend(with_peak(under, peak(under).saturating_add(44)), color, 0.1),
        };
        let has_halo = source == Source::Flare || self.raster.is_fine();
        for (index, at) in self.raster.cells_within(Some(Aabb::around(center, radius))) {
            let far = at.distance_squared(center) / (radius * radius);
            if far < 1.0 {
                let color = match has_halo && far > 0.45 {
                    true if self.raster.is_fine() => blend(self.unlit(index), core, 0.5),
                    true => blend(under, core, 0.5),
                    false => core,
                };
                self.light(index, color);
            }
        }
    }

    fn light(&mut self, index: usize, color: Color) {
        if self.slots[index].lit.replace(color).is_none() {
            self.lit.push(index as u32);
        }
    }

    /// A slot's own colour, brought out by a light of this one.
    fn sheen(&self, index: usize, light: Color) -> Color {
        let under = self.unlit(index);
        blend(with_peak(under, peak(under).saturating_add(peak(light) / 4)), light, 0.15)
    }

    fn mood_at(&self, index: usize) -> Option<Mood> {
        self.moods[index / self.raster.cells().x as usize]
    }

    fn unlit(&self, index: usize) -> Color {
        let (spot, is_subtle) = (self.slots[index].spot, self.depth == ColorDepth::True);
        self.mood_at(index)
            .map_or(spot.color, |mood| mood.apply(spot.color, spot.is_cabinet, is_subtle))
    }

    /// Works out a slot's tile again, and tells whether it differs.
    fn retile(&mut self, index: usize) -> bool {
        let Slot { spot, lit, .. } = self.slots[index];
        let mut tile = match lit {
            Some(color) => Tile::lit(color, self.depth),
            None => Tile::at_rest(self.unlit(index), spot.is_cabinet, self.depth),
        };
        tile.is_dead = self.mood_at(index) == Some(Mood::Dead);
        std::mem::replace(&mut self.slots[index].tile, tile) != tile
    }
}
