//! What the two tile campaigns share: T1 to T14 in `docs/tiles.md`.
//!
//! [`TileGame`] implements the engine's `Rules` once. A [`Variant`] adds its phases and its own rules.

pub mod aftermath;
mod agenda;
mod appeal;
pub mod armies;
pub mod battle;
pub mod bot;
pub mod capitals;
mod check;
pub mod effects;
pub mod empires;
pub mod event;
pub mod expeditions;
pub mod figures;
pub mod forecast;
pub mod fortification;
pub mod house;
mod move_dice;
pub mod movement;
pub mod overrule;
mod picking;
pub mod prelude;
mod relations;
pub mod results;
pub mod roster;
pub mod seasons;
pub mod setup;
pub mod sheet;
pub mod tables;
mod variant;
pub mod view;
pub mod vocabulary;
pub mod war;

pub use agenda::{Task, work};
pub use variant::Variant;

use crate::{document::Table, rules::prelude::*};
use battle::Battle;
use empires::Empires;
use event::Event;
use serde::{Deserialize, Serialize};
use vocabulary::Roll;

pub type World<'a, V> = crate::engine::World<'a, TileGame<V>>;
pub type Step<'a, V> = crate::engine::Step<'a, TileGame<V>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound = "")]
pub struct TileGame<V: Variant> {
    pub empires: Empires,
    pub own: V,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub agenda: Vec<Task<V::Task>>,
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub earned: Earned,
}

pub enum Entry<Own> {
    Result { battle: u32, report: results::Report },
    Size { battle: u32, points: u32 },
    Own(Own),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Board<Data> {
    pub tables: tables::Tables,
    pub data: Data,
}

impl<V: Variant> TileGame<V> {
    /// Who would win if the campaign ended now.
    pub fn foremost(&self, world: World<V>) -> Vec<FactionId> {
        teams::leaders(world.names, &self.merits(world))
    }

    /// What a faction's tiles are worth: 1 each, unless the map or the club says otherwise.
    pub fn score(&self, world: World<V>, faction: FactionId) -> usize {
        self.empires.tiles_of(faction).map(|at| world.place(at).worth.unwrap_or(1) as usize).sum()
    }

    /// Every roll that the turn could bring.
    fn rolls(&self, world: World<V>) -> Vec<(Label, Face)> {
        let empires = &self.empires;
        let mut labels = V::rolls(self, world);
        for &army in empires.armies.keys() {
            labels.push(Label::new(Roll::Save, army));
            let foes = empires.armies.keys().filter(|foe| foe.faction != army.faction);
            labels.extend(foes.map(|&foe| Label::new(Roll::Clash, army).and(foe)));
            labels.extend(aftermath::rolls(empires, army));
        }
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
    const CLOSING: ClosingTime<V::Phase> = V::CLOSING;
    const GO: Option<&'static Term> = V::GO;

    fn features() -> Vec<Feature> {
        setup::features::<V>()
    }

    fn check_section(section: &Table, tile: &empires::Tile) {
        setup::check_tile(section, tile);
    }

    fn armies() -> Vec<(String, String)> {
        V::armies()
    }

    fn set_up(setup: &Setup, tiles: PerSection<empires::Tile>) -> Option<Opening<Self>> {
        setup::read(setup, tiles)
    }

    fn check(&self, world: World<V>) -> Result<(), String> {
        check::soundness(self, world)
    }

    fn special_of(tile: &empires::Tile) -> Option<&'static str> {
        tile.special.map(Terms::id)
    }

    fn special_at(&self, _: &Self::Board, at: SectionId) -> Option<&'static str> {
        Self::special_of(&self.empires.tiles[at])
    }

    fn questions() -> Vec<Term> {
        vocabulary::Query::TERMS.into()
    }

    fn armies_in_play(&self) -> Vec<&str> {
        self.empires.realms.values().filter_map(|realm| realm.race.as_deref()).collect()
    }

    fn owner_of(&self, at: SectionId) -> Option<FactionId> {
        self.empires.tiles[at].owner
    }

    fn is_marked(&self, _: World<V>, at: SectionId, mark: &str) -> bool {
        self.has_mark(at, mark)
    }

