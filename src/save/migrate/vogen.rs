//! Up to format 3, Vogen kept absences of its own, and had its own `absent`, `present` and `join`.

use crate::{
    history::{Direction, Line, apply, diff},
    names::Names,
};
use serde_json::{Value as Json, json};

/// Moves a position's absences to the club. One that the club has already stays as it is.
pub fn move_absences(position: &mut Json) {
    let players = position.pointer_mut("/state/players").and_then(Json::as_object_mut).into_iter().flatten();
    let absences = players.filter_map(|(id, player)| Some((id.clone(), player.as_object_mut()?.remove("absence")?)));
    for (id, squares) in absences.collect::<Vec<_>>() {
        let keys = ["progress", "club", "absent"];
        let absent = keys.into_iter().try_fold(position.as_object_mut(), |table, key| {
            Some(table?.entry(key).or_insert(json!({})).as_object_mut())
        });
        if let Some(absent) = absent.flatten() {
            absent.entry(id).or_insert(stand_in(&squares));
        }
    }
}

fn stand_in(squares: &Json) -> Json {
    let squares = squares.as_array().into_iter().flatten().filter_map(Json::as_str);
    let orders: Vec<String> = squares.map(|at| format!("fortify {at}")).collect();
    if orders.is_empty() { json!("defaults") } else { json!({ "orders": orders.join("; ") }) }
}

/// Turns an entry for one of Vogen's own commands into the club's.
pub fn upgrade_entry(entry: &mut Json, names: &Names) -> Option<()> {
    let (verb, rest) = entry["do"].as_str()?.split_once(' ')?;
    let event = &entry["events"][0];
    let (command, event) = match verb {
        "absent" => {
            let absent = &event["absent"];
            let cover = if stand_in(&absent["squares"]).is_object() { "orders" } else { "defaults" };
            (format!("away {rest}"), json!({ "club": { "absence": { "faction": absent["player"], "cover": cover } } }))
        }
        "present" => (format!("back {rest}"), json!({ "club": { "absence": { "faction": event["back"] } } })),
        "join" => {
            // Planetary's `join` has another event.
            let id = event["joined"].as_str()?;
            let name = names.factions.iter().find(|faction| faction.id == id).map_or(id, |faction| &faction.name);
            let what = format!("{name} joins, and its start will be drawn");
            (format!("admit {rest} -"), json!({ "overruled": { "what": what, "reason": "a late arrival" } }))
        }
        _ => return None,
    };
    *entry.pointer_mut("/events/0")? = event;
    entry["do"] = command.into();
    Some(())
}

/// Makes every patch afresh, since the club's own patches may add or remove the tables that the absences move into.
/// `position` is as it was saved, after the first `done` lines. `None` if no patch needs it, or one does not fit.
pub fn repatch(lines: &[Line], done: usize, mut position: Json) -> Option<Vec<Line>> {
    let has_absences = position["state"].to_string().contains("\"absence\":")
        || lines.iter().any(|line| line.json().contains(".absence\""));
    if !has_absences {
        return None;
    }
    for line in lines[..done].iter().rev() {
        apply(&line.entry().ok()?.patch, Direction::Back, &mut position).ok()?;
    }
    let moved = |position: &Json| {
        let mut moved = position.clone();
        move_absences(&mut moved);
        moved
    };
    let repatch = |line: &Line| {
        let mut entry = line.entry().ok()?;
        let before = moved(&position);
        apply(&entry.patch, Direction::Forward, &mut position).ok()?;
        entry.patch = diff(&before, &moved(&position));
        Some(Line::of(line.turn, &entry))
    };
    lines.iter().map(repatch).collect()
}
