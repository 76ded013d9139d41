//! Text as people type and read it: matching names, suggesting corrections, joining lists.
//!
//! ```
//! use wartable::text::{fold, slug};
//! assert_eq!(fold("Witch’s  Wood"), "witchswood");
//! assert_eq!(slug("Dark Host"), "dark-host");
//! ```

mod decode;

pub use decode::decode;

use std::fmt::Display;

/// The longest name that a file or a form may give to anything.
const LONGEST_NAME: usize = 60;
/// The same for a remark or a house rule.
pub const LONGEST_PROSE: usize = 400;

/// A name without its case, accents, spacing and punctuation, for comparing.
pub fn fold(text: &str) -> String {
    let mut folded = deunicode::deunicode(text);
    folded.retain(|c| c.is_ascii_alphanumeric());
    folded.make_ascii_lowercase();
    folded
}

/// Whether both [`fold`] to the same. It makes no strings for ASCII, since simulations ask often.
pub fn fold_alike(first: &str, second: &str) -> bool {
    fn letters(text: &str) -> impl Iterator<Item = u8> {
        text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase())
    }
    if first.is_ascii() && second.is_ascii() { letters(first).eq(letters(second)) } else { fold(first) == fold(second) }
}

/// The lower-case id that scripts use for a name.
pub fn slug(name: &str) -> String {
    let plain = deunicode::deunicode(name).replace('\'', "").to_lowercase();
    let words: Vec<&str> = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join("-")
}

/// Why `name` cannot be a name, if it cannot.
pub fn name_error(name: &str) -> Option<String> {
    if name.chars().any(is_unprintable) {
        Some("a name cannot hold control characters".into())
    } else if name.chars().count() > LONGEST_NAME {
        Some(format!("a name has at most {LONGEST_NAME} characters"))
    } else if fold(name).is_empty() {
        Some("a name needs a letter or a digit".into())
    } else {
        None
    }
}

/// Control characters, and the marks that reorder the text around them.
fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` with nothing in it that a terminal would obey. Line breaks stay.
pub fn printable(text: &str) -> String {
    let safe = |c| match c {
        '\n' => '\n',
        '\t' => ' ',
        c if is_unprintable(c) => '?',
        c => c,
    };
    text.chars().map(safe).collect()
}

/// Typed text in quotes, cut short enough to stand in a message.
pub fn quoted(typed: &str) -> String {
    let head: String = typed.chars().take(LONGEST_NAME).collect();
    let more = if head.len() < typed.len() { "..." } else { "" };
    format!("\"{}{more}\"", printable(&head).replace('\n', " "))
}

/// The candidate that `typed` is most likely a typo of. The first wins a tie.
pub fn nearest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    let typed = fold(typed);
    if typed.len() > LONGEST_NAME {
        return None;
    }
    // One character alone is a typo of anything.
    let typos = if typed.len() < 2 { 0 } else { (typed.len() / 3).clamp(1, 3) };
    let letters = |text: &str| {
        let mut bytes = text.as_bytes().to_vec();
        bytes.sort_unstable();
        bytes
    };
    candidates
        .into_iter()
        .filter_map(|candidate| {
            let folded = Some(fold(candidate.as_ref())).filter(|folded| folded.len().abs_diff(typed.len()) <= typos)?;
            let distance = strsim::osa_distance(&typed, &folded);
            // Swapped characters are the likelier typo: 83 means 38 sooner than 3.
            let rank = (distance <= typos).then(|| (distance, letters(&typed) != letters(&folded)));
            rank.map(|rank| (rank, candidate))
        })
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, candidate)| candidate)
}

/// "; did you mean X?", or nothing when no candidate is near.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> String {
    nearest(typed, candidates).map_or_else(String::new, |near| format!("; did you mean {}?", near.as_ref()))
}

/// The likely typo if there is one, else the whole choice.
pub fn suggest_among<S: AsRef<str>>(typed: &str, candidates: &[S]) -> String {
    match did_you_mean(typed, candidates) {
        suggestion if suggestion.is_empty() && !candidates.is_empty() => {
            format!("; choose {}", or_list(candidates.iter().map(AsRef::as_ref)))
        }
        suggestion => suggestion,
    }
}

/// Says that `typed` has several meanings, and names the first few.
pub fn could_be(typed: &str, meanings: impl ExactSizeIterator<Item = impl Display>) -> String {
    const MOST_NAMED: usize = 8;
    let rest = (meanings.len() > MOST_NAMED).then(|| count(meanings.len() - MOST_NAMED, "other"));
    let named = meanings.take(MOST_NAMED).map(|meaning| meaning.to_string());
    format!("{} could be {}", quoted(typed), or_list(named.chain(rest)))
}

/// "a, b and c".
pub fn and_list(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items, "and")
}

/// "a, b or c".
pub fn or_list(items: impl IntoIterator<Item = impl Display>) -> String {
    join(items, "or")
}

fn join(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// A whole number, whose thousands may be set off: 1000, 1.000, 1,000, 1'000 or 1 000.
pub fn whole_number(typed: &str) -> Option<i64> {
    let Some(mark) = typed.chars().find(|c| ".,'’ \u{a0}\u{202f}\u{2009}".contains(*c)) else {
        return typed.parse().ok();
    };
    let (first, rest) = typed.split_once(mark)?;
    let lead = first.trim_start_matches(['+', '-']);
    let grouped =
        (1..=3).contains(&lead.len()) && !lead.starts_with('0') && rest.split(mark).all(|group| group.len() == 3);
    typed.replace(mark, "").parse().ok().filter(|_| grouped)
}

/// "1 battle", "2 battles", "2 armies".
pub fn count(number: usize, noun: &str) -> String {
    if number == 1 { format!("1 {noun}") } else { format!("{number} {}", plural(noun)) }
}

/// By the usual English endings.
pub fn plural(noun: &str) -> String {
    match noun.strip_suffix('y').filter(|stem| !stem.ends_with(['a', 'e', 'o', 'u'])) {
        Some(stem) => format!("{stem}ies"),
        None if ["s", "x", "ch", "sh"].iter().any(|ending| noun.ends_with(ending)) => format!("{noun}es"),
        None => format!("{noun}s"),
    }
}

/// `text` with its first letter in upper case.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

/// With a full stop, unless it ends a sentence already.
pub fn closed(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.into() } else { format!("{text}.") }
}

pub fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}
