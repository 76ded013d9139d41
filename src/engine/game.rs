//! A position of any rule set, as front ends, saves and bots see it.

use super::{
    AwaitedRoll, BattleId, Command, Faction, Field, Filler, Focus, FormId, Halt, Info, Issued, Names, Page, Question,
    Refusal, Status, Term, Terms, Told, Value, View, Viewer, Whole,
    event::Happening,
    names::MOST_FACTIONS,
    play::Play,
    progress::{MOST_TURNS, Progress, Stage},
    setup::faction_fault,
};
use crate::{dice::Secret, document::Table, map::Map};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::sync::Arc;

/// The phase of a finished campaign.
pub const OVER: &str = "over";

/// Implemented once, for every rule set.
pub trait Game: super::tactics::Counsel + super::umpire::Forecast + Send + Sync {
    fn info(&self) -> &'static Info;
    fn names(&self) -> &Names;
    fn turn(&self) -> u32;
    /// The phase's id, or `over`.
    fn phase(&self) -> &'static str;
    fn phases(&self) -> &'static [Term];
    fn actions(&self) -> &'static [Term];
    fn questions(&self) -> &[Question];
    fn club(&self) -> &super::Club;
    fn awaited_rolls(&self) -> &[AwaitedRoll];
    /// The battles whose results the phase waits for.
    fn unplayed(&self) -> Vec<BattleId>;

    fn is_over(&self) -> bool {
        self.phase() == OVER
    }

    /// The orders, results and actions that can be entered now.
    fn forms(&self) -> Vec<FormId>;
    /// Runs a form without entering it. Returns the values for a [`Command::Enter`].
    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt>;
    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32;
    /// Refuses the command with no change, or applies it.
    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal>;
    /// Notes when each battle came up, but for those that are `older` than their fixtures.
    /// It is apart from [`Self::execute`] because simulations have no use for it.
    fn keep_diary(&mut self, now: super::Moment, older: &[BattleId]);
    /// The last command's events and rolls, in their saved form.
    fn account(&self) -> (Vec<Json>, Vec<Json>);
    /// A saved event in words; `None` if it is not for `viewer`.
    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<Told>, String>;

    fn view(&self, viewer: Viewer) -> View;
    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page>;
    /// The output of `show --json`.
    fn json(&self, viewer: Viewer) -> Json;

    fn secret(&self) -> &Secret;
    fn board(&self) -> Json;
    /// All that commands change, in its saved form.
    fn position(&self) -> Json;
    /// Replaces the position, unless the new one is unsound.
    fn restore(&mut self, position: &Json) -> Result<(), String>;
    /// The same position with other dice.
    fn with_secret(&self, secret: Secret) -> Box<dyn Game>;
}

impl<R: Whole> Game for Play<R> {
    fn info(&self) -> &'static Info {
        R::INFO
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn turn(&self) -> u32 {
        self.progress.turn
    }

    fn phase(&self) -> &'static str {
        if self.progress.winners.is_some() { OVER } else { self.progress.phase.id() }
    }

    fn phases(&self) -> &'static [Term] {
        R::Phase::TERMS
    }

    fn actions(&self) -> &'static [Term] {
        R::Action::TERMS
    }

    fn questions(&self) -> &[Question] {
        &self.progress.questions
    }

    fn club(&self) -> &super::Club {
        &self.progress.club
    }

    fn awaited_rolls(&self) -> &[AwaitedRoll] {
        &self.progress.awaited_rolls
    }

    fn unplayed(&self) -> Vec<BattleId> {
        if self.is_over() { Vec::new() } else { self.state.unplayed(self.world()) }
    }

    fn forms(&self) -> Vec<FormId> {
        if self.is_over() { Vec::new() } else { self.state.forms(self.world()) }
    }

    fn fill(&self, form: &FormId, filler: &mut dyn Filler) -> Result<Vec<Value>, Halt> {
        self.fill_form(form, filler).map(|(_, values)| values)
    }

    fn appeal(&self, form: &FormId, field: &Field, option: &Value) -> u32 {
        self.state.appeal(self.world(), form, field, option)
    }

    fn execute(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.apply(issued, command)
    }

    fn keep_diary(&mut self, now: super::Moment, older: &[BattleId]) {
        self.list_fixtures(&|battle| (!older.contains(&battle)).then_some(now.at));
    }

    fn account(&self) -> (Vec<Json>, Vec<Json>) {
        self.names.scope(|| (self.events.iter().map(logged).collect(), self.rolls.iter().map(logged).collect()))
    }

    fn tell(&self, event: &Json, viewer: Viewer) -> Result<Option<Told>, String> {
        let happening = self.names.scope(|| Happening::<R::Event>::deserialize(event));
        Ok(happening.map_err(|_| format!("unknown event {event}"))?.tell(&self.names, viewer, R::INFO.victory_rule))
    }

    fn view(&self, viewer: Viewer) -> View {
        View::of(self, viewer)
    }

    fn page(&self, viewer: Viewer, focus: Focus) -> Option<Page> {
        self.state.page(self.world(), viewer, focus)
    }

    fn json(&self, viewer: Viewer) -> Json {
        self.names.scope(|| self.view(viewer).json(self.state.json(self.world(), viewer)))
    }

    fn secret(&self) -> &Secret {
        &self.secret
    }

    fn board(&self) -> Json {
        self.names.scope(|| saved(&self.board))
    }

    fn position(&self) -> Json {
        self.names.scope(|| {
            json!({ "factions": saved(&self.names.factions), "progress": saved(&self.progress), "state": saved(&self.state) })
        })
    }

    fn restore(&mut self, position: &Json) -> Result<(), String> {
        fn part<T: serde::de::DeserializeOwned>(position: &Json, key: &str) -> Result<T, String> {
            T::deserialize(&position[key]).map_err(|error| error.to_string())
        }
        let names = checked_names(self.names.map.clone(), part(position, "factions")?)?;
        let (progress, state) = names.scope(|| (part(position, "progress"), part(position, "state")));
        *self = Self::new(names, self.board.clone(), self.secret.clone(), progress?, state?).checked()?;
        Ok(())
    }

    fn with_secret(&self, secret: Secret) -> Box<dyn Game> {
        Box::new(Self::new(self.names.clone(), self.board.clone(), secret, self.progress.clone(), self.state.clone()))
    }
}

