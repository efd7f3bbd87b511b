//! The score, the goal, the readouts and the keys, in whatever room the table leaves.

use ratatui::layout::Rect;

use super::digits::{self, Align};
use super::layout::Panels;
use super::pen::{Ink, Pen, indented, width, wrap};
use super::{Hud, scoreboard};
use crate::scene::{Backbox, Board, Dials, GoalView, Readout, Scene, grouped};

pub const SPEED_INK: Ink = Ink::new([95, 215, 95]);
pub const HINT_INK: Ink = Ink::new([135, 215, 255]);

pub fn draw(pen: &mut Pen<'_>, panels: Panels, scene: &Scene, hud: &Hud) {
    let accent = Ink::new(scene.art.accent);
    match panels {
        Panels::Wings(left, right) => {
            let mut column = Column::new(pen, left, accent, left.height >= 22);
            column.game(scene, hud);
            let mut column = Column::new(pen, right, accent, right.height >= 22);
            column.readout(&scene.readout);
            column.keys(hud);
        }
        Panels::Side(area) => {
            let mut column = Column::new(pen, area, accent, area.height >= 34);
            column.is_shared = true;
            column.game(scene, hud);
            column.readout(&scene.readout);
            column.keys(hud);
        }
        Panels::Strips(top, bottom) => strips(pen, top, bottom, scene, hud),
    }
}

/// A panel that is filled from the top down. Whatever does not fit is left out.
struct Column<'c, 'p> {
    pen: &'c mut Pen<'p>,
    area: Rect,
    y: u16,
    accent: Ink,
    /// Whether there is room for blank lines.
    is_roomy: bool,
    /// Whether everything has to go in this one panel.
    is_shared: bool,
}

impl<'c, 'p> Column<'c, 'p> {
    fn new(pen: &'c mut Pen<'p>, area: Rect, accent: Ink, is_roomy: bool) -> Self {
        Self { pen, area, y: area.y + u16::from(is_roomy), accent, is_roomy, is_shared: false }
    }

    fn gap(&mut self) {
        self.y += u16::from(self.is_roomy);
    }

    fn pair(&mut self, label: &str, value: &str, ink: Ink) {
        self.pen.left(self.area, self.y, label, Ink::QUIET);
        self.pen.right(self.area, self.y, value, ink);
        self.y += 1;
    }

    fn heading(&mut self, text: &str, ink: Ink) {
        let used = self.pen.left(self.area, self.y, text, ink);
        self.pen.rule(indented(self.area, used + 1), self.y, '─', Ink::FAINT);
        self.y += 1;
    }

    /// Wrapped text that always takes `height` lines, so that what follows stays put.
    fn paragraph(&mut self, text: &str, height: u16, ink: Ink) {
        for (line, y) in wrap(text, self.area.width).into_iter().zip(self.y..self.y + height) {
            self.pen.left(self.area, y, line, ink);
        }
        self.y += height;
    }

    /// A bar that is `share` full, with `note` at its end.
    fn bar(&mut self, share: f64, note: &str, ink: Ink) {
        let room = Rect { width: self.area.width.saturating_sub(width(note) + 1), ..self.area };
        self.pen.rule(room, self.y, '─', Ink::FAINT);
        self.pen.rule(
            Rect { width: (f64::from(room.width) * share.min(1.0)).round() as u16, ..room },
            self.y,
            '━',
            ink,
        );
        self.pair("", note, ink);
    }

    fn game(&mut self, scene: &Scene, hud: &Hud) {
        self.heading(&scene.art.title.to_uppercase(), self.accent.bold());
        if let Some(tag) = hud.tag {
            // Where there is a blank line, it keeps the title whole.
            self.pen.right(
                self.area,
                self.y - u16::from(!self.is_roomy),
                &format!(" {tag}"),
                HINT_INK,
            );
        }
        self.gap();
        match &scene.board {
            Board::Pinball(backbox) => self.pinball(backbox, hud),
            Board::Sandbox(dials) => self.sandbox(dials),
            // A court is always laid out between strips.
            Board::Squash(_) => {}
        }
    }

