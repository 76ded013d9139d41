//! Planetary Empires as a tile campaign: its constants, and where each of its own rules is.

use super::{
    Event, Game, Go, OwnEntry, Phase, Planetary, TileEvent,
    actions::{self, Action},
    briefings,
    building_table::{self, BuildingTable},
    buildings, challenges, fixtures, house, missions, setup, turn, view,
};
use crate::{
    map::DIRECTIONS,
    rules::tiles::{
        self, Entry, aftermath::Part, fortification::Save, movement::Pace, prelude::*, sheet::Side, war::Duty,
    },
};
use serde_json::Value as Json;

impl Variant for Planetary {
    type Phase = Phase;
    type Action = Action;
    type Entry = OwnEntry;
    type Event = Event;
    type Task = Go;
    type Data = BuildingTable;

    const INFO: &'static Info = &Info {
        id: "planetary",
        name: "Planetary Empires",
        summary: "hex tiles, alternating moves, seasons",
        pieces_title: "Armies",
        orders_title: "Moves",
        legend: "* HQ",
        directions: &DIRECTIONS,
        options: &[
            &tiles::setup::OPTIONS,
            &setup::OPTIONS,
            &tiles::figures::Figures::OPTIONS,
            &house::Figures::OPTIONS,
        ],
        rulings: concat!(include_str!("../../../docs/planetary.md"), "\n#", include_str!("../../../docs/tiles.md")),
        victory_rule: "P12",
        maps: &[("planetary", include_str!("../../../maps/planetary.toml"))],
        tables: &[
            ("spoils", include_str!("tables/spoils.toml")),
            ("defeats", include_str!("tables/defeats.toml")),
            ("injuries", include_str!("tables/injuries.toml")),
            ("buildings", building_table::BUNDLED),
        ],
        table_rules: tiles::tables::rules::<Planetary>(),
        verbs: &[actions::Action::TERMS],
        verdicts: &[Verdict::Winner, Verdict::Garrison, Verdict::Draw, Verdict::Postpone],
        rule_book: house::rule_book,
        example: include_str!("../../../saves/planetary-setup.toml"),
        demo: include_str!("../../../saves/planetary-demo.toml"),
        ..PLAIN_INFO
    };
    const CLOSING: ClosingTime<Phase> = ClosingTime::Before(Phase::Battles);
    const GO: Option<&'static Term> = Some(&Query::TERMS[Query::Go as usize]);
    const SET_UP: Phase = Phase::Setup;
    const FIRST: Phase = Phase::Move;
    const BATTLES: Phase = Phase::Battles;
    const BUILDINGS: &'static [Building] =
        &[Building::PowerStation, Building::Bastion, Building::Shield, Building::Manufactorum];
    const HAS_SPECIAL_TILES: bool = true;
    const EXTRA_ARMIES: u16 = 1;
    const LIEUTENANTS_COST_LESS: bool = true;
    const LEADER: &'static str = "Leader";
    const CAPITAL: &'static str = "HQ";
    const NAMED_UNIT: &'static str = "Veteran unit";
    const COMMANDER_RULE: &'static str = "HQ choices, but no Special Character; Lieutenants cost less than the Leader.";
    const SET_UP_RULE: &'static str = "P1";
    const SAVE_RULE: &'static str = "P8";
    const LOOK: Look = Look { scenery: Scenery::Space, seat: Self::CAPITAL, score: "Tiles", ..Look::PLAIN };

    fn set_up(setup: &Setup, empires: &mut Empires) -> Option<(BuildingTable, Self)> {
        setup::read(setup, empires)
    }

    fn armies() -> Vec<(String, String)> {
        building_table::bundled().summaries()
    }

    fn check(game: &Game, _: World<Self>) -> Result<(), String> {
        game.own.numbers.check()?;
        buildings::check(game)?;
        fixtures::check(game)
    }

    fn steps(phase: Phase) -> Steps<Game> {
        turn::steps(phase)
    }

    fn next(game: &Game, world: World<Self>) -> Next<Phase> {
        turn::next(game, world)
    }

    fn work(game: &mut Game, step: &mut Step<Self>, task: Go) -> Result<(), Wait> {
        turn::work(game, step, task)
    }

    /// P12.
    fn standing(game: &Game, world: World<Self>, faction: FactionId) -> [usize; 2] {
        [game.score(world, faction), game.own.rounds_won.get(&faction).copied().unwrap_or(0)]
    }

    fn smallest_first(game: &Game, step: &mut Step<Self>, factions: Vec<FactionId>) -> Result<Vec<FactionId>, Wait> {
        turn::smallest_first(game, step, factions)
    }

    /// P1: in turn 1 the Leader starts on the HQ.
    fn forced_placement(game: &Game, world: World<Self>, army: PieceId) -> Option<SectionId> {
        let leads = game.empires.commander(army).is_some_and(|(rank, _)| rank == 0);
        game.empires.capital(army.faction).filter(|_| leads && world.turn == 1)
    }

    fn has_moved(game: &Game, world: World<Self>) -> bool {
        world.phase > Phase::Move || !game.own.turn.done.is_empty()
    }

    fn duty(game: &Game, world: World<Self>, faction: FactionId) -> Duty {
        challenges::duty(game, world, faction)
    }

    fn challengers(game: &Game, map: &Map, faction: FactionId, at: SectionId) -> Vec<PieceId> {
        challenges::challengers(game, map, faction, at)
    }

    fn declared(game: &mut Game, world: World<Self>, number: u32) {
        missions::set_stake(game, world, number);
    }

    fn facts(game: &Game, world: World<Self>, number: u32) -> Vec<(String, String)> {
        missions::facts(game, world, number)
    }

    fn advantages(game: &Game, world: World<Self>, number: u32, army: PieceId) -> Side {
        buildings::advantages(game, world, number, army)
    }

    fn after_battle(game: &Game, number: u32, after: Part) -> Vec<Go> {
        match after {
            Part::Injury => game.empires.battles[&number].sides.iter().map(|&army| Go::Bastion(number, army)).collect(),
            Part::Rout => vec![Go::Stake(number)],
            Part::Spoils | Part::Defeat => Vec::new(),
        }
    }

    /// The HQ or, where no path leads there, the spaceports.
    fn refuge(empires: &Empires, map: &Map, army: PieceId, at: SectionId) -> Vec<SectionId> {
        match empires.capital(army.faction).filter(|&hq| map.distances([at])[hq].is_some()) {
            Some(hq) => vec![hq],
            None => map.ids().filter(|&tile| empires.tiles[tile].special == Some(Special::Spaceport)).collect(),
        }
    }

    fn buildable(empires: &Empires, at: SectionId) -> Vec<Building> {
        let tile = empires.tiles[at];
        if tile.building.is_none() && tile.special.is_none() { Self::BUILDINGS.to_vec() } else { Vec::new() }
    }

    fn save(game: &Game, world: World<Self>, attacker: PieceId, at: SectionId) -> Option<Save> {
        buildings::save(game, world, attacker, at)
    }

    /// P2.
    fn pace(game: &Game, at_home: bool) -> Pace {
        match at_home {
            true => Pace { die: game.own.numbers.home_die, plus: game.own.numbers.home_bonus },
            false => Pace { die: game.empires.figures.move_die, plus: 0 },
        }
    }

    fn unplayed(game: &Game) -> Vec<u32> {
        fixtures::unplayed(game).map(|(number, _)| number).collect()
    }

    fn wind_up(game: &mut Game, world: World<Self>) -> &'static [Phase] {
        fixtures::wind_up(game, world.phase)
    }

    fn forms(game: &Game, world: World<Self>) -> Vec<FormId> {
        actions::forms(game, world)
    }

    fn order_form(_: &Game, _: World<Self>, _: Subject, _: &mut Form) -> Result<OwnEntry, Halt> {
        illegal("P2", "armies move by turns: `step` asks each player, and `answer` moves")
    }

    fn result_form(game: &Game, battle: BattleId, form: &mut Form) -> Result<OwnEntry, Halt> {
        fixtures::form(game, battle, form)
    }

    fn action_form(game: &Game, world: World<Self>, action: Action, form: &mut Form) -> Result<Entry<OwnEntry>, Halt> {
        actions::form(game, world, action, form)
    }

    fn rolls(game: &Game, _: World<Self>) -> Vec<Label> {
        turn::rolls(game)
    }

    fn enter(game: &mut Game, world: World<Self>, entry: OwnEntry) -> TileEvent<Event> {
        actions::enter(game, world, entry)
    }

    fn orders(game: &Game, world: World<Self>) -> Vec<OrderView> {
        view::orders(game, world.phase)
    }

    fn games(game: &Game, world: World<Self>) -> Vec<BattleView> {
        view::games(game, world.names)
    }

    fn game_sheet(game: &Game, world: World<Self>, number: u32) -> Option<Page> {
        briefings::sheet(game, world, number)
    }

    fn footnote(game: &Game, world: World<Self>) -> String {
        view::footnote(game, world.names)
    }

    fn json(game: &Game, _: World<Self>, json: &mut Json) {
        view::json(game, json)
    }
}
