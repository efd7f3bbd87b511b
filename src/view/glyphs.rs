//! Turns a cell's dots into a character.

use ratatui::symbols::braille::BRAILLE;
use ratatui::symbols::pixel::OCTANTS;

use crate::profile::Glyphs;

/// The eight dots of a cell, a bit each, row by row from the top left.
pub type Dots = u8;

pub fn dot(x: i32, y: i32) -> Dots {
    1 << ((y & 3) * 2 + (x & 1))
}

/// The dots of a braille character; none for anything else.
pub fn dots_of(c: char) -> Dots {
    /// Where each bit of a braille code point is, in our order.
    const PLACES: [u8; 8] = [0, 2, 4, 1, 3, 5, 6, 7];
    let code = u32::from(c).checked_sub(0x2800).filter(|&code| code < 256).unwrap_or(0);
    (0..8).filter(|bit| code >> bit & 1 == 1).fold(0, |dots, bit| dots | 1 << PLACES[bit])
}

pub fn glyph(glyphs: Glyphs, dots: Dots) -> char {
    match glyphs {
        Glyphs::Braille => BRAILLE[usize::from(dots)],
        Glyphs::Octant => OCTANTS[usize::from(dots)],
        Glyphs::HalfBlock => {
            [' ', '▀', '▄', '█'][usize::from(dots & 0x0f != 0) + 2 * usize::from(dots & 0xf0 != 0)]
        }
        Glyphs::Ascii => ascii_stroke(dots),
    }
}

/// The ASCII character that looks most like these dots.
fn ascii_stroke(dots: Dots) -> char {
    let (top, bottom) = (dots.trailing_zeros() / 2, 7_u32.saturating_sub(dots.leading_zeros()) / 2);
    // Whether a row's dots are on the left (-1), on the right (1) or on both sides.
    let lean = |row: u32| [0_i32, -1, 1, 0][usize::from(dots >> (2 * row) & 3)];
    match (dots.count_ones(), bottom.saturating_sub(top)) {
        (0, _) => ' ',
        (6.., _) => '#',
        (1, _) if top < 2 => '\'',
        (1, _) => '.',
        (4.., 0..=2) => '=',
        (_, 0..=1) if dots & 0x55 == 0 || dots & 0xaa == 0 => ':',
        (_, 0..=1) => ['"', '-', '-', '_'][top as usize],
        _ if lean(top) < lean(bottom) => '\\',
        _ if lean(top) > lean(bottom) => '/',
        (2, _) => ':',
        _ => '|',
    }
}

/// A stand-in for a character that a terminal without Unicode cannot show.
pub fn ascii_for(c: char) -> char {
    match c {
        _ if c.is_ascii() => c,
        '─' | '–' | '▃' | '▄' => '-',
        '━' | '▅' | '▆' => '=',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' => '+',
        '█' | '▇' | '▀' | '▚' => '#',
        '▁' | '▂' => '_',
        '●' | '★' | '◆' | '✓' => '*',
        '○' | '◇' | '°' => 'o',
        '·' | '…' => '.',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '◤' | '◥' | '↖' | '↗' => '^',
        '◣' | '◢' | '↙' | '↘' => 'v',
        '◀' | '←' | '«' | '‹' | '◁' => '<',
        '▶' | '→' | '»' | '›' | '▷' => '>',
        '≈' | '∼' => '~',
        '×' => 'x',
        _ if c.is_alphanumeric() => '?',
        _ => '*',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braille_reads_back_as_the_dots_that_made_it() {
        for dots in 0..=255 {
            assert_eq!(dots_of(glyph(Glyphs::Braille, dots)), dots);
        }
        assert_eq!(glyph(Glyphs::Braille, dot(1, 3)), '⢀');
    }

    #[test]
    fn ascii_follows_the_slope_of_a_line() {
        let cases = [([0, 0, 1, 1], '\\'), ([1, 1, 0, 0], '/'), ([1, 1, 1, 1], '|')];
        for (columns, expected) in cases {
            let dots = (0..4).fold(0, |dots, y| dots | dot(columns[y as usize], y));
            assert_eq!(glyph(Glyphs::Ascii, dots), expected);
        }
        assert!((1..=255).all(|dots| glyph(Glyphs::Ascii, dots).is_ascii_graphic()));
    }
}
