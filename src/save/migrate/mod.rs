//! Brings a save of formats 1 to 3 up to the present format as it is opened. Nothing else knows of them.
//!
//! It works on the saved values and runs no step, so every event and die stays as it was played.

mod entries;
mod vogen;

use super::{FORMAT, format::declared};
use crate::{
    document::Node,
    engine::Viewer,
    history::{Campaign, Entry, History, Line, diff},
    names::Named,
};
use serde_json::{Map, Value as Json, json};

/// What to call the copy that is kept of a save's `text` before it is first written over, if it needs one.
pub(super) fn backup_name(text: &str) -> Option<String> {
    declared(text).filter(|&format| format < FORMAT).map(|format| format!("format-{format}"))
}

/// The first half, without which the game would not open.
pub(super) fn tables(format: u32, board: &mut Json, position: &mut Json) {
    if format < FORMAT {
        // The tile rule sets once had two rulings on a Random Event for armies that are not placed yet.
        board.as_object_mut().map(|board| board.remove("unplaced"));
        upgrade_values(position);
        vogen::move_absences(position);
    }
}

/// The second half. `position` is as it was saved. A line that cannot be read stays as it is, for `check` to name.
pub(super) fn history(format: u32, campaign: Campaign, position: Option<Node>) -> Campaign {
    if format == FORMAT {
        return campaign;
    }
    let upgrade = |line: &Line| {
        entries::upgrade(line.json(), campaign.game()).map_or_else(|| line.clone(), |entry| Line::of(line.turn, &entry))
    };
    let lines: Vec<Line> = campaign.history().lines.iter().map(upgrade).collect();
    let repatched = position.and_then(|node| node.json()).and_then(|mut position| {
        upgrade_values(&mut position);
        vogen::repatch(&lines, campaign.history().done().len(), position)
    });
    let history = History { lines: repatched.unwrap_or(lines).into(), ..campaign.history().clone() };
    let campaign = Campaign::new(campaign.name.clone(), campaign.game().clone(), history);
    if format == 1 { with_fixtures(&campaign).unwrap_or(campaign) } else { campaign }
}

/// Upgrades what may stand anywhere in a position, a patch or an event.
fn upgrade_values(json: &mut Json) {
    match json {
        Json::Array(items) => items.iter_mut().for_each(upgrade_values),
        Json::Object(fields) => {
            fields.values_mut().for_each(upgrade_values);
            if let Some(battle) = proposed_battle(fields) {
                fields.insert("battle".into(), battle);
            }
        }
        _ => {}
    }
}

/// A proposed result had its battle only in its words.
fn proposed_battle(fields: &Map<String, Json>) -> Option<Json> {
    let words = fields.get("words").filter(|_| fields.contains_key("to"))?.as_str()?;
    Some(words.strip_prefix("result ")?.split(' ').next()?.into())
}

/// Format 1 had no club. Its open battles get their fixtures, as if from the last command, but without a time.
fn with_fixtures(campaign: &Campaign) -> Option<Campaign> {
    let game = campaign.game();
    let battles = game.view(Viewer::Public).game.panes.battles;
    if battles.is_empty() {
        return None;
    }
    let mut position = game.position();
    for battle in battles {
        let factions = Vec::from_iter(battle.factions.iter().take(2).map(|&side| &game.names().faction(side).id));
        position["progress"]["club"]["fixtures"][battle.id.name(game.names())] =
            json!({ "turn": game.turn(), "factions": factions });
    }
    let listed = game.at_position(&position).ok()?;
    let mut lines = campaign.history().lines.to_vec();
    if let Some(last) = lines[..campaign.history().done().len()].last_mut() {
        let mut entry: Entry = last.entry().ok()?;
        entry.patch.extend(diff(&game.position(), &listed.position()));
        *last = Line::of(last.turn, &entry);
    }
    Some(Campaign::new(campaign.name.clone(), listed, History { lines: lines.into(), ..campaign.history().clone() }))
}
