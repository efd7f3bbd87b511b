//! What a trial shows: its table, its score and counters, and a list.

use super::state::{List, Throw, Trial};
use crate::app::context::Context;
use crate::app::screen::Layers;
use crate::app::screens::workbench::cursor::Cursor;
use crate::document::grouped;
use crate::game::ModeScene;
use crate::game::pinball::PinballScene;
use crate::physics::DT;
use crate::view::Remarks;
use crate::view::workbench::{Line, Panel, Tone, TrialView, headlines};

/// The panel's head has one counter for so many of the window's rows.
const ROWS_PER_COUNTER: u16 = 6;

impl Trial {
    pub fn draw(&mut self, cx: &Context) -> Option<(TrialView, Panel)> {
        let (mut layers, latches) = (Layers::default(), self.controller.buttons.latches());
        self.session.draw(Remarks { latches, ..Remarks::default() }, &mut layers);
        let (picture, is_paused) = (layers.picture?, self.is_paused());
        let (headlines, figures) = headlines(&picture);
        let time = format!("{:.2} s", self.tick() as f64 * DT);
        let mut head = vec![match is_paused {
            true => Line::new("Paused", time).toned(Tone::News),
            false => Line::new("Playing", time).toned(Tone::Good),
        }];
        head.extend(headlines);
        let mut counters = self.counters();
        counters.sort_by_key(|line| line.tone == Tone::Quiet);
        head.extend(counters.into_iter().take((cx.size.height / ROWS_PER_COUNTER).into()));
        let mut panel = Panel { head, foot: vec![figures], note: self.note(), ..self.listing() };
        match &mut self.opened {
            Some((_, cursor)) => {
                cursor.fit(&mut panel, cx.size);
                panel.cursor = Some((cursor.line, 0));
            }
            None => Cursor { line: usize::MAX, ..Cursor::default() }.fit(&mut panel, cx.size),
        }
        let view = TrialView {
            picture,
            viewport: self.viewport(cx),
            pointer: (is_paused && self.opened.is_none()).then_some(self.pointer),
            throw: self.aims_from.map(|from| [from, self.pointer]),
        };
        Some((view, panel))
    }

    fn note(&self) -> (String, Tone) {
        let words = match (self.opened, self.aims_from) {
            (Some((List::Log, cursor)), _) => {
                return (self.log.words(cursor.line).into(), Tone::Plain);
            }
            (Some((List::Goals, cursor)), _) => {
                let goal = self.session.table().rulebook.goals.get(cursor.line);
                return (goal.map(|goal| goal.text.clone()).unwrap_or_default(), Tone::Plain);
            }
            (Some((List::Counters, _)), _) => "Those that have changed are bright.",
            (None, Some(from)) => {
                let ([x, y], decimals) = (from.to_array(), self.session.table().decimals());
                let speed = Throw { from, to: self.pointer }.velocity().length();
                let words =
                    format!("From {x:.decimals$}, {y:.decimals$} at {speed:.decimals$} units/s");
                return (words, Tone::News);
            }
            _ if self.game().lock().is_over() => "The game is over. Rewind, or press Tab twice.",
            _ if self.is_paused() => {
                "Point with the arrows, and Enter throws from there. C lists the counters."
            }
            _ if self.last_throw.is_some() => {
                "Drag on the table to throw the ball. R repeats the last throw."
            }
            _ => "Drag on the table to throw the ball. Pause to step, or to throw by keys.",
        };
        (words.into(), Tone::Quiet)
    }

    pub(super) fn listing(&self) -> Panel {
        let (title, lines) = match self.opened.map(|opened| opened.0) {
            Some(List::Goals) => ("Start a goal", self.goals()),
            Some(List::Counters) => ("Counters and timers", self.counters()),
            Some(List::Log) | None => ("Log", self.log.lines()),
        };
        Panel { title: Line::new(title, ""), lines, ..Panel::default() }
    }

    fn pinball(&self) -> Option<Box<PinballScene>> {
        let scene = self.game().lock().game().scene(false);
        if let ModeScene::Pinball(scene) = scene.mode { Some(scene) } else { None }
    }

    /// Every counter, and the timers that are running.
    fn counters(&self) -> Vec<Line> {
        let (book, Some(scene)) = (&self.session.table().rulebook, self.pinball()) else {
            return Vec::new();
        };
        let counters = book.counters.iter().zip(&scene.counters).map(|(counter, &value)| {
            let tone = if value == counter.start { Tone::Quiet } else { Tone::Plain };
            Line::new(&counter.name, grouped(value)).toned(tone)
        });
        let timers = scene.timers.iter().map(|&(timer, seconds)| {
            Line::new(format!("timer {}", book.timers[timer.0].name), format!("{seconds} s"))
        });
        counters.chain(timers).collect()
    }

    fn goals(&self) -> Vec<Line> {
        let Some(scene) = self.pinball() else { return Vec::new() };
        let goals = self.session.table().rulebook.goals.iter().enumerate();
        let state = |index| match scene.goals.iter().find(|goal| goal.id.0 == index) {
            Some(goal) => format!("{}/{}", goal.done, goal.needed),
            None if scene.is_won[index] => "won".into(),
            None => String::new(),
        };
        goals.map(|(index, goal)| Line::new(&goal.name, state(index))).collect()
    }
}
