//! Blood in the Badlands: hex tiles, secret plotted marches, random events.
//!
//! `docs/tiles.md` and `docs/badlands.md` have the rulings that the numbers refer to.

mod charting;
mod event;
mod fastness;
mod marches;
mod plans;
mod realms;
mod tactics;
mod umpire;

use super::{
    armies::spellings,
    tiles::{
        self, Entry, Step, Task, TileGame, Variant, World, aftermath,
        empires::{ARMIES, Building, Empires},
        event::Event as Shared,
        expeditions::{self, Save},
        relations::{self, Relation},
        results, roster, seasons, setup,
        sheet::{self, Terms as SheetTerms},
        tables::{Occasion, TableName, roll_on},
        vocabulary::Roll,
        war::{Battle, Duty, Target},
    },
};
use crate::{
    document::Table,
    engine::{
        Choice, Draft, FactionId, Flow, Form, FormId, Halt, Info, Label, Named, Next, OrderView, PieceId, Refusal,
        Route, Setup, Steps, Subject, Term, Terms, Viewer, Wait, say, terms,
    },
    map::{DIRECTIONS, Map, SectionId, Terrain},
};
use event::Event;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

type Game = TileGame<Badlands>;

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Roll off for capitals, place mines and fortresses, name the commanders, and scatter the Fastness."),
        Fastness => Term::new("fastness", "The Flying Fastness drifts D6 tiles."),
        Events => Term::new("events", "Each player rolls a random event. As a season begins, the armies are then placed."),
        Plans => Term::new("plans", "Close the plans. Nothing moves until Moves is resolved."),
        Moves => Term::new("moves", "Each army marches a D3 along its plan."),
        War => Term::new("war", "Each player issues a challenge, smallest empire first."),
        Mines => Term::new("mines", "Roll for every mine, then make the battle sheets."),
        Battles => Term::new("battles", "Close the results. They cannot be changed afterwards, but for undo."),
        Aftermath => Term::new("aftermath", "Roll spoils, defeats and injuries, and drive back the losers."),
        Expeditions => Term::new("expeditions", "Each army clashes, claims, builds or conquers, smallest empire first."),
        End => Term::new("end", "End the turn. After a season's last, the armies leave the map."),
    }
}

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make two players allies").key('a'),
        Unally => Term::new("unally", "end an alliance or a feud").key('e'),
        Enemy => Term::new("enemy", "make two players enemies").key('y'),
        Size => Term::new("size", "set the points that a battle's players agreed").key('z'),
        Final => Term::new("final", "record the winner of a final battle").key('f'),
    }
}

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

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Go {
    Capital(FactionId),
    Works(FactionId),
    Event(FactionId),
    Mine(FactionId, SectionId),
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

impl Action {
    fn relation(self) -> Option<Relation> {
        match self {
            Self::Ally => Some(Relation::Ally),
            Self::Unally => Some(Relation::Neutral),
            Self::Enemy => Some(Relation::Enemy),
            Self::Size | Self::Final => None,
        }
    }
}

fn is_last_end(game: &Game, world: World<Badlands>) -> bool {
    world.phase == Phase::End && world.turn == game.empires.options.last_turn()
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
        let resolving: &'static [(&str, crate::engine::StepFn<Game>)] = match phase {
            Phase::Setup => &[
                ("roll-off", realms::roll_off),
                ("realms", tiles::work),
                ("rosters", roster::ask_all),
                ("customs", realms::ask_customs),
                ("fastness", fastness::scatter),
            ],
            Phase::Fastness => &[("muster", seasons::muster), ("drift", fastness::drift)],
            Phase::Events => &[
                ("line-up", line_up_events),
                ("events", tiles::work),
                ("line-up-placing", line_up_placing),
                ("place", tiles::work),
            ],
            Phase::Plans | Phase::Battles => &[],
            Phase::Moves => {
                &[("homeward", marches::turn_for_home), ("march", marches::march), ("capitals", marches::move_capitals)]
            }
            Phase::War => &[("line-up", line_up_challenges), ("challenge", tiles::work)],
            Phase::Mines => &[("line-up", line_up_mines), ("mines", tiles::work)],
            Phase::Aftermath => &[("line-up", aftermath::line_up), ("aftermath", tiles::work)],
            Phase::Expeditions => &[("line-up", expeditions::line_up), ("expeditions", tiles::work)],
            Phase::End => &[("tidy-up", seasons::tidy_up), ("close", close_turn)],
        };
        Steps { entering: if phase == Phase::Battles { &[("sheets", sheet::draw_up)] } else { &[] }, resolving }
    }

    fn next(_: &Game, world: World<Self>) -> Next<Phase> {
        match Phase::ALL.get(world.phase as usize + 1) {
            Some(&phase) if world.phase != Phase::Setup => Next::Phase(phase),
            _ => Next::Turn(Self::FIRST),
        }
    }

    fn work(game: &mut Game, step: &mut Step<Self>, task: Go) -> Result<(), Wait> {
        match task {
            Go::Capital(faction) => realms::found(game, step, faction),
            Go::Works(faction) => realms::place_works(game, step, faction),
            Go::Event(faction) => {
                roll_on(game, step, TableName::Events, Occasion::new(faction, Label::new(Roll::Event, faction)))
                    .map(drop)
            }
            Go::Mine(faction, at) if game.empires.buildings_of(faction, Building::Mine).contains(&at) => {
                let occasion =
                    Occasion { at: Some(at), ..Occasion::new(faction, Label::new(Roll::Mine, faction).and(at)) };
                roll_on(game, step, TableName::Mines, occasion).map(drop)
            }
            Go::Mine(..) => Ok(()),
        }
    }

    /// B9.
    fn standing(game: &Game, faction: FactionId) -> [usize; 2] {
        [usize::from(game.own.champion == Some(faction)), game.empires.size(faction)]
    }

    /// T3: one roll-off a turn ranks all who tie.
    fn smallest_first(game: &Game, step: &mut Step<Self>, factions: Vec<FactionId>) -> Result<Vec<FactionId>, Wait> {
        let mut by_size: BTreeMap<usize, Vec<FactionId>> = BTreeMap::new();
        factions.into_iter().for_each(|faction| by_size.entry(game.empires.size(faction)).or_default().push(faction));
        let rankings = step.each(by_size.into_values(), |step, tied| {
            step.roll_off(&tied, |faction| Label::new(Roll::Order, faction))
        })?;
        Ok(rankings.into_iter().flatten().map(|(faction, _)| faction).collect())
    }

    /// T6 and B5.
    fn duty(game: &Game, _: World<Self>, faction: FactionId) -> Duty {
        let empires = &game.empires;
        let first_match = |of: FactionId| {
            let possible = |targets: Vec<Target>| {
                targets.into_iter().filter(|&target| empires.can_meet(faction, target, false)).collect_vec()
            };
            empires.causes_of_war(of).into_iter().map(possible).find(|targets| !targets.is_empty())
        };
        match first_match(faction) {
            Some(targets) => Duty { targets, compulsory: !empires.is_challenged(faction) },
            None => {
                let allies = empires.realms[&faction].allies.iter();
                Duty {
                    targets: allies.filter_map(|&ally| first_match(ally)).flatten().sorted().dedup().collect(),
                    compulsory: false,
                }
            }
        }
    }

    fn may_decline(empires: &Empires, faction: FactionId) -> bool {
        empires.is_challenged(faction)
    }

    fn terms(game: &Game, world: World<Self>, _: u32, battle: &Battle) -> SheetTerms {
        let building = game.empires.tiles[battle.at].building.map(|building| format!("a {}", building.id()));
        let fastness = (game.own.fastness == Some(battle.at)).then(|| "the Fastness overhead".into());
        let ground =
            std::iter::once(world.map[battle.at].terrain.id().into()).chain(building).chain(fastness).join(", ");
        SheetTerms { facts: vec![("Ground".into(), ground)], ..SheetTerms::default() }
    }

    fn rerolls_injuries(empires: &Empires, faction: FactionId) -> bool {
        is(empires, faction, Race::VampireCounts)
    }

    fn refuge(empires: &Empires, army: PieceId, at: SectionId) -> Vec<SectionId> {
        match empires.owns(army.faction, at) {
            true => empires.realms[&army.faction].capital.into_iter().collect(),
            false => empires.tiles_of(army.faction).collect(),
        }
    }

    /// B6.
    fn buildable(empires: &Empires, at: SectionId) -> Vec<Building> {
        match empires.tiles[at].building {
            None => vec![Building::Fortress, Building::Mine, Building::Tower],
            Some(Building::Fortress) => vec![Building::City],
            Some(_) => Vec::new(),
        }
    }

    /// B7 and B8.
    fn save(game: &Game, world: World<Self>, attacker: PieceId, at: SectionId) -> Option<Save> {
        let (empires, faction, owner) = (&game.empires, attacker.faction, game.empires.tiles[at].owner?);
        let near = |building| {
            empires.buildings_of(owner, building).any(|site| site == at || world.map.border(site, at).is_some())
        };
        let modifiers = [
            (Self::borders(empires, world.map, faction, at), "borders the attacker", -1),
            (near(Building::Fortress), "Fortress", 1),
            (near(Building::City), "City", 2),
            (is(empires, faction, Race::WarriorsOfChaos), "Warriors of Chaos", -1),
        ];
        Some(Save::new(false, modifiers))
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
        let open = |action: &&Action| match action.relation() {
            Some(relation) => game.empires.pairs(relation).any(),
            None if **action == Action::Size => world.phase == Phase::Battles && !game.empires.battles.is_empty(),
            None => is_last_end(game, world),
        };
        let plans = plans::subjects(game).filter(|_| world.phase == Phase::Plans).map(FormId::Order);
        plans.chain(Action::ALL.iter().filter(open).map(|action| FormId::Action(action.term()))).collect()
    }

    fn order_form(game: &Game, world: World<Self>, subject: Subject, form: &mut Form) -> Result<Own, Halt> {
        plans::form(game, world, subject, form)
    }

    fn action_form(game: &Game, world: World<Self>, action: Action, form: &mut Form) -> Result<Entry<Own>, Halt> {
        match action.relation() {
            Some(relation) => relations::form(&game.empires, relation, form),
            None if action == Action::Size => results::size_form(&game.empires, world, form),
            None if is_last_end(game, world) => {
                Ok(Entry::Own(Own::Champion(form.choose(Choice::new("the winner", game.empires.living()))?)))
            }
            None => Err(Refusal::Illegal {
                rule: "B9",
                reason: "a final battle is recorded in the end phase of the last turn".into(),
            }
            .into()),
        }
    }

    fn rolls(game: &Game, _: World<Self>) -> Vec<Label> {
        let empires = &game.empires;
        let players = empires.living().flat_map(|faction| {
            let mines = empires.tiles_of(faction).map(move |at| Label::new(Roll::Mine, faction).and(at));
            let capital = is(empires, faction, Race::Ogres).then_some(Roll::Capital);
            [Roll::Order, Roll::Event]
                .into_iter()
                .chain(capital)
                .map(move |roll| Label::new(roll, faction))
                .chain(mines)
        });
        players
            .chain(empires.armies.keys().map(|&army| Label::new(Roll::Move, army)))
            .chain([Label::general(Roll::Fastness)])
            .collect()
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
        let route = |subject: Subject| {
            let steps = plans::known(game, world, viewer, subject).filter(|steps| !steps.is_empty())?;
            let start = match subject {
                Subject::Piece(army) => game.empires.at(army),
                Subject::Faction(faction) => game.empires.realms[&faction].capital,
            };
            Some(Route { faction: subject.faction(), path: [&[start?], steps].concat(), failed: false })
        };
        plans::subjects(game).filter(|_| world.phase <= Phase::Moves).filter_map(route).collect()
    }

    fn footnote(game: &Game, world: World<Self>) -> String {
        let leaders = game.empires.living().max_set_by_key(|&faction| Self::standing(game, faction));
        let song = |faction: &FactionId| {
            game.own.songs.get(faction).map(|song| say!(world.names, "The victory song of {} is {song}.", faction))
        };
        leaders.iter().filter_map(song).join(" ")
    }

    fn json(game: &Game, world: World<Self>, viewer: Viewer, json: &mut Json) {
        let known = plans::subjects(game).filter_map(|subject| {
            let words = plans::words(plans::known(game, world, viewer, subject)?, world.names);
            Some((crate::engine::Pick::value(&subject).id(world.names), words.into()))
        });
        json["orders"] = Json::Object(known.collect());
        json["fastness"] = json!(game.own.fastness.map(|at| at.name(world.names)));
        for faction in world.names.faction_ids() {
            json["factions"][&world.names.faction(faction).id]["song"] = json!(game.own.songs.get(&faction));
        }
    }
}

fn line_up_events(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Own(Go::Event(faction))])
}

fn line_up_placing(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let turn = step.world.turn;
    game.line_up(step, |game, faction| seasons::placing(game, turn, faction))
}

fn line_up_challenges(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [Task::Challenge(faction)])
}

fn line_up_mines(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        game.empires.buildings_of(faction, Building::Mine).map(|at| Task::Own(Go::Mine(faction, at))).collect_vec()
    })
}

/// Captives go home with the season's end, and the last turn ends with a song.
fn close_turn(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    game.own.plans.clear();
    game.own.capital_plans.clear();
    if game.empires.options.ends_season(step.world.turn) {
        for (faction, index, _) in game.empires.captives() {
            step.emit(game.empires.free(faction, index));
        }
    }
    if is_last_end(game, step.world) {
        for faction in game.empires.living().max_set_by_key(|&faction| Badlands::standing(game, faction)) {
            game.own
                .songs
                .get(&faction)
                .inspect(|song| step.emit(Shared::Own(Event::Song { faction, song: (*song).clone() })));
        }
    }
    Ok(Flow::Done)
}
