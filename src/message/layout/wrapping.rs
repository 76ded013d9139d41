//! Sentences that a mail program has broken over lines.

/// A shorter line was ended by its writer.
const NARROWEST: usize = 40;
/// No sentence ends with one of these.
const OPEN_ENDS: [&str; 14] =
    ["and", "at", "from", "in", "into", "my", "shall", "should", "the", "then", "to", "towards", "will", "with"];

/// Moves each line that goes on from the one above up to that. An empty line stays, so that the numbers do.
pub fn unwrapped<'t>(lines: impl Iterator<Item = &'t str>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    let mut open: Option<usize> = None;
    for line in lines {
        let first = match open.filter(|_| line.starts_with(char::is_alphabetic) && !line.contains([':', '\t'])) {
            Some(first) => {
                joined[first] = format!("{} {line}", joined[first].trim_end());
                joined.push(String::new());
                first
            }
            None => {
                joined.push(line.into());
                joined.len() - 1
            }
        };
        let is_prose = line.len() >= NARROWEST && line.starts_with(char::is_alphabetic);
        let runs_on = line.split_whitespace().next_back().is_some_and(|last| OPEN_ENDS.contains(&last));
        open = (is_prose && runs_on).then_some(first);
    }
    joined
}
