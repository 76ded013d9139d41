//! Where the two tile campaigns differ.

use super::{Entry, aftermath::Part, event::Event, fortification::Save, movement::Pace, sheet::Side, war::Duty};
use crate::rules::tiles::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value as Json;

/// Implemented on the variant's own part of the position.
pub trait Variant: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    type Phase: Terms + Serialize + DeserializeOwned;
    type Action: Terms;
    type Entry;
    type Event: crate::engine::Event;
    type Task: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// Its own figures that never change.
    type Data: Serialize + DeserializeOwned + Send + Sync;

    const INFO: &'static Info;
    const CLOSING: ClosingTime<Self::Phase>;
    const GO: Option<&'static Term> = None;
    const SET_UP: Self::Phase;
    const FIRST: Self::Phase;
    const BATTLES: Self::Phase;
    /// What may stand on its tiles.
    const BUILDINGS: &'static [Building];
    const HAS_SPECIAL_TILES: bool;
    /// How many armies a player can win for a season.
    const EXTRA_ARMIES: u16;
    const LIEUTENANTS_COST_LESS: bool;
    /// The title of the first commander. The others are Lieutenants.
    const LEADER: &'static str;
    /// What its rules call a capital, in mid-sentence.
    const CAPITAL: &'static str;
    /// What a named unit is called.
    const NAMED_UNIT: &'static str;
    /// What players must know when they make their commanders.
    const COMMANDER_RULE: &'static str;
    /// The rulings on its set-up and on its fortification save.
    const SET_UP_RULE: &'static str;
    const SAVE_RULE: &'static str;
    const LOOK: Look = Look { score: "Tiles", ..Look::PLAIN };

    /// Reads its own keys of the setup file, and its own `[tables]`.
    fn set_up(setup: &Setup, empires: &mut Empires) -> Option<(Self::Data, Self)>;
    /// The races to offer, each with its rule in a few words.
    fn armies() -> Vec<(String, String)>;
    fn check(game: &TileGame<Self>, world: World<Self>) -> Result<(), String>;

    fn steps(phase: Self::Phase) -> Steps<TileGame<Self>>;
    fn next(_: &TileGame<Self>, world: World<Self>) -> Next<Self::Phase> {
        Next::in_order(world.phase, Self::FIRST)
    }
    fn work(game: &mut TileGame<Self>, step: &mut Step<Self>, task: Self::Task) -> Result<(), Wait>;
    /// The highest wins the campaign. The second figure breaks ties.
    fn standing(game: &TileGame<Self>, world: World<Self>, faction: FactionId) -> [usize; 2];

    /// T3.
    fn smallest_first(
        game: &TileGame<Self>,
        step: &mut Step<Self>,
        factions: Vec<FactionId>,
    ) -> Result<Vec<FactionId>, Wait>;
    /// T2: the one tile that an army must be placed on, if there is one.
    fn forced_placement(_: &TileGame<Self>, _: World<Self>, _: PieceId) -> Option<SectionId> {
        None
    }
    /// T14: whether the turn's first move or march has been made.
    fn has_moved(game: &TileGame<Self>, world: World<Self>) -> bool;
    /// T6: whom a faction must or may challenge.
    fn duty(game: &TileGame<Self>, world: World<Self>, faction: FactionId) -> Duty;
    /// T6: the armies that a faction may challenge for a tile with.
    fn challengers(game: &TileGame<Self>, map: &Map, faction: FactionId, at: SectionId) -> Vec<PieceId> {
        game.empires.able_to_fight(map, faction, at)
    }
    /// T6: whether a faction may turn a challenge down.
    fn may_decline(_: &Empires, _: FactionId) -> bool {
        false
    }
    /// Called when a battle has been declared.
    fn declared(_: &mut TileGame<Self>, _: World<Self>, _battle: u32) {}
    /// T7: the lines of a battle's sheet that are for all sides, each under its heading.
    fn facts(game: &TileGame<Self>, world: World<Self>, battle: u32) -> Vec<(String, String)>;
    /// T7: the bonuses and rules that a side has from the map, to which those of its roster are added.
    fn advantages(_: &TileGame<Self>, _: World<Self>, _battle: u32, _: PieceId) -> Side {
        Side::default()
    }
    /// Its own tasks after a battle that was played, once `after` is done for all sides.
    fn after_battle(_: &TileGame<Self>, _battle: u32, _after: Part) -> Vec<Self::Task> {
        Vec::new()
    }
    /// T9: the tiles that an army is driven back towards.
    fn refuge(empires: &Empires, map: &Map, army: PieceId, at: SectionId) -> Vec<SectionId>;
    /// What an army could build on an own tile.
    fn buildable(empires: &Empires, at: SectionId) -> Vec<Building>;
    /// The save of an enemy tile before any rule changes it, or `None` if no expedition can take it.
    fn save(_: &TileGame<Self>, _: World<Self>, _attacker: PieceId, _: SectionId) -> Option<Save> {
        Some(Save::default())
    }
    /// Whether a tile counts as bordering an empire that it does not touch.
    fn borders_from_afar(_: &TileGame<Self>, _: World<Self>, _: FactionId, _: SectionId) -> bool {
        false
    }
    /// Whether the building on a tile does the work of one of this kind.
    fn counts_as(game: &TileGame<Self>, _: World<Self>, at: SectionId, kind: Building) -> bool {
        game.empires.tiles[at].building == Some(kind)
    }
    /// What is rolled for a move from the player's own land, or from elsewhere.
    fn pace(game: &TileGame<Self>, _at_home: bool) -> Pace {
        Pace { die: game.empires.figures.move_die, plus: 0 }
    }
    /// Where the Flying Fastness is, which tables can ask.
    fn fastness(&self) -> Option<SectionId> {
        None
    }

    /// Its own games that lack a result.
    fn unplayed(_: &TileGame<Self>) -> Vec<u32> {
        Vec::new()
    }
    /// The organizer ends the campaign. Returns the phases that carry out the results of its own games.
    fn wind_up(_: &mut TileGame<Self>, _: World<Self>) -> &'static [Self::Phase] {
        &[]
    }
    fn forms(game: &TileGame<Self>, world: World<Self>) -> Vec<FormId>;
    fn order_form(
        game: &TileGame<Self>,
        world: World<Self>,
        subject: Subject,
        form: &mut Form,
    ) -> Result<Self::Entry, Halt>;
    fn result_form(_: &TileGame<Self>, _: BattleId, _: &mut Form) -> Result<Self::Entry, Halt> {
        not_now("there is no such battle")
    }
    fn action_form(
        game: &TileGame<Self>,
        world: World<Self>,
        action: Self::Action,
        form: &mut Form,
    ) -> Result<Entry<Self::Entry>, Halt>;
    /// Its own rolls that the turn could bring.
    fn rolls(game: &TileGame<Self>, world: World<Self>) -> Vec<Label>;
    fn enter(game: &mut TileGame<Self>, world: World<Self>, entry: Self::Entry) -> Event<Self::Event>;

    fn redact(&mut self, _: World<Self>) {}
    fn may_clash(_: &TileGame<Self>, _: World<Self>, _: Subject, _: &[Value]) -> bool {
        false
    }

    fn orders(game: &TileGame<Self>, world: World<Self>) -> Vec<OrderView>;
    /// The marches that are plotted and not yet made.
    fn routes(_: &TileGame<Self>, _: World<Self>) -> Vec<Route> {
        Vec::new()
    }
    /// Its own games, for the battle queue.
    fn games(_: &TileGame<Self>, _: World<Self>) -> Vec<BattleView> {
        Vec::new()
    }
    fn game_sheet(_: &TileGame<Self>, _: World<Self>, _number: u32) -> Option<Page> {
        None
    }
    /// A line under the standings. It may be empty.
    fn footnote(game: &TileGame<Self>, world: World<Self>) -> String;
    /// Adds its own keys to `show --json`.
    fn json(game: &TileGame<Self>, world: World<Self>, json: &mut Json);
}
