//! T6: challenges.

use super::{
    Step, Task, TileGame, Variant, World,
    empires::Empires,
    event::Event,
    results::Report,
    sheet::Sheet,
    view,
    vocabulary::{Query, YesNo},
};
use crate::{
    engine::{Ask, Choice, FactionId, Form, Halt, Label, PieceId, Refusal, Terms, Wait, say},
    map::{Map, SectionId},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    pub at: SectionId,
    /// The challenger first. One alone fights the tile's garrison.
    pub sides: Vec<PieceId>,
    /// The points that the players have agreed.
    pub size: u32,
    /// Made as the battles phase begins.
    pub sheet: Option<Sheet>,
    pub report: Option<Report>,
    /// The winner's roll for spoils, which the losers' rows may ask about.
    pub spoils: Option<u16>,
}

impl Battle {
    pub fn has(&self, faction: FactionId) -> bool {
        self.sides.iter().any(|side| side.faction == faction)
    }

    pub fn is_between(&self, [first, second]: [FactionId; 2]) -> bool {
        self.has(first) && self.has(second)
    }

    pub fn foes_of(&self, army: PieceId) -> impl Iterator<Item = PieceId> + Clone {
        self.sides.iter().copied().filter(move |&side| side != army)
    }
}

/// Whom a challenge is to, and the tile that causes it. A neutral garrison has no faction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub foe: Option<FactionId>,
    pub at: SectionId,
}

pub struct Duty {
    pub targets: Vec<Target>,
    pub compulsory: bool,
}

impl Empires {
    /// The sources' three criteria, in their order.
    pub fn causes_of_war(&self, faction: FactionId) -> [Vec<Target>; 3] {
        let target = |foe, at| Target { foe: Some(foe), at };
        let own = || self.fielded_of(faction).map(|(_, at)| at);
        let meetings = own().flat_map(|at| self.enemies_in(faction, at).map(move |army| target(army.faction, at)));
        let invaders = self
            .tiles_of(faction)
            .flat_map(|at| self.enemies_in(faction, at).map(move |army| target(army.faction, at)));
        let invaded = own()
            .filter_map(|at| Some(target(self.tiles[at].owner.filter(|&owner| self.hostile(faction, owner))?, at)));
        [meetings.collect_vec(), invaders.collect(), invaded.collect()]
            .map(|targets| targets.into_iter().sorted().dedup().collect())
    }

    pub fn is_challenged(&self, faction: FactionId) -> bool {
        self.battles.values().any(|battle| battle.sides.iter().skip(1).any(|side| side.faction == faction))
    }

    /// Two players meet by challenge once a turn. Both need an army on the map, unless only a battle can take the tile.
    pub fn can_meet(&self, faction: FactionId, target: Target, tile_at_stake: bool) -> bool {
        let fields = |faction| self.fielded_of(faction).next().is_some();
        let fresh = |foe| {
            !self.declined.contains(&[faction, foe])
                && !self.battles.values().any(|battle| battle.is_between([faction, foe]))
        };
        fields(faction)
            && target.foe.is_none_or(|foe| self.hostile(faction, foe) && (tile_at_stake || fields(foe)) && fresh(foe))
    }

    /// The armies that could fight for a tile: those on it, or else all on the map, nearest first, or else any.
    pub fn champions(&self, map: &Map, faction: FactionId, at: SectionId) -> Vec<PieceId> {
        let steps = map.distances([at]);
        let present = self.armies_in(at).any(|army| army.faction == faction);
        let armies = self.fielded_of(faction).filter(|(_, there)| !present || *there == at);
        let armies =
            armies.sorted_by_key(|(_, there)| steps[*there].unwrap_or(u32::MAX)).map(|(army, _)| army).collect_vec();
        if armies.is_empty() { self.armies_of(faction).collect() } else { armies }
    }

    pub fn next_battle(&mut self) -> u32 {
        self.last_battle = self.last_battle.saturating_add(1);
        self.last_battle
    }
}

