//! Up to format 3 an entry had only its words. The lists here are those formats' words, and never change.

use super::upgrade_values;
use crate::{
    club::ClubGame,
    document::from_json,
    engine::logged,
    form::{ClubCommand, FormId, Pick, Terms, Value, Word},
    history::{Entry, EntryForm},
    names::{Id, Names},
};
use serde_json::{Value as Json, json};

const SECRET_COMMANDS: [&str; 3] = ["away", "trade", "play"];
const SECRET_OVERRULINGS: [&str; 3] = ["order", "card", "set"];

pub fn upgrade(line: &str, game: &ClubGame) -> Option<Entry> {
    let mut json: Json = serde_json::from_str(line).ok()?;
    super::vogen::upgrade_entry(&mut json, game.names());
    let words = Word::split(json["do"].as_str()?);
    let verb = words.first()?.text.as_str();
    let second = words.get(1).map_or("", |word| word.text.as_str());
    upgrade_values(&mut json);
    json["form"] = json!(form(verb, second));
    for event in json.get_mut("events").and_then(Json::as_array_mut).into_iter().flatten() {
        upgrade_event(event, game.names());
    }
    let mut entry: Entry = from_json(&json, &[]).ok()?;
    entry.secret = SECRET_COMMANDS.contains(&verb) || verb == "overrule" && SECRET_OVERRULINGS.contains(&second);
    entry.rolls = entry.rolls().ok()?.iter().map(logged).collect();
    entry.battle = match (verb, second) {
        ("result" | "settle" | "fixture", _) => Some(1),
        ("overrule", "result" | "cancel" | "invaders" | "sheet") => Some(2),
        // In one rule set these are a piece's.
        ("overrule", "points") => words.get(2)?.text.parse::<u32>().is_ok().then_some(2),
        _ => None,
    };
    if matches!(entry.form, EntryForm::Club(command) if FormId::Club(command).overrules()) {
        let fields = words.iter().take_while(|word| word.whole || word.text != "because");
        entry.note_ids(&Vec::from_iter(fields.filter_map(|word| value(word, game.names()))), game.names());
    }
    Some(entry)
}

fn form(verb: &str, second: &str) -> EntryForm {
    match verb {
        "step" => EntryForm::Step,
        "end" => EntryForm::End,
        "order" => EntryForm::Order(second.into()),
        "answer" => EntryForm::Answer(second.into()),
        "result" => EntryForm::Result(second.into()),
        "roll" => EntryForm::Roll,
        _ => ClubCommand::from_id(verb).map_or_else(|| EntryForm::Action(verb.into()), EntryForm::Club),
    }
}

/// A number that is also a section's id is taken for the section, so a search may find an overruling too many.
fn value(word: &Word, names: &Names) -> Option<Value> {
    if word.whole {
        return Some(Value::Text(word.text.clone()));
    }
    let subject = names.subject_with_id(&word.text).map(|subject| subject.value());
    subject.or_else(|| names.map.by_id(&word.text).map(Value::Section))
}

/// An effect that was gained or lost had its holder only by name.
fn upgrade_event(event: &mut Json, names: &Names) {
    for kind in ["gained", "lost"] {
        let Some(holder) = event[kind]["holder"].as_str() else { continue };
        let faction = names.faction_ids().find(|&faction| names.faction(faction).name == holder).map(Id::Faction);
        let piece = || names.piece_candidates(holder).first().copied().map(Id::Piece);
        if let Some(owner) = faction.or_else(piece) {
            event[kind]["owner"] = names.scope(|| logged(&owner));
        }
    }
}
