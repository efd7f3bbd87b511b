//! Colours in a table file.

use crate::document::Section;
use crate::document::unknown;

/// Red, green and blue.
pub type Color = [u8; 3];

/// Each is in the standard 256-colour palette, so it looks the same without true colour and takes
/// fewer bytes to send.
const NAMED: [(&str, Color); 22] = [
    ("white", [255, 255, 255]),
    ("silver", [188, 188, 188]),
    ("grey", [128, 128, 128]),
    ("slate", [95, 95, 135]),
    ("red", [255, 95, 95]),
    ("rust", [175, 95, 0]),
    ("orange", [255, 135, 0]),
    ("gold", [255, 215, 0]),
    ("sand", [215, 175, 135]),
    ("lime", [175, 255, 0]),
    ("green", [95, 215, 95]),
    ("moss", [95, 135, 95]),
    ("mint", [95, 255, 175]),
    ("teal", [0, 175, 175]),
    ("cyan", [0, 215, 255]),
    ("sky", [135, 175, 255]),
    ("blue", [0, 135, 255]),
    ("steel", [95, 135, 175]),
    ("violet", [175, 135, 255]),
    ("plum", [135, 95, 175]),
    ("magenta", [255, 95, 255]),
    ("pink", [255, 135, 175]),
];

/// The most colours in a gradient or a show.
const LONGEST_LIST: usize = 32;

/// A table's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colors {
    pub floor: Color,
    pub wall: Color,
    /// For the backbox, and for parts that name no colour.
    pub accent: Color,
    pub flipper: Color,
    pub ball: Color,
    pub trail: Color,
}

impl Default for Colors {
    fn default() -> Self {
        Self {
            floor: [12, 14, 28],
            wall: [95, 135, 175],
            accent: [255, 135, 175],
            flipper: [255, 215, 0],
            ball: [255, 255, 255],
            trail: [0, 175, 255],
        }
    }
}

impl Colors {
    pub(super) fn read(section: &mut Section<'_>) -> Self {
        let usual = Self::default();
        Self {
            floor: read(section, "floor").unwrap_or(usual.floor),
            wall: read(section, "wall").unwrap_or(usual.wall),
            accent: read(section, "accent").unwrap_or(usual.accent),
            flipper: read(section, "flipper").unwrap_or(usual.flipper),
            ball: read(section, "ball").unwrap_or(usual.ball),
            trail: read(section, "trail").unwrap_or(usual.trail),
        }
    }
}

pub fn color_names() -> impl Iterator<Item = &'static str> {
    NAMED.into_iter().map(|named| named.0)
}

/// A name, or `#rrggbb`.
pub fn read(section: &mut Section<'_>, key: &'static str) -> Option<Color> {
    parse(section.text(key)?).map_err(|cause| section.reject(key, cause)).ok()
}

/// One colour or a list of them.
pub fn read_list(section: &mut Section<'_>, key: &'static str) -> Vec<Color> {
    let texts = section.texts(key);
    if texts.len() > LONGEST_LIST {
        section.reject(key, format!("has too many colours: the limit is {LONGEST_LIST}"));
    }
    let colors: Result<_, _> = texts.iter().map(|text| parse(text.get_ref())).collect();
    colors.map_err(|cause| section.reject(key, cause)).unwrap_or_default()
}

fn parse(text: &str) -> Result<Color, String> {
    let text = text.to_lowercase();
    let color = match text.strip_prefix('#') {
        Some(digits) => from_hex(digits).ok_or_else(|| format!("`{text}` needs six hex digits")),
        None => (NAMED.iter().find(|(name, _)| *name == text).map(|&(_, color)| color))
            .ok_or_else(|| unknown("colour", &text, NAMED.map(|(name, _)| name))),
    };
    color.map_err(|cause| format!("takes a name or \"#rrggbb\": {cause}"))
}

fn from_hex(digits: &str) -> Option<Color> {
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some([red, green, blue])
}
