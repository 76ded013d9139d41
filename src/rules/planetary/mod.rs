//! Planetary Empires: hex tiles, alternating moves, and an event after each season.
//!
//! `docs/tiles.md` and `docs/planetary.md` have the rulings that the numbers refer to.

mod actions;
mod buildings;
mod captives;
mod challenges;
mod charting;
mod draft;
mod event;
mod fixtures;
mod missions;
mod moves;
mod rewards;
mod season_events;
mod tactics;
mod turn;
mod umpire;

use super::tiles::{
    Entry, Step, Task, TileGame, Variant, World,
    aftermath::Part,
    empires::{ARMIES, Building, Empires},
    event::Event as Shared,
    expeditions::Save,
    sheet::Terms as SheetTerms,
    tables::TableName,
    war::{Battle, Duty},
};
use crate::{
    dice::Face,
    document::Table,
    engine::{
        BattleId, BattleView, Draft, FactionId, Form, FormId, Halt, Info, Label, Look, Next, OrderView, Page, PieceId,
        Refusal, Scenery, Setup, Steps, Subject, Term, Viewer, Wait, say, terms,
    },
    map::{DIRECTIONS, SectionId},
};
use actions::{Action, Own};
use buildings::Figures;
use event::Event;
use fixtures::Fixture;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};
use turn::{Go, Phase};

type Game = TileGame<Planetary>;

terms! {
    pub enum Strike {
        Capture => Term::new("capture", "a won Planetstrike takes the tile"),
        Save => Term::new("save", "the defender still gets a save, at -5"),
    }
}

/// What a battle is fought for, beyond beating the other army.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    Planetstrike(PieceId),
    /// This army takes the special tile if it wins.
    Assault(PieceId),
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Options {
    starting_tiles: usize,
    tiles_to_win: usize,
    planetstrike: Strike,
}

/// What is forgotten as a turn ends.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ThisTurn {
    /// What each army did in the move phase, in words.
    done: BTreeMap<PieceId, String>,
    /// Those who have moved an army nearer home.
    homeward: BTreeSet<FactionId>,
    /// Armies that have jumped onto an enemy's tile, with their ports.
    strikes: BTreeMap<PieceId, SectionId>,
    stakes: BTreeMap<u32, Stake>,
    /// Those who have agreed to an extra game.
    extras: BTreeSet<FactionId>,
    /// Those whose Bastions have rolled.
    promoted: BTreeSet<FactionId>,
    /// The dice of those whose buildings are worth a roll.
    works: BTreeMap<FactionId, Vec<Face>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Planetary {
    options: Options,
    turn: ThisTurn,
    /// The rescues, or the round of a season's event, that are to be played.
    fixtures: BTreeMap<u32, Fixture>,
    /// Each Summer winner, with the loser whose armies it misleads in Autumn.
    sways: BTreeMap<FactionId, FactionId>,
    /// Those still in the Winter knockout, in the order of their pairing.
    contenders: Vec<FactionId>,
    /// The rounds of it that each player has come through.
    rounds_won: BTreeMap<FactionId, usize>,
}

impl Variant for Planetary {
    type Phase = Phase;
    type Action = Action;
    type Entry = Own;
    type Event = Event;
    type Task = Go;
    type Data = Figures;

