//! What a rule set provides.

use super::{ClosingTime, Event, Focus, Info, OrderView, Page, Panes, Setup, Step, Viewer, Wait, teams::Merit};
use crate::{
    dice::Face,
    document::Table,
    form::{BattleId, Field, Form, FormId, Halt, Label, Refusal, Term, Terms, Value},
    house::House,
    map::{Feature, Map, PerSection, SectionId},
    names::{FactionId, Names, Subject},
};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeMap;

/// What the rules may read besides their own state.
pub struct World<'a, R: Rules> {
    pub names: &'a Names,
    pub map: &'a Map,
    pub board: &'a R::Board,
    pub house: &'a House,
    pub turn: u32,
    pub phase: R::Phase,
    /// Who is looking, or filling a form.
    pub(crate) viewer: Viewer,
    pub(crate) used_dice: &'a BTreeMap<String, usize>,
}

impl<R: Rules> World<'_, R> {
    /// Whether this turn's roll of `label` has been made.
    pub fn has_rolled(self, label: &Label) -> bool {
        self.used_dice.contains_key(&label.text(self.names))
    }
}

impl<R: Rules> Clone for World<'_, R> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<R: Rules> Copy for World<'_, R> {}

/// One condition of [`Rules::check`].
pub fn ensure(holds: bool, fault: impl FnOnce() -> String) -> Result<(), String> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// What a finished step wants next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flow {
    Done,
    /// Commit, then run again: one player's go in sequential play.
    Again,
}

/// A straight function that may stop and ask. If it waits, its changes are thrown away.
pub type StepFn<R> = fn(&mut R, &mut Step<R>) -> Result<Flow, Wait>;

/// A phase's steps, each with the name that a save knows it by.
pub struct Steps<R: Rules> {
    /// Run as the phase is entered.
    pub entering: &'static [(&'static str, StepFn<R>)],
    /// Run by `step`.
    pub resolving: &'static [(&'static str, StepFn<R>)],
}

/// What follows a resolved phase.
pub enum Next<Phase> {
    Phase(Phase),
    /// A new turn, unless the turn limit or the end date forbids it.
    Turn(Phase),
    Over,
}

impl<Phase: Terms> Next<Phase> {
    /// The phase that is listed after `phase` or, after the last, a turn that begins with `first`.
    pub fn in_order(phase: Phase, first: Phase) -> Self {
        match Phase::ALL.iter().skip_while(|&&listed| listed != phase).nth(1) {
            Some(&next) if next != first => Self::Phase(next),
            _ => Self::Turn(first),
        }
    }
}

/// Where a campaign starts. The phase's entering steps are not run; set-up play is turn 0.
pub struct Opening<R: Rules> {
    pub board: R::Board,
    pub state: R,
    pub turn: u32,
    /// Where the rule set's own options fix the length.
    pub last_turn: Option<u32>,
    pub phase: R::Phase,
}

pub type FeaturesOf = fn(Option<&str>) -> Vec<Feature>;

/// The [`Rules::Board`] of a rule set that has nothing fixed but its map.
#[derive(Serialize, serde::Deserialize)]
pub struct NoBoard {}

