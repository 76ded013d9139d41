//! Planetary Empires: hex tiles, alternating moves, and an event after each season.
//!
//! `docs/tiles.md` and `docs/planetary.md` have the rulings that the numbers refer to.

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
mod umpire;

use super::tiles::{
    self, Entry, Step, Task, TileGame, Variant, World,
    aftermath::{self, Part},
    empires::{ARMIES, Building, Empires},
    event::Event as Shared,
    expeditions::{self, Save},
    relations::{self, Relation},
    results, roster, seasons,
    sheet::{self, Terms as SheetTerms},
    tables::TableName,
    vocabulary::Roll,
    war::{self, Battle, Duty},
};
use crate::{
    dice::Face,
    document::Table,
    engine::{
        BattleId, BattleView, Draft, FactionId, Flow, Form, FormId, Halt, Info, Label, Look, Next, OrderView, Page,
        PieceId, Refusal, Scenery, Setup, StepFn, Steps, Subject, Term, Terms, Viewer, Wait, say, terms,
    },
    map::{DIRECTIONS, SectionId},
};
use buildings::Figures;
use event::Event;
use fixtures::{Fixture, Score};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::{BTreeMap, BTreeSet};

type Game = TileGame<Planetary>;

terms! {
    pub enum Phase {
        Setup => Term::new("setup", "Pick HQs, draft the starting tiles, and name the commanders."),
        Move => Term::new("move", "Players take turns to move or build with one army. As a season begins, the armies are placed first."),
        War => Term::new("war", "Each player issues a challenge, Planetstrikes first, then smallest empire first."),
        Battles => Term::new("battles", "Close the results. They cannot be changed afterwards, but for undo."),
        Aftermath => Term::new("aftermath", "Roll spoils, defeats and injuries, and drive back the losers."),
        Expeditions => Term::new("expeditions", "Each army clashes, claims, builds or conquers, smallest empire first."),
        End => Term::new("end", "End the turn. After a season's last, the armies leave the map."),
        Rescue => Term::new("rescue", "Free the commanders whose rescues were won."),
        Event => Term::new("event", "Give the rewards of the season's event, or pair its next round."),
    }
}

terms! {
    pub enum Action {
        Ally => Term::new("ally", "make two players allies").key('a'),
        Unally => Term::new("unally", "end an alliance").key('e'),
        Size => Term::new("size", "set the points that a battle's players agreed").key('z'),
        Join => Term::new("join", "make a battle three-way, if all agree").key('o'),
        Extra => Term::new("extra", "add a second game that two players agree on").key('x'),
        Lines => Term::new("lines", "mark or unmark a tile's Defence Lines").key('b'),
    }
}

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

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Go {
    Hq(FactionId),
    Draft(FactionId),
    Sway(FactionId),
    Turn(FactionId),
    Move(PieceId),
    Bastion(u32, PieceId),
    Stake(u32),
    Captive(FactionId, usize),
    Best(u32),
    Annex(u32, FactionId),
}

pub enum Own {
    Score(u32, Score),
    Join(u32, PieceId),
    Extra(SectionId, [PieceId; 2]),
    Lines(SectionId),
}

