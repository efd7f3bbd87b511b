//! The signs that say what to shoot: an arrow along each shot, a light under it, and its name.

use std::f64::consts::TAU;

use glam::DVec2;

use crate::table::{Part, PartId, Side, Table};
use crate::view::color::{Color, WHITE, blend, in_cube};
use crate::view::light::{Light, Source};
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Picture, Role};

const COLOR: Color = [255, 215, 0];

/// Clockwise from the right.
const ARROWS: [&str; 8] = ["▶", "◢", "▼", "◣", "◀", "◤", "▲", "◥"];

/// Parts of one name that are within this share of the table's width share a name tag.
const NEIGHBOURHOOD: f64 = 0.27;

/// More would only hide the table.
const MOST_SIGNS: usize = 32;

pub fn draw(table: &Table, wanted: &[PartId], picture: &mut Picture) {
    let ball = table.ball_size();
    let mut tags: Vec<Label> = Vec::new();
    for part in wanted.iter().take(MOST_SIGNS).map(|&id| table.part(id)) {
        let offset = part.arrow.unwrap_or(DVec2::Y * 2.0 * ball);
        let at = part.center + offset;
        let beacon = Light { center: at, radius: 0.8 * ball, color: COLOR, source: Source::Beacon };
        picture.lighting.lights.push(beacon);
        if offset == DVec2::ZERO {
            picture.labels.push(Label::new(at, "◆", COLOR, LabelStyle::Beckoning));
        } else {
            arrow(at, aim(table, at, offset), ball, picture);
        }
        let Some(name) = name(table, part) else { continue };
        let is_near = |tag: &&mut Label| {
            tag.text == name && tag.at.distance(at) < NEIGHBOURHOOD * table.size.x
        };
        match tags.iter_mut().find(is_near) {
            Some(tag) if at.y > tag.at.y => tag.at = at,
            Some(_) => {}
            None => {
                let color = in_cube(blend(part.color, WHITE, 0.45));
                tags.push(Label::new(at, &name, color, LabelStyle::Tag));
            }
        }
    }
    tags.iter_mut().for_each(|tag| tag.at.y += table.size.y / 23.0);
    picture.labels.extend(tags);
}

/// The nearest of eight directions, counted clockwise from the right.
pub fn eighth(way: DVec2) -> usize {
    (way.to_angle() / TAU * 8.0).round().rem_euclid(8.0) as usize
}

/// A character points in one of eight directions. A large window has room for the true one, in dots.
fn arrow(at: DVec2, aim: DVec2, ball: f64, picture: &mut Picture) {
    picture.labels.push(Label::new(at, ARROWS[eighth(aim)], COLOR, LabelStyle::Pointer));
    let [along, across] = [aim * 0.75 * ball, aim.perp() * 0.42 * ball];
    let head = Figure::Triangle([at + along, at - along * 0.7 + across, at - along * 0.7 - across]);
    picture.marks.push(Mark::new(head, COLOR).cast(Role::Detail));
}

/// The way that a ball passes a sign that stands at `offset` from its part. One that stands more or
/// less below is reached across the table, from the far flipper.
fn aim(table: &Table, at: DVec2, offset: DVec2) -> DVec2 {
    let way = match Side::BOTH.map(|side| table.lowest_flipper(side)) {
        [Some(left), Some(right)] if offset.x.abs() < 0.4 * offset.y && at.y < left.y => {
            let lean =
                (left.midpoint(right).x - at.x) / left.distance(right).max(table.ball_size());
            at - left.lerp(right, (0.5 + lean * (right.x - left.x).signum()).clamp(0.2, 0.8))
        }
        _ => -offset,
    };
    way.normalize_or(DVec2::NEG_Y)
}

/// What a part is called on the table. One with a letter needs no more.
fn name(table: &Table, part: &Part) -> Option<String> {
    let own = || table.groups[part.group?.0].name.as_ref().filter(|_| part.letter.is_none());
    let name = part.label.clone().or_else(|| Some(own()?.replace('_', " ").to_uppercase()));
    name.filter(|name| !name.is_empty())
}
