//! One state of the file: its bytes, and all that is read from them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::encoding::Encoding;
use super::outline::{Block, outline};
use crate::document::{FileError, MAX_FILE_BYTES};
use crate::table::{PartId, Table};

#[derive(Debug)]
pub struct Draft {
    pub bytes: Vec<u8>,
    pub encoding: Encoding,
    /// With the file's own line endings.
    pub text: String,
    pub table: Result<Arc<Table>, FileError>,
    /// Empty unless the table loads.
    pub blocks: Vec<Block>,
    /// For each of the table's parts, the block that it comes from.
    owners: Vec<usize>,
}

impl Draft {
    /// Reads the contents of the file called `name`.
    pub fn new(name: &str, bytes: Vec<u8>) -> Self {
        let (encoding, text) = Encoding::decode(&bytes);
        let table = Table::parse(name, &bytes).map(Arc::new);
        let blocks = if table.is_ok() { outline(&text) } else { Vec::new() };
        let places: HashMap<_, usize> =
            blocks.iter().map(|block| (block.word.as_str(), block.index)).zip(0..).collect();
        let parts = table.iter().flat_map(|table| &table.parts);
        let keys = parts.map(|part| (part.origin.word, Some(part.origin.index)));
        let owners = keys.map(|key| places.get(&key).copied().unwrap_or(0)).collect();
        Self { bytes, encoding, text, table, blocks, owners }
    }

    /// Whether its text is the whole of the file, so that writing it back would lose nothing.
    pub fn is_editable(&self) -> bool {
        self.bytes.len() <= MAX_FILE_BYTES && self.encoding.encode(&self.text) == self.bytes
    }

    /// The block that a part comes from.
    pub fn owner(&self, part: PartId) -> usize {
        self.owners[part.0]
    }

    /// The block of a word that has this place among them.
    pub fn find(&self, word: &str, index: Option<usize>) -> Option<usize> {
        self.blocks.iter().position(|block| block.word == word && block.index == index)
    }

    /// The block that a line belongs to.
    pub fn block_on(&self, line: usize) -> usize {
        self.blocks.partition_point(|block| block.line <= line).saturating_sub(1)
    }

    /// Where each line is in the text, without its ending.
    pub fn lines(&self) -> Vec<Range<usize>> {
        let (mut lines, mut start) = (Vec::new(), 0);
        while let Some(length) = self.text[start..].find(['\r', '\n']) {
            let end = start + length;
            lines.push(start..end);
            start = end + if self.text[end..].starts_with("\r\n") { 2 } else { 1 };
        }
        lines.push(start..self.text.len());
        lines
    }

    /// The smallest step that matters on this table: 1 where the ball's radius is 15, and a
    /// millimetre on a table in metres.
    pub fn unit(&self) -> f64 {
        self.table.as_ref().map_or(1.0, |table| super::number::round_step(table.ball.radius / 25.0))
    }
}