/// P12.
fn is_won(game: &Game) -> bool {
    game.empires.living().any(|faction| game.empires.size(faction) >= game.own.options.tiles_to_win)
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
        let entering: &'static [(&str, StepFn<Game>)] = match phase {
            Phase::Battles => &[("sheets", sheet::draw_up)],
            Phase::Rescue => &[("line-up", captives::line_up), ("captives", tiles::work)],
            Phase::Event => &[("arrange", season_events::arrange)],
            _ => &[],
        };
        let resolving: &'static [(&str, StepFn<Game>)] = match phase {
            Phase::Setup => &[("line-up", draft::line_up), ("draft", tiles::work), ("rosters", roster::ask_all)],
            Phase::Move => &[("muster", seasons::muster), ("line-up", moves::line_up), ("moves", tiles::work)],
            Phase::War => {
                &[("line-up", challenges::line_up), ("challenge", tiles::work), ("works", buildings::roll_works)]
            }
            Phase::Battles => &[],
            Phase::Aftermath => {
                &[("line-up", aftermath::line_up), ("aftermath", tiles::work), ("recall", missions::recall_strikes)]
            }
            Phase::Expeditions => &[("line-up", expeditions::line_up), ("expeditions", tiles::work)],
            Phase::End => &[("tidy-up", seasons::tidy_up), ("close", close_turn)],
            Phase::Rescue => &[("free", captives::free)],
            Phase::Event => &[("reward", rewards::line_up), ("prizes", tiles::work), ("clear", fixtures::clear)],
        };
        Steps { entering, resolving }
    }

    fn next(game: &Game, world: World<Self>) -> Next<Phase> {
        let season_over = game.empires.options.ends_season(world.turn) && game.empires.living().count() > 1;
        match world.phase {
            Phase::Setup => Next::Turn(Self::FIRST),
            phase if phase < Phase::End => Next::Phase(Phase::ALL[phase as usize + 1]),
            _ if is_won(game) => Next::Over,
            Phase::End if season_over && !game.empires.captives().is_empty() => Next::Phase(Phase::Rescue),
            Phase::End | Phase::Rescue if season_over => Next::Phase(Phase::Event),
            Phase::Event if game.own.contenders.len() > 1 => Next::Phase(Phase::Event),
            _ => Next::Turn(Self::FIRST),
        }
    }

    fn work(game: &mut Game, step: &mut Step<Self>, task: Go) -> Result<(), Wait> {
        match task {
            Go::Hq(faction) => draft::pick_hq(game, step, faction),
            Go::Draft(faction) => draft::pick_tile(game, step, faction),
            Go::Sway(winner) => moves::sway(game, step, winner),
            Go::Turn(faction) => moves::take_turn(game, step, faction),
            Go::Move(army) => moves::roll_and_move(game, step, army),
            Go::Bastion(battle, army) => buildings::promote(game, step, battle, army),
            Go::Stake(battle) => {
                missions::collect_stake(game, step, battle);
                Ok(())
            }
            Go::Captive(faction, hero) => captives::decide(game, step, faction, hero),
            Go::Best(fixture) => rewards::best_builds(game, step, fixture),
            Go::Annex(fixture, winner) => rewards::annex(game, step, fixture, winner),
        }
    }

    /// P12.
    fn standing(game: &Game, faction: FactionId) -> [usize; 2] {
        [game.empires.size(faction), game.own.rounds_won.get(&faction).copied().unwrap_or(0)]
    }

    /// T3 and P1: set-up order breaks ties, and stands in for size in the first season's move phases.
    fn smallest_first(
        game: &Game,
        step: &mut Step<Self>,
        mut factions: Vec<FactionId>,
    ) -> Result<Vec<FactionId>, Wait> {
        if step.world.phase > Phase::Move || game.empires.options.season_index(step.world.turn) > 0 {
            factions.sort_by_key(|&faction| game.empires.size(faction));
        }
        Ok(factions)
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
        let open = |action: &&Action| match action {
            Action::Ally => game.empires.pairs(Relation::Ally).any(),
            Action::Unally => game.empires.pairs(Relation::Neutral).any(),
            Action::Lines => true,
            _ if world.phase != Phase::Battles => false,
            Action::Size => !game.empires.battles.is_empty(),
            Action::Join => challenges::joinable(game).next().is_some(),
            Action::Extra => !challenges::extra_games(game, world).is_empty(),
        };
        let fixtures = game
            .own
            .fixtures
            .keys()
            .filter(|_| fixtures::are_open(game))
            .map(|&number| FormId::Result(BattleId::Numbered(number)));
        fixtures.chain(Action::ALL.iter().filter(open).map(|action| FormId::Action(action.term()))).collect()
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
        match action {
            Action::Ally => relations::form(&game.empires, Relation::Ally, form),
            Action::Unally => relations::form(&game.empires, Relation::Neutral, form),
            Action::Size => results::size_form(&game.empires, world, form),
            Action::Join => challenges::join_form(game, world, form).map(Entry::Own),
            Action::Extra => challenges::extra_form(game, world, form).map(Entry::Own),
            Action::Lines => {
                let hint =
                    |&at: &SectionId| (if game.empires.tiles[at].defence_lines { "has them" } else { "" }).into();
                Ok(Entry::Own(Own::Lines(
                    form.choose(crate::engine::Choice::new("the tile", world.map.ids()).hint(&hint))?,
                )))
            }
        }
    }

    fn rolls(game: &Game, _: World<Self>) -> Vec<Label> {
        let living = || game.empires.living();
        let alone =
            living().flat_map(|faction| [Roll::Works, Roll::Bastion, Roll::Sway].map(|roll| Label::new(roll, faction)));
        let pairs = living()
            .flat_map(|faction| living().filter(move |&other| other != faction).map(move |other| (faction, other)));
        let knockout = pairs.flat_map(|(faction, other)| {
            [Roll::Measure, Roll::Decider].map(|roll| Label::new(roll, faction).and(other))
        });
        let moves = game.empires.armies.keys().map(|&army| Label::new(Roll::Move, army));
        alone.chain(knockout).chain(moves).collect()
    }

    fn enter(game: &mut Game, world: World<Self>, entry: Own) -> Shared<Event> {
        match entry {
            Own::Score(number, score) => fixtures::enter(game, number, score),
            Own::Join(battle, army) => {
                game.empires.battles.entry(battle).and_modify(|fight| {
                    fight.sides.push(army);
                    fight.report = None;
                });
                Shared::Own(Event::Joined { battle, army })
            }
            Own::Extra(at, sides) => {
                game.own.turn.extras.extend(sides.map(|army| army.faction));
                war::declare(game, world, at, sides.to_vec())
            }
            Own::Lines(at) => {
                game.empires.tiles[at].defence_lines ^= true;
                Shared::Own(Event::Lines { at, standing: game.empires.tiles[at].defence_lines })
            }
        }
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

fn close_turn(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.own.turn = ThisTurn::default();
    if game.empires.options.ends_season(step.world.turn) {
        game.own.sways.clear();
    }
    Ok(Flow::Done)
}

fn own(go: Go) -> Task<Go> {
    Task::Own(go)
}
