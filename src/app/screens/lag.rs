//! What to do about the delay on a link.

use super::lag_drill::LagDrill;
use crate::app::context::Context;
use crate::app::facts::Facts;
use crate::app::menu::{Item, Menu, Page};
use crate::app::menu_screen::open;
use crate::app::screen::Step;
use crate::app::time_words::milliseconds;
use crate::profile::{Correction, Reach};
use crate::view::Row;

#[derive(Debug)]
pub struct Lag;

/// The correction in force, as a setting's value.
pub fn summary(facts: &Facts) -> String {
    match facts.correction() {
        Correction::Auto if facts.key_delay().is_zero() => "auto".into(),
        Correction::Auto => format!("auto: {}", milliseconds(facts.key_delay())),
        Correction::Off => "off".into(),
        Correction::Fixed(delay) => milliseconds(delay),
    }
}

impl Menu for Lag {
    /// With none, the drill finds it.
    type Choice = Option<Correction>;
    const REMEMBERS_CURSOR: bool = false;

    fn page(&self, facts: &Facts) -> Page<Self::Choice> {
        let mut items = vec![
            Item::new("Automatic", Some(Correction::Auto))
                .valued(facts.link.round_trip.map(milliseconds).unwrap_or_default())
                .noted("Measured as you play over SSH"),
            Item::new("Off", Some(Correction::Off)).noted("Keys act when they arrive"),
        ];
        if facts.abilities.reach != Reach::Hosted {
            let note = "For tmux and mosh, which hide the lag. Games are unranked";
            items.push(Item::new("Measure by tapping", None).noted(note));
        }
        let start = match facts.correction() {
            Correction::Auto => 0,
            Correction::Off => 1,
            Correction::Fixed(_) => 2,
        };
        let text = "Over a slow link, a key acts at the moment that you were looking at.";
        Page { start, ..Page::new("Lag correction", vec![Row::Text(text.into())], items) }
    }

    fn choose(&mut self, choice: Self::Choice, cx: &mut Context) -> Step {
        let Some(correction) = choice else { return Step::Close.then(open(LagDrill::new(cx.now))) };
        cx.change_settings(|settings| settings.lag = correction);
        Step::Close
    }
}
