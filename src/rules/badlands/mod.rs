//! Blood in the Badlands: hex tiles, secret plotted marches, random events.
//!
//! `docs/tiles.md` and `docs/badlands.md` have the rulings that the numbers refer to.

mod actions;
mod charting;
mod event;
mod fastness;
mod marches;
mod plans;
mod realms;
mod tactics;
mod turn;
mod umpire;
mod view;
mod war;

use super::{
    armies::spellings,
    tiles::{
        Entry, Step, TileGame, Variant, World,
        empires::{ARMIES, Building, Empires},
        event::Event as Shared,
        expeditions::Save,
        relations::Relation,
        setup,
        sheet::Terms as SheetTerms,
        tables::TableName,
        war::{Battle, Duty},
    },
};
use crate::{
    document::Table,
    engine::{
        Draft, FactionId, Form, FormId, Halt, Info, Label, Next, OrderView, PieceId, Route, Setup, Steps, Subject,
        Term, Terms, Viewer, Wait, terms,
    },
    map::{DIRECTIONS, Map, SectionId, Terrain},
};
use actions::Action;
use event::Event;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use turn::{Go, Phase};

type Game = TileGame<Badlands>;

terms! {
    /// B8.
    pub enum Race {
        HighElves => Term::new("High Elves", "re-roll moves; all coasts border them").also(&["High Elf", "HE", "Asur"]),
        Lizardmen => Term::new("Lizardmen", "Cities are also Wizard's Towers").also(&["Lizards"]),
        Ogres => Term::new("Ogre Kingdoms", "the capital marches").also(&["Ogres", "OK"]),
        VampireCounts => Term::new("Vampire Counts", "re-roll injuries").also(&["Vampires", "VC"]),
        WarriorsOfChaos => Term::new("Warriors of Chaos", "-1 to enemies' saves").also(&["Chaos Warriors", "WoC"]),
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Badlands {
    fastness: Option<SectionId>,
    /// This turn's paths, without the tile that they start from.
    plans: BTreeMap<PieceId, Vec<SectionId>>,
    capital_plans: BTreeMap<FactionId, Vec<SectionId>>,
    songs: BTreeMap<FactionId, String>,
    /// The winner of a final battle.
    champion: Option<FactionId>,
}

pub enum Own {
    Plan(Subject, Vec<SectionId>),
    Champion(FactionId),
}

/// Badlands has no figures besides its tables.
#[derive(Serialize, Deserialize)]
pub struct NoData {}

fn is(empires: &Empires, faction: FactionId, race: Race) -> bool {
    empires.is_race(faction, race.id())
}

impl Variant for Badlands {
    type Phase = Phase;
    type Action = Action;
    type Entry = Own;
    type Event = Event;
    type Task = Go;
    type Data = NoData;

    const INFO: &'static Info = &Info {
        id: "badlands",
        name: "Badlands",
        summary: "hex tiles, plotted marches, random events",
        pieces_title: "Armies",
        orders_title: "Plans",
        legend: "* capital  ^ Fastness",
        directions: &DIRECTIONS,
        without_orders: "An army without one stays.",
        turns: None,
        rulings: concat!(include_str!("../../../docs/badlands.md"), "\n#", include_str!("../../../docs/tiles.md")),
        victory_rule: "B9",
        maps: &[("badlands", include_str!("../../../maps/badlands.toml"))],
        tables: &[
            ("events", Self::TABLES[0].1),
            ("spoils", Self::TABLES[1].1),
            ("defeats", Self::TABLES[2].1),
            ("mines", Self::TABLES[3].1),
            ("injuries", Self::TABLES[4].1),
        ],
        example: include_str!("../../../saves/badlands-setup.toml"),
        demo: include_str!("../../../saves/badlands-demo.toml"),
    };
    const SET_UP: Phase = Phase::Setup;
    const FIRST: Phase = Phase::Fastness;
    const BATTLES: Phase = Phase::Battles;
    const BUILDINGS: &'static [Building] = &[Building::Mine, Building::Fortress, Building::Tower, Building::City];
    const HAS_SPECIAL_TILES: bool = false;
    const MOST_ARMIES: u16 = ARMIES;
    const LIEUTENANTS_COST_LESS: bool = false;
    const TABLES: &'static [(TableName, &'static str)] = &[
        (TableName::Events, include_str!("tables/events.toml")),
        (TableName::Spoils, include_str!("tables/spoils.toml")),
        (TableName::Defeats, include_str!("tables/defeats.toml")),
        (TableName::Mines, include_str!("tables/mines.toml")),
        (TableName::Injuries, include_str!("tables/injuries.toml")),
    ];
    const RANKS: [&'static str; 2] = ["General", "Lieutenant"];
    const NAMED_UNIT: &'static str = "Regiment of Renown";
    const COMMANDER_RULE: &'static str = "Each must be able to lead the army; kit, mount and lore are then fixed.";
    const SET_UP_RULE: &'static str = "B1";
    const SAVE_RULE: &'static str = "B7";

    fn set_up(setup: &Setup, _: Option<&Table>, empires: &mut Empires) -> Option<(NoData, Self)> {
        setup::read_races(
            setup,
            &spellings::<Race>().map(|(race, spelling)| (race.id(), spelling)).collect_vec(),
            empires,
        );
        setup::read_relations(setup, "enemies", Relation::Enemy, empires);
        Some((NoData {}, realms::read(setup, empires)))
    }

    fn guide(_: &mut Form, _: &mut Draft) -> Result<Vec<(String, String)>, Halt> {
        Ok(Race::TERMS.iter().map(|race| (race.id.into(), race.help.into())).collect())
    }

    fn check(game: &Game, world: World<Self>) -> Result<(), String> {
        plans::check(game, world)
    }

    fn steps(phase: Phase) -> Steps<Game> {
        turn::steps(phase)
    }

    fn next(_: &Game, world: World<Self>) -> Next<Phase> {
        turn::next(world)
    }

    fn work(game: &mut Game, step: &mut Step<Self>, task: Go) -> Result<(), Wait> {
        turn::work(game, step, task)
    }

    /// B9.
    fn standing(game: &Game, faction: FactionId) -> [usize; 2] {
        [usize::from(game.own.champion == Some(faction)), game.empires.size(faction)]
    }

    fn smallest_first(game: &Game, step: &mut Step<Self>, factions: Vec<FactionId>) -> Result<Vec<FactionId>, Wait> {
        turn::smallest_first(game, step, factions)
    }

    fn duty(game: &Game, _: World<Self>, faction: FactionId) -> Duty {
        war::duty(game, faction)
    }

    fn may_decline(empires: &Empires, faction: FactionId) -> bool {
        empires.is_challenged(faction)
    }

    fn terms(game: &Game, world: World<Self>, _: u32, battle: &Battle) -> SheetTerms {
        war::terms(game, world, battle)
    }

    fn rerolls_injuries(empires: &Empires, faction: FactionId) -> bool {
        is(empires, faction, Race::VampireCounts)
    }

    fn refuge(empires: &Empires, army: PieceId, at: SectionId) -> Vec<SectionId> {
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

    fn save(game: &Game, world: World<Self>, attacker: PieceId, at: SectionId) -> Option<Save> {
        war::save(game, world, attacker, at)
    }

    /// B8.
    fn borders(empires: &Empires, map: &Map, faction: FactionId, at: SectionId) -> bool {
        empires.borders(map, faction, at) || is(empires, faction, Race::HighElves) && map[at].terrain == Terrain::Coast
    }

    fn has_tower(empires: &Empires, faction: FactionId) -> bool {
        let has = |building| empires.buildings_of(faction, building).next().is_some();
        has(Building::Tower) || is(empires, faction, Race::Lizardmen) && has(Building::City)
    }

    fn fastness(&self) -> Option<SectionId> {
        self.fastness
    }

    fn forms(game: &Game, world: World<Self>) -> Vec<FormId> {
        actions::forms(game, world)
    }

    fn order_form(game: &Game, world: World<Self>, subject: Subject, form: &mut Form) -> Result<Own, Halt> {
        plans::form(game, world, subject, form)
    }

    fn action_form(game: &Game, world: World<Self>, action: Action, form: &mut Form) -> Result<Entry<Own>, Halt> {
        actions::form(game, world, action, form)
    }

    fn rolls(game: &Game, _: World<Self>) -> Vec<Label> {
        turn::rolls(game)
    }

    fn enter(game: &mut Game, _: World<Self>, entry: Own) -> Shared<Event> {
        Shared::Own(match entry {
            Own::Plan(subject, path) => plans::enter(game, subject, path),
            Own::Champion(faction) => {
                game.own.champion = Some(faction);
                Event::Champion(faction)
            }
        })
    }

    fn orders(game: &Game, world: World<Self>, viewer: Viewer) -> Vec<OrderView> {
        plans::view(game, world, viewer)
    }

    fn routes(game: &Game, world: World<Self>, viewer: Viewer) -> Vec<Route> {
        view::routes(game, world, viewer)
    }

    fn footnote(game: &Game, world: World<Self>) -> String {
        view::footnote(game, world)
    }

    fn json(game: &Game, world: World<Self>, viewer: Viewer, json: &mut Json) {
        view::json(game, world, viewer, json)
    }
}