pub fn declare<V: Variant>(
    game: &mut TileGame<V>,
    world: World<V>,
    at: SectionId,
    sides: Vec<PieceId>,
) -> Event<V::Event> {
    let (battle, size) = (game.empires.next_battle(), game.empires.options.points);
    game.empires
        .battles
        .insert(battle, Battle { at, sides: sides.clone(), size, sheet: None, report: None, spoils: None });
    V::declared(game, world, battle);
    Event::Challenged { battle, at, sides }
}

pub fn challenge<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, faction: FactionId) -> Result<(), Wait> {
    let (world, duty) = (step.world, V::duty(game, step.world, faction));
    let names = world.names;
    if duty.targets.is_empty() {
        step.emit(Event::NoChallenge { faction, engaged: game.empires.is_challenged(faction) });
        return Ok(());
    }
    let text = &|| {
        let must = if duty.compulsory { "must" } else { "may" };
        say!(names, "{} {must} issue a challenge. Over which tile?", faction)
    };
    let picked = step.ask(Ask { label: Label::new(Query::Challenge, faction), rule: "T6", text }, |form| {
        pick_target(game, world, faction, &duty, form)
    })?;
    let Some((Target { foe, at }, army)) = picked else {
        step.emit(Event::Passed { faction });
        return Ok(());
    };
    let mut sides = vec![army];
    if let Some(foe) = foe {
        let text = &|| {
            say!(names, "{} has been challenged already. Does it play a second game, against {} for {}?", foe, army, at)
        };
        let ask = Ask { label: Label::new(Query::Accept, foe), rule: "T6", text };
        if V::may_decline(&game.empires, foe)
            && step.choose(ask, || Choice::new("the answer", YesNo::ALL.iter().copied()))? == YesNo::No
        {
            game.empires.declined.push([faction, foe]);
            game.agenda.insert(0, Task::Challenge(faction));
            step.emit(Event::Declined { faction: foe, challenger: faction });
            return Ok(());
        }
        let text = &|| say!(names, "{} challenges {} for {}. Which army answers?", army, foe, at);
        let (ask, armies) = (
            Ask { label: Label::new(Query::Defend, foe), rule: "T6", text },
            game.empires.champions(world.map, foe, at),
        );
        sides.extend(step.pick(ask, "the army", &armies, &|&army| view::army_hint(&game.empires, world.map, army))?);
    }
    step.emit(declare(game, world, at, sides));
    Ok(())
}

/// The tile, then the opponent and the army where there is more than one.
fn pick_target<V: Variant>(
    game: &TileGame<V>,
    world: World<V>,
    faction: FactionId,
    duty: &Duty,
    form: &mut Form,
) -> Result<Option<(Target, PieceId)>, Halt> {
    let hint = |&at: &SectionId| view::tile_hint(game, world, at);
    let barred = |&at: &SectionId| {
        Err(Refusal::Illegal {
            rule: "T6",
            reason: say!(world.names, "{} is not among the first causes of war that {} has", at, faction),
        })
    };
    let choice = Choice::new("the tile", duty.targets.iter().map(|target| target.at).sorted().dedup())
        .hint(&hint)
        .otherwise(&barred);
    let Some(at) = (if duty.compulsory { Some(form.choose(choice)?) } else { form.maybe("no challenge", choice)? })
    else {
        return Ok(None);
    };
    let foes: Vec<FactionId> =
        duty.targets.iter().filter(|target| target.at == at).filter_map(|target| target.foe).collect();
    let foe = (!foes.is_empty()).then(|| form.settle(Choice::new("the opponent", foes))).transpose()?;
    let hint = |&army: &PieceId| view::army_hint(&game.empires, world.map, army);
    let armies = V::champions(game, faction, at).unwrap_or_else(|| game.empires.champions(world.map, faction, at));
    let army = form.settle(Choice::new("the army that fights", armies).hint(&hint))?;
    Ok(Some((Target { foe, at }, army)))
}
