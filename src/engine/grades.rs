//! A result's grade: the field that asks for it, and the rolls that it earns.
//!
//! A result can be corrected until it is carried out, so its rolls wait in [`Earned`] for the rule set's step.

use super::{BattleView, Event, LoggedEvent, Manner, Outcome, Rules, Verdict, World};
use crate::{
    dice::Face,
    form::{BattleId, Choice, Form, Halt, Label, Pick, Term, Terms},
    house::{
        grade::{DRAW, Grade, WIN},
        tables::Chart,
    },
    names::{FactionId, Named, Names},
};
use serde::{Deserialize, Serialize};

/// For a rule set's list of rolls.
pub const ROLL: Term = Term::new("result", "on the club's table for a grade of result");
/// The name of the step that makes them.
pub const STEP: &str = "grades";

/// A checked result, with the grade that was named for it.
pub(crate) struct Graded<R: Rules> {
    entry: R::Entry,
    battle: BattleId,
    grade: Option<String>,
}

impl<R: Rules> Graded<R> {
    /// The rule set's form of a result and then, for a game that was played and won, any grade of the club's.
    pub fn form(state: &R, world: World<R>, battle: BattleId, form: &mut Form) -> Result<Self, Halt> {
        let start = form.values().len();
        let entry = state.result_form(world, battle, form)?;
        let said = &form.values()[start..];
        let is_won = matches!(said.first().and_then(Verdict::from_value), Some(Verdict::Winner | Verdict::Garrison));
        let is_played = said.iter().all(|value| Manner::from_value(value) != Some(Manner::Forfeit));
        let own = &world.house.own;
        let mut named = own.grades.iter().filter(|grade| is_won && is_played && !is_implied::<R>(grade)).peekable();
        if named.peek().is_none() {
            return Ok(Self { entry, battle, grade: None });
        }
        let hint = |name: &String| own.grade(name).map(Grade::words).unwrap_or_default();
        let choice = Choice::new("the grade", named.map(|grade| grade.name.clone())).hint(&hint);
        Ok(Self { entry, battle, grade: form.maybe("none of these", choice)? })
    }

    pub fn enter(self, state: &mut R, world: World<R>) -> Vec<LoggedEvent<R::Event>> {
        let Self { entry, battle, grade } = self;
        // Entering the result may take the battle off the list.
        let views = if world.house.own.grades.is_empty() { Vec::new() } else { state.panes(world).battles };
        let mut events = Vec::new();
        state.enter(world, entry, &mut |event| events.push(event));
        state.earned().forget(battle, world.names);
        let outcome = events.iter().find_map(Event::result).map(|(_, outcome)| outcome);
        if let Some((view, outcome)) = views.iter().find(|view| view.id == battle).zip(outcome) {
            state.earned().due.extend(dues(world, view, outcome, grade.as_deref()));
        }
        let graded = grade.map(|grade| LoggedEvent::Graded { battle: battle.name(world.names), grade });
        events.into_iter().map(LoggedEvent::Rules).chain(graded).collect()
    }
}

/// Whether the rule set's own form says when a result has this grade.
fn is_implied<R: Rules>(grade: &Grade) -> bool {
    let manners = Manner::ALL.iter().filter(|&&manner| manner != Manner::Massacre || R::INFO.has_massacres);
    manners.map(|manner| manner.id()).chain([WIN, DRAW]).any(|name| grade.is_called(name))
}

/// The winners' rolls, then the losers'.
fn dues<R: Rules>(world: World<R>, battle: &BattleView, outcome: Outcome, named: Option<&str>) -> Vec<Due> {
    let own = &world.house.own;
    let grade = match outcome {
        Outcome::Won { by, .. } => {
            [named, by.map(Terms::id), Some(WIN)].into_iter().flatten().find_map(|name| own.grade(name))
        }
        Outcome::Drawn => own.grade(DRAW),
        Outcome::Postponed => None,
    };
    let Some(grade) = grade else { return Vec::new() };
    let mut sides: Vec<&[FactionId]> = battle.rivals.iter().map(|rival| &rival.factions[..]).collect();
    let has_won = |side: &[FactionId]| outcome.winner().is_some_and(|winner| side.contains(&winner));
    sides.sort_by_key(|side| !has_won(side));
    let mut dues = Vec::new();
    for side in &sides {
        let lost = outcome != Outcome::Drawn && !has_won(side);
        let opponent = sides.iter().copied().flatten().find(|other| !side.contains(other)).copied();
        let due =
            |&faction| Due { battle: battle.id.name(world.names), grade: grade.name.clone(), faction, lost, opponent };
        dues.extend(side.iter().map(due).filter(|_| grade.table(lost).is_some()));
    }
    dues
}

/// One side's roll for one result.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Due {
    battle: String,
    grade: String,
    pub faction: FactionId,
    lost: bool,
    pub opponent: Option<FactionId>,
}

impl Due {
    pub fn is_for(&self, battle: BattleId, names: &Names) -> bool {
        self.battle == battle.name(names)
    }
}

/// The rolls that results have earned.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Earned {
    due: Vec<Due>,
    /// The turn of the last roll, and who has made each of that turn's.
    turn: u32,
    rolled: Vec<FactionId>,
}

impl Earned {
    /// Drops what a battle has earned, as its result no longer stands.
    pub fn forget(&mut self, battle: BattleId, names: &Names) {
        self.due.retain(|due| !due.is_for(battle, names));
    }

    /// Takes the next roll, with its table and label. `kind` is the rule set's own [`ROLL`].
    pub fn next<'a, R: Rules>(
        &mut self,
        world: World<'a, R>,
        kind: impl Terms,
        in_play: &[FactionId],
    ) -> Option<(Due, &'a Chart, Label)> {
        while !self.due.is_empty() {
            let due = self.due.remove(0);
            let table = world.house.own.grade(&due.grade).and_then(|grade| grade.table(due.lost));
            let Some(table) = table.filter(|_| in_play.contains(&due.faction)) else { continue };
            if std::mem::replace(&mut self.turn, world.turn) != world.turn {
                self.rolled.clear();
            }
            let label = label(kind, due.faction, self.made(due.faction, world.turn));
            self.rolled.push(due.faction);
            return Some((due, table, label));
        }
        None
    }

    /// Those that may be thrown by hand: all that are earned, and for each faction the one after.
    pub fn rolls<R: Rules>(&self, world: World<R>, kind: impl Terms) -> Vec<(Label, Face)> {
        let of = |faction| {
            let earned = self.made(faction, world.turn) + self.due.iter().filter(|due| due.faction == faction).count();
            (0..=earned).map(move |earlier| (label(kind, faction, earlier), 6))
        };
        world.names.faction_ids().filter(|_| !world.house.own.grades.is_empty()).flat_map(of).collect()
    }

    fn made(&self, faction: FactionId, turn: u32) -> usize {
        self.rolled.iter().filter(|&&roller| self.turn == turn && roller == faction).count()
    }
}

/// `result/red`, and `result/red/2` for its second of the turn.
fn label(kind: impl Terms, faction: FactionId, earlier: usize) -> Label {
    let label = Label::new(kind, faction);
    if earlier == 0 { label } else { label.and((earlier + 1).to_string()) }
}