    fn pinball(&mut self, backbox: &Backbox, hud: &Hud) {
        let score = backbox.scores[backbox.player];
        let whose = if backbox.scores.len() > 1 {
            format!("P{}", backbox.player + 1)
        } else {
            "Score".into()
        };
        self.pair(&whose, &grouped(score), Ink::TEXT);
        digits::draw(self.pen, self.area, self.y, score, Align::Right, Ink::new([255, 215, 0]));
        self.y += digits::HEIGHT;
        let left = backbox.balls.filter(|&balls| balls <= 5).map_or(0..0, |balls| 0..balls);
        let pips: String =
            left.rev().map(|ball| if ball + 1 >= backbox.ball { '●' } else { '○' }).collect();
        self.pair(&ball_number(backbox), &pips, Ink::TEXT);
        for (player, &score) in
            backbox.scores.iter().enumerate().filter(|score| score.0 != backbox.player)
        {
            self.pair(&format!("P{}", player + 1), &grouped(score), Ink::QUIET);
        }
        self.gap();
        if let Some(goal) = &backbox.goal {
            self.goal(goal);
        }
        match (backbox.plunger, &backbox.message) {
            (Some(pull), message) if pull > 0.0 || message.is_none() => {
                self.paragraph(&hud.launch, 1, Ink::NEWS);
                self.bar(pull, &format!("{:3.0}%", pull * 100.0), Ink::KEY);
            }
            (_, message) => self.paragraph(message.as_deref().unwrap_or_default(), 2, Ink::NEWS),
        }
        self.gap();
        let lines =
            if self.is_shared { 1 + usize::from(self.is_roomy) } else { backbox.status.len() };
        for line in 0..lines {
            self.paragraph(backbox.status.get(line).map_or("", String::as_str), 1, Ink::TEXT);
        }
    }

    fn goal(&mut self, goal: &GoalView) {
        self.heading("Goal", self.accent);
        if let Some(seconds) = goal.seconds_left {
            self.pen.right(self.area, self.y - 1, &format!(" {seconds} s"), Ink::NEWS);
        }
        self.paragraph(&goal.text, if self.is_shared { 2 } else { 3 }, Ink::TEXT.bold());
        match goal.needed {
            0 => self.y += 1,
            needed => self.bar(
                f64::from(goal.done) / f64::from(needed),
                &format!("{}/{needed}", goal.done),
                self.accent,
            ),
        }
        self.gap();
    }

    fn sandbox(&mut self, dials: &Dials) {
        self.pair("Balls", &dials.balls.to_string(), Ink::TEXT);
        self.pair("Spin", dials.spin, Ink::TEXT);
        self.pair("Gravity", &format!("{:.0}", dials.gravity), Ink::TEXT);
        self.pair("Bounce", &format!("{:.2}", dials.bounce), Ink::TEXT);
        for (label, on) in [("Wind", dials.wind), ("Magnet", dials.magnet)] {
            if let Some(on) = on {
                self.pair(
                    label,
                    if on { "on" } else { "off" },
                    if on { self.accent.bold() } else { Ink::TEXT },
                );
            }
        }
        self.paragraph(if dials.frozen { "Paused" } else { "" }, 1, Ink::NEWS);
    }

    fn readout(&mut self, readout: &Readout) {
        self.pair("Speed", &format!("{:.0}", readout.speed), SPEED_INK);
        self.sparkline(&readout.history, 1 + u16::from(self.is_roomy));
        self.pair("Position", &position(readout, self.area.width > 16), Ink::TEXT);
        if !self.is_shared || self.is_roomy {
            self.pair(
                "Spin",
                &format!("{:.1}/s", (readout.spin * 10.0).round() / 10.0 + 0.0),
                Ink::TEXT,
            );
        }
        self.gap();
    }

    fn sparkline(&mut self, history: &[f32], rows: u16) {
        const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
        // The scale moves in powers of two, so that the bars are not all redrawn for each record.
        let top = (history.iter().copied().fold(1.0, f32::max) as u32).next_power_of_two() as f32;
        let shown = &history[history.len().saturating_sub(self.area.width.into())..];
        for row in (0..rows).rev() {
            let eighths = |speed: f32| ((speed / top * f32::from(8 * rows)).ceil() as u16).max(1);
            let bars: String = shown
                .iter()
                .map(|&speed| BARS[usize::from(eighths(speed).saturating_sub(8 * row).min(8))])
                .collect();
            self.pen.right(self.area, self.y, &bars, Ink::new([0, 135, 95]));
            self.y += 1;
        }
    }

