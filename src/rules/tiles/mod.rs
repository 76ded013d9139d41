//! What the two tile campaigns share: T1 to T13 in `docs/tiles.md`.
//!
//! [`TileGame`] implements the engine's `Rules` once. A [`Variant`] adds its phases and its own rules.
//! Play that goes player by player is an agenda of [`Task`]s, each committed before the next.

pub mod aftermath;
mod bot;
pub mod charting;
mod check;
pub mod effects;
pub mod empires;
pub mod event;
pub mod expeditions;
pub mod relations;
pub mod results;
pub mod roster;
pub mod seasons;
pub mod setup;
pub mod sheet;
pub mod tables;
pub mod tactics;
pub mod umpire;
mod variant;
pub mod view;
pub mod vocabulary;
pub mod war;

pub use variant::Variant;

use crate::{
    dice::Face,
    document::Table,
    engine::{
        self, BattleId, Draft, FactionId, Field, Flow, Focus, Form, FormId, Halt, Info, Label, Next, Opening, Page,
        Panes, PieceId, Rules, Setup, Steps, Subject, Value, Viewer, Wait, choose_roll,
    },
    map::{PerSection, SectionId},
};
use empires::Empires;
use event::Event;
use serde::{Deserialize, Serialize};
use vocabulary::Roll;

pub type World<'a, V> = engine::World<'a, TileGame<V>>;
pub type Step<'a, V> = engine::Step<'a, TileGame<V>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct TileGame<V: Variant> {
    pub empires: Empires,
    pub own: V,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agenda: Vec<Task<V::Task>>,
}

/// One player's or one army's go.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task<Own> {
    Place(FactionId),
    Challenge(FactionId),
    Aftermath(aftermath::Part, u32, PieceId),
    Expedition(PieceId),
    Own(Own),
}

pub enum Entry<Own> {
    Result(u32, results::Report),
    Relation(relations::Relation, [FactionId; 2]),
    Size(u32, u32),
    Own(Own),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board<Data> {
    pub tables: tables::Tables,
    pub data: Data,
}

/// Plays the agenda's first task. A lost capital is settled before anything else (T11).
pub fn work<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    if expeditions::settle_capital(&mut game.empires, step)? {
        return Ok(Flow::Again);
    }
    if game.agenda.is_empty() {
        return Ok(Flow::Done);
    }
    match game.agenda.remove(0) {
        Task::Place(faction) => seasons::place(game, step, faction),
        Task::Challenge(faction) => war::challenge(game, step, faction),
        Task::Aftermath(part, battle, army) => aftermath::play(game, step, part, battle, army),
        Task::Expedition(army) => expeditions::launch(game, step, army),
        Task::Own(task) => V::work(game, step, task),
    }?;
    Ok(Flow::Again)
}

impl<V: Variant> TileGame<V> {
    /// Puts a task for each faction on the agenda, smallest empire first (T3).
    pub fn line_up<T: IntoIterator<Item = Task<V::Task>>>(
        &mut self,
        step: &mut Step<V>,
        tasks: impl Fn(&Self, FactionId) -> T,
    ) -> Result<Flow, Wait> {
        let has_tasks = |&faction: &FactionId| tasks(self, faction).into_iter().next().is_some();
        let order = V::smallest_first(self, step, self.empires.living().filter(has_tasks).collect())?;
        self.agenda = order.into_iter().flat_map(|faction| tasks(self, faction)).collect();
        Ok(Flow::Done)
    }

    fn rolls(&self, world: World<V>) -> Vec<(Label, Face)> {
        let empires = &self.empires;
        let mut labels = V::rolls(self, world);
        for (army, _) in empires.fielded() {
            labels.push(Label::new(Roll::Save, army));
            let foes: Vec<PieceId> = empires.armies.keys().copied().filter(|foe| foe.faction != army.faction).collect();
            labels.extend(foes.iter().map(|&foe| Label::new(Roll::Clash, army).and(foe)));
        }
        labels.extend(empires.armies.keys().flat_map(|&army| aftermath::rolls(empires, army)));
        labels.into_iter().map(|label| (label, 6)).collect()
    }
}

impl<V: Variant> Rules for TileGame<V> {
    type Board = Board<V::Data>;
    type Features = empires::Tile;
    type Phase = V::Phase;
    type Action = V::Action;
    type Entry = Entry<V::Entry>;
    type Event = Event<V::Event>;

