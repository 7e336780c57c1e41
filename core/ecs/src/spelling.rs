//! Hints for names that do not exist.

/// The most names that a message lists.
const LISTED: usize = 16;
/// Bounds the search, so that a file with many names and many mistakes is still refused quickly.
const SEARCHED: usize = 2_000;

/// The name that `wrong` is most likely a misspelling of, if any is close.
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    nearest_of(wrong, &mut names.into_iter())
}

fn nearest_of<'a>(wrong: &str, names: &mut dyn Iterator<Item = &'a str>) -> Option<&'a str> {
    let folded = |name: &str| name.chars().take(48).flat_map(char::to_lowercase).collect::<String>();
    let wrong = folded(wrong);
    let scored = names.take(SEARCHED).map(|name| (strsim::osa_distance(&wrong, &folded(name)), name));
    let (distance, name) = scored.min_by_key(|(distance, _)| *distance)?;
    (distance <= (wrong.len() / 3).clamp(1, 3)).then_some(name)
}

/// The end of a message about a name that does not exist: the nearest spelling, and what is allowed.
///
/// ```
/// let hint = verbatick_ecs::suggest("coim", ["coin", "bee", "coin"]);
/// assert_eq!(hint, r#"; did you mean "coin"? (allowed: coin, bee)"#);
/// ```
pub fn suggest<'a>(wrong: &str, allowed: impl IntoIterator<Item = &'a str>) -> String {
    hint(wrong, &mut allowed.into_iter())
}

fn hint(wrong: &str, allowed: &mut dyn Iterator<Item = &str>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let allowed: Vec<&str> = allowed.take(SEARCHED).filter(|name| seen.insert(*name)).collect();
    if allowed.is_empty() {
        return "; none is defined".into();
    }
    let more = if allowed.len() > LISTED { ", …" } else { "" };
    let list = allowed[..allowed.len().min(LISTED)].join(", ");
    match nearest(wrong, allowed) {
        Some(name) => format!("; did you mean {name:?}? (allowed: {list}{more})"),
        None => format!(" (allowed: {list}{more})"),
    }
}
