//! A result's grade: the field that asks for it, and the rolls that it earns.
//!
//! A result can be corrected until it is carried out, so its rolls wait in [`Earned`] for the rule set's step.

use super::{BattleView, Event, LoggedEvent, Manner, Outcome, Rules, Verdict, World};
use crate::{
    dice::Face,
    form::{BattleId, Choice, Form, Halt, Label, Pick, Term, Terms},
    house::{
        grade::{BYE, DRAW, Grade, WIN},
        tables::Chart,
    },
    names::{FactionId, Named, Names},
    sorting::OrderBy,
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
        let grade = if is_won && is_played && !R::OWN_GRADES { ask(world, form)? } else { None };
        Ok(Self { entry, battle, grade })
    }

    pub fn enter(self, state: &mut R, world: World<R>) -> Vec<LoggedEvent<R::Event>> {
        let Self { entry, battle, grade } = self;
        // Entering the result may take the battle off the list.
        let views =
            if world.house.grades.is_empty() || R::OWN_GRADES { Vec::new() } else { state.panes(world).battles };
        let mut events = Vec::new();
        state.enter(world, entry, &mut |event| events.push(event));
        state.earned().forget(battle, world.names);
        let outcome = events.iter().find_map(Event::result).map(|(_, outcome)| outcome);
        if let Some((view, outcome)) = views.iter().find(|view| view.id == battle).zip(outcome)
            && let Some(grade) = of_result(world, outcome, grade.as_deref())
        {
            state.earned().add(dues(world, view, outcome, grade));
        }
        let graded = grade.map(|grade| LoggedEvent::Graded { battle: battle.name(world.names), grade });
        events.into_iter().map(LoggedEvent::Rules).chain(graded).collect()
    }
}

/// Whether the rule set's own form says when a result has this grade.
fn is_implied<R: Rules>(grade: &Grade) -> bool {
    let manners = Manner::ALL.iter().filter(|&&manner| manner != Manner::Massacre || R::INFO.has_massacres);
    manners.map(|manner| manner.id()).chain([WIN, DRAW, BYE]).any(|name| grade.is_called(name))
}

/// Those of the grades that a win can be given by name.
fn named<'a, R: Rules>(world: World<'a, R>) -> impl Iterator<Item = &'a Grade> {
    world.house.grades.iter().filter(|grade| !is_implied::<R>(grade))
}

/// The field for the grade of a game that was played and won, if there are any to name.
pub fn ask<R: Rules>(world: World<R>, form: &mut Form) -> Result<Option<String>, Halt> {
    let names: Vec<String> = named(world).map(|grade| grade.name.clone()).collect();
    if names.is_empty() {
        return Ok(None);
    }
    let plain = match of_result(world, Outcome::Won { winner: None, by: None }, None) {
        Some(grade) if R::OWN_GRADES => format!("as usual: {}", grade.name),
        _ => "none of these".into(),
    };
    let hint = |name: &String| world.house.grade(name).map(Grade::words).unwrap_or_default();
    form.maybe(&plain, Choice::new("the grade", names).hint(&hint))
}

/// The grade that a result counts as. Where all that it earns comes by grade, a plain win counts as the first.
pub fn of_result<'a, R: Rules>(world: World<'a, R>, outcome: Outcome, given: Option<&str>) -> Option<&'a Grade> {
    match outcome {
        Outcome::Won { by, .. } => {
            let found =
                [given, by.map(Terms::id), Some(WIN)].into_iter().flatten().find_map(|it| world.house.grade(it));
            found.or_else(|| named(world).next().filter(|_| R::OWN_GRADES))
        }
        Outcome::Drawn => world.house.grade(DRAW),
        Outcome::Postponed => None,
    }
}

/// The winners' rolls, then the losers'.
fn dues<R: Rules>(world: World<R>, battle: &BattleView, outcome: Outcome, grade: &Grade) -> Vec<Due> {
    let mut sides: Vec<&[FactionId]> = battle.rivals.iter().map(|rival| &rival.factions[..]).collect();
    let has_won = |side: &[FactionId]| outcome.winner().is_some_and(|winner| side.contains(&winner));
    sides.order_by_key(|side| !has_won(side));
    let mut dues = Vec::new();
    for side in &sides {
        let lost = outcome != Outcome::Drawn && !has_won(side);
        let opponent = sides.iter().copied().flatten().find(|other| !side.contains(other)).copied();
        dues.extend(side.iter().filter_map(|&own| Due::new(battle.id.name(world.names), grade, own, lost, opponent)));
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
    /// `None` if the grade has no table for that side.
    pub fn new(
        battle: String,
        grade: &Grade,
        faction: FactionId,
        lost: bool,
        opponent: Option<FactionId>,
    ) -> Option<Self> {
        grade.table(lost).map(|_| Self { battle, grade: grade.name.clone(), faction, lost, opponent })
    }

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

fn has_tables(grade: &Grade) -> bool {
    grade.tables().next().is_some()
}

impl Earned {
    pub fn add(&mut self, dues: impl IntoIterator<Item = Due>) {
        self.due.extend(dues);
    }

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
            let table = world.house.grade(&due.grade).and_then(|grade| grade.table(due.lost));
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
        world.names.faction_ids().filter(|_| world.house.grades.iter().any(has_tables)).flat_map(of).collect()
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
