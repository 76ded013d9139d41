//! The difference between two saved positions. Undo and redo apply it, and never run a rule.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A dotted path, the old value and the new. Null stands for a key that is not there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change(String, Json, Json);

impl Change {
    /// Whether it changes something in this part of the position.
    pub fn is_in(&self, part: &str) -> bool {
        self.0.split('.').next() == Some(part)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Back,
    Forward,
}

pub fn diff(old: &Json, new: &Json) -> Vec<Change> {
    let mut changes = Vec::new();
    compare("", old, new, &mut changes);
    changes
}

fn compare(path: &str, old: &Json, new: &Json, changes: &mut Vec<Change>) {
    match (old, new) {
        _ if old == new => {}
        // A table with a dot in a key is replaced whole, so paths need no escapes.
        (Json::Object(before), Json::Object(after))
            if !before.keys().chain(after.keys()).any(|key| key.contains('.')) =>
        {
            for key in before.keys().chain(after.keys().filter(|key| !before.contains_key(*key))) {
                let below = if path.is_empty() { key.clone() } else { format!("{path}.{key}") };
                compare(&below, &old[key], &new[key], changes);
            }
        }
        // Only the run of items that differs is kept, under the index at which it starts.
        (Json::Array(before), Json::Array(after)) => {
            let head = before.iter().zip(after).take_while(|(old, new)| old == new).count();
            let tail =
                before[head..].iter().rev().zip(after[head..].iter().rev()).take_while(|(old, new)| old == new).count();
            let run = |items: &[Json]| Json::from(&items[head..items.len() - tail]);
            changes.push(Change(format!("{path}.{head}"), run(before), run(after)));
        }
        _ => changes.push(Change(path.into(), old.clone(), new.clone())),
    }
}

/// Fails, part way through, if the position does not hold what the patch expects.
pub fn apply(patch: &[Change], direction: Direction, position: &mut Json) -> Result<(), String> {
    for Change(path, old, new) in patch {
        let (from, to) = if direction == Direction::Forward { (old, new) } else { (new, old) };
        let mismatch = || format!("{path} is not what the history says, so it may have been edited by hand");
        let mut keys = path.split('.');
        let last = keys.next_back().unwrap_or_default();
        match keys.try_fold(&mut *position, |table, key| table.get_mut(key)) {
            Some(Json::Object(table)) if table.get(last).unwrap_or(&Json::Null) == from => {
                if to.is_null() {
                    table.remove(last)
                } else {
                    table.insert(last.into(), to.clone())
                };
            }
            Some(Json::Array(items)) => splice(items, last, from, to).ok_or_else(mismatch)?,
            _ => return Err(mismatch()),
        }
    }
    Ok(())
}

fn splice(items: &mut Vec<Json>, start: &str, from: &Json, to: &Json) -> Option<()> {
    let (start, from, to) = (start.parse().ok()?, from.as_array()?, to.as_array()?);
    items.get(start..)?.starts_with(from).then(|| drop(items.splice(start..start + from.len(), to.iter().cloned())))
}
