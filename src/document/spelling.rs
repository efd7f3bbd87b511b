//! Guesses the word that was meant by one that is not known.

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
