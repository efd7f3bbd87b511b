//! What is wrong with a file, and where.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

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

/// Why a table did not load. It displays as one line: `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableError {
    pub file: String,
    /// Counts from 1.
    pub line: Option<usize>,
    pub cause: String,
    /// That line's text, and the bytes of it that are at fault.
    excerpt: Option<(String, Range<usize>)>,
}

impl TableError {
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

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.cause),
            None => write!(f, "{}: {}", self.file, self.cause),
        }
    }
}

impl std::error::Error for TableError {}

/// The line that a byte is on, counting from 1.
pub fn line_of(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Whether a terminal would obey this character rather than show it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone's text, made safe to show in a terminal or a log.
pub fn printable(text: &str) -> String {
    let safe = |c| match c {
        '\t' | '\n' => ' ',
        c if is_unprintable(c) => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(safe).collect()
}

/// The known word that is most like `word`.
fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let likeness = |known: &str| {
        strsim::jaro_winkler(&word, known) + strsim::normalized_damerau_levenshtein(&word, known)
    };
    known
        .into_iter()
        .map(|known| (likeness(known), known))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|best| best.1)
}

/// The known word that `word` is a misspelling or the start of, if any is.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// A misspelling has at least this share of its letters right.
    const LIKENESS: f64 = 0.6;
    let word: String = word.to_lowercase().chars().take(64).collect();
    nearest(&word, known).filter(|guess| {
        guess.starts_with(&word) || strsim::normalized_damerau_levenshtein(&word, guess) >= LIKENESS
    })
}

/// "unknown `kind` `word`", with the nearest known word. If that is too far off to have been meant,
/// the known words follow.
pub fn unknown<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 32;
    let word: String = word.chars().take(40).collect();
    let mut known: Vec<&str> = known.into_iter().collect();
    let Some(guess) = nearest(&word, known.iter().copied()) else {
        return format!("unknown {kind} `{word}`; this table has none");
    };
    let message = format!("unknown {kind} `{word}`; did you mean `{guess}`?");
    known.sort_unstable();
    known.dedup();
    if meant(&word, [guess]).is_some() || !(2..=MOST_LISTED).contains(&known.len()) {
        return message;
    }
    format!("{message} There are: {}", known.join(", "))
}
