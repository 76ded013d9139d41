//! The overrulings that both tile campaigns share.

mod armies;
mod battles;
mod lands;
mod rosters;
mod tidy;

use super::{armies::Army, roster::Hero, seasons::Period, setup::identify_race};
use crate::{overrule, rules::tiles::prelude::*};

pub type Ruling<'a, V> = crate::overrule::Ruling<'a, TileGame<V>>;

/// What a variant adds to the shared overrulings.
pub trait TileOverrule: Variant {
    const KINDS: &'static [overrule::Kind<TileGame<Self>>];

    /// Each race that has rules, with one of its spellings.
    fn races<'a>(world: World<'a, Self>) -> Vec<(&'a str, &'a str)>;
    /// Gives a newcomer, who has its capital, what set-up gave the others. Unless `late`, set-up is still to come.
    fn found(game: &mut TileGame<Self>, world: World<Self>, faction: FactionId, capital: SectionId, late: bool);
    fn concerns(task: &Self::Task) -> Concern;
    /// Runs once the shared battles are tidy, and before the agenda and the sheets are.
    fn tidy(game: &mut TileGame<Self>, ruling: &mut Ruling<Self>, before: &TileGame<Self>);
}

/// What a task hangs on, and lapses with.
#[derive(Default)]
pub struct Concern {
    pub subject: Option<Subject>,
    pub battle: Option<u32>,
}

impl Concern {
    pub fn player(faction: FactionId) -> Self {
        Self { subject: Some(Subject::Faction(faction)), battle: None }
    }

    pub fn army(army: PieceId) -> Self {
        Self { subject: Some(Subject::Piece(army)), battle: None }
    }

    pub fn in_battle(self, number: u32) -> Self {
        Self { battle: Some(number), ..self }
    }
}

impl<V: TileOverrule> TileGame<V> {
    const KINDS: &'static [overrule::Kind<Self>] = &[
        (Term::new("building", "what stands on a tile, or nothing"), lands::building),
        (Term::new("capital", "which of its tiles is a player's capital").also(&["hq"]), lands::capital),
        (Term::new("place", "where an army stands").also(&["move", "put"]), armies::place),
        (Term::new("add", "a player's next army that is off the map comes on"), armies::add),
        (Term::new("remove", "an army leaves the map for the season"), armies::remove),
        (Term::new("built", "whether an army has built this season"), armies::built),
        (Term::new("effect", "a new effect on a player or an army"), rosters::effect),
        (Term::new("lift", "one of a player's effects ends"), rosters::lift),
        (Term::new("relic", "a player gains or loses a relic"), rosters::relic),
        (Term::new("commander", "the fate, name or wargear of an army's commander"), rosters::commander),
        (Term::new("unit", "an army gains or loses a named unit"), rosters::unit),
        (Term::new("battle", "a new battle: the tile, then the two armies"), battles::declare),
    ];
}

impl<V: TileOverrule> Overrule for TileGame<V> {
    const FIXED_KEYS: &'static [&'static str] = &["agenda", "last_battle", "last_effect", "fixtures", "contenders"];

    fn kinds() -> Vec<&'static overrule::Kind<Self>> {
        Self::KINDS.iter().chain(V::KINDS).collect()
    }

    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>) {
        self.empires.tiles[at].owner = owner;
    }

    fn open_to_ruling(&self, ruling: &Ruling<V>) -> Result<Vec<BattleId>, Refusal> {
        let period = Period::of(ruling.world);
        if period > Period::Aftermath || period == Period::Aftermath && ruling.is_underway() {
            return not_now("the results have been carried out; overrule what came of them, or undo");
        }
        Ok(self.empires.battles.keys().copied().map(BattleId::Numbered).collect())
    }

    fn result_phase(ruling: &Ruling<V>) -> Result<V::Phase, Refusal> {
        match Period::of(ruling.world) {
            Period::BeforeBattles => not_now("no battle has a result before the battles phase"),
            _ => Ok(V::BATTLES),
        }
    }

    fn cancel(&mut self, _: &mut Ruling<V>, battle: BattleId, form: &mut Form) -> Result<String, Halt> {
        self.empires.battles.retain(|&number, _| BattleId::Numbered(number) != battle);
        Ok(say!(form.names, "battle {} is off", battle))
    }

    fn last_turn(&self) -> Option<u32> {
        Some(self.empires.options.last_turn())
    }

    fn set_army(&mut self, world: World<V>, faction: FactionId, name: String) {
        let (race, _) = identify_race::<V>(name, &V::races(world), world.house);
        self.empires.realm_mut(faction).race = Some(race);
    }

    fn army_meant(world: World<V>, name: &str) -> Option<String> {
        identify_race::<V>(name.into(), &V::races(world), world.house).1
    }

    fn may_start(&self, world: World<V>, _: FactionId, at: SectionId) -> Result<(), String> {
        let (empires, names) = (&self.empires, world.names);
        let capital_of = empires.living().find(|&faction| empires.capital(faction) == Some(at));
        match (capital_of, empires.armies_in(at).next()) {
            _ if empires.tiles[at].special.is_some() => Err("it is a special tile (P1)".into()),
            (Some(faction), _) => Err(say!(names, "it is the capital of {}", faction)),
            (_, Some(army)) => Err(say!(names, "{} stands there", army)),
            _ => Ok(()),
        }
    }

    /// Its armies stand in its capital, unless the others are still to place theirs (T2).
    fn admit(&mut self, ruling: &mut Ruling<V>, faction: FactionId, capital: SectionId) {
        let (world, empires) = (ruling.world, &mut self.empires);
        let late = world.phase != V::SET_UP || ruling.is_underway();
        let season_turns = empires.options.begins_season(world.turn) || empires.options.ends_season(world.turn);
        let between_seasons = season_turns && empires.fielded().next().is_none();
        let at = (!between_seasons).then_some(capital);
        let armies = empires.figures.armies;
        empires.armies.extend((1..=armies).map(|number| (faction.piece(number), Army { at, ..Army::default() })));
        empires.tiles[capital].owner = Some(faction);
        let realm = empires.realm_mut(faction);
        (realm.out, realm.capital) = (false, Some(capital));
        realm.heroes = if late { (1..=armies).map(Hero::unnamed::<V>).collect() } else { Vec::new() };
        if let Some(last) = self.agenda.iter().rposition(|task| matches!(task, Task::Place(_)) && between_seasons) {
            self.agenda.insert(last + 1, Task::Place(faction));
        }
        V::found(self, world, faction, capital, late);
    }

    /// As in T11. Its buildings stay on their tiles.
    fn withdraw(&mut self, faction: FactionId, heir: Option<FactionId>) {
        self.empires.tiles.values_mut().filter(|tile| tile.owner == Some(faction)).for_each(|tile| tile.owner = heir);
        self.empires.put_out::<()>(faction);
    }

    fn tidy(&mut self, ruling: &mut Ruling<V>, before: &Self) -> Result<(), Refusal> {
        tidy::all(self, ruling, before)
    }
}
