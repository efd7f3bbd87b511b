//! What a game of pinball adds to its table: lamps, flashes and signs.

use glam::DVec2;

use super::art::faded;
use super::effects::Effects;
use super::figures::figure;
use super::remarks::Remarks;
use super::signs;
use super::toys;
use crate::game::pinball::{Nudge, PinballScene};
use crate::game::stage::{PartScene, PartState, StageScene};
use crate::physics::{Circle, Shape};
use crate::table::{Part, PartKind, Table};
use crate::view::color::{Color, vivid};
use crate::view::light::{Light, Source};
use crate::view::picture::{Figure, Label, LabelStyle, Mark, Picture, Texture};

/// Points float up by a diameter in this many ticks.
const RISE_TICKS: u64 = 21;

/// Lamps beyond this many shed no light on the floor.
const MOST_LIGHTS: usize = 48;

const POINTS_COLOR: Color = [255, 255, 135];

pub fn draw(
    stage: &StageScene,
    scene: &PinballScene,
    effects: &Effects,
    remarks: &Remarks,
    picture: &mut Picture,
) {
    let (table, tick) = (&*stage.table, stage.tick);
    for ((id, part), seen) in table.each_part().zip(&stage.parts) {
        // A bank's letters stay while its targets are down or away.
        if seen.is_on || matches!(part.kind, PartKind::Target { .. }) {
            let cheering = part.group.is_some_and(|bank| effects.is_cheering(bank, tick));
            draw_lamp(table, part, seen, cheering, picture);
        }
        if effects.is_flashing(id, tick) && !scene.is_tilted {
            flash(table, part, &mut picture.marks);
            toys::flash(table, part, &seen.state, &mut picture.marks);
            picture.lighting.lights.extend(flare(table, part));
        }
    }
    draw_plunger(table, scene.pull, &mut picture.marks);
    if !scene.is_tilted {
        signs::draw(table, &scene.wanted, picture);
    }
    for (part, points, age) in effects.floats(tick) {
        let rise = table.ball_size() * (1.0 + (age / RISE_TICKS) as f64);
        let at = table.part(part).center - DVec2::Y * rise;
        picture.labels.push(Label::new(
            at,
            &format!("+{points}"),
            POINTS_COLOR,
            LabelStyle::Floating,
        ));
    }
    for flipper in table.flippers.iter().map(|&id| table.part(id)) {
        if matches!(flipper.kind, PartKind::Flipper { side, .. } if remarks.latches[side as usize])
        {
            let at = (flipper.center + DVec2::Y * table.size.y / 18.0).min(table.size);
            picture.labels.push(Label::new(at, "HELD", flipper.color, LabelStyle::Lit));
        }
    }
    picture.jolt = match effects.nudge(tick) {
        Some(Nudge::Left) => (-1, 0),
        Some(Nudge::Right) => (1, 0),
        Some(Nudge::Up) => (0, -1),
        None => (0, 0),
    };
}

/// A lamp is `cheering` just after its bank has been completed.
fn draw_lamp(table: &Table, part: &Part, seen: &PartScene, cheering: bool, picture: &mut Picture) {
    let lit = seen.is_lit || cheering;
    let mut lamp = |at, unlit: &str, glowing: &str| {
        let style = match (cheering, lit && unlit == glowing) {
            (true, _) => LabelStyle::Beckoning,
            (_, true) => LabelStyle::Lit,
            _ => LabelStyle::Plain,
        };
        let (text, color) =
            if lit { (glowing, part.color) } else { (unlit, faded(table, part.color)) };
        picture.labels.push(Label::new(at, text, color, style));
        if lit && picture.lighting.lights.len() < MOST_LIGHTS {
            let (radius, color) = (table.ball_size(), vivid(color));
            picture.lighting.lights.push(Light { center: at, radius, color, source: Source::Lamp });
        }
    };
    match (&part.kind, part.letter) {
        (_, Some(letter)) => {
            let mut bytes = [0; 4];
            let letter = letter.encode_utf8(&mut bytes);
            lamp(part.lamp, letter, letter);
        }
        (PartKind::Lamp { text }, _) if !text.is_empty() => lamp(part.lamp, text, text),
        (PartKind::Lamp { .. }, _) => lamp(part.lamp, "○", "●"),
        (PartKind::Kickback { .. }, _) => lamp(part.lamp, "·", "↑"),
        (PartKind::Lane { .. }, _) => lamp(part.lamp, "·", "●"),
        _ if let PartState::Spinner { turns } = seen.state => {
            let texture = if turns % 2 == 0 { Texture::Solid } else { Texture::Sparse };
            let wire = |shape| Mark::new(figure(shape), part.color).textured(texture);
            picture.marks.extend(part.shapes.iter().map(wire));
        }
        _ if let PartState::Saucer { locked_balls: count @ 1.. } = seen.state => {
            let text = &count.to_string();
            picture.labels.push(Label::new(part.center, text, part.color, LabelStyle::Lit));
        }
        _ if lit => {
            lamp(part.center + part.arrow.unwrap_or(DVec2::Y * 2.0 * table.ball_size()), "", "●")
        }
        _ => {}
    }
}

/// The light that a part throws on the floor as it is hit.
fn flare(table: &Table, part: &Part) -> Option<Light> {
    let radius = match (&part.kind, &part.shapes[..]) {
        (PartKind::Bumper | PartKind::Saucer { .. }, &[Shape::Circle(circle)]) => {
            circle.radius + 1.5 * table.ball_size()
        }
        (PartKind::Slingshot | PartKind::Kickback { .. }, _) => 2.6 * table.ball_size(),
        (PartKind::Target { .. }, _) => 1.6 * table.ball_size(),
        _ => return None,
    };
    Some(Light { center: part.center, radius, color: vivid(part.color), source: Source::Flare })
}

/// A knob on a spring, under the ball's place in the lane.
fn draw_plunger(table: &Table, pull: f64, marks: &mut Vec<Mark>) {
    if table.plunger.is_none() {
        return;
    }
    let radius = table.ball.radius;
    let top = table.ball.position + DVec2::Y * radius * 1.8;
    let foot = top.with_y(table.size.y.min(top.y + 8.0 * radius));
    let head = top.lerp(foot, pull * 0.8);
    let (base_radius, tip_radius) = (radius * 0.5, radius * 0.5);
    marks.push(
        Mark::new(
            Figure::Blade { base: head, tip: foot, base_radius, tip_radius },
            table.colors.flipper,
        )
        .textured(Texture::Half),
    );
    marks.push(Mark::new(
        Figure::Line(head - DVec2::X * radius, head + DVec2::X * radius),
        table.colors.flipper,
    ));
}

fn flash(table: &Table, part: &Part, marks: &mut Vec<Mark>) {
    match (&part.kind, &part.shapes[..]) {
        (
            PartKind::Bumper | PartKind::Saucer { .. },
            &[Shape::Circle(Circle { center, radius })],
        ) => {
            marks.push(Mark::flash(Figure::Disc {
                center,
                radius: radius + table.ball.radius / 3.0,
            }));
        }
        (
            PartKind::Slingshot | PartKind::Target { .. } | PartKind::Kickback { .. },
            &[Shape::Segment(face), ..],
        ) => {
            let ([base, tip], radius) = (face.ends(), table.ball.radius * 0.7);
            marks.push(Mark::flash(Figure::Blade {
                base,
                tip,
                base_radius: radius,
                tip_radius: radius,
            }));
        }
        (PartKind::Ramp { .. }, rails) => {
            marks.extend(rails.iter().map(|rail| Mark::flash(figure(rail))))
        }
        _ => {}
    }
}
