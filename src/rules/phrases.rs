//! Parts of sentences that several rule sets have.

use super::prelude::*;
use crate::text::and_list;

/// ", by Mud", to follow a roll that rules have changed.
pub fn by_rules(rules: &[String]) -> String {
    if rules.is_empty() { String::new() } else { format!(", by {}", and_list(rules)) }
}

/// " from Red", to follow a section that was taken, unless it was neutral.
pub fn from_owner(owner: Option<FactionId>, names: &Names) -> String {
    owner.map_or_else(String::new, |owner| say!(names, " from {}", owner))
}
