//! Text and numbers as they are shown to people.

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

/// A number with its thousands set apart: `12,500`.
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// One cell of a bar that is so many eighths of a cell tall. Rows count from the bottom.
pub fn bar(eighths: usize, row: usize) -> char {
    [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths.saturating_sub(8 * row).min(8)]
}
