//! The difference between two saved positions. Undo and redo apply it, and never run a rule.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

/// A dotted path, the old value and the new. Null stands for a key that is not there.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Change(String, Json, #[serde(default, skip_serializing_if = "Json::is_null")] Json);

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
        (Json::Array(before), Json::Array(after)) => compare_lists(path, before, after, changes),
        _ => changes.push(Change(path.into(), old.clone(), new.clone())),
    }
}

/// Only the runs of items that differ are kept, each under the index at which it starts. A table that stays ends a run.
fn compare_lists(path: &str, before: &[Json], after: &[Json], changes: &mut Vec<Change>) {
    let same = |(old, new): &(&Json, &Json)| old == new;
    let tail = before.iter().rev().zip(after.iter().rev()).take_while(same).count();
    let (mut before, mut after) = (&before[..before.len() - tail], &after[..after.len() - tail]);
    let mut start = 0;
    loop {
        let head = before.iter().zip(after).take_while(same).count();
        (before, after) = (&before[head..], &after[head..]);
        if before.is_empty() && after.is_empty() {
            return;
        }
        let mut tables = before.iter().enumerate().filter(|(_, item)| item.is_object());
        let kept = tables.find_map(|(index, item)| Some((index, after.iter().position(|new| new == item)?)));
        let (removed, added) = kept.unwrap_or((before.len(), after.len()));
        changes.push(Change(format!("{path}.{}", start + head), before[..removed].into(), after[..added].into()));
        (before, after) = (&before[removed..], &after[added..]);
        start += head + added;
    }
}

/// Fails, part way through, if the position does not hold what the patch expects.
pub fn apply(patch: &[Change], direction: Direction, position: &mut Json) -> Result<(), String> {
    for index in 0..patch.len() {
        // A list's later runs are counted as if the earlier ones had been replaced.
        let Change(path, old, new) =
            &patch[if direction == Direction::Forward { index } else { patch.len() - 1 - index }];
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
    let start = start.parse().ok()?;
    let from = from.as_array()?;
    let to = to.as_array()?;
    items.get(start..)?.starts_with(from).then(|| drop(items.splice(start..start + from.len(), to.iter().cloned())))
}
