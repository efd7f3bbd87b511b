//! The scene of a game of pinball: lamps, flashes and signs.

use glam::DVec2;

use super::{Nudge, Phase, Pinball};
use crate::game::scene::{Board, Color, Figure, Label, LabelStyle, Mark, Scene, Texture, blend};
use crate::game::stage::{faded, figure};
use crate::physics::{Circle, Shape};
use crate::table::{Part, PartId, PartKind, Table};

/// How long things stay on show, in ticks.
const FLASH_TICKS: u64 = 7;
const CHEER_TICKS: u64 = 48;
const JOLT_TICKS: u64 = 5;

/// Points float up by a diameter in this many ticks.
const RISE_TICKS: u64 = 14;

const POINTS_COLOR: Color = [255, 255, 135];
const ARROW_COLOR: Color = [255, 215, 0];
const CAPTIVE_DIMMING: f64 = 0.15;

impl Pinball {
    /// With `predict`, it shows where each ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        let (table, tick) = (&*self.stage.table, self.stage.tick);
        let mut scene = self.stage.scene(Board::Pinball(self.backbox()), predict);
        for (id, part) in table.each_part() {
            // A bank's letters stay while its targets are down or away.
            if self.stage.on[id.0] || matches!(part.kind, PartKind::Target { .. }) {
                self.draw_lamp(id, part, &mut scene);
            }
            if self.parts[id.0].hit_at.is_some_and(|at| tick < at + FLASH_TICKS) {
                flash(table, part, &mut scene.marks);
            }
        }
        self.draw_plunger(&mut scene.marks);
        self.draw_arrows(&mut scene.labels);
        for float in self.show.floats(tick) {
            let rise = table.ball_size() * (1.0 + ((tick - float.since) / RISE_TICKS) as f64);
            let at = table.part(float.part).center - DVec2::Y * rise;
            let text = &format!("+{}", float.points);
            scene.labels.push(Label::new(at, text, POINTS_COLOR, LabelStyle::Floating));
        }
        for (view, ball) in scene.balls.iter_mut().zip(self.stage.world.balls()) {
            if let Some(part) = self.captive_part(ball.id) {
                view.color = blend(table.part(part).color, table.colors.floor, CAPTIVE_DIMMING);
                view.trail.clear();
                view.velocity = DVec2::ZERO;
            }
        }
        scene.jolt = match self.tilt.last.filter(|&(_, at)| tick < at + JOLT_TICKS) {
            Some((Nudge::Left, _)) => (-1, 0),
            Some((Nudge::Right, _)) => (1, 0),
            Some((Nudge::Up, _)) => (0, -1),
            None => (0, 0),
        };
        scene
    }

    fn draw_lamp(&self, id: PartId, part: &Part, scene: &mut Scene) {
        let (table, state) = (&*self.stage.table, &self.parts[id.0]);
        let cheering = state.completed_at.is_some_and(|at| self.stage.tick < at + CHEER_TICKS);
        let lit = self.player().lit[id.0] || cheering;
        let mut lamp = |at, unlit: &str, glowing: &str| {
            let style = match (cheering, lit && unlit == glowing) {
                (true, _) => LabelStyle::Beckoning,
                (_, true) => LabelStyle::Lit,
                _ => LabelStyle::Plain,
            };
            let (text, color) =
                if lit { (glowing, part.color) } else { (unlit, faded(table, part.color)) };
            scene.labels.push(Label::new(at, text, color, style));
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
            (PartKind::Spinner, _) => {
                let texture = if state.turns % 2 == 0 { Texture::Solid } else { Texture::Sparse };
                scene.marks.extend(
                    part.shapes
                        .iter()
                        .map(|shape| Mark::new(figure(shape), part.color).textured(texture)),
                );
            }
            (PartKind::Saucer { .. }, _) if self.player().locked[id.0] > 0 => {
                scene.labels.push(Label::new(
                    part.center,
                    &self.player().locked[id.0].to_string(),
                    part.color,
                    LabelStyle::Lit,
                ));
            }
            _ if lit => lamp(part.arrow, "", "●"),
            _ => {}
        }
    }

    /// One sign for each part that a goal wants.
    fn draw_arrows(&self, labels: &mut Vec<Label>) {
        if self.phase != Phase::Playing {
            return;
        }
        let table = &*self.stage.table;
        for part in self.player().wanted(table).map(|id| table.part(id)) {
            let aim = part.center - part.arrow;
            let sign = if aim.x.abs() > aim.y.abs() {
                if aim.x > 0.0 { "▶" } else { "◀" }
            } else if aim.y > 0.0 {
                "▼"
            } else {
                "▲"
            };
            labels.push(Label::new(part.arrow, sign, ARROW_COLOR, LabelStyle::Beckoning));
        }
    }

    /// A knob on a spring, under the ball's place in the lane.
    fn draw_plunger(&self, marks: &mut Vec<Mark>) {
        let table = &*self.stage.table;
        if table.plunger.is_none() {
            return;
        }
        let radius = table.ball.radius;
        let top = table.ball.position + DVec2::Y * radius * 1.8;
        let foot = top.with_y(table.size.y.min(top.y + 8.0 * radius));
        let head = top.lerp(foot, self.serve.pull * 0.8);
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
