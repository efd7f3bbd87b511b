//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::text::printable;

/// A cause, and the bytes of the file that it concerns.
#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Range<usize>,
    pub cause: String,
}

impl Fault {
    pub fn new(span: Range<usize>, cause: impl Into<String>) -> Self {
        Self { span, cause: cause.into() }
    }
}

/// Why a file did not load. It displays as one line: `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    /// Counts from 1.
    pub line: Option<usize>,
    pub cause: String,
    /// That line's text, and the bytes of it that are at fault.
    excerpt: Option<(String, Range<usize>)>,
}

impl FileError {
    /// A fault with the file as a whole.
    pub fn whole(file: &str, cause: impl fmt::Display) -> Self {
        Self {
            file: printable(file),
            line: None,
            cause: printable(&cause.to_string()),
            excerpt: None,
        }
    }

    pub(super) fn at(file: &str, text: &str, fault: &Fault) -> Self {
        let start = (0..=fault.span.start.min(text.len())).rfind(|&at| text.is_char_boundary(at));
        let (before, after) = text.split_at(start.unwrap_or(0));
        let lead = printable(&before[before.rfind('\n').map_or(0, |at| at + 1)..]);
        let rest = after.lines().next().unwrap_or_default();
        let marked = printable(rest.get(..fault.span.len()).unwrap_or(rest));
        let range = lead.len()..lead.len() + marked.len();
        Self {
            line: Some(line_of(text, before.len())),
            excerpt: Some((lead + &printable(rest), range)),
            ..Self::whole(file, &fault.cause)
        }
    }

    /// The message, followed by the line at fault with a mark under the place.
    pub fn report(&self) -> String {
        let title = Level::ERROR.primary_title(self.to_string());
        let group = match (&self.excerpt, self.line) {
            (Some((text, range)), Some(line)) => title.element(
                Snippet::source(text)
                    .line_start(line)
                    .annotation(AnnotationKind::Primary.span(range.clone())),
            ),
            _ => annotate_snippets::Group::with_title(title),
        };
        Renderer::plain().term_width(100).render(&[group])
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for FileError {}

/// The line that a byte is on, counting from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Where each line of a text ends, for finding the lines of many spans.
pub struct Lines(Vec<usize>);

impl Lines {
    pub fn new(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(at, _)| at).collect())
    }

    /// The line that a span starts on, counting from 1.
    pub fn of(&self, span: &Range<usize>) -> usize {
        1 + self.0.partition_point(|&newline| newline < span.start)
    }
}
