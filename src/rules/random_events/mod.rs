//! A club's table of random events, for the rule sets that have none of their own. It has the tile campaigns' format.

mod roll;

pub use roll::{Query, roll_all, roll_earned};

use super::prelude::*;
use crate::{
    document::Table,
    engine::{Step, TableRules, World, is_default},
    house::{
        Advantages, Rule,
        tables::{Against, Do, On, Spec, TableName, Until},
    },
    text::or_list,
};
use serde::{Deserialize, Serialize};
use std::{ops::Not, sync::Arc};

/// For a rule set's list of tables. None is rolled unless the setup names a file.
pub const TABLE: (&str, &str) = ("events", include_str!("example.toml"));
/// For a rule set with pieces on the map.
pub const RULES: TableRules =
    TableRules { fault: |spec, keys, table| lack(spec, keys, table, &[Do::Move]), are_published: false };
/// For one with no pieces, whose buildings are the house rules'.
pub const RULES_WITH_BUILDINGS: TableRules =
    TableRules { fault: |spec, keys, table| lack(spec, keys, table, &[Do::Build, Do::Demolish]), are_published: false };
/// The name of [`roll_all`] among the steps that open a turn.
pub const STEP: &str = "events";
/// For a rule set's list of rolls.
pub const ROLL: Term = Term::new("event", "on the club's table of random events");

pub trait HasEvents: Alliances {
    /// What it knows a battle by.
    type Battle: Copy + PartialEq;
    /// Its list of rolls, and the two among them that are [`ROLL`] and [`grades::ROLL`].
    type Roll: Terms;
    const EVENT_ROLL: Self::Roll;
    const RESULT_ROLL: Self::Roll;

    fn events(&mut self) -> &mut RandomEvents<Self::Battle>;
    fn battles_to_play(&self) -> Vec<Self::Battle>;
    /// Whether a die alone may take the section from its owner, or give it one.
    fn may_pass(&self, at: SectionId) -> bool;
    fn pass(&mut self, step: &mut Step<Self>, at: SectionId, owner: Option<FactionId>);
    /// The name of the building that stands in a section, if the rule set has buildings.
    fn site(&mut self, _: SectionId) -> Option<&mut Option<Arc<str>>> {
        None
    }
    /// Whose piece stands in the section, if it is free to be moved.
    fn movable(&self, _: SectionId) -> Option<FactionId> {
        None
    }
    /// Whether the piece in `from` may go into or through `to`.
    fn may_shift(&self, _from: SectionId, _to: SectionId) -> bool {
        false
    }
    fn shift(&mut self, _: &mut Step<Self>, _from: SectionId, _to: SectionId) {}
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "B: Deserialize<'de>"))]
pub struct RandomEvents<B> {
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub earned: Earned,
    /// The last turn for which the factions were lined up, and those of them that are still to roll.
    #[serde(default, skip_serializing_if = "is_default")]
    turn: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    to_roll: Vec<FactionId>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    effects: Vec<Effect<B>>,
}

/// Points or a note for a faction's battles.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Effect<B> {
    faction: FactionId,
    rule: Rule,
    until: Until,
    /// The open battles that it counts in, however long they take to be played.
    battles: Vec<B>,
    /// It counts in no further one.
    #[serde(default, skip_serializing_if = "Not::not")]
    spent: bool,
}

impl<B> Default for RandomEvents<B> {
    fn default() -> Self {
        Self { earned: Earned::default(), turn: 0, to_roll: Vec::new(), effects: Vec::new() }
    }
}

impl<B: Copy + PartialEq> RandomEvents<B> {
    pub fn is_unused(&self) -> bool {
        self.turn == 0 && self.effects.is_empty() && is_default(&self.earned)
    }

    /// Those whose events this turn still waits for.
    pub fn to_roll(&self) -> impl Iterator<Item = FactionId> {
        self.to_roll.iter().copied()
    }

    /// A battle has begun, so what its sides have in store counts in it.
    pub fn join(&mut self, battle: B, sides: &[FactionId]) {
        let is_due = |effect: &&mut Effect<B>| !effect.spent && sides.contains(&effect.faction);
        for effect in self.effects.iter_mut().filter(is_due).filter(|effect| !effect.battles.contains(&battle)) {
            effect.battles.push(battle);
            effect.spent = effect.until == Until::Battle;
        }
    }

    /// The battle is off, so what counted only in it is in store again.
    pub fn release(&mut self, battle: B) {
        for effect in self.effects.iter_mut().filter(|effect| effect.battles.contains(&battle)) {
            effect.battles.retain(|&other| other != battle);
            effect.spent &= effect.until != Until::Battle;
        }
    }

