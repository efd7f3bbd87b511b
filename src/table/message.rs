//! Finds what was meant as more of a rule in the text of an `award` or a `say`.
//!
//! The text takes the rest of its sentence, so it would swallow such a slip without a word.

use super::names::Places;
use crate::document::meant;

/// The words that an action starts with.
pub const ACTIONS: [&str; 16] = [
    "score",
    "award",
    "say",
    "light",
    "unlight",
    "on",
    "off",
    "start",
    "stop",
    "add",
    "set",
    "multiball",
    "lock",
    "release",
    "save",
    "extra",
];

/// These came later. A message is only taken to hold one if it is in capitals, and a whole action
/// is joined to it.
pub const LATER_ACTIONS: [&str; 8] =
    ["toggle", "extend", "win", "reset", "wait", "pick", "hold", "eject"];

/// The words that start a cue. They came later than the others, so a message that merely holds one,
/// as in `say GO, show them`, has to stay a message.
pub const CUES: [&str; 3] = ["show", "scene", "tune"];

/// What people write to multiply.
pub const TIMES: [&str; 7] = ["*", "×", "x", "X", "·", "times", "per"];

pub const AS_A_LIST: &str = "write several as a list, such as [\"one\", \"another\"]";

/// What people put between two actions.
const JOINING_SIGNS: [char; 7] = [',', ';', '&', '+', '|', '.', '!'];
const JOINING_WORDS: [&str; 3] = ["and", "then", "AND"];

/// What is wrong if `next` is the rest of the number `first`, as in `5 000` and `2 million`.
pub fn split_number(first: &str, next: &str) -> Option<String> {
    let lead: u32 = first.trim_start_matches('-').parse().ok().filter(|&lead| lead < 1000)?;
    let group = next.strip_prefix([',', '.', '\'']).unwrap_or(next);
    let after = group.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = &group[..group.len() - after.len()];
    // Nobody awards 500,360 points, so `500 360 SPIN` is an amount and a text.
    let is_odd = lead >= 100
        && lead.is_multiple_of(50)
        && !digits.starts_with('0')
        && !digits.ends_with("00")
        && !digits.ends_with("50");
    let is_group = digits.len() == 3 && !after.starts_with(char::is_alphabetic) && !is_odd;
    let is_word =
        next == "k" || ["thousand", "million"].iter().any(|word| word.eq_ignore_ascii_case(next));
    (is_group || is_word || digits.starts_with("00"))
        .then(|| format!("`{first} {next}` looks like one number; write it in digits, with no gap"))
}

/// What is wrong if an award's `text` holds a sum that was meant for its points.
pub fn lost_factor(text: &str, counters: &Places<'_>) -> Option<String> {
    let words: Vec<&str> = text.split(' ').collect();
    let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
    let is_sum = |&at: &usize| {
        let (word, next) = (words[at], words.get(at + 1).copied().unwrap_or_default());
        let mut signs = TIMES.into_iter().chain(["+", "-", "/"]);
        let Some((sign, joined)) = signs.find_map(|sign| Some((sign, word.strip_prefix(sign)?)))
        else {
            return false;
        };
        let operand = if joined.is_empty() { next } else { joined }.trim_end_matches([',', ':']);
        let is_counter = counters.contains_key(operand) && !counters.contains_key(word);
        let is_like_counter = || meant(operand, counters.keys().copied()).is_some();
        match sign {
            // Further on, `2 x bonus` is a message.
            _ if at > 0 => is_counter && !is_number(words[at - 1]) && TIMES[..3].contains(&sign),
            _ if is_counter => true,
            // Stars on both sides are decoration.
            "*" => text.matches('*').count() == 1 || (joined.is_empty() && is_number(operand)),
            "×" | "x" | "times" => joined.is_empty() && (is_number(operand) || is_like_counter()),
            "X" | "+" | "/" => joined.is_empty() && is_number(operand),
            _ => false,
        }
    };
    let sum = words[(0..words.len()).find(is_sum)?];
    Some(format!(
        "`{sum}` would be shown as text; to multiply, write `award N * COUNTER TEXT`, \
         with one * and a space on each side of it; put any other sum in brackets"
    ))
}

/// What is wrong if a second action follows a message in `text`. `is_action` tells whether some
/// words make a whole one.
pub fn lost_action(text: &str, is_action: impl Fn(&str) -> bool) -> Option<String> {
    let is_gap = |c: char| c == ' ' || JOINING_SIGNS.contains(&c);
    let starts = text.match_indices(is_gap).map(|(at, gap)| at + gap.len());
    let verb = starts.map(|at| text.split_at(at)).find_map(|(before, rest)| {
        let verb = rest.split(is_gap).next().filter(|word| {
            [&ACTIONS[..], &LATER_ACTIONS, &CUES].iter().any(|it| it.contains(word))
        })?;
        let before = before.trim_end();
        let (message, is_joined) = match before.rsplit_once(' ') {
            Some((message, word)) if JOINING_WORDS.contains(&word) => (message, true),
            _ => (before, before.ends_with(JOINING_SIGNS)),
        };
        // After a message in capitals, small letters stand out as the rule's own words.
        let stands_out = !message.contains(char::is_lowercase);
        let mut ends = rest.match_indices([',', ';', '&']).chain(rest.match_indices(" and "));
        let is_whole = is_action(rest) || ends.next().is_some_and(|end| is_action(&rest[..end.0]));
        if LATER_ACTIONS.contains(&verb) {
            return (is_whole && is_joined && stands_out).then_some(verb);
        }
        let is_listed = stands_out && before.ends_with([',', ';']) && !CUES.contains(&verb);
        (is_listed || (is_whole && (is_joined || stands_out))).then_some(verb)
    })?;
    Some(format!("`{verb}` would be shown as text; {AS_A_LIST}"))
}
