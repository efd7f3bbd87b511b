//! The scene of a game of pinball: lamps, flashes and the backbox.

use glam::DVec2;

use super::{Nudge, Phase, Pinball, ticks};
use crate::physics::{Circle, Shape, TICK_RATE};
use crate::scene::{
    Backbox, Board, Color, Figure, GoalView, Label, LabelStyle, Mark, Scene, Texture, blend,
    grouped,
};
use crate::stage::{faded, figure};
use crate::table::{CounterId, Part, PartId, PartKind, Table};

/// How long things stay on show, in ticks.
const FLASH_TICKS: u64 = 7;
const CHEER_TICKS: u64 = 48;
const FLOAT_TICKS: u64 = 42;
const JOLT_TICKS: u64 = 5;

/// How long a message stays up, and the least that it gets when another is waiting, in seconds.
const MESSAGE_SECONDS: f64 = 2.5;
const HURRIED_SECONDS: f64 = 0.9;

const POINTS_COLOR: Color = [255, 255, 135];
const ARROW_COLOR: Color = [255, 215, 0];
const CAPTIVE_DIMMING: f64 = 0.15;

/// What is on show only for a moment.
#[derive(Clone, Debug, Default)]
pub struct Show {
    /// The part that scored, the points, and the tick.
    points: Vec<(PartId, u64, u64)>,
    /// Each with the tick at which it comes up.
    messages: Vec<(String, u64)>,
}

impl Show {
    /// Points that one part scores in quick succession add up in one figure.
    pub fn float_points(&mut self, part: PartId, points: u64, tick: u64) {
        self.points.retain(|shown| tick < shown.2 + FLOAT_TICKS);
        match self.points.iter_mut().find(|shown| shown.0 == part) {
            Some(shown) => *shown = (part, shown.1.saturating_add(points), tick),
            None => self.points.push((part, points, tick)),
        }
    }

    fn message(&self, tick: u64) -> Option<&String> {
        let latest = self.messages.iter().rfind(|message| message.1 <= tick)?;
        (tick < latest.1 + ticks(MESSAGE_SECONDS)).then_some(&latest.0)
    }
}

impl Pinball {
    pub(super) fn announce(&mut self, message: String) {
        let (tick, messages) = (self.stage.tick, &mut self.show.messages);
        messages.retain(|message| tick < message.1 + ticks(MESSAGE_SECONDS));
        // News waits its turn, but is never more than two messages late.
        if messages.iter().filter(|message| message.1 > tick).count() >= 2 {
            messages.pop();
        }
        let turn = messages.last().map_or(0, |last| last.1 + ticks(HURRIED_SECONDS));
        messages.push((message, turn.max(tick)));
    }

    /// With `predict`, it shows where each ball will go.
    pub fn scene(&self, predict: bool) -> Scene {
        let (table, tick) = (&*self.stage.table, self.stage.tick);
        let mut scene = self.stage.scene(Board::Pinball(self.backbox()), predict);
        for (id, part) in table.each_part() {
            self.draw_lamp(id, part, &mut scene);
            if self.parts[id.0].hit_at.is_some_and(|at| tick < at + FLASH_TICKS) {
                flash(table, part, &mut scene.marks);
            }
        }
        self.draw_plunger(&mut scene.marks);
        self.draw_arrows(&mut scene.labels);
        for &(part, points, at) in
            self.show.points.iter().filter(|shown| tick < shown.2 + FLOAT_TICKS)
        {
            let rise = table.ball_size() * (1.0 + ((tick - at) / 14) as f64);
            let at = table.part(part).center - DVec2::Y * rise;
            scene.labels.push(Label::new(
                at,
                format_args!("+{points}"),
                POINTS_COLOR,
                LabelStyle::Floating,
            ));
        }
        for (view, ball) in scene.balls.iter_mut().zip(self.stage.world.balls()) {
            if let Some(part) = self.captive_part(ball.id) {
                view.color = blend(table.part(part).color, table.colors.floor, CAPTIVE_DIMMING);
                (view.trail, view.velocity) = Default::default();
            }
        }
        scene.jolt = match self.tilt.last.filter(|last| tick < last.1 + JOLT_TICKS) {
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
                let letter = letter.to_string();
                lamp(part.lamp, &letter, &letter);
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
                    self.player().locked[id.0],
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
        let table = &*self.stage.table;
        for part in self
            .player()
            .wanted(table)
            .map(|id| table.part(id))
            .filter(|_| self.phase == Phase::Playing)
        {
            let aim = part.center - part.arrow;
            let sign = match (aim.x.abs() > aim.y.abs(), aim.x > 0.0, aim.y > 0.0) {
                (true, true, _) => "▶",
                (true, false, _) => "◀",
                (false, _, true) => "▼",
                (false, _, false) => "▲",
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

    fn backbox(&self) -> Backbox {
        let (table, player) = (&*self.stage.table, self.player());
        let seconds = |ticks: u64| ticks.div_ceil(TICK_RATE.into()) as u32;
        let goal = player.pursuits.last().map(|pursuit| {
            let (done, needed) = player.progress(table, pursuit);
            let text = table.rulebook.goals[pursuit.goal.0].text.clone();
            GoalView { text, done, needed, seconds_left: pursuit.ticks_left.map(seconds) }
        });
        Backbox {
            scores: self.players.iter().map(|player| player.score).collect(),
            player: self.turn,
            ball: player.ball,
            balls: self.balls,
            goal,
            message: if self.tilt.tilted {
                Some("TILT".into())
            } else {
                self.show.message(self.stage.tick).cloned()
            },
            status: self.status(seconds(self.serve.saved_until.saturating_sub(self.stage.tick))),
            plunger: self.awaits_launch().then_some(self.serve.pull),
        }
    }

    fn status(&self, save_seconds: u32) -> Vec<String> {
        let player = self.player();
        let [times, bonus, bonus_times] =
            [CounterId::MULTIPLIER, CounterId::BONUS, CounterId::BONUS_MULTIPLIER]
                .map(|counter| player.counter(counter));
        let lines = [
            (save_seconds > 0 && self.is_saving()).then(|| format!("Ball save {save_seconds}")),
            (times > 1).then(|| format!("Scores x{times}")),
            (player.extra_balls > 0).then(|| format!("Extra ball x{}", player.extra_balls)),
            (self.tilt.warnings > 0).then(|| format!("Tilt warnings {}", self.tilt.warnings)),
            (bonus > 0 && bonus_times == 1).then(|| format!("Bonus {}", grouped(bonus))),
            (bonus > 0 && bonus_times != 1)
                .then(|| format!("Bonus {} x{bonus_times}", grouped(bonus))),
        ];
        let counters = self.stage.table.rulebook.counters.iter().zip(&player.counters);
        let labelled = counters.filter_map(|(counter, &value)| {
            Some(format!("{} {}", counter.label.as_ref().filter(|_| value > 0)?, grouped(value)))
        });
        lines.into_iter().flatten().chain(labelled).collect()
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