/// Opens the `map`, `board` and `position` of a save. No rule is run.
pub(super) fn open<R: Whole>(save: &Table, secret: Secret) -> Option<Box<dyn Game>> {
    let part = |key| save.require(key, "it from a copy of the save");
    let (map, board, position) = (part("map"), part("board"), part("position"));
    let map = Arc::new(map?.table(|table| Map::read(table, &mut |_, _| ()))?);
    position?.table(|table| {
        let part = |key| table.require(key, "it from a copy of the save");
        let (factions, progress, state) = (part("factions"), part("progress"), part("state"));
        let names = checked_names(map, factions?.deserialize()?).map_or_else(|fault| factions?.refuse(fault), Some)?;
        let (board, progress, state) =
            names.scope(|| Some((board?.deserialize(), progress?.deserialize(), state?.deserialize())))?;
        match Play::<R>::new(names, board?, secret, progress?, state?).checked() {
            Ok(play) => Some(Box::new(play) as Box<dyn Game>),
            Err(fault) => position?.refuse(format!("this position is impossible: {fault}")),
        }
    })
}

pub(super) fn checked_names(map: Arc<Map>, factions: Vec<Faction>) -> Result<Names, String> {
    if factions.len() > MOST_FACTIONS {
        return Err(format!("a campaign has at most {MOST_FACTIONS} factions"));
    }
    match (0..factions.len()).find_map(|index| faction_fault(&factions[index], &factions[..index])) {
        Some(fault) => Err(fault),
        None => Ok(Names { map, factions: Arc::new(factions) }),
    }
}

impl<R: Whole> Play<R> {
    pub(super) fn checked(self) -> Result<Self, String> {
        let Progress { turn, stage, settings, .. } = &self.progress;
        if *turn.max(&settings.turns.unwrap_or(0)) > MOST_TURNS {
            return Err(format!("a campaign has at most {MOST_TURNS} turns"));
        }
        if let (Stage::Entering(step) | Stage::Resolving(step), None) = (stage, self.cursor()) {
            return Err(format!("the {} phase has no step {step}", self.progress.phase.id()));
        }
        if self.progress.entered_dice.values().flatten().any(|&face| face == 0) {
            return Err("a die shows 0".into());
        }
        self.progress.club.check()?;
        self.state.check(self.world())?;
        Ok(self)
    }
}

/// A part of the position as it is saved: without nulls, which TOML lacks. Call it inside [`Names::scope`].
pub(super) fn saved(value: &impl Serialize) -> Json {
    without_nulls(json!(value), 0)
}

/// An event or a roll as it is saved. A table's only key may name an enum's variant, so that null stays.
fn logged(value: &impl Serialize) -> Json {
    without_nulls(json!(value), 1)
}

/// Drops the nulls from every table that has more than `keys` keys.
fn without_nulls(json: Json, keys: usize) -> Json {
    match json {
        Json::Object(fields) => {
            let spared = fields.len() <= keys;
            let kept = fields.into_iter().filter(|(_, field)| spared || !field.is_null());
            kept.map(|(key, field)| (key, without_nulls(field, keys))).collect()
        }
        Json::Array(items) => items.into_iter().map(|item| without_nulls(item, keys)).collect(),
        plain => plain,
    }
}
