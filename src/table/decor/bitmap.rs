//! Small pictures of dots, for emblems and for the display.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{DVec2, IVec2};

use crate::document::{Section, unknown};

/// The most dots across a picture, and down it. A row is the bits of one word.
const LARGEST: usize = 64;

/// A picture in one colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    width: usize,
    rows: Vec<u64>,
}

impl Bitmap {
    pub fn size(&self) -> IVec2 {
        IVec2::new(self.width as i32, self.rows.len() as i32)
    }

    /// Whether a dot is set. None is outside the picture.
    pub fn get(&self, dot: IVec2) -> bool {
        let is_inside = (dot.cmpge(IVec2::ZERO) & dot.cmplt(self.size())).all();
        is_inside && self.rows[dot.y as usize] >> dot.x & 1 == 1
    }

    /// Whether it is set at a place, given in shares of its width and its height.
    pub fn covers(&self, share: DVec2) -> bool {
        self.get((share * self.size().as_dvec2()).floor().as_ivec2())
    }

    /// Reads a `[[picture]]`. A short row is blank at its end.
    pub(super) fn read(keys: &mut Section<'_>) -> Self {
        let rows = keys.texts("rows");
        keys.require_some("rows", &rows);
        for row in &rows {
            if let Some(stray) = row.get_ref().chars().find(|c| !"#. ".contains(*c)) {
                let cause = format!("`rows` takes # for a dot and . for none, not `{stray}`");
                keys.reject_at(row.span(), cause);
            }
        }
        let width = rows.iter().map(|row| row.get_ref().len()).max().unwrap_or(0);
        if !(1..=LARGEST).contains(&width) || rows.len() > LARGEST {
            keys.reject("rows", format!("must be from 1 to {LARGEST} dots across and down"));
            return Self::default();
        }
        let bits =
            |row: &str| row.bytes().rev().fold(0, |bits, c| bits << 1 | u64::from(c == b'#'));
        Self { width, rows: rows.iter().map(|row| bits(row.get_ref())).collect() }
    }
}

/// Pictures by name.
#[derive(Clone, Debug, Default)]
pub struct Pictures(pub BTreeMap<String, Arc<Bitmap>>);

impl Pictures {
    /// The one picture or the several that `key` names.
    pub fn named(&self, keys: &mut Section<'_>, key: &'static str) -> Vec<Arc<Bitmap>> {
        let mut found = Vec::new();
        for name in keys.texts(key) {
            let Some(picture) = self.0.get(*name.get_ref()) else {
                let cause = unknown("picture", name.get_ref(), self.0.keys().map(String::as_str));
                keys.reject_at(name.span(), format!("in `{key}`: {cause}"));
                break;
            };
            found.push(Arc::clone(picture));
        }
        found
    }
}
