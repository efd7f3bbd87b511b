mod disk;
mod edits;
mod properties;

use glam::DVec2;

use super::*;
use crate::workshop::STARTER;

fn open(bytes: impl Into<Vec<u8>>) -> Editor {
    Editor::new(Opening { name: "test.toml".into(), bytes: bytes.into(), is_new: false })
}

/// The starter as people's editors might have saved it.
fn spellings() -> Vec<Vec<u8>> {
    let windows = STARTER.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        STARTER.into(),
        STARTER.trim_end().replace(" = ", "\t=\t").replace("\nr", "\n\tr").into(),
        STARTER.replace('\n', "\r").into(),
        windows.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ]
}

const INLINE: &str = "name = 'Inline'\nsize = [800, 900]\nball.radius = 15\nball.start = [400, 100]\n\
    physics = { gravity = 6_00 }\n\
    post = [{ center = [100.0, 200.0], radius = 10 }, # left\n  { center = [7e2, 200], radius = 0x0a }]\n\
    [[wall]]\npoints = [\n  [0, 0], # top\n  [0, 900],\n]\n";

impl Editor {
    fn pick(&mut self, word: &str, index: usize) -> &mut Self {
        self.select(Some(Selection::of(self.draft().find(word, Some(index)).unwrap())));
        self
    }

    fn shift(&mut self, x: f64, y: f64) -> &mut Self {
        self.move_by(DVec2::new(x, y), Snap::Grid(10.0)).unwrap();
        self
    }

    fn fields(&self) -> Vec<Field> {
        let rows = self.selected().map(|(_, block)| rows(self.draft(), block));
        rows.into_iter().flatten().flat_map(|row| row.fields).collect()
    }

    fn field(&self, key: &str) -> Field {
        self.fields().into_iter().find(|field| field.key == key).unwrap()
    }

    fn text(&self) -> &str {
        &self.draft().text
    }
}
