//! Badlands as a tile campaign: its constants, and where each of its own rules is.

use super::{
    Ability, Badlands, Event, Game, Go, OwnEntry, Phase, TileEvent,
    actions::{self, Action},
    house, plans, realms, turn, view, war,
};
use crate::{
    engine::NoBoard,
    map::{DIRECTIONS, Terrain},
    rules::tiles::{self, Entry, prelude::*, war::Duty},
};
use serde_json::Value as Json;

impl Variant for Badlands {
    type Phase = Phase;
    type Action = Action;
    type Entry = OwnEntry;
    type Event = Event;
    type Task = Go;
    type Data = NoBoard;

    const INFO: &'static Info = &Info {
        id: "badlands",
        name: "Badlands",
        summary: "hex tiles, plotted marches, random events",
        pieces_title: "Armies",
        orders_title: "Plans",
        legend: "* capital  ^ Fastness",
        directions: &DIRECTIONS,
        without_orders: "An army without one stays.",
        options: &[&tiles::setup::OPTIONS, &tiles::figures::Figures::OPTIONS, &house::Figures::OPTIONS],
        rulings: concat!(include_str!("../../../docs/badlands.md"), "\n#", include_str!("../../../docs/tiles.md")),
        victory_rule: "B9",
        maps: &[("badlands", include_str!("../../../maps/badlands.toml"))],
        tables: &[
            ("events", include_str!("tables/events.toml")),
            ("spoils", include_str!("tables/spoils.toml")),
            ("defeats", include_str!("tables/defeats.toml")),
            ("mines", include_str!("tables/mines.toml")),
            ("injuries", include_str!("tables/injuries.toml")),
        ],
        table_rules: tiles::tables::rules::<Badlands>(),
        verbs: &[plans::Verb::TERMS, actions::Action::TERMS],
        pacts: &[ALLY, UNALLY.help("end an alliance or a feud"), alliances::ENEMY],
        verdicts: &[Verdict::Winner, Verdict::Garrison, Verdict::Draw, Verdict::Postpone],
        rule_book: house::rule_book,
        example: include_str!("../../../saves/badlands-setup.toml"),
        demo: include_str!("../../../saves/badlands-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Plans);
    const SET_UP: Phase = Phase::Setup;
    const FIRST: Phase = Phase::Fastness;
    const BATTLES: Phase = Phase::Battles;
    const BUILDINGS: &'static [Building] = &[Building::Mine, Building::Fortress, Building::Tower, Building::City];
    const HAS_SPECIAL_TILES: bool = false;
    const EXTRA_ARMIES: u16 = 0;
    const LIEUTENANTS_COST_LESS: bool = false;
    const LEADER: &'static str = "General";
    const CAPITAL: &'static str = "capital";
    const NAMED_UNIT: &'static str = "Regiment of Renown";
    const COMMANDER_RULE: &'static str = "Each must be able to lead the army; kit, mount and lore are then fixed.";
    const SET_UP_RULE: &'static str = "B1";
    const SAVE_RULE: &'static str = "B7";

    fn set_up(setup: &Setup, empires: &mut Empires) -> Option<(NoBoard, Self)> {
        Some((NoBoard {}, realms::read(setup, empires)?))
    }

    fn armies() -> Vec<(String, String)> {
        house::rule_book().army_rules()
    }

    fn check(game: &Game, world: World<Self>) -> Result<(), String> {
        game.own.options.check()?;
        plans::check(game, world)
    }

    fn steps(phase: Phase) -> Steps<Game> {
        turn::steps(phase)
    }

    fn work(game: &mut Game, step: &mut Step<Self>, task: Go) -> Result<(), Wait> {
        turn::work(game, step, task)
    }

    /// B9.
    fn standing(game: &Game, world: World<Self>, faction: FactionId) -> [usize; 2] {
        [usize::from(game.own.champion == Some(faction)), game.score(world, faction)]
    }

    fn smallest_first(game: &Game, step: &mut Step<Self>, factions: Vec<FactionId>) -> Result<Vec<FactionId>, Wait> {
        turn::smallest_first(game, step, factions)
    }

    fn has_moved(game: &Game, world: World<Self>) -> bool {
        world.phase > Phase::Moves || game.own.marched
    }

    fn duty(game: &Game, _: World<Self>, faction: FactionId) -> Duty {
        war::duty(game, faction)
    }

    /// B5.
    fn may_decline(empires: &Empires, faction: FactionId) -> bool {
        empires.is_challenged(faction)
    }

    fn facts(game: &Game, world: World<Self>, battle: u32) -> Vec<(String, String)> {
        vec![("Ground".into(), war::ground(game, world, game.empires.battles[&battle].at))]
    }

    fn refuge(empires: &Empires, _: &Map, army: PieceId, at: SectionId) -> Vec<SectionId> {
        war::refuge(empires, army, at)
    }

    /// B6.
    fn buildable(empires: &Empires, at: SectionId) -> Vec<Building> {
        match empires.tiles[at].building {
            None => vec![Building::Fortress, Building::Mine, Building::Tower],
            Some(Building::Fortress) => vec![Building::City],
            Some(_) => Vec::new(),
        }
    }

    /// B8.
    fn borders_from_afar(game: &Game, world: World<Self>, faction: FactionId, at: SectionId) -> bool {
        world.map[at].terrain == Terrain::Coast && game.has(world, faction, Some(at), Ability::Seafaring)
    }

    /// B8.
    fn counts_as(game: &Game, world: World<Self>, at: SectionId, kind: Building) -> bool {
        let tile = game.empires.tiles[at];
        let is_temple = || tile.owner.is_some_and(|owner| game.has(world, owner, Some(at), Ability::TempleCities));
        tile.building == Some(kind) || kind == Building::Tower && tile.building == Some(Building::City) && is_temple()
    }

    fn fastness(&self) -> Option<SectionId> {
        self.fastness
    }

    fn forms(game: &Game, world: World<Self>) -> Vec<FormId> {
        actions::forms(game, world)
    }

    fn order_form(game: &Game, world: World<Self>, subject: Subject, form: &mut Form) -> Result<OwnEntry, Halt> {
        plans::form(game, world, subject, form)
    }

    fn action_form(game: &Game, world: World<Self>, action: Action, form: &mut Form) -> Result<Entry<OwnEntry>, Halt> {
        actions::form(game, world, action, form)
    }

    fn rolls(game: &Game, world: World<Self>) -> Vec<Label> {
        turn::rolls(game, world)
    }

    fn enter(game: &mut Game, _: World<Self>, entry: OwnEntry) -> TileEvent<Event> {
        actions::enter(game, entry).into()
    }

    /// B4: plans are secret until the armies have moved.
    fn redact(&mut self, world: World<Self>) {
        let known = |faction| world.phase > Phase::Moves || world.knows(faction);
        self.plans.retain(|army, _| known(army.faction));
        self.capital_plans.retain(|&faction, _| known(faction));
    }

    /// T4: an army may be the home guard, unless it stays at home or another does that has no plan.
    fn may_clash(game: &Game, world: World<Self>, subject: Subject, values: &[Value]) -> bool {
        let Subject::Piece(army) = subject else { return false };
        let is_home = |at: SectionId| game.empires.owns(army.faction, at);
        let mut places = game.empires.at(army).into_iter().chain(values.iter().filter_map(SectionId::from_value));
        let mut others = game.empires.fielded_of(army.faction).filter(|&(other, _)| other != army);
        world.phase == Phase::Plans
            && !places.all(is_home)
            && !others.any(|(other, at)| is_home(at) && !game.own.plans.contains_key(&other))
    }

    fn orders(game: &Game, world: World<Self>) -> Vec<OrderView> {
        view::orders(game, world)
    }

    fn routes(game: &Game, world: World<Self>) -> Vec<Route> {
        view::routes(game, world)
    }

    fn footnote(game: &Game, world: World<Self>) -> String {
        view::footnote(game, world)
    }

    fn json(game: &Game, world: World<Self>, json: &mut Json) {
        view::json(game, world, json)
    }
}
