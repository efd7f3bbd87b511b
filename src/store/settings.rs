//! The settings file. It is the player's to edit, so saving changes only what changed.

use std::path::Path;
use std::time::Duration;

use toml_edit::{Array, DocumentMut, Item, Value};

use super::file::{Replacement, read_capped, unreadable};
use crate::document::{Fault, FileError, Section, decode, read_document};
use crate::profile::{
    Action, Choice, ColorDepth, Correction, Glyphs, Key, Keymap, LONGEST_CORRECTION, Settings,
    SoundSettings,
};

/// The bytes of the file; none if there is no such file.
fn read_bytes(path: &Path) -> Result<Vec<u8>, FileError> {
    match read_capped(path) {
        // Without a usable home there are no settings, and play goes on.
        Err(_) if !path.exists() => Ok(Vec::new()),
        read => read.map_err(|error| unreadable(path, &error)),
    }
}

pub fn read_settings(path: &Path) -> Result<Settings, FileError> {
    parse(path, &read_bytes(path)?)
}

fn parse(path: &Path, bytes: &[u8]) -> Result<Settings, FileError> {
    parse_settings(&path.display().to_string(), bytes)
}

pub(super) fn parse_settings(file: &str, bytes: &[u8]) -> Result<Settings, FileError> {
    read_document(file, bytes, |mut top, _| {
        let usual = Settings::default();
        let mut settings = Settings {
            glyphs: top.choice("glyphs", <Option<Glyphs>>::NAMED).flatten(),
            color: top.choice("color", <Option<ColorDepth>>::NAMED).flatten(),
            zoom: top.choice("zoom", Choice::NAMED).unwrap_or(usual.zoom),
            reduced_motion: top.flag("reduced_motion").unwrap_or(usual.reduced_motion),
            velocity_arrow: top.flag("velocity_arrow").unwrap_or(usual.velocity_arrow),
            lag: read_lag(&mut top).unwrap_or(usual.lag),
            sound: read_sound(&mut top),
            ghost: top.choice("ghost", Choice::NAMED).unwrap_or(usual.ghost),
            keys: usual.keys,
        };
        let keys = top.section("keys");
        top.finish()?;
        if let Some(keys) = keys {
            settings.keys = read_keys(keys)?;
        }
        Ok(settings)
    })
}

/// A word, or else a number of milliseconds.
fn read_lag(top: &mut Section<'_>) -> Option<Correction> {
    let Some(word) = top.get("lag")?.get_ref().as_str() else {
        let milliseconds = top.whole("lag", 0, LONGEST_CORRECTION.as_millis() as u32)?;
        return Some(Correction::Fixed(Duration::from_millis(milliseconds.into())));
    };
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        top.reject("lag", "must be a number of milliseconds with no quotes or unit, such as 120");
    }
    top.choice("lag", &[("auto", Correction::Auto), ("off", Correction::Off)])
}

fn read_sound(top: &mut Section<'_>) -> SoundSettings {
    // Many programs take 1.0 for full volume, which here would be all but silent.
    if top.get("volume").is_some_and(|value| value.get_ref().is_float()) {
        top.reject("volume", "is in percent, and must be a whole number such as 80");
    }
    let usual = SoundSettings::default();
    SoundSettings {
        is_on: top.flag("sound").unwrap_or(usual.is_on),
        volume: top.whole("volume", 0, SoundSettings::FULL_VOLUME).unwrap_or(usual.volume),
        in_demos: top.flag("demo_sound").unwrap_or(usual.in_demos),
        bell: top.flag("bell").unwrap_or(usual.bell),
    }
}

/// A key that the file names is taken from whatever usually has it.
fn read_keys(mut section: Section<'_>) -> Result<Keymap, Fault> {
    let (mut keymap, mut named) = (Keymap::default(), Vec::<Action>::new());
    for action in Action::all() {
        if section.get(action.name()).is_none() {
            continue;
        }
        let mut keys = Vec::new();
        for text in section.texts(action.name()) {
            let rival = |key| {
                named
                    .iter()
                    .find(|&&other| action.clashes_with(other) && keymap.keys(other).contains(&key))
            };
            match text.get_ref().parse::<Key>().map(|key| (key, rival(key))) {
                Ok((key, None)) => keys.push(key),
                Ok((key, Some(other))) => section.reject_at(
                    text.span(),
                    format!("{key} is already the key for `{}`", other.name()),
                ),
                Err(cause) => section.reject_at(text.span(), cause),
            }
        }
        keymap.set(action, keys);
        named.push(action);
    }
    section.finish().map(|()| keymap)
}