    /// As many keys as fit, above the hint. The last key, which brings up the rest, always shows.
    fn keys(&mut self, hud: &Hud) {
        self.heading("Keys", self.accent);
        let hint = hud.hint.as_deref().map(|hint| wrap(hint, self.area.width)).unwrap_or_default();
        let room =
            usize::from(self.area.bottom().saturating_sub(self.y)).saturating_sub(hint.len());
        let (last, rest) =
            hud.keys.split_last().map_or((None, &[][..]), |(last, rest)| (Some(last), rest));
        let key_width = hud.keys.iter().map(|key| width(&key.0)).max().unwrap_or(0) + 1;
        for (keys, meaning) in
            rest.iter().take(room.saturating_sub(1)).chain(last.filter(|_| room > 0))
        {
            self.pen.left(self.area, self.y, keys, Ink::KEY);
            self.pen.left(indented(self.area, key_width), self.y, meaning, Ink::QUIET);
            self.y += 1;
        }
        self.y += u16::from(room > hud.keys.len());
        for line in hint {
            self.paragraph(line, 1, HINT_INK);
        }
    }
}

fn ball_number(backbox: &Backbox) -> String {
    match backbox.balls {
        Some(balls) => format!("Ball {} of {balls}", backbox.ball),
        None => format!("Ball {}", backbox.ball),
    }
}

pub fn position(readout: &Readout, spaced: bool) -> String {
    format!("{:.0},{}{:.0}", readout.position.x, if spaced { " " } else { "" }, readout.position.y)
}

/// Two rows above the table and one below, for a window with no room at the sides.
fn strips(pen: &mut Pen<'_>, top: Rect, bottom: Rect, scene: &Scene, hud: &Hud) {
    let accent = Ink::new(scene.art.accent);
    let (lead, news) = match &scene.board {
        Board::Pinball(backbox) => {
            pen.right(top, top.y, &ball_number(backbox), Ink::QUIET);
            let launch = backbox.plunger.map(|pull| format!("{} {:.0}%", hud.launch, pull * 100.0));
            let goal = backbox.goal.as_ref().map(|goal| goal.text.clone());
            (
                format!("Score {}", grouped(backbox.scores[backbox.player])),
                launch.or(backbox.message.clone()).or(goal),
            )
        }
        Board::Squash(board) => return scoreboard::draw(pen, top, bottom, board, scene, hud),
        Board::Sandbox(dials) => (scene.art.title.clone(), dials.frozen.then(|| "Paused".into())),
    };
    let used = pen.left(top, top.y, &lead, accent.bold());
    pen.left(indented(top, used + 1), top.y, hud.tag.unwrap_or_default(), HINT_INK);
    pen.centered(
        top,
        top.y + 1,
        hud.hint.as_ref().or(news.as_ref()).map_or("", String::as_str),
        Ink::NEWS,
    );
    let readout =
        format!("Speed {:<5.0} Position {}", scene.readout.speed, position(&scene.readout, false));
    pen.left(bottom, bottom.y, &readout, Ink::QUIET);
    key_strip(pen, indented(bottom, 30), hud);
}

/// As many keys as fit in one row, ending with the last.
pub fn key_strip(pen: &mut Pen<'_>, area: Rect, hud: &Hud) {
    let cells = |key: &(String, &str)| width(&key.0) + width(key.1) + 3;
    let Some((last, rest)) = hud.keys.split_last().filter(|keys| cells(keys.0) <= area.width)
    else {
        return;
    };
    let mut used = cells(last);
    let count = rest.iter().take_while(|key| {
        used + cells(key) <= area.width && {
            used += cells(key);
            true
        }
    });
    let count = count.count();
    let mut area = indented(area, area.width - used + 2);
    for key in rest[..count].iter().chain([last]) {
        pen.left(area, area.y, &key.0, Ink::KEY);
        pen.left(indented(area, width(&key.0) + 1), area.y, key.1, Ink::QUIET);
        area = indented(area, cells(key));
    }
}
