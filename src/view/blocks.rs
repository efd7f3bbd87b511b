//! Words in letters of blocks, as large as there is room for.

use ratatui::layout::{Position, Rect, Size};

use super::color::Color;
use super::pen::{Ink, Pen, indented};

const HEIGHT: u16 = 7;

/// Some characters, and their rows side by side with a space between each two.
type Sheet = (&'static str, [&'static str; HEIGHT as usize]);

/// Its only small letters are those of the logo, in which the O is a ball.
const FONT: [Sheet; 5] = [
    (
        "carom",
        [
            ".#### .###. ####. ..###.. ##...##",
            "##... ##.## ##.## .#####. ###.###",
            "##... ##.## ##.## ##.#### #######",
            "##... ##### ####. ####### ##.#.##",
            "##... ##.## ##.## ####### ##...##",
            "##... ##.## ##.## .#####. ##...##",
            ".#### ##.## ##.## ..###.. ##...##",
        ],
    ),
    (
        "ABCDEFGHIJKL",
        [
            ".####. #####. .####. #####. ##### ##### .####. ##..## #### ...## ##..## ##...",
            "##..## ##..## ##..## ##..## ##... ##... ##.... ##..## .##. ...## ##.##. ##...",
            "##..## ##..## ##.... ##..## ##... ##... ##.... ##..## .##. ...## ####.. ##...",
            "###### #####. ##.... ##..## ####. ####. ##.### ###### .##. ...## ###... ##...",
            "##..## ##..## ##.... ##..## ##... ##... ##..## ##..## .##. ...## ####.. ##...",
            "##..## ##..## ##..## ##..## ##... ##... ##..## ##..## .##. ##.## ##.##. ##...",
            "##..## #####. .####. #####. ##### ##... .##### ##..## #### .###. ##..## #####",
        ],
    ),
    (
        "MNOPQRSTUVW",
        [
            "##...## ##..## .####. #####. .####. #####. .##### ###### ##..## ##..## ##...##",
            "###.### ###.## ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...##",
            "####### ###### ##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...##",
            "##.#.## ##.### ##..## #####. ##..## #####. .####. ..##.. ##..## ##..## ##.#.##",
            "##...## ##..## ##..## ##.... ##..## ##.##. ....## ..##.. ##..## ##..## #######",
            "##...## ##..## ##..## ##.... ##.##. ##..## ....## ..##.. ##..## .####. ###.###",
            "##...## ##..## .####. ##.... .##.## ##..## #####. ..##.. .####. ..##.. ##...##",
        ],
    ),
    (
        "XYZ!'-., ",
        [
            "##..## ##..## ###### ## ## .... .. .. ..",
            "##..## ##..## ....## ## ## .... .. .. ..",
            ".####. ##..## ...##. ## #. .... .. .. ..",
            "..##.. .####. ..##.. ## .. #### .. .. ..",
            ".####. ..##.. .##... ## .. .... .. .. ..",
            "##..## ..##.. ##.... .. .. .... ## ## ..",
            "##..## ..##.. ###### ## .. .... ## #. ..",
        ],
    ),
    (
        "0123456789",
        [
            ".###. .##. ####. ####. ##.## ##### .###. ##### .###. .###.",
            "##.## ###. ...## ...## ##.## ##... ##... ...## ##.## ##.##",
            "##.## .##. ...## ...## ##.## ####. ##... ...## ##.## ##.##",
            "##.## .##. .###. .###. ##### ...## ####. ..##. .###. .####",
            "##.## .##. ##... ...## ...## ...## ##.## .##.. ##.## ...##",
            "##.## .##. ##... ...## ...## ...## ##.## .##.. ##.## ...##",
            ".###. #### ##### ####. ...## ####. .###. .##.. .###. .###.",
        ],
    ),
];

/// One line of large letters.
#[derive(Clone, Debug)]
pub struct Blocks {
    /// Each is a column of pixels, with a bit for each row from the top.
    columns: Vec<u8>,
    /// How many cells wide a pixel is, and how many half cells tall.
    scale: u16,
}

impl Blocks {
    /// The largest that fit in `room`, unless none does or the font lacks one of the characters.
    pub fn fitted(pen: &Pen<'_>, text: &str, room: Size) -> Option<Self> {
        let mut columns = Vec::new();
        for c in text.chars() {
            let (rows, index) = FONT.iter().find_map(|sheet| Some((sheet.1, sheet.0.find(c)?)))?;
            let rows = rows.map(|row| row.split(' ').nth(index).unwrap_or_default().as_bytes());
            let column =
                |x| rows.iter().rev().fold(0, |bits, row: &&[u8]| bits << 1 | is_set(row, x));
            columns.extend((0..rows[0].len()).map(column).chain([0]));
        }
        columns.pop()?;
        let largest = (room.width / columns.len() as u16).min(room.height * 2 / HEIGHT);
        // Without half blocks, a pixel has to be whole cells.
        let scale = if pen.has_lines() { largest } else { largest / 2 * 2 };
        (scale > 0).then_some(Self { columns, scale })
    }

    pub fn size(&self) -> Size {
        Size::new(self.columns.len() as u16 * self.scale, (HEIGHT * self.scale).div_ceil(2))
    }

    /// Draws them from their top left `corner`. `color` is given shares of their width and height.
    pub fn draw(&self, pen: &mut Pen<'_>, corner: Position, color: impl Fn(f64, f64) -> Color) {
        let area = Rect::from((corner, self.size()));
        for (x, y) in (0..area.height).flat_map(|y| (0..area.width).map(move |x| (x, y))) {
            let column = self.columns[usize::from(x / self.scale)];
            let halves = [0, 1].map(|half| column >> ((2 * y + half) / self.scale) & 1 == 1);
            let share = |part: u16, whole: u16| f64::from(part) / f64::from(whole.max(2) - 1);
            let ink = Ink::new(color(share(x, area.width), share(y, area.height)));
            let (text, ink) = match halves {
                [false, false] => continue,
                [true, false] => ("▀", ink),
                [false, true] => ("▄", ink),
                [true, true] => ("█", ink),
            };
            pen.left(indented(area, x), area.y + y, text, ink);
        }
    }
}

fn is_set(row: &[u8], x: usize) -> u8 {
    u8::from(row.get(x) == Some(&b'#'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_character_has_rows_of_one_width() {
        for (characters, rows) in FONT {
            let widths = rows.map(|row| row.split(' ').map(str::len).collect::<Vec<_>>());
            assert_eq!(widths[0].len(), characters.len());
            assert!(widths.iter().all(|row| *row == widths[0]), "{characters}");
        }
    }
}
