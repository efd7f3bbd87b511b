//! The settings file. It is the player's to edit, so saving changes only what changed.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, Value};

use super::tables::{read_capped, unreadable};
use crate::document::{Fault, FileError, Section, decode, read_document};
use crate::profile::{Action, Choice, ColorDepth, Glyphs, Key, Keymap, Settings};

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

/// Writes what differs between `old` and `new`. A file with a mistake in it is left alone.
pub fn write_settings(path: &Path, old: &Settings, new: &Settings) -> Result<(), String> {
    let bytes = read_bytes(path)
        .and_then(|bytes| parse(path, &bytes).map(|_| bytes))
        .map_err(|error| error.to_string())?;
    let text = edit_settings(&decode(&bytes)?, old, new)?;
    // Another process may have bound the same key to something else meanwhile.
    parse(path, text.as_bytes()).map_err(|error| error.cause)?;
    write_whole(path, &text)
        .map_err(|error| FileError::whole(&path.display().to_string(), error).to_string())
}

/// A file's text, with what differs between `old` and `new` changed.
pub(super) fn edit_settings(text: &str, old: &Settings, new: &Settings) -> Result<String, String> {
    let mut document: DocumentMut =
        text.parse().map_err(|error: toml_edit::TomlError| error.message().to_owned())?;
    let values = |settings: &Settings| -> [(&str, Value); 5] {
        [
            ("glyphs", settings.glyphs.name().into()),
            ("color", settings.color.name().into()),
            ("zoom", settings.zoom.name().into()),
            ("reduced_motion", settings.reduced_motion.into()),
            ("velocity_arrow", settings.velocity_arrow.into()),
        ]
    };
    for ((_, was), (key, value)) in values(old).into_iter().zip(values(new)) {
        if was.to_string() != value.to_string() {
            replace(&mut document[key], value);
        }
    }
    for action in Action::all().filter(|&action| old.keys.keys(action) != new.keys.keys(action)) {
        let keys: Array = new.keys.keys(action).iter().map(Key::to_string).collect();
        replace(
            &mut document.entry("keys").or_insert(toml_edit::table())[action.name()],
            keys.into(),
        );
    }
    Ok(document.to_string())
}

/// Sets a value, and keeps the comment after the old one.
fn replace(item: &mut Item, mut value: Value) {
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    // A link into someone's dotfiles stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}
