//! The text on the table: which cell each label starts in, and its ink.

use compact_str::CompactString;
use glam::{DVec2, IVec2};

use super::color::{blend, in_cube};
use super::frame::Look;
use super::layout::CELL;
use super::pen::{Ink, width};
use super::picture::{Label, LabelStyle, Picture, is_offbeat};
use super::raster::{self, Raster};

/// The rows that a name tag tries, from its own.
const TAG_ROWS: [i32; 4] = [0, 1, -2, 2];

/// Letters that stand closer than this many cells are read as one word.
const WORD_PITCH: f64 = 3.5;

/// A label as it is to be written.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Its first cell in the whole picture.
    pub start: IVec2,
    pub text: CompactString,
    pub ink: Ink,
}

/// The picture's labels as captions. They are only worked out again when something has changed.
#[derive(Debug, Default)]
pub struct Lettering {
    labels: Vec<Label>,
    /// The scale, whether blinking labels are dim, and whether floating ones show.
    setting: (DVec2, bool, bool),
    pub captions: Vec<Caption>,
}

impl Lettering {
    /// Follows the picture. Gives the captions that have come or gone.
    pub fn update(&mut self, picture: &Picture, raster: &Raster, look: Look) -> Vec<Caption> {
        let scale = raster.scale;
        let is_dim = !look.reduced_motion && is_offbeat(picture.tick);
        let setting = (scale, is_dim, look.is_lavish());
        if self.setting == setting && self.labels == picture.labels {
            return Vec::new();
        }
        self.setting = setting;
        self.labels.clone_from(&picture.labels);
        let caption = |(label, start): (&Label, IVec2)| {
            let ink = match label.style {
                LabelStyle::Plain => Ink::new(label.color),
                LabelStyle::Lit => Ink::new(label.color).reversed().bold(),
                LabelStyle::Pointer if raster.is_fine() => return None,
                LabelStyle::Beckoning | LabelStyle::Pointer if is_dim => {
                    Ink::new(in_cube(blend(label.color, picture.art.floor, 0.3)))
                }
                LabelStyle::Floating if !look.is_lavish() => return None,
                _ => Ink::new(label.color).bold(),
            };
            Some((Caption { start, text: label.text.clone(), ink }, label.style))
        };
        let (starts, mut new) = (starts(&picture.labels, scale), Vec::new());
        for (mut caption, style) in picture.labels.iter().zip(starts).filter_map(caption) {
            if style == LabelStyle::Tag {
                caption.start.y += free_row(&caption, &new);
            } else if style == LabelStyle::Plain {
                caption.start.y +=
                    i32::from(new.last().is_some_and(|last| runs_into(last, &caption)));
            }
            new.push(caption);
        }
        let old = std::mem::replace(&mut self.captions, new);
        let gone = old.iter().filter(|caption| !self.captions.contains(caption));
        let come = self.captions.iter().filter(|caption| !old.contains(caption));
        gone.chain(come).cloned().collect()
    }
}

/// Whether two words in a row would be read as one, as the names of lamps are on a small table.
fn runs_into(first: &Caption, second: &Caption) -> bool {
    let ([length, other_length], step) =
        ([first, second].map(|it| width(&it.text)), second.start - first.start);
    step.y == 0 && length.min(other_length) > 2 && (0..=length.into()).contains(&step.x)
}

/// How many rows a tag has to move to be clear of `others`.
fn free_row(tag: &Caption, others: &[Caption]) -> i32 {
    let end = |caption: &Caption| caption.start.x + i32::from(width(&caption.text));
    let is_free = |rows: &i32| {
        let row = others.iter().filter(|other| other.start.y == tag.start.y + rows);
        row.into_iter().all(|other| other.start.x > end(tag) || end(other) < tag.start.x)
    };
    TAG_ROWS.into_iter().find(is_free).unwrap_or(0)
}

/// The first cell of each label. Letters that are evenly spaced on the table are evenly spaced in
/// cells too, where rounding each alone would give `F U EL`.
pub fn starts(labels: &[Label], scale: DVec2) -> Vec<IVec2> {
    let first_cell = |label: &Label| {
        let overhang = f64::from(width(&label.text).saturating_sub(1)) / 2.0;
        label.at * scale / CELL - DVec2::X * overhang
    };
    let mut places: Vec<DVec2> = labels.iter().map(first_cell).collect();
    let is_letter = |&index: &usize| width(&labels[index].text) == 1;
    let mut letters: Vec<usize> = (0..labels.len()).filter(is_letter).collect();
    let exact = places.clone();
    letters.sort_by(|&a, &b| {
        exact[a].y.total_cmp(&exact[b].y).then(exact[a].x.total_cmp(&exact[b].x))
    });
    let adjoin = |&a: &usize, &b: &usize| {
        (exact[b].y - exact[a].y).abs() < 1e-6 && exact[b].x - exact[a].x < WORD_PITCH
    };
    for word in letters.chunk_by(adjoin).filter(|word| word.len() > 2) {
        let (left, right, gaps) = (exact[word[0]].x, exact[word[word.len() - 1]].x, word.len() - 1);
        let pitch = (right - left) / gaps as f64;
        let is_even =
            word.windows(2).all(|pair| (exact[pair[1]].x - exact[pair[0]].x - pitch).abs() < 0.2);
        let whole = pitch.round().max(1.0);
        let first = (left + right - whole * gaps as f64) / 2.0;
        for (&letter, place) in word.iter().zip(0..).filter(|_| is_even) {
            places[letter].x = first + whole * f64::from(place);
        }
    }
    places.into_iter().map(raster::floor).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::color::WHITE;

    #[test]
    fn a_word_of_lamps_is_evenly_spaced_at_every_scale() {
        let letter = |(c, place): (char, i32)| {
            let at = DVec2::new(130.0 + 37.0 * f64::from(place), 300.0);
            Label::new(at, &c.to_string(), WHITE, LabelStyle::Plain)
        };
        let labels: Vec<Label> = "FUEL".chars().zip(0..).map(letter).collect();
        for step in 20..180 {
            let cells = starts(&labels, DVec2::splat(f64::from(step) / 1000.0));
            let gaps: Vec<i32> = cells.windows(2).map(|pair| pair[1].x - pair[0].x).collect();
            assert!(gaps[0] > 0 && gaps == [gaps[0]; 3], "{step}: {gaps:?}");
        }
    }
}
