//! Works out what a terminal can show from its environment, with no query to wait for.

use crate::profile::Abilities;
use crate::profile::{ColorDepth, Glyphs};

/// `variable` looks up a variable of the terminal's environment, which for a remote player is not
/// this process's. `assume_utf8` applies when it names no locale.
pub fn detect(variable: impl Fn(&str) -> Option<String>, assume_utf8: bool) -> Abilities {
    let get =
        |name| variable(name).map(|value| value.to_lowercase()).filter(|value| !value.is_empty());
    let term = get("TERM").unwrap_or_default();
    let is_any_of = |names: &[&str]| names.iter().any(|name| term.contains(name));
    let color = if get("NO_COLOR").is_some()
        || term == "dumb"
        || term.starts_with("vt") && !term.starts_with("vte")
    {
        ColorDepth::None
    } else if matches!(get("COLORTERM").as_deref(), Some("truecolor" | "24bit"))
        || is_any_of(&["direct", "kitty", "ghostty", "alacritty", "foot", "wezterm"])
        || get("WT_SESSION").is_some()
    {
        ColorDepth::True
    } else if is_any_of(&["256color"]) {
        ColorDepth::Palette256
    } else {
        ColorDepth::Palette16
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(get);
    let glyphs = match locale.map_or(assume_utf8, |locale| locale.replace('-', "").contains("utf8"))
    {
        false => Glyphs::Ascii,
        // The Linux console's fonts have blocks but no braille.
        true if term == "linux" => Glyphs::HalfBlock,
        true => Glyphs::Braille,
    };
    Abilities { color, glyphs }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detected(environment: &str) -> Abilities {
        let pairs = || environment.split(' ').filter_map(|pair| pair.split_once('='));
        detect(|name| pairs().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned()), false)
    }

    #[test]
    fn colour_follows_the_environment() {
        for (environment, color) in [
            ("TERM=xterm COLORTERM=truecolor", ColorDepth::True),
            ("TERM=xterm-kitty", ColorDepth::True),
            ("TERM=tmux-256color", ColorDepth::Palette256),
            ("TERM=xterm-256color NO_COLOR=", ColorDepth::Palette256),
            ("TERM=xterm", ColorDepth::Palette16),
            ("TERM=vt100", ColorDepth::None),
            ("TERM=xterm-kitty COLORTERM=truecolor NO_COLOR=1", ColorDepth::None),
        ] {
            assert_eq!(detected(environment).color, color, "{environment}");
        }
    }

    #[test]
    fn glyphs_follow_the_locale() {
        for (environment, glyphs) in [
            ("LANG=en_GB.UTF-8", Glyphs::Braille),
            ("LANG=C LC_CTYPE=de_DE.utf8", Glyphs::Braille),
            ("LANG=en_GB.UTF-8 LC_ALL=C", Glyphs::Ascii),
            ("LANG=en_US.ISO-8859-1", Glyphs::Ascii),
            ("TERM=xterm", Glyphs::Ascii),
            ("LANG=C.UTF-8 TERM=linux", Glyphs::HalfBlock),
        ] {
            assert_eq!(detected(environment).glyphs, glyphs, "{environment}");
        }
    }
}