    const INFO: &'static Info = V::INFO;

    fn read_features(section: &Table) -> empires::Tile {
        setup::read_tile::<V>(section)
    }

    fn set_up(setup: &Setup, tiles: PerSection<empires::Tile>) -> Option<Opening<Self>> {
        setup::read(setup, tiles)
    }

    fn guide(form: &mut Form, _: &PerSection<empires::Tile>, draft: &mut Draft) -> Result<(), Halt> {
        setup::guide::<V>(form, draft)
    }

    fn check(&self, world: World<V>) -> Result<(), String> {
        check::soundness(self, world)
    }

    fn steps(phase: V::Phase) -> Steps<Self> {
        V::steps(phase)
    }

    fn unplayed(&self, world: World<V>) -> Vec<BattleId> {
        let open =
            self.empires.battles.iter().filter(|(_, battle)| world.phase == V::BATTLES && battle.report.is_none());
        open.map(|(&number, _)| number).chain(V::unplayed(self)).map(BattleId::Numbered).collect()
    }

    fn next(&self, world: World<V>) -> Next<V::Phase> {
        match V::next(self, world) {
            Next::Turn(_) if self.empires.living().count() <= 1 => Next::Over,
            next => next,
        }
    }

    fn leaders(&self, _: World<V>) -> Vec<FactionId> {
        itertools::Itertools::max_set_by_key(self.empires.living(), |&faction| V::standing(self, faction))
    }

    fn forms(&self, world: World<V>) -> Vec<FormId> {
        let battles = self.empires.battles.keys().filter(|_| world.phase == V::BATTLES);
        battles.map(|&number| FormId::Result(BattleId::Numbered(number))).chain(V::forms(self, world)).collect()
    }

    fn order_form(&self, world: World<V>, subject: Subject, form: &mut Form) -> Result<Self::Entry, Halt> {
        V::order_form(self, world, subject, form).map(Entry::Own)
    }

    fn result_form(&self, world: World<V>, battle: BattleId, form: &mut Form) -> Result<Self::Entry, Halt> {
        match battle {
            BattleId::Numbered(number) if self.empires.battles.contains_key(&number) => {
                results::form(self, world, number, form)
            }
            other => V::result_form(self, world, other, form).map(Entry::Own),
        }
    }

    fn action_form(&self, world: World<V>, action: V::Action, form: &mut Form) -> Result<Self::Entry, Halt> {
        V::action_form(self, world, action, form)
    }

    fn roll_form(&self, world: World<V>, form: &mut Form) -> Result<(Label, Face), Halt> {
        choose_roll::<Roll, Self>(form, world, self.rolls(world))
    }

    fn enter(&mut self, world: World<V>, entry: Self::Entry, emit: &mut dyn FnMut(Self::Event)) {
        let event = match entry {
            Entry::Result(number, report) => {
                self.empires.battles.entry(number).and_modify(|battle| battle.report = Some(report.clone()));
                Event::Recorded { battle: number, report }
            }
            Entry::Relation(relation, pair) => self.empires.relate(pair, relation),
            Entry::Size(battle, points) => {
                self.empires.battles.entry(battle).and_modify(|battle| battle.size = points);
                Event::Sized { battle, points }
            }
            Entry::Own(entry) => V::enter(self, world, entry),
        };
        if world.phase == V::BATTLES {
            sheet::draw_up_all(self, world);
        }
        emit(event);
    }

    fn appeal(&self, _: World<V>, form: &FormId, field: &Field, option: &Value) -> u32 {
        bot::appeal(&self.empires, form, field, option)
    }

    fn panes(&self, world: World<V>, viewer: Viewer) -> Panes {
        view::panes(self, world, viewer)
    }

    fn page(&self, world: World<V>, _: Viewer, focus: Focus) -> Option<Page> {
        view::page(self, world, focus)
    }

    fn json(&self, world: World<V>, viewer: Viewer) -> serde_json::Value {
        view::json(self, world, viewer)
    }
}

/// `sections` with `first` at the front, where a question takes its default from.
pub fn preferring(first: Option<SectionId>, sections: impl IntoIterator<Item = SectionId>) -> Vec<SectionId> {
    let mut sections: Vec<SectionId> = sections.into_iter().collect();
    sections.sort_by_key(|&section| Some(section) != first);
    sections
}
