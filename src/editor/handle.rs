//! The points by which a section can be dragged, and what dragging each one rewrites.

use glam::DVec2;

use super::number::snapped;
use super::outline::{Block, Value};
use super::rewrite::Rewrite;

/// The keys that hold one place on the table, or a list of them. The first that a section has
/// stands for the whole of it.
const PLACES: [&str; 8] =
    ["center", "pivot", "at", "start", "points", "region", "corners", "inlane"];

/// The keys that hold a direction, each with the length at which its arrow is drawn: for a velocity,
/// as far as a ball goes in so many seconds.
const ARROWS: [(&str, f64); 4] =
    [("travel", 1.0), ("eject", 0.2), ("velocity", 0.2), ("acceleration", 0.1)];

#[derive(Clone, Copy, Debug)]
enum Effect<'b> {
    Place(&'b Value),
    /// Its distance from the origin along this direction is the number.
    Length(&'b Value, DVec2),
    /// Its direction from the origin is this key's angle.
    Angle(&'static str),
    /// The end of a blade, which sets its `length` and this key's angle.
    Tip(&'static str),
    /// With the scale that it is drawn at.
    Arrow(&'b Value, f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Handle<'b> {
    /// The key that it changes, and which point of it if that is a list.
    pub key: &'b str,
    pub item: Option<usize>,
    pub at: DVec2,
    /// What it is measured from. A place is its own origin.
    pub origin: DVec2,
    effect: Effect<'b>,
}

/// The places of a section come first. One that is nowhere on the table has none.
pub fn handles(block: &Block) -> Vec<Handle<'_>> {
    let mut handles = places(block);
    let origin = match handles[..] {
        [] => return handles,
        [a, b] if a.item.is_some() => a.at.midpoint(b.at),
        [first, ..] => first.at,
    };
    let mut add = |key, item, offset: DVec2, effect| {
        handles.push(Handle { key, item, at: origin + offset, origin, effect });
    };
    let direction = |key| block.number(key).map(|degrees| DVec2::from_angle(degrees.to_radians()));
    let tilt = direction("angle").unwrap_or(DVec2::X);
    // The ball's radius is no matter of layout, and its handle would be in the way of its start.
    if let Some(value) = block.get("radius").filter(|_| block.get("start").is_none()) {
        let radius = value.number().unwrap_or_default();
        let ends = block.number("from").zip(block.number("to"));
        let along =
            ends.map_or(DVec2::X, |ends| DVec2::from_angle(ends.0.midpoint(ends.1).to_radians()));
        add("radius", None, along * radius, Effect::Length(value, along));
        for key in ["from", "to"] {
            direction(key)
                .into_iter()
                .for_each(|it| add(key, None, it * radius, Effect::Angle(key)));
        }
    }
    let radii = block.get("radii").map_or(&[][..], Value::items);
    for ((value, along), item) in radii.iter().zip([tilt, tilt.perp()]).zip(0..) {
        let radius = value.number().unwrap_or_default();
        add("radii", Some(item), along * radius, Effect::Length(value, along));
    }
    if let Some(length) = block.number("length") {
        let key = if block.get("rest").is_some() { "rest" } else { "angle" };
        add(key, None, direction(key).unwrap_or(tilt) * length, Effect::Tip(key));
        if let Some(raised) = direction("raised") {
            add("raised", None, raised * length, Effect::Angle("raised"));
        }
    }
    for (key, scale) in ARROWS {
        if let Some((value, arrow)) = block.get(key).and_then(|it| Some((it, it.point()?))) {
            add(key, None, arrow * scale, Effect::Arrow(value, scale));
        }
    }
    handles
}

/// The handles that are places of their own.
pub fn places(block: &Block) -> Vec<Handle<'_>> {
    let mut places = Vec::new();
    for key in PLACES {
        let Some(whole) = block.get(key) else { continue };
        let items = whole.items().iter().zip((0..).map(Some));
        places.extend([(whole, None)].into_iter().chain(items).filter_map(|(value, item)| {
            let at = value.point()?;
            Some(Handle { key, item, at, origin: at, effect: Effect::Place(value) })
        }));
    }
    places
}

/// Moves the whole of a section.
pub fn shift(block: &Block, by: DVec2, rewrite: &mut Rewrite<'_>) {
    for place in places(block) {
        place.move_to(block, place.at + by, 1.0, rewrite);
    }
    // A row of letters is the one place that is given as a single number.
    if let Some(row) = block.number("lamp_row") {
        rewrite.set_key(block, "lamp_row", row + by.y);
    }
}

impl Handle<'_> {
    pub fn is_place(&self) -> bool {
        matches!(self.effect, Effect::Place(_))
    }

    /// A length or an arrow that follows from it is rounded to `unit`, and an angle to a degree.
    pub fn move_to(&self, block: &Block, to: DVec2, unit: f64, rewrite: &mut Rewrite<'_>) {
        let offset = to - self.origin;
        // An angle goes the short way round from where it was, so 350 is followed by 370.
        let turn = (self.at - self.origin).try_normalize().zip(offset.try_normalize());
        let turn = turn.map_or(0.0, |(old, new)| old.angle_to(new).to_degrees().round());
        let mut turn_key =
            |key| rewrite.set_key(block, key, block.number(key).unwrap_or(0.0) + turn);
        match self.effect {
            _ if to == self.at => {}
            Effect::Place(value) => rewrite.set_point(value, to),
            Effect::Length(value, along) => {
                rewrite.set_number(value, snapped(offset.dot(along).abs(), unit).max(unit));
            }
            Effect::Angle(key) => turn_key(key),
            Effect::Tip(key) => {
                turn_key(key);
                // A flipper keeps its swing.
                if key == "rest" {
                    turn_key("raised");
                }
                rewrite.set_key(block, "length", snapped(offset.length(), unit));
            }
            Effect::Arrow(value, scale) => {
                rewrite.set_point(value, (offset / scale).map(|part| snapped(part, unit)));
            }
        }
    }
}
