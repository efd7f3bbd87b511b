//! Measures a link that hides its delay. The player taps as a ball meets a wall, which they can see
//! coming, so their taps are late by the round trip and not by their reactions.

use std::time::Duration;

use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::input::{Beat, Event};
use crate::app::menu::{Item, Menu, Page};
use crate::app::screen::Step;
use crate::app::time_words::milliseconds;
use crate::profile::{Correction, Key, LONGEST_CORRECTION};
use crate::view::Row;

/// The ball crosses this many cells in a beat, one in each step.
const CELLS: u32 = 40;
const STEP: Duration = Duration::from_millis(20);
const BEAT_MS: i64 = CELLS as i64 * STEP.as_millis() as i64;

/// The taps that find the rhythm, and those that count after them.
const WARM_UP: usize = 3;
const COUNTED: usize = 9;

/// A tap up to this many milliseconds before a beat is an early one for it, and not a late one for
/// the beat before.
const EARLIEST: i64 = 200;

/// The middle half of the taps must lie within this many milliseconds.
const WIDEST_SPREAD: i64 = 90;

#[derive(Clone, Debug)]
pub struct LagDrill {
    start: Duration,
    steps: u32,
    /// How many milliseconds after a beat each tap came.
    taps: Vec<i64>,
}

impl LagDrill {
    pub fn new(now: Duration) -> Self {
        Self { start: now, steps: 0, taps: Vec::new() }
    }

    fn is_done(&self) -> bool {
        self.taps.len() == WARM_UP + COUNTED
    }

    /// The median delay, unless the taps were too uneven to tell.
    fn result(&self) -> Option<Duration> {
        let mut taps = self.taps[WARM_UP..].to_vec();
        taps.sort_unstable();
        let [low, median, high] = [1, 2, 3].map(|quarter| taps[COUNTED * quarter / 4]);
        (high - low <= WIDEST_SPREAD).then(|| Duration::from_millis(median.max(0) as u64))
    }

    fn track(&self) -> String {
        let place = (self.steps % (2 * CELLS)).abs_diff(CELLS);
        let cells: String = (0..=CELLS).map(|cell| if cell == place { '●' } else { '·' }).collect();
        format!("┃{cells}┃")
    }
}

impl Menu for LagDrill {
    /// With none, the drill starts again.
    type Choice = Option<Duration>;
    const NEEDS_BOX: bool = true;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, _: &Facts) -> Page<Self::Choice> {
        const TITLE: &str = "Measure the lag";
        if !self.is_done() {
            let rows = vec![
                Row::Text("Tap Space each time the ball hits a wall".into()),
                Row::Gap,
                Row::Picture(self.track()),
                Row::Gap,
                Row::Note(format!("{} to go", WARM_UP + COUNTED - self.taps.len())),
            ];
            return Page::new(TITLE, rows, Vec::new());
        }
        let again = Item::new("Try again", None);
        let Some(lag) = self.result() else {
            let text = "Those taps were too uneven to tell.";
            return Page::new(TITLE, vec![Row::Text(text.into())], vec![again]);
        };
        let delay = lag.min(LONGEST_CORRECTION);
        let keep = Item::new(format!("Correct by {}", milliseconds(delay)), Some(delay))
            .noted("Games are then unranked");
        let text = format!("Your taps came {} late.", milliseconds(lag));
        Page::new(TITLE, vec![Row::Text(text)], vec![keep, again])
    }

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Step {
        let Some(delay) = choice else {
            *self = Self::new(cx.now);
            return Step::Stay;
        };
        cx.change_settings(|settings| settings.lag = Correction::Fixed(delay));
        Step::Close
    }

    /// Space never chooses here, so that a tap too many does not hide the result.
    fn intercept(&mut self, event: &Event, cx: &mut Context) -> Option<Step> {
        let Event::Key(stroke) = event else { return None };
        if stroke.key != Key::SPACE {
            return None;
        }
        if matches!(stroke.beat, Beat::Fresh | Beat::Doubtful) && !self.is_done() {
            let time = (cx.now - self.start).as_millis() as i64;
            self.taps.push((time + EARLIEST) % BEAT_MS - EARLIEST);
        }
        Some(Step::Stay)
    }

    fn refreshed(&self, cx: &Context) -> Option<Self> {
        self.deadline().filter(|&deadline| deadline <= cx.now)?;
        Some(Self {
            steps: ((cx.now - self.start).as_nanos() / STEP.as_nanos()) as u32,
            ..self.clone()
        })
    }

    fn deadline(&self) -> Option<Duration> {
        (!self.is_done()).then(|| self.start + STEP * (self.steps + 1))
    }
}
