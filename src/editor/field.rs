//! A section as rows of values, and what changing one of them rewrites.

use glam::DVec2;
use toml::de::DeValue;

use super::draft::Draft;
use super::handle::places;
use super::number::{decimals, round_step};
use super::outline::{Block, Content, Value};
use super::palette::{Site, offers};
use super::rewrite::Rewrite;
use crate::document::number_slip;
use crate::table::color_names;

/// One value, which the file may not have yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub key: String,
    /// The way down to it through the key's lists.
    pub path: Vec<usize>,
    /// If it is not in the file, the TOML that it would start as.
    pub offer: Option<String>,
}

/// A key, or one item of a list that takes several rows.
#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    pub fields: Vec<Field>,
}

/// The keys that a block has, in the file's order, and then those that it could have.
pub fn rows(draft: &Draft, block: &Block) -> Vec<Row> {
    let mut rows = Vec::new();
    for entry in &block.entries {
        let field =
            |path: &[usize]| Field { key: entry.key.clone(), path: path.into(), offer: None };
        let items = entry.value.items();
        if items.iter().all(|item| item.number().is_some()) {
            let fields = match items.len() {
                0 => vec![field(&[])],
                count => (0..count).map(|item| field(&[item])).collect(),
            };
            rows.push(Row { label: entry.key.clone(), fields });
            continue;
        }
        for (index, item) in items.iter().enumerate() {
            let mut fields: Vec<_> =
                (0..item.items().len()).map(|it| field(&[index, it])).collect();
            match fields.len() {
                0 => fields.push(field(&[index])),
                2 if has_corners(block) => {
                    let radius = super::number::spell(30.0 * draft.unit());
                    fields.push(Field { offer: Some(radius), ..field(&[index, 2]) });
                }
                _ => {}
            }
            rows.push(Row {
                label: if index == 0 { entry.key.clone() } else { String::new() },
                fields,
            });
        }
    }
    let Ok(table) = &draft.table else { return rows };
    let site = Site {
        at: places(block).first().map_or(DVec2::X * table.axis, |place| place.at),
        ball_radius: table.ball.radius,
        unit: draft.unit(),
        is_reflected: block.get("side").and_then(Value::text) == Some("right"),
    };
    rows.extend(offers(block, site).into_iter().map(|(key, offer)| Row {
        label: key.into(),
        fields: vec![Field { key: key.into(), path: Vec::new(), offer: Some(offer) }],
    }));
    rows
}

/// Whether its `points` may be any number, with rounded corners.
pub fn has_corners(block: &Block) -> bool {
    matches!(block.word.as_str(), "wall" | "ramp" | "deck" | "sensor" | "art" | "paint")
}

pub fn quoted(text: &str) -> String {
    toml_edit::Value::from(text).to_string()
}

