//! Guesses at what a misspelt word was meant to be.

/// The `known` word that `word` most likely misspells; the first of equally near ones.
///
/// A slip is a letter added, lost, changed or swapped with the next. One is allowed for every
/// three letters, and letter case does not count.
pub fn closest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let allowed = (word.chars().count() / 3).min(3);
    let lower_case = word.to_lowercase();
    known
        .into_iter()
        .filter(|other| other.as_ref() != word)
        .filter(|other| other.as_ref().len().abs_diff(word.len()) <= allowed)
        .map(|other| (strsim::osa_distance(&lower_case, &other.as_ref().to_lowercase()), other))
        .filter(|(slips, _)| *slips <= allowed)
        .min_by_key(|(slips, _)| *slips)
        .map(|(_, other)| other)
}

/// Whether two different words are so alike that this alone suggests a misspelling.
pub fn is_slip(word: &str, meant: &str) -> bool {
    let allowed = 1 + word.len() / 12;
    closest(word, [meant]).is_some()
        && strsim::osa_distance(&word.to_lowercase(), &meant.to_lowercase()) <= allowed
}

#[cfg(test)]
mod tests {
    use super::closest;

    #[test]
    fn slips_are_recognised_and_other_words_are_not() {
        let known = ["health", "shoot", "go"];
        assert_eq!(closest("helath", known), Some("health"));
        assert_eq!(closest("SHOOT", known), Some("shoot"));
        assert_eq!(closest("no", known), None);
        assert_eq!(closest("armour", known), None);
    }
}