    fn scores(&self, world: World<V>) -> Vec<Option<i64>> {
        self.empires.realms.iter().map(|(&id, realm)| (!realm.out).then(|| self.score(world, id) as i64)).collect()
    }

    fn steps(phase: V::Phase) -> Steps<Self> {
        V::steps(phase)
    }

    fn unplayed(&self, world: World<V>) -> Vec<BattleId> {
        let due = self.empires.open_battles().filter(|_| world.phase == V::BATTLES);
        due.chain(V::unplayed(self)).map(BattleId::Numbered).collect()
    }

    fn next(&self, world: World<V>) -> Next<V::Phase> {
        V::next(self, world)
    }

    fn undecided(&self, world: World<V>) -> Vec<BattleId> {
        let is_open = |battle: &Battle| battle.report.is_none() || world.phase == V::BATTLES && !battle.was_played();
        let open = self.empires.battles.iter().filter(|(_, battle)| is_open(battle)).map(|(&number, _)| number);
        open.chain(V::unplayed(self)).map(BattleId::Numbered).collect()
    }

    fn wind_up(&mut self, world: World<V>) -> &'static [V::Phase] {
        let battles = V::Phase::ALL.iter().position(|&phase| phase == V::BATTLES).unwrap_or(0);
        let with_aftermath = &V::Phase::ALL[battles..=battles + 1];
        match with_aftermath.iter().position(|&phase| phase == world.phase) {
            Some(now) if self.empires.battles.values().any(Battle::was_played) => &with_aftermath[now..],
            _ => V::wind_up(self, world),
        }
    }

    fn merits(&self, world: World<V>) -> Vec<Merit> {
        let merit = |faction| Merit {
            can_win: !self.empires.is_out(faction),
            figures: V::standing(self, world, faction).map(|figure| figure as i64),
        };
        world.names.faction_ids().map(merit).collect()
    }

    fn forms(&self, world: World<V>) -> Vec<FormId> {
        let battles = self.empires.battles.keys().filter(|_| world.phase == V::BATTLES);
        battles.map(|&number| FormId::Result(BattleId::Numbered(number))).chain(V::forms(self, world)).collect()
    }

    fn order_form(&self, world: World<V>, subject: Subject, form: &mut Form) -> Result<Self::Entry, Halt> {
        V::order_form(self, world, subject, form).map(Entry::Own)
    }

    fn earned(&mut self) -> &mut Earned {
        &mut self.earned
    }

    fn result_form(&self, world: World<V>, battle: BattleId, form: &mut Form) -> Result<Self::Entry, Halt> {
        match battle {
            BattleId::Numbered(number) if self.empires.battles.contains_key(&number) => {
                results::form(self, world, number, form)
            }
            other => V::result_form(self, other, form).map(Entry::Own),
        }
    }

    fn action_form(&self, world: World<V>, action: V::Action, form: &mut Form) -> Result<Self::Entry, Halt> {
        V::action_form(self, world, action, form)
    }

    fn roll_form(&self, world: World<V>, form: &mut Form) -> Result<(Label, Face), Halt> {
        choose_roll::<Roll, Self>(form, world, [self.rolls(world), self.earned.rolls(world, Roll::Result)].concat())
    }

    fn enter(&mut self, world: World<V>, entry: Self::Entry, emit: &mut dyn FnMut(Self::Event)) {
        let event = match entry {
            Entry::Result { battle, report } => {
                self.empires.battles.entry(battle).and_modify(|battle| battle.report = Some(report.clone()));
                Event::Recorded { battle, report }
            }
            Entry::Size { battle, points } => {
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
        appeal::appeal(&self.empires, form, field, option)
    }

    fn redact(&mut self, world: World<V>) {
        self.own.redact(world);
    }

    fn may_clash(&self, world: World<V>, subject: Subject, values: &[Value]) -> bool {
        V::may_clash(self, world, subject, values)
    }

    fn panes(&self, world: World<V>) -> Panes {
        view::panes(self, world)
    }

    fn orders(&self, world: World<V>) -> Vec<OrderView> {
        V::orders(self, world)
    }

    fn page(&self, world: World<V>, focus: Focus) -> Option<Page> {
        view::page(self, world, focus)
    }

    fn json(&self, world: World<V>) -> serde_json::Value {
        view::json(self, world)
    }
}