/// Makes an edit in the file as it is now. A file with a mistake in it is left alone.
pub fn write_settings(path: &Path, edit: &SettingsEdit) -> Result<(), String> {
    let failed = |error| FileError::whole(&path.display().to_string(), error).to_string();
    let replacement = Replacement::begin(path).map_err(failed)?;
    let bytes = read_bytes(path)
        .and_then(|bytes| parse(path, &bytes).map(|_| bytes))
        .map_err(|error| error.to_string())?;
    let text = edit.apply(&decode(&bytes)?)?;
    replacement.finish(&text).map_err(failed)
}

/// The settings that a player has changed, and no others. Another window may have changed those.
#[derive(Clone, Debug, Default)]
pub struct SettingsEdit {
    values: Vec<(&'static str, Value)>,
    /// In the order in which they were bound, since a key goes to the action that took it last.
    keys: Vec<(Action, Vec<Key>)>,
}

impl SettingsEdit {
    pub fn between(old: &Settings, new: &Settings) -> Self {
        let values = |settings: &Settings| -> [(&'static str, Value); 11] {
            let lag = match settings.lag {
                Correction::Auto => "auto".into(),
                Correction::Off => "off".into(),
                Correction::Fixed(delay) => (delay.as_millis() as i64).into(),
            };
            [
                ("glyphs", settings.glyphs.name().into()),
                ("color", settings.color.name().into()),
                ("zoom", settings.zoom.name().into()),
                ("reduced_motion", settings.reduced_motion.into()),
                ("velocity_arrow", settings.velocity_arrow.into()),
                ("lag", lag),
                ("ghost", settings.ghost.name().into()),
                ("sound", settings.sound.is_on.into()),
                ("volume", i64::from(settings.sound.volume).into()),
                ("demo_sound", settings.sound.in_demos.into()),
                ("bell", settings.sound.bell.into()),
            ]
        };
        let pairs = values(old).into_iter().zip(values(new));
        let changed = pairs.filter(|(was, is)| was.1.to_string() != is.1.to_string());
        Self {
            values: changed.map(|(_, is)| is).collect(),
            keys: rebound(&old.keys, &new.keys)
                .map(|action| (action, new.keys.keys(action).to_vec()))
                .collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.keys.is_empty()
    }

    /// Takes in a later edit, which wins wherever both change the same thing.
    pub fn extend(&mut self, later: Self) {
        self.values.retain(|own| later.values.iter().all(|other| other.0 != own.0));
        self.keys.retain(|own| later.keys.iter().all(|other| other.0 != own.0));
        self.values.extend(later.values);
        self.keys.extend(later.keys);
    }

    /// The text of some settings, with this edit made in it.
    pub(super) fn apply(&self, text: &str) -> Result<String, String> {
        let mut document: DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
        for (name, value) in &self.values {
            replace(&mut document[name], value.clone());
        }
        let stored = parse_settings("", text.as_bytes()).unwrap_or_default().keys;
        let mut keymap = stored.clone();
        for (action, keys) in &self.keys {
            // If another window has given the key to something else, that gets one in exchange.
            if let Some(&main) = keys.first() {
                keymap.rebind(*action, main);
            }
            keymap.set(*action, keys.clone());
        }
        for action in rebound(&stored, &keymap) {
            let keys: Array = keymap.keys(action).iter().map(Key::to_string).collect();
            let section = document.entry("keys").or_insert(toml_edit::table());
            if !section.is_table_like() {
                return Err("`keys` is not a section".into());
            }
            replace(&mut section[action.name()], keys.into());
        }
        Ok(document.to_string())
    }
}

/// The actions whose keys differ.
fn rebound(old: &Keymap, new: &Keymap) -> impl Iterator<Item = Action> {
    Action::all().filter(|&action| old.keys(action) != new.keys(action))
}

/// Sets a value, and keeps the comment after the old one.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}
