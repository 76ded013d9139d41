//! T2: the calendar, and what happens as a season begins and as a turn ends.

use super::{
    armies::Army,
    empires::Options,
    event::Event,
    picking::preferring,
    roster::{self, Fate, Hero},
};
use crate::rules::tiles::prelude::*;

terms! {
    pub enum Season {
        Spring => Term::new("spring", ""),
        Summer => Term::new("summer", ""),
        Autumn => Term::new("autumn", ""),
        Winter => Term::new("winter", ""),
    }
}

terms! {
    enum Muster {
        Keep => Term::new("keep", "the commanders stay with their armies").key('e'),
        Change => Term::new("change", "give each commander an army").key('c'),
    }
}

/// How far the turn has come, in the phases that follow each other in both campaigns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Period {
    BeforeBattles,
    Battles,
    Aftermath,
    Expeditions,
    Closing,
}

impl Period {
    pub fn of<V: Variant>(world: World<V>) -> Self {
        let mut from_battles = V::Phase::ALL.iter().skip_while(|&&phase| phase != V::BATTLES);
        match from_battles.position(|&phase| phase == world.phase) {
            None => Self::BeforeBattles,
            Some(0) => Self::Battles,
            Some(1) => Self::Aftermath,
            Some(2) => Self::Expeditions,
            Some(_) => Self::Closing,
        }
    }
}

impl Options {
    /// From 0. Set-up counts as the first season.
    pub fn season_index(self, turn: u32) -> u32 {
        turn.saturating_sub(1) / self.turns_per_season
    }

    pub fn season(self, turn: u32) -> Season {
        Season::ALL[self.season_index(turn) as usize % Season::ALL.len()]
    }

    /// From 1.
    fn turn_of_season(self, turn: u32) -> u32 {
        turn.saturating_sub(1) % self.turns_per_season + 1
    }

    pub fn begins_season(self, turn: u32) -> bool {
        self.turn_of_season(turn) == 1
    }

    pub fn ends_season(self, turn: u32) -> bool {
        turn > 0 && self.turn_of_season(turn) == self.turns_per_season.get()
    }

    pub fn last_turn(self) -> u32 {
        self.seasons.saturating_mul(self.turns_per_season.get())
    }
}

/// Between seasons the dead are replaced, and commanders may change armies. All players are asked at once.
pub fn muster<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    let (empires, world) = (&mut game.empires, step.world);
    if world.turn == 1 || !empires.options.begins_season(world.turn) || empires.fielded().next().is_some() {
        return Ok(Flow::Done);
    }
    step.each(empires.living().collect_vec(), |step, faction| {
        let heroes = &mut empires.realm_mut(faction).heroes;
        replace_dead(step, faction, heroes)?;
        reassign(step, faction, heroes)
    })?;
    Ok(Flow::Done)
}

fn replace_dead<V: Variant>(step: &mut Step<V>, faction: FactionId, heroes: &mut [Hero]) -> Result<(), Wait> {
    for (index, hero) in heroes.iter_mut().enumerate().filter(|(_, hero)| hero.fate == Some(Fate::Dead)) {
        let army = faction.piece(hero.army);
        let text = &|| format!("Who succeeds {}? {}", hero.name, V::COMMANDER_RULE);
        let ask = Ask { label: Label::new(Query::Replace, army), rule: "T2", text };
        *hero = step.ask(ask, |form| roster::describe(form, Hero::new(roster::title::<V>(index), army.number)))?;
        step.emit(Event::Appointed { army, hero: hero.name.clone() });
    }
    Ok(())
}

fn reassign<V: Variant>(step: &mut Step<V>, faction: FactionId, heroes: &mut [Hero]) -> Result<(), Wait> {
    let names = step.world.names;
    let text = &|| {
        say!(names, "Do the commanders of {} change armies for the new season? If so, give an army for each.", faction)
    };
    let ask = Ask { label: Label::new(Query::Muster, faction), rule: "T2", text };
    let armies = step.ask(ask, |form| choose_armies(form, faction, heroes))?;
    for (hero, army) in heroes.iter_mut().zip(armies).filter(|(hero, army)| hero.army != army.number) {
        hero.army = army.number;
        step.emit(Event::Appointed { army, hero: hero.name.clone() });
    }
    Ok(())
}

/// An army for each hero, or none if they all stay.
fn choose_armies(form: &mut Form, faction: FactionId, heroes: &[Hero]) -> Result<Vec<PieceId>, Halt> {
    let mut armies: Vec<PieceId> = Vec::new();
    if form.choose(Choice::<Muster>::any("whether commanders change armies"))? == Muster::Change {
        for hero in heroes {
            let free =
                (1..=heroes.len() as u16).map(|number| faction.piece(number)).filter(|army| !armies.contains(army));
            let army = form.choose(Choice::new(&format!("the army of {}", hero.name), free))?;
            armies.push(army);
        }
    }
    Ok(armies)
}

/// In a season's first turn, those who have no army on the map place them.
pub fn placing<V: Variant>(game: &TileGame<V>, turn: u32, faction: FactionId) -> Option<Task<V::Task>> {
    (game.empires.options.begins_season(turn) && !game.empires.has_fielded(faction)).then_some(Task::Place(faction))
}

pub fn place<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, faction: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let own = preferring(empires.capital(faction), empires.tiles_of(faction));
    let text = &|| {
        let armies = empires.armies_of(faction).collect_vec();
        let forced = |&army: &PieceId| {
            Some(say!(world.names, " {} must start in {}.", army, V::forced_placement(game, world, army)?))
        };
        let forced: String = armies.iter().filter_map(forced).collect();
        say!(world.names, "Where does {} place {}? Give a tile for each, out of {}.{forced}", faction, armies, own)
    };
    let placed: Vec<_> = step.ask(Ask { label: Label::new(Query::Place, faction), rule: "T2", text }, |form| {
        let place = |army: PieceId| {
            let forced = V::forced_placement(game, world, army);
            let tiles = if forced.is_some() { forced.as_slice() } else { &own };
            Ok((army, game.choose(form, &say!(world.names, "the tile of {}", army), tiles)?))
        };
        empires.armies_of(faction).map(place).collect()
    })?;
    placed.iter().for_each(|&(army, at)| game.empires.put(army, Some(at)));
    step.emit(Event::Placed(placed));
    Ok(())
}

/// Forgets what belonged to the turn and, at a season's end, takes the armies off the map.
pub fn tidy_up<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    let (empires, turn) = (&mut game.empires, step.world.turn);
    empires.battles.clear();
    empires.clashed.clear();
    empires.declined.clear();
    empires.deferred.clear();
    empires.expire(Until::Turn);
    empires.armies.values_mut().for_each(|army| army.driven_back = false);
    if empires.options.ends_season(turn) {
        empires.expire(Until::Season);
        let extra: Vec<PieceId> =
            empires.armies.keys().copied().filter(|army| army.number > empires.figures.armies).collect();
        extra.into_iter().for_each(|army| empires.disband(army));
        empires.armies.values_mut().for_each(|army| *army = Army::default());
        step.emit(Event::SeasonEnded(empires.options.season(turn)));
    }
    Ok(Flow::Done)
}