    const INFO: &'static Info = &Info {
        id: "planetary",
        name: "Planetary Empires",
        summary: "hex tiles, alternating moves, seasons",
        pieces_title: "Armies",
        orders_title: "Moves",
        legend: "* HQ",
        directions: &DIRECTIONS,
        without_orders: "",
        turns: None,
        rulings: concat!(include_str!("../../../docs/planetary.md"), "\n#", include_str!("../../../docs/tiles.md")),
        victory_rule: "P12",
        maps: &[("planetary", include_str!("../../../maps/planetary.toml"))],
        tables: &[
            ("spoils", Self::TABLES[0].1),
            ("defeats", Self::TABLES[1].1),
            ("injuries", Self::TABLES[2].1),
            ("buildings", buildings::BUNDLED),
        ],
        example: include_str!("../../../saves/planetary-setup.toml"),
        demo: include_str!("../../../saves/planetary-demo.toml"),
    };
    const SET_UP: Phase = Phase::Setup;
    const FIRST: Phase = Phase::Move;
    const BATTLES: Phase = Phase::Battles;
    const BUILDINGS: &'static [Building] =
        &[Building::PowerStation, Building::Bastion, Building::Shield, Building::Manufactorum];
    const HAS_SPECIAL_TILES: bool = true;
    const MOST_ARMIES: u16 = ARMIES + 1;
    const LIEUTENANTS_COST_LESS: bool = true;
    const TABLES: &'static [(TableName, &'static str)] = &[
        (TableName::Spoils, include_str!("tables/spoils.toml")),
        (TableName::Defeats, include_str!("tables/defeats.toml")),
        (TableName::Injuries, include_str!("tables/injuries.toml")),
    ];
    const RANKS: [&'static str; 2] = ["Leader", "Lieutenant"];
    const NAMED_UNIT: &'static str = "Veteran unit";
    const COMMANDER_RULE: &'static str = "HQ choices, but no Special Character; Lieutenants cost less than the Leader.";
    const SET_UP_RULE: &'static str = "P1";
    const SAVE_RULE: &'static str = "P8";
    const LOOK: Look = Look { scenery: Scenery::Space, seat: "HQ", score: "Tiles", ..Look::PLAIN };

    fn set_up(setup: &Setup, tables: Option<&Table>, empires: &mut Empires) -> Option<(Figures, Self)> {
        draft::read(setup, tables, empires)
    }

    fn guide(form: &mut Form, draft: &mut Draft) -> Result<Vec<(String, String)>, Halt> {
        draft::guide(form, draft)
    }

    fn check(game: &Game, world: World<Self>) -> Result<(), String> {
        let rolled = game.own.turn.works.values().all(|faces| faces.len() == buildings::DICE);
        crate::engine::ensure(rolled, || "a roll for buildings lacks a die".into())?;
        fixtures::check(game, world)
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
    fn standing(game: &Game, faction: FactionId) -> [usize; 2] {
        [game.empires.size(faction), game.own.rounds_won.get(&faction).copied().unwrap_or(0)]
    }

    fn smallest_first(game: &Game, step: &mut Step<Self>, factions: Vec<FactionId>) -> Result<Vec<FactionId>, Wait> {
        turn::smallest_first(game, step, factions)
    }

    fn forced_placement(game: &Game, world: World<Self>, army: PieceId) -> Option<SectionId> {
        let leads = game.empires.commander(army).is_some_and(|(rank, _)| rank == 0);
        game.empires.realms[&army.faction].capital.filter(|_| leads && world.turn == 1)
    }

    fn duty(game: &Game, world: World<Self>, faction: FactionId) -> Duty {
        challenges::duty(game, world, faction)
    }

    fn champions(game: &Game, faction: FactionId, at: SectionId) -> Option<Vec<PieceId>> {
        Some(
            challenges::strikers(game, faction)
                .filter(|(_, there)| *there == at)
                .map(|(army, _)| army)
                .collect::<Vec<_>>(),
        )
        .filter(|armies| !armies.is_empty())
    }

    fn declared(game: &mut Game, world: World<Self>, number: u32) {
        missions::set_stake(game, world, number);
    }

    fn terms(game: &Game, world: World<Self>, number: u32, battle: &Battle) -> SheetTerms {
        missions::terms(game, world, number, battle)
    }

    fn after_battle(game: &Game, number: u32, after: Part) -> Vec<Go> {
        match after {
            Part::Injury => game.empires.battles[&number].sides.iter().map(|&army| Go::Bastion(number, army)).collect(),
            Part::Rout => vec![Go::Stake(number)],
            Part::Spoils | Part::Defeat => Vec::new(),
        }
    }

    fn refuge(empires: &Empires, army: PieceId, _: SectionId) -> Vec<SectionId> {
        empires.realms[&army.faction].capital.into_iter().collect()
    }

    fn buildable(empires: &Empires, at: SectionId) -> Vec<Building> {
        let tile = empires.tiles[at];
        if tile.building.is_none() && tile.special.is_none() { Self::BUILDINGS.to_vec() } else { Vec::new() }
    }

    fn save(game: &Game, world: World<Self>, attacker: PieceId, at: SectionId) -> Option<Save> {
        buildings::save(game, world, attacker, at)
    }

    fn unplayed(game: &Game) -> Vec<u32> {
        game.own.fixtures.iter().filter(|(_, fixture)| fixture.score.is_none()).map(|(&number, _)| number).collect()
    }

    fn forms(game: &Game, world: World<Self>) -> Vec<FormId> {
        actions::forms(game, world)
    }

    fn order_form(_: &Game, _: World<Self>, _: Subject, _: &mut Form) -> Result<Own, Halt> {
        Err(Refusal::Illegal {
            rule: "P2",
            reason: "armies move by turns: `step` asks each player, and `answer` moves".into(),
        }
        .into())
    }

    fn result_form(game: &Game, _: World<Self>, battle: BattleId, form: &mut Form) -> Result<Own, Halt> {
        fixtures::form(game, battle, form)
    }

    fn action_form(game: &Game, world: World<Self>, action: Action, form: &mut Form) -> Result<Entry<Own>, Halt> {
        actions::form(game, world, action, form)
    }

    fn rolls(game: &Game, _: World<Self>) -> Vec<Label> {
        turn::rolls(game)
    }

    fn enter(game: &mut Game, world: World<Self>, entry: Own) -> Shared<Event> {
        actions::enter(game, world, entry)
    }

    fn orders(game: &Game, _: World<Self>, _: Viewer) -> Vec<OrderView> {
        let line = |(army, _)| OrderView {
            subject: Subject::Piece(army),
            order: Some(game.own.turn.done.get(&army).map_or("has not moved", String::as_str).into()),
            note: String::new(),
        };
        game.empires.fielded().map(line).collect()
    }

    fn games(game: &Game, world: World<Self>) -> Vec<BattleView> {
        game.own.fixtures.iter().map(|(&number, fixture)| fixture.view(number, world.names)).collect()
    }

    fn game_sheet(game: &Game, world: World<Self>, number: u32) -> Option<Page> {
        game.own.fixtures.get(&number).map(|fixture| season_events::sheet(game, world, number, fixture))
    }

    fn footnote(game: &Game, world: World<Self>) -> String {
        let title = game
            .own
            .champion()
            .map_or_else(String::new, |champion| say!(world.names, " {} is the Champion of Winter.", champion));
        format!("The first to {} tiles wins.{title}", game.own.options.tiles_to_win)
    }

    fn json(game: &Game, _: World<Self>, _: Viewer, json: &mut Json) {
        for (number, fixture) in &game.own.fixtures {
            json["battles"][number.to_string()] = fixture.json();
        }
        json["champion"] = json!(game.own.champion());
    }
}

impl Planetary {
    fn champion(&self) -> Option<FactionId> {
        if let [champion] = self.contenders[..] { Some(champion) } else { None }
    }
}

fn own(go: Go) -> Task<Go> {
    Task::Own(go)
}
