//! The values of `carom sim`'s `--press` and `--ball`.

use std::str::FromStr;

use glam::DVec2;

use crate::game::Moment;
use crate::physics::{MAX_SPEED, Sixteenth};
use crate::table::Button;

/// A control that is held for a while.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub button: Button,
    pub from: Moment,
    pub to: Moment,
}

impl FromStr for Press {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape = || "expected CONTROL:FROM-TO, such as left:30-45.5".to_owned();
        let (name, span) = text.split_once(':').ok_or_else(shape)?;
        let (from, to) = span.split_once('-').ok_or_else(shape)?;
        let button = Button::named(&name.trim().to_lowercase())
            .ok_or("the control must be left, right or plunger")?;
        let moment = |tick: &str| match number(tick)? {
            ..0.0 => Err("a tick cannot be negative".to_owned()),
            tick => Ok(Moment((tick * f64::from(Sixteenth::COUNT)).round() as u64)),
        };
        let (from, to) = (moment(from)?, moment(to)?);
        if to < from { Err("TO is before FROM".into()) } else { Ok(Self { button, from, to }) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LooseBall {
    pub position: DVec2,
    pub velocity: DVec2,
}

impl FromStr for LooseBall {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let [x, y, vx, vy] = text.split(',').map(number).collect::<Result<Vec<_>, _>>()?[..] else {
            return Err("expected four numbers, such as 400,100,200,-50".into());
        };
        // Scaled first, since the square of a huge speed is not finite.
        let velocity = DVec2::new(vx, vy) / (vx.abs().max(vy.abs()) / MAX_SPEED).max(1.0);
        Ok(Self { position: DVec2::new(x, y), velocity: velocity.clamp_length_max(MAX_SPEED) })
    }
}

fn number(text: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
        .ok_or_else(|| format!("{text:?} is not a finite number"))
}
