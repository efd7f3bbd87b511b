//! Guesses the word that was meant by one that is not known.

/// A misspelling has at most one wrong letter in so many, or one in all if it is shorter.
const LETTERS_PER_SLIP: usize = 3;

/// Fewer letters than this are the start of too many words to say which was meant.
const SHORTEST_START: usize = 3;

/// A message lists the known words only if there are at most this many.
const MOST_LISTED: usize = 40;

/// The known word that `word` is a misspelling, the start or the last part of, if any is.
pub fn meant<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let length = word.chars().count();
    let most_slips = (length / LETTERS_PER_SLIP).max(1).min(length.saturating_sub(1));
    let distance = |known: &str| {
        let known = known.to_lowercase();
        let extra = known.chars().count().abs_diff(length);
        let is_part = length >= SHORTEST_START
            && (known.starts_with(&word)
                || known.strip_suffix(&word).is_some_and(|start| start.ends_with('_')));
        if is_part {
            return Some(extra);
        }
        (extra <= most_slips)
            .then(|| strsim::osa_distance(&word, &known))
            .filter(|&slips| slips <= most_slips)
    };
    let candidates = known.into_iter().filter_map(|known| Some((distance(known)?, known)));
    candidates.min_by_key(|candidate| candidate.0).map(|best| best.1)
}

/// "unknown `kind` `word`", with the known word that was meant or else with all of them.
pub fn unknown<'a>(kind: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(40).collect();
    let mut known: Vec<&str> = known.into_iter().collect();
    if let Some(guess) = meant(&word, known.iter().copied()) {
        return format!("unknown {kind} `{word}`; did you mean `{guess}`?");
    }
    known.sort_unstable();
    known.dedup();
    match known[..] {
        [] => format!("unknown {kind} `{word}`; this table has none"),
        [only] => format!("unknown {kind} `{word}`; there is only `{only}`"),
        _ if known.len() > MOST_LISTED => format!("unknown {kind} `{word}`"),
        _ => format!("unknown {kind} `{word}`; there are: {}", known.join(", ")),
    }
}
