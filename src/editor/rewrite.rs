//! Changes a few spans of a file's text, and leaves every other byte as it was.

use std::ops::Range;

use glam::DVec2;

use super::number::{respell, spell, tidy};
use super::outline::{Block, Form, Value};

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// Every span is one of the text as it was before any of the changes.
pub struct Rewrite<'t> {
    text: &'t str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'t> Rewrite<'t> {
    pub fn of(text: &'t str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn finish(mut self) -> String {
        self.changes.sort_by_key(|change| change.0.start);
        let (mut new, mut done) = (String::with_capacity(self.text.len() + 64), 0);
        for (span, replacement) in &self.changes {
            new += &self.text[done..span.start.max(done)];
            new += replacement;
            done = done.max(span.end);
        }
        new + &self.text[done..]
    }

    pub fn spelling(&self, value: &Value) -> &'t str {
        &self.text[value.span.clone()]
    }

    pub fn replace(&mut self, span: Range<usize>, text: impl Into<String>) {
        self.changes.push((span, text.into()));
    }

    /// A number that already has this value keeps its spelling.
    pub fn set_number(&mut self, value: &Value, number: f64) {
        if value.number().map(tidy) != Some(tidy(number)) {
            self.replace(value.span.clone(), respell(self.spelling(value), number));
        }
    }

    pub fn set_point(&mut self, value: &Value, point: DVec2) {
        for (item, number) in value.items().iter().zip(point.to_array()) {
            self.set_number(item, number);
        }
    }

    /// Gives a key a number, whether or not it is there yet.
    pub fn set_key(&mut self, block: &Block, key: &str, number: f64) {
        match block.get(key) {
            Some(value) => self.set_number(value, number),
            None => self.add_key(block, key, &spell(number)),
        }
    }

    /// The key goes last, with the indent or the dotted prefix of the one before it.
    pub fn add_key(&mut self, block: &Block, key: &str, value: &str) {
        let (at, lead) = match (block.form, block.entries.last()) {
            (Form::Inline, Some(last)) => (last.span.end, ", ".to_owned()),
            (Form::Inline, None) => (block.span.start + 1, String::new()),
            (_, last) => {
                let start = last.map_or(block.span.start, |last| last.span.start);
                let prefix = &self.text[self.line_start(start)..start];
                (self.line_end(block.span.end), [self.newline(), prefix].concat())
            }
        };
        self.replace(at..at, format!("{lead}{key} = {value}"));
    }

    pub fn remove_key(&mut self, block: &Block, key: &str) {
        let Some(index) = block.entries.iter().position(|entry| entry.key == key) else { return };
        let spans: Vec<_> = block.entries.iter().map(|entry| entry.span.clone()).collect();
        match block.form {
            Form::Inline => self.remove_among(&spans, index),
            _ => self.replace(self.whole_lines(&spans[index]), ""),
        }
    }

    /// The new item is set apart from the one at `index` as the list's first two are.
    pub fn insert_item(&mut self, list: &Value, index: usize, item: &str) {
        let gap = match list.items() {
            [first, second, ..] => &self.text[first.span.end..second.span.start],
            _ => ", ",
        };
        let gap = if gap.contains('#') { ", " } else { gap };
        if let Some(at) = list.items().get(index).map(|before| before.span.end) {
            self.replace(at..at, [gap, item].concat());
        }
    }

    pub fn remove_item(&mut self, list: &Value, index: usize) {
        let spans: Vec<_> = list.items().iter().map(|item| item.span.clone()).collect();
        self.remove_among(&spans, index);
    }

    /// Adds a section of `key = value` lines after the block `after`, or else at the end.
    pub fn add_block(&mut self, after: Option<&Block>, heading: &str, lines: &[String]) {
        if let Some(Block { form: Form::Inline, span, .. }) = after {
            return self.replace(span.end..span.end, format!(", {{ {} }}", lines.join(", ")));
        }
        let at = self.line_end(after.map_or(self.text.trim_end().len(), |it| it.span.end));
        let lines = ["", "", heading].into_iter().chain(lines.iter().map(String::as_str));
        self.replace(at..at, lines.collect::<Vec<_>>().join(self.newline()));
    }

    /// A comment above the block stays, since it may be about those below too.
    pub fn remove_block(&mut self, blocks: &[Block], block: &Block) {
        match (block.form, block.index) {
            (Form::Inline, Some(index)) => {
                let siblings = blocks.iter().filter(|other| other.word == block.word);
                self.remove_among(&siblings.map(|it| it.span.clone()).collect::<Vec<_>>(), index);
            }
            (Form::Bare, _) => block.entries.iter().for_each(|it| self.remove_key(block, &it.key)),
            _ => {
                // The blank line that sets it off goes with it.
                let lines = self.whole_lines(&block.span);
                let is_set_off = self.text[..lines.start].ends_with(LINE_ENDS);
                let start = if is_set_off { self.ending_before(lines.start) } else { lines.start };
                self.replace(start..lines.end, "");
            }
        }
    }

    /// Removes one of several things that have commas between them, and no comment.
    fn remove_among(&mut self, spans: &[Range<usize>], index: usize) {
        let Some(own) = spans.get(index) else { return };
        let with_next =
            spans.get(index + 1).map(|next| (own.end..next.start, own.start..next.start));
        let with_last = spans[..index].last().map(|last| (last.end..own.start, last.end..own.end));
        let plain = with_next.or(with_last).filter(|it| !self.text[it.0.clone()].contains('#'));
        let rest = self.text[own.end..].trim_start().strip_prefix(',');
        let with_comma = own.start..rest.map_or(own.end, |rest| self.text.len() - rest.len());
        self.replace(plain.map_or(with_comma, |it| it.1), "");
    }

    /// The file's own line ending.
    pub fn newline(&self) -> &'static str {
        let first = &self.text[self.line_end(0)..];
        ["\r\n", "\r"].into_iter().find(|ending| first.starts_with(ending)).unwrap_or("\n")
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind(LINE_ENDS).map_or(0, |end| end + 1)
    }

    fn line_end(&self, at: usize) -> usize {
        self.text[at..].find(LINE_ENDS).map_or(self.text.len(), |length| at + length)
    }

    /// Where the line before the one that starts here has its ending.
    fn ending_before(&self, start: usize) -> usize {
        start.saturating_sub(if self.text[..start].ends_with("\r\n") { 2 } else { 1 })
    }

    /// The lines that a span is on, with the ending before them. The last line may have none after.
    fn whole_lines(&self, span: &Range<usize>) -> Range<usize> {
        self.ending_before(self.line_start(span.start))..self.line_end(span.end)
    }
}