impl Field {
    pub fn value<'b>(&self, block: &'b Block) -> Option<&'b Value> {
        self.path.iter().try_fold(block.get(&self.key)?, |list, &item| list.items().get(item))
    }

    /// The list that it is an item of, and its place there.
    fn parent<'b>(&self, block: &'b Block) -> Option<(&'b Value, usize)> {
        let (&item, path) = self.path.split_last()?;
        Some((Self { path: path.into(), ..self.clone() }.value(block)?, item))
    }

    /// Its value, or else its offer, as someone would type it: text has no quotes.
    pub fn as_typed(&self, draft: &Draft, block: &Block) -> String {
        match (self.value(block), &self.offer) {
            (Some(value), _) => value.text().unwrap_or(&draft.text[value.span.clone()]).into(),
            (None, offer) => offer.as_deref().unwrap_or_default().trim_matches('"').into(),
        }
    }

    fn is_text(&self, block: &Block) -> bool {
        let is_offered = self.offer.as_ref().is_some_and(|offer| offer.starts_with('"'));
        is_offered || self.value(block).and_then(Value::text).is_some()
    }

    /// Whether it is true or false, and nothing need be typed.
    pub fn is_flag(&self, block: &Block) -> bool {
        matches!(self.offer.as_deref(), Some("true" | "false"))
            || self.value(block).is_some_and(|value| matches!(value.content, Content::Flag(_)))
    }

    /// Gives it what has been typed, or says why that is no value.
    pub fn set(&self, block: &Block, typed: &str, rewrite: &mut Rewrite<'_>) -> Result<(), String> {
        let bare = typed.trim();
        // A list of sentences, or text in quotes of its own, is taken as it stands.
        let is_toml = !bare.contains('\n') && DeValue::parse(bare).is_ok();
        let is_text = match self.key.as_str() {
            "mirror" => !matches!(bare, "true" | "false"),
            _ => self.is_text(block),
        };
        if is_text && self.value(block).and_then(Value::text) == Some(typed) {
            return Ok(());
        }
        if is_text && !(is_toml && (bare.starts_with('"') || bare.starts_with("[\""))) {
            self.write(block, &quoted(typed), rewrite);
        } else if is_toml {
            self.write(block, bare, rewrite);
        } else {
            let wanted = match &self.offer {
                _ if self.is_flag(block) => "true or false",
                Some(offer) if offer.starts_with('[') => "two numbers, such as [40, 25]",
                _ => "a number",
            };
            return Err(number_slip(bare).unwrap_or(format!("`{}` must be {wanted}", self.key)));
        }
        Ok(())
    }

    fn write(&self, block: &Block, toml: &str, rewrite: &mut Rewrite<'_>) {
        match (self.value(block), self.parent(block)) {
            (Some(value), _) => rewrite.replace(value.span.clone(), toml),
            (None, Some((list, item))) => rewrite.insert_item(list, item.saturating_sub(1), toml),
            (None, None) => rewrite.add_key(block, &self.key, toml),
        }
    }

    /// Takes it one step up or down, or to the next of its words. One that the file does not have
    /// gets its offer. Tells whether it is the kind of value that can be turned.
    pub fn turn(&self, block: &Block, is_up: bool, unit: f64, rewrite: &mut Rewrite<'_>) -> bool {
        let Some(value) = self.value(block) else {
            let offer = self.offer.as_deref().filter(|&offer| offer != "\"\"");
            return offer.map(|offer| self.write(block, offer, rewrite)).is_some();
        };
        match &value.content {
            Content::Number(number) => {
                let step = self.step(rewrite.spelling(value), *number, is_up, unit);
                rewrite.set_number(value, if is_up { number + step } else { number - step });
            }
            Content::Flag(flag) => rewrite.replace(value.span.clone(), (!flag).to_string()),
            Content::Text(text) => {
                let mut words = self.words(block);
                if !is_up {
                    words.reverse();
                }
                let place = words.iter().position(|word| word.eq_ignore_ascii_case(text));
                let next = words.iter().cycle().nth(place.map_or(0, |place| place + 1));
                return next.map(|word| self.write(block, &quoted(word), rewrite)).is_some();
            }
            _ => return false,
        }
        true
    }

    /// A number moves by its last decimal. A whole one moves by more as it grows, unless it is a
    /// place, a length or an angle.
    fn step(&self, spelling: &str, number: f64, is_up: bool, unit: f64) -> f64 {
        match (self.key.as_str(), decimals(spelling)) {
            ("restitution" | "friction" | "damping" | "boost" | "opacity", ..2) => 0.05,
            ("drag" | "spin_drag" | "magnus", ..3) => 0.001,
            ("falloff", ..4) => 0.0001,
            ("rest" | "raised" | "from" | "to" | "angle", 0) => 1.0,
            ("center" | "pivot" | "at" | "start" | "points" | "region" | "corners", 0) => unit,
            ("inlane" | "axis" | "radius" | "radii" | "length" | "width" | "lamp_row", 0) => unit,
            (_, 0) => {
                // The way down from 200 retraces the way up to it.
                let size = number.abs() - if is_up == (number >= 0.0) { 0.0 } else { 1.0 };
                let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0));
                powers.take_while(|power| power * 10.0 <= size).last().unwrap_or(1.0)
            }
            (_, count) => round_step((0..count).fold(0.99, |step, _| step / 10.0)),
        }
    }

    /// The words that it may be, if there are only a few.
    fn words(&self, block: &Block) -> Vec<&'static str> {
        match (block.word.as_str(), self.key.as_str()) {
            ("colors", _) | (_, "color") => color_names().collect(),
            (_, "side") => vec!["left", "right"],
            (_, "way") => vec!["up", "right", "down", "left"],
            (_, "layer") => vec!["floor", "raised", "deck"],
            (_, "mode") => vec!["pinball", "sandbox"],
            ("ramp", "to") => vec!["floor", "deck"],
            _ => Vec::new(),
        }
    }

    /// Removes a corner's radius, a point, a sentence of a list, or else the whole key.
    pub fn remove(&self, block: &Block, rewrite: &mut Rewrite<'_>) {
        let Some((whole, value)) = block.get(&self.key).zip(self.value(block)) else { return };
        match (&self.path[..], self.parent(block)) {
            ([_, 2], Some((point, radius))) => rewrite.remove_item(point, radius),
            (&[item, _], _) => rewrite.remove_item(whole, item),
            (&[item], _) if value.number().is_none() && whole.items().len() > 1 => {
                rewrite.remove_item(whole, item);
            }
            _ => rewrite.remove_key(block, &self.key),
        }
    }

    /// Repeats a sentence, making a list of it if need be. Nothing else can be repeated.
    pub fn repeat(&self, block: &Block, rewrite: &mut Rewrite<'_>) -> Option<()> {
        let value = self.value(block).filter(|value| value.text().is_some())?;
        let own = rewrite.spelling(value);
        match self.parent(block) {
            Some((list, item)) => rewrite.insert_item(list, item, own),
            None => rewrite.replace(value.span.clone(), format!("[{own}, {own}]")),
        }
        Some(())
    }
}