/// A rule set, implemented on the type that holds its part of the position.
pub trait Rules: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What never changes in a campaign, besides the map: special sections, tables.
    type Board: Serialize + DeserializeOwned + Send + Sync;
    /// What the rule set adds to a section of the map file: a field for each of [`Self::features`].
    type Features: Default + DeserializeOwned;
    type Phase: Terms + Serialize + DeserializeOwned;
    /// The rule set's own commands, besides alliances. `Infallible` is none.
    type Action: Terms;
    /// A checked order, result or action.
    type Entry;
    type Event: Event;

    const INFO: &'static Info;
    /// With witnessed dice, where the turn waits for its word: after as many choices, and before as many dice, as can be.
    const CLOSING: ClosingTime<Self::Phase>;
    /// Where players go by turns, the question that is a player's go.
    const GO: Option<&'static Term> = None;
    /// Where a bare list of sections is a standing order, the verb of the answer that each stands for.
    const STANDING_VERB: Option<&'static Term> = None;
    /// Its own forms ask for a result's grade, and its own steps hand out what that earns.
    const OWN_GRADES: bool = false;

    /// Where it plays on the other rule sets' maps too: the keys that the one with this id, or else any, adds.
    const FOREIGN_FEATURES: Option<FeaturesOf> = None;

    /// The kinds of its questions. Each one's help fits after "Red chose", with `{}` for its label's piece or last part.
    fn questions() -> Vec<Term>;

    fn is_go(label: &str) -> bool {
        Self::GO.is_some_and(|go| label.split('/').next() == Some(go.id))
    }

    /// The keys that it adds to a section of the map file.
    fn features() -> Vec<Feature> {
        Vec::new()
    }
    /// Notes what else is wrong with a section of the map file.
    fn check_section(_: &Table, _: &Self::Features) {}
    /// The armies that the guided set-up offers, each with its special rule.
    fn armies() -> Vec<(String, String)> {
        Vec::new()
    }
    /// Reads the setup file, noting every mistake.
    fn set_up(setup: &Setup, features: PerSection<Self::Features>) -> Option<Opening<Self>>;
    /// Refuses a saved position that play could not have reached and that the rules cannot go on from.
    fn check(&self, _: World<Self>) -> Result<(), String> {
        Ok(())
    }

    /// The word for a special section, which is a tag of it.
    fn special_of(_: &Self::Features) -> Option<&'static str> {
        None
    }
    /// The same, once the campaign has begun.
    fn special_at(&self, _: &Self::Board, _: SectionId) -> Option<&'static str> {
        None
    }
    /// Every army of a faction or a piece, as its player names it.
    fn armies_in_play(&self) -> Vec<&str>;
    fn owner_of(&self, at: SectionId) -> Option<FactionId>;
    fn is_razed(&self, _: SectionId) -> bool {
        false
    }
    /// Whether a section has one of the rule book's `marks` now.
    fn is_marked(&self, _: World<Self>, _: SectionId, _mark: &str) -> bool {
        false
    }
    /// By faction index; `None` for one that is out. House rules ask for them, so they must not depend on any rule.
    fn scores(&self, world: World<Self>) -> Vec<Option<i64>>;

    fn steps(phase: Self::Phase) -> Steps<Self>;
    /// The battles whose results the phase cannot be resolved without.
    fn unplayed(&self, _: World<Self>) -> Vec<BattleId> {
        Vec::new()
    }
    /// Runs when `step` leaves a resolved phase, for what an answer must not set off.
    fn leave(&mut self, _: World<Self>, _: &mut dyn FnMut(Self::Event)) {}
    /// In place of a new turn, the engine ends a campaign in which only one faction or team is left.
    fn next(&self, world: World<Self>) -> Next<Self::Phase>;
    /// The games that are still to be played, postponed ones among them. They count for nothing if the campaign ends.
    fn undecided(&self, world: World<Self>) -> Vec<BattleId> {
        self.panes(world).to_play
    }
    /// The organizer ends the campaign. Returns the phases, from this one on, that carry out the recorded results.
    fn wind_up(&mut self, _: World<Self>) -> &'static [Self::Phase] {
        &[]
    }

    /// What would decide the campaign if it ended now, in faction order.
    fn merits(&self, world: World<Self>) -> Vec<Merit> {
        let factions = self.panes(world).factions;
        factions.iter().map(|faction| Merit { can_win: !faction.out, figures: [faction.score, 0] }).collect()
    }

    /// The orders, results and actions that can be entered now.
    fn forms(&self, world: World<Self>) -> Vec<FormId>;
    fn order_form(&self, _: World<Self>, _: Subject, _: &mut Form) -> Result<Self::Entry, Halt> {
        Err(Refusal::NotNow(format!("{} takes no orders; answer its questions", Self::INFO.name)).into())
    }
    /// Where it keeps the rolls that graded results have earned, until one of its steps makes them.
    fn earned(&mut self) -> &mut super::grades::Earned;
    fn result_form(&self, world: World<Self>, battle: BattleId, form: &mut Form) -> Result<Self::Entry, Halt>;
    fn action_form(&self, _: World<Self>, _: Self::Action, _: &mut Form) -> Result<Self::Entry, Halt> {
        Err(Refusal::Forbidden.into())
    }
    /// Picks a roll of this turn, one field for each part of its label. Returns it with its die's sides.
    fn roll_form(&self, world: World<Self>, form: &mut Form) -> Result<(Label, Face), Halt>;
    /// The sections that an absent faction could name in a standing order now.
    fn standing_targets(&self, _: World<Self>, _: FactionId) -> Vec<SectionId> {
        Vec::new()
    }
    fn enter(&mut self, world: World<Self>, entry: Self::Entry, emit: &mut dyn FnMut(Self::Event));
    /// How much a simple bot likes `option`, as a weight. An action's form is only tried now and then.
    fn appeal(&self, _: World<Self>, _: &FormId, _: &Field, _option: &Value) -> u32 {
        1
    }

    /// Takes out all that [`World::knows`] denies. Views, forecasts, bots and forms start from such a copy.
    fn redact(&mut self, _: World<Self>) {}
    /// Whether the faction's secret orders could make an order with these values illegal. The answer must be public:
    /// it may depend on who has an order, but not on what that is.
    fn may_clash(&self, _: World<Self>, _: Subject, _: &[Value]) -> bool {
        false
    }

    /// All but [`Panes::orders`].
    fn panes(&self, world: World<Self>) -> Panes;
    /// A line for each subject that takes an order this turn, given or not.
    fn orders(&self, _: World<Self>) -> Vec<OrderView> {
        Vec::new()
    }
    fn page(&self, world: World<Self>, focus: Focus) -> Option<Page>;
    /// Its own keys of `show --json`. The engine adds those that every faction has.
    fn json(&self, _: World<Self>) -> serde_json::Value {
        serde_json::json!({})
    }
}
