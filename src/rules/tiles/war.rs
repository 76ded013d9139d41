//! T6: challenges.

use super::{event::Event, view};
use crate::rules::tiles::prelude::*;

/// Whom a challenge is to, and the tile that causes it. A neutral garrison has no faction.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Target {
    pub foe: Option<FactionId>,
    pub at: SectionId,
}

/// Whom a player may challenge, and whether they have to.
pub struct Duty {
    pub targets: Vec<Target>,
    pub compulsory: bool,
}

impl Empires {
    /// The sources' three criteria, in their order.
    pub fn causes_of_war(&self, faction: FactionId) -> [Vec<Target>; 3] {
        let target = |foe, at| Target { foe: Some(foe), at };
        let foes_in = |at| self.enemies_in(faction, at).map(move |army| target(army.faction, at));
        let own = || self.fielded_of(faction).map(|(_, at)| at);
        let invaded = own().filter_map(|at| Some(target(self.enemy_owner(faction, at)?, at)));
        [own().flat_map(foes_in).collect_vec(), self.tiles_of(faction).flat_map(foes_in).collect(), invaded.collect()]
            .map(|targets| targets.into_iter().sorted().dedup().collect())
    }

    pub fn is_challenged(&self, faction: FactionId) -> bool {
        self.battles.values().any(|battle| battle.sides.iter().skip(1).any(|side| side.faction == faction))
    }

    /// A challenger needs an army on the map, and two players meet by challenge once a turn.
    pub fn may_challenge(&self, faction: FactionId, target: Target) -> bool {
        let fresh = |foe| !self.declined.contains(&[faction, foe]) && !self.have_battle([faction, foe]);
        self.has_fielded(faction) && target.foe.is_none_or(|foe| self.hostile(faction, foe) && fresh(foe))
    }

    /// Whether the target has an army on the map to answer with. A garrison always has.
    pub fn can_answer(&self, target: Target) -> bool {
        target.foe.is_none_or(|foe| self.has_fielded(foe))
    }

    /// The armies that could fight for a tile: those on it, or else all on the map, nearest first, or else any.
    pub fn able_to_fight(&self, map: &Map, faction: FactionId, at: SectionId) -> Vec<PieceId> {
        let steps = map.distances([at]);
        let present = self.armies_in(at).any(|army| army.faction == faction);
        let armies = self.fielded_of(faction).filter(|(_, there)| !present || *there == at);
        let armies =
            armies.ordered_by_key(|(_, there)| steps[*there].unwrap_or(u32::MAX)).map(|(army, _)| army).collect_vec();
        if armies.is_empty() { self.armies_of(faction).collect() } else { armies }
    }
}

pub fn declare<V: Variant>(
    game: &mut TileGame<V>,
    world: World<V>,
    at: SectionId,
    sides: Vec<PieceId>,
) -> Event<V::Event> {
    let (battle, size) = (game.empires.next_battle(), game.empires.options.points);
    let declared = Battle { at, sides: sides.clone(), size, sheet: None, report: None, spoils: None };
    game.empires.battles.insert(battle, declared);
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
        say!(names, "{} {must} issue a challenge. For which tile, and with which army?", faction)
    };
    let ask = Ask { label: Label::new(Query::Challenge, faction), rule: "T6", text };
    let Some((Target { foe, at }, army)) = step.ask(ask, |form| choose_target(game, faction, &duty, form))? else {
        step.emit(Event::Passed { faction });
        return Ok(());
    };
    let mut sides = vec![army];
    if let Some(foe) = foe {
        if V::may_decline(&game.empires, foe) && declines(step, foe, army, at)? {
            game.empires.declined.push([faction, foe]);
            game.agenda.insert(0, Task::Challenge(faction));
            step.emit(Event::Declined { faction: foe, challenger: faction });
            return Ok(());
        }
        let text = &|| say!(names, "{} challenges {} for {}. Which army answers?", army, foe, at);
        let ask = Ask { label: Label::new(Query::Defend, foe), rule: "T6", text };
        sides.extend(game.pick(step, ask, "the army", &game.empires.able_to_fight(world.map, foe, at))?);
    }
    step.emit(declare(game, world, at, sides));
    Ok(())
}

fn declines<V: Variant>(step: &mut Step<V>, foe: FactionId, challenger: PieceId, at: SectionId) -> Result<bool, Wait> {
    let names = step.world.names;
    let question = || say!(names, "Does it play a second game, against {} for {}?", challenger, at);
    let text = &|| say!(names, "{} has been challenged already. ", foe) + &question();
    let ask = Ask { label: Label::new(Query::Accept, foe), rule: "T6", text };
    Ok(step.choose(ask, || YesNo::choice(YesNo::Yes))? == YesNo::No)
}

/// The tile, then the opponent and the army where there is more than one.
fn choose_target<V: Variant>(
    game: &TileGame<V>,
    faction: FactionId,
    duty: &Duty,
    form: &mut Form,
) -> Result<Option<(Target, PieceId)>, Halt> {
    let names = form.names;
    let hint = |&at: &SectionId| view::tile_hint(game, names, at);
    let barred = |&at: &SectionId| {
        illegal("T6", say!(names, "{} is not among the first causes of war that {} has", at, faction))
    };
    let tiles = duty.targets.iter().map(|target| target.at).sorted().dedup();
    let choice = Choice::new("the tile", tiles).hint(&hint).otherwise(&barred);
    let picked = if duty.compulsory { Some(form.choose(choice)?) } else { form.maybe("no challenge", choice)? };
    let Some(at) = picked else { return Ok(None) };

    let foes = duty.targets.iter().filter(|target| target.at == at).filter_map(|target| target.foe).collect_vec();
    let foe = if foes.is_empty() { None } else { Some(form.settle(Choice::new("the opponent", foes))?) };
    let hint = |&army: &PieceId| view::army_hint(&game.empires, &names.map, army);
    let armies = V::challengers(game, &names.map, faction, at);
    let army = form.settle_last(Choice::new("the army that fights", armies).hint(&hint))?;
    Ok(Some((Target { foe, at }, army)))
}
