//! Where each section, key and value is in a file's text.

use std::ops::Range;

use glam::DVec2;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::document::Lines;

/// What the keys at the top of the file go by, which have no heading.
pub const TOP: &str = "table";

#[derive(Clone, Debug)]
pub enum Content {
    Number(f64),
    Flag(bool),
    Text(String),
    List(Vec<Value>),
    /// No key of a table takes anything else.
    Other,
}

#[derive(Clone, Debug)]
pub struct Value {
    pub span: Range<usize>,
    pub content: Content,
}

/// A key and its value.
#[derive(Clone, Debug)]
pub struct Entry {
    pub key: String,
    /// From the start of the key to the end of the value.
    pub span: Range<usize>,
    pub value: Value,
}

/// The ways in which TOML can write a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Lines under `[ball]` or `[[wall]]`.
    Heading,
    /// Lines with no heading: those at the top, or such as `ball.radius = 15`.
    Bare,
    /// `{ radius = 15 }`.
    Inline,
}

/// A section of the file.
#[derive(Clone, Debug)]
pub struct Block {
    /// Such as `wall`.
    pub word: String,
    /// Its place among the sections of that word, if there can be several.
    pub index: Option<usize>,
    pub form: Form,
    /// From its heading to its last value, or from brace to brace.
    pub span: Range<usize>,
    pub line: usize,
    /// In the order of the file.
    pub entries: Vec<Entry>,
}

/// A file's sections, in its order. The top of the file comes first.
pub fn outline(text: &str) -> Vec<Block> {
    let text = &with_line_feeds(text);
    let Ok(top) = DeTable::parse(text) else { return Vec::new() };
    let lines = Lines::new(text);
    let block = |word: &str, index, span: Range<usize>, keys: &DeTable<'_>| {
        let form = match text[span.clone()].chars().next() {
            Some('[') => Form::Heading,
            Some('{') => Form::Inline,
            _ => Form::Bare,
        };
        let entries = entries_of(keys);
        let end = entries.last().map_or(0, |last| last.span.end).max(span.end);
        let (word, line) = (word.to_owned(), lines.of(&span));
        Block { word, index, form, span: span.start..end, line, entries }
    };
    let mut blocks = vec![block(TOP, None, 0..0, top.get_ref())];
    for (word, value) in top.get_ref() {
        let sections: Vec<_> = match value.get_ref().as_array() {
            Some(items) => items.iter().zip((0..).map(Some)).collect(),
            None => vec![(value, None)],
        };
        blocks.extend(sections.into_iter().filter_map(|(section, index)| {
            Some(block(word.get_ref(), index, section.span(), section.get_ref().as_table()?))
        }));
    }
    blocks.sort_by_key(|block| block.span.start);
    blocks
}

/// TOML takes no carriage return on its own for the end of a line, but a table's file may. Every
/// byte keeps its place.
fn with_line_feeds(text: &str) -> String {
    text.split("\r\n").map(|run| run.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

fn entries_of(keys: &DeTable<'_>) -> Vec<Entry> {
    let holds_sections = |value: &DeValue<'_>| match value.as_array() {
        Some(items) => items.iter().any(|item| item.get_ref().is_table()),
        None => value.is_table(),
    };
    let mut entries: Vec<Entry> = (keys.iter())
        .filter(|(_, value)| !holds_sections(value.get_ref()))
        .map(|(key, value)| Entry {
            key: key.get_ref().to_string(),
            span: key.span().start..value.span().end,
            value: Value::of(value),
        })
        .collect();
    entries.sort_by_key(|entry| entry.span.start);
    entries
}

impl Value {
    fn of(value: &Spanned<DeValue<'_>>) -> Self {
        let content = match value.get_ref() {
            DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
                .map_or(Content::Other, |whole| Content::Number(whole as f64)),
            DeValue::Float(float) => float.as_str().parse().map_or(Content::Other, Content::Number),
            DeValue::Boolean(flag) => Content::Flag(*flag),
            DeValue::String(text) => Content::Text(text.to_string()),
            DeValue::Array(items) => Content::List(items.iter().map(Self::of).collect()),
            _ => Content::Other,
        };
        Self { span: value.span(), content }
    }

    pub fn number(&self) -> Option<f64> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Content::Text(text) = &self.content { Some(text) } else { None }
    }

    /// What a list holds. Any other value holds nothing.
    pub fn items(&self) -> &[Value] {
        if let Content::List(items) = &self.content { items } else { &[] }
    }

    /// The first two numbers of a list.
    pub fn point(&self) -> Option<DVec2> {
        let [x, y, ..] = self.items() else { return None };
        Some(DVec2::new(x.number()?, y.number()?))
    }
}

impl Block {
    pub fn entry(&self, key: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|entry| &entry.value)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    pub fn name(&self) -> Option<&str> {
        self.get("name")?.text()
    }

    /// Whether `mirror` gives it a twin.
    pub fn has_twin(&self) -> bool {
        let mirror = self.get("mirror").map(|value| &value.content);
        matches!(mirror, Some(Content::Flag(true) | Content::Text(_)))
    }
}