    /// Puts the points and the note of `rule` in store for a faction.
    pub fn grant(&mut self, faction: FactionId, rule: &Rule, until: Until) {
        let rule = Rule { name: rule.name.clone(), points: rule.points, note: rule.note.clone(), ..Rule::default() };
        self.effects.push(Effect { faction, rule, until, battles: Vec::new(), spent: false });
    }

    /// This turn's rolls that may be thrown by hand: the events', and those that results have earned.
    pub fn rolls<R: HasEvents>(&self, world: World<R>) -> impl Iterator<Item = (Label, Face)> {
        let events = self.to_roll().map(|faction| (Label::new(R::EVENT_ROLL, faction), 6));
        events.chain(self.earned.rolls(world, R::RESULT_ROLL))
    }

    /// What the rules in force give a side, and then its events.
    pub fn added_to<'a>(&'a self, mut advantages: Advantages<'a>, battle: B, side: FactionId) -> Advantages<'a> {
        let counting = self.effects.iter().filter(|effect| effect.faction == side && effect.battles.contains(&battle));
        counting.for_each(|effect| advantages.add(&effect.rule, 1));
        advantages
    }

    /// A faction's page with what it has in store.
    pub fn shown_on(&self, mut page: Page, focus: Focus) -> Page {
        let is_in_store =
            |effect: &&Effect<B>| !effect.spent && focus == Focus::Subject(Subject::Faction(effect.faction));
        let row = |Effect { rule, until, .. }: &Effect<B>| {
            vec![rule.name.clone(), format!("{} ({})", gift(rule), until.term().help)]
        };
        page.listed("From events", self.effects.iter().filter(is_in_store).map(row).collect());
        page
    }

    fn begin_turn(&mut self, turn: u32, order: Vec<FactionId>, open_battles: &[B]) {
        self.turn = turn;
        self.to_roll = order;
        self.effects.retain_mut(|effect| {
            effect.spent |= effect.until == Until::Turn;
            effect.battles.retain(|battle| open_battles.contains(battle));
            !effect.spent || !effect.battles.is_empty()
        });
    }
}

/// "+150 points", or a note's text.
fn gift(rule: &Rule) -> String {
    rule.points.map(|points| format!("{points} points")).or(rule.note.clone()).unwrap_or_default()
}

/// What an effect asks for that the rule set lacks. It can do what all can, and its `own`.
fn lack(spec: &Spec, keys: &Table, table: Option<TableName>, own: &[Do]) -> Option<String> {
    let known = [&[Do::Points, Do::Rule, Do::Note, Do::GainTile, Do::TakeTile, Do::LoseTile], own].concat();
    let is_for_result = table.is_none();
    // What strikes the opponent has been read as striking that one rival.
    let strikes_opponent =
        spec.action.can_strike() && spec.on() == On::Rival && spec.against == Some(Against::Opponent);
    let is_on_opponent = strikes_opponent || spec.on() == On::Opponent && spec.against.is_none();
    let is_for_land = matches!(spec.action, Do::GainTile | Do::TakeTile | Do::LoseTile | Do::Move);
    Some(match spec.action {
        action if !known.contains(&action) => format!(
            "this rule set cannot carry out `{}`; its events can do {}",
            action.id(),
            or_list(known.iter().map(|known| known.id()))
        ),
        _ if is_on_opponent && !is_for_result => "this effect needs an opponent, and events are not rolled for a battle".into(),
        _ if !is_on_opponent && (!matches!(spec.on(), On::Player | On::Rival) || spec.against.is_some()) => {
            "in this rule set an event is on the `player` or on a `rival`, or after a result on the `opponent`, and counts against anyone".into()
        }
        _ if is_for_result && spec.until() == Until::Turn => "after a result, the turn may bring no more battles; choose battle or campaign".into(),
        Do::Move if keys.get("amount").is_none() || spec.amount.is_some_and(|amount| amount < 1) => "`move` needs an `amount` of 1 or more".into(),
        Do::GainTile if spec.on() != On::Player => "`gain-tile` cannot be on a rival; use `take-tile`".into(),
        Do::Build if spec.on() != On::Player => "`build` cannot be on a rival".into(),
        _ if spec.when.is_some() || spec.unless.is_some() => "only the tile campaigns know `if` and `unless`".into(),
        _ if spec.until() == Until::Season => "this rule set has no seasons; choose battle, turn or campaign".into(),
        _ if is_for_land && !spec.names.is_empty() => format!("in this rule set `{}` takes no `name`", spec.action.id()),
        Do::Points if keys.get("amount").is_none() => "`points` needs an `amount`".into(),
        Do::Rule | Do::Note if spec.names.is_empty() => format!("`{}` needs its text as `name`", spec.action.id()),
        _ => return None,
    })
}
