//! Says why a line is not TOML, in terms of what was typed. The parser only says what it expected.

use super::error::Fault;
use super::typing::{lookalike, number_slip};

/// A longer value is not quoted in a message, nor searched for slips.
const LONGEST_QUOTED: usize = 60;

/// The parser's fault, with a plainer cause if the line shows one.
pub fn explain(text: &str, fault: Fault) -> Fault {
    let at = text.floor_char_boundary(fault.span.start);
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let code = without_text(line);
    let stray = code.char_indices().find_map(|(place, c)| Some((place, c, lookalike(c)?)));
    if let Some((place, c, cause)) = stray {
        return Fault::new(start + place..start + place + c.len_utf8(), cause);
    }
    let cause = if fault.cause.starts_with("duplicate key") {
        repetition(code.trim(), text.get(fault.span.clone()).unwrap_or_default())
    } else {
        line_slip(&code, line).or_else(|| list_slip(&code))
    };
    Fault { cause: cause.unwrap_or(fault.cause), ..fault }
}

/// A line without its comment, and with whatever is in quotes blanked out. Every byte keeps its
/// place. Text whose closing quote is missing keeps its quotation marks, which may be curly ones.
fn without_text(line: &str) -> String {
    let (mut code, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(['"', '\'', '#']) {
        let (before, quote, inside) = (&rest[..at], &rest[at..=at], &rest[at + 1..]);
        code += before;
        if quote == "#" {
            return code;
        }
        code += quote;
        let mut is_escaped = false;
        let closes = |c: char| {
            let was_escaped = is_escaped;
            is_escaped = quote == "\"" && c == '\\' && !was_escaped;
            !was_escaped && quote.starts_with(c)
        };
        let Some(end) = inside.find(closes) else { return code + inside };
        code += &"_".repeat(end);
        code += quote;
        rest = &inside[end + 1..];
    }
    code + rest
}

fn repetition(code: &str, key: &str) -> Option<String> {
    (key.len() <= LONGEST_QUOTED).then(|| {
        if code.starts_with('[') {
            format!(
                "`{key}` has a heading already; for several, give each one two brackets, \
                 [[{key}]], or else join the sections"
            )
        } else {
            format!("`{key}` is given twice under one heading")
        }
    })
}

/// What is wrong with a line that is meant to give a key its value.
fn line_slip(code: &str, line: &str) -> Option<String> {
    let opening = code.trim_start();
    if opening.starts_with("```") {
        return Some("``` is a Markdown code fence; delete that line".into());
    }
    if opening.starts_with(';') || code.contains("//") || code.contains("/*") {
        return Some("a comment starts with #".into());
    }
    let Some((key, blanked)) = code.split_once('=') else {
        return code.contains(':').then(|| "write `key = value`, with = in place of :".into());
    };
    let (value, blanked) = (line[key.len() + 1..code.len()].trim(), blanked.trim());
    if key.trim().contains(' ') && !key.contains(['[', '{']) {
        return Some("a key is one word; join its parts with _".into());
    }
    if value.len() > LONGEST_QUOTED {
        return None;
    }
    let word = value.to_lowercase();
    number_slip(value).or_else(|| {
        Some(match word.as_str() {
            "" if line.len() > code.len() => {
                "the value is missing, since # starts a comment; a colour needs quotes".into()
            }
            "" => "the value is missing after =".into(),
            "true" | "false" | "yes" | "no" | "on" | "off" => {
                format!("`{value}` must be true or false, in small letters, or else in quotes")
            }
            _ if blanked.ends_with([',', ';', '.']) && !blanked.starts_with(['[', '{']) => {
                format!("leave out the `{}` at the end of the line", &blanked[blanked.len() - 1..])
            }
            _ if blanked.starts_with(char::is_alphabetic) && !blanked.contains('"') => {
                format!("text needs quotes: \"{value}\"")
            }
            _ if blanked.contains(',') && !blanked.contains(['[', '{', '(']) => {
                format!("a list needs square brackets: [{value}]")
            }
            _ => return None,
        })
    })
}

/// What is wrong with a line of a list of numbers.
fn list_slip(code: &str) -> Option<String> {
    if code.contains('(') {
        return Some("a point or a list takes square brackets, as in [40, 25]".into());
    }
    let items = code.split(['[', ']', '=']).flat_map(|numbers| numbers.split(", "));
    let is_wrong = |item: &&str| {
        // TOML reads `1,200` as two numbers, but takes none that has a zero in front.
        let is_padded = |part: &str| part.len() > 1 && part.starts_with('0') && !part.contains('.');
        let is_sound = |part: &str| part.is_empty() || toml::de::DeValue::parse(part).is_ok();
        item.len() <= LONGEST_QUOTED
            && item.split(',').any(|part| is_padded(part) || !is_sound(part))
    };
    items.map(str::trim).filter(is_wrong).find_map(|item| {
        let slip = number_slip(item)?;
        Some(if item.contains(' ') { format!("{slip}, or put a comma between two") } else { slip })
    })
}
