//! The difference between two saved positions. Undo and redo apply it, and never run a rule.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A dotted path, the old value and the new. Null stands for a key that is not there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change(String, Json, Json);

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
        let table = keys.try_fold(&mut *position, |table, key| table.get_mut(key)).and_then(Json::as_object_mut);
        let table = table.filter(|table| table.get(last).unwrap_or(&Json::Null) == from).ok_or_else(mismatch)?;
        if to.is_null() {
            table.remove(last);
        } else {
            table.insert(last.into(), to.clone());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn a_patch_runs_both_ways() {
        let old = json!({ "a": { "gone": 1, "same": [1] }, "dotted": { "x.y": 1 } });
        let new = json!({ "a": { "same": [1], "new": { "b": 2 } }, "dotted": { "x.y": 2 } });
        let (patch, mut position) = (diff(&old, &new), old.clone());
        apply(&patch, Direction::Forward, &mut position).unwrap();
        assert_eq!(position, new);
        apply(&patch, Direction::Back, &mut position).unwrap();
        assert_eq!(position, old);
        assert!(apply(&patch, Direction::Back, &mut position).is_err());
    }
}
