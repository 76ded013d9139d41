//! P7 and P8: what buildings do, and the fortification save.

use super::{
    Ability, Event, Game, Planetary,
    building_table::{Figure, STATS, Stat},
    missions::{is_striking, won_strike},
};
use crate::{
    house::Check,
    rules::tiles::{
        fortification::Save,
        house::{Changed, throw},
        prelude::*,
        sheet::Side,
    },
};

/// What Power Stations help with, for a higher, a double and a triple total.
const POWERED_ROLLS: [&str; 3] = ["first turn", "first turn and deployment", "first turn, deployment and reserves"];
/// What one Bastion needs.
const PROMOTES_ON: Face = 4;

fn figures(game: &Game, world: World<Planetary>, faction: FactionId) -> [Figure; STATS] {
    world.board.data.of(game.empires.realms[&faction].race.as_deref())
}

/// Once a turn, for each race whose figures are dice. One without a building rolls too, since it may build or take a
/// Shield before another army attacks it.
pub fn roll_works(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let world = step.world;
    let rollers =
        game.empires.living().filter(|&faction| figures(game, world, faction).into_iter().any(Figure::is_rolled));
    let throws =
        step.each(rollers, |step, faction| Ok((faction, step.dice(&Label::new(Roll::Works, faction), STATS, 6)?)))?;
    for (faction, rolled) in throws {
        game.own.turn.works.insert(faction, rolled.clone());
        step.emit(Event::Works { faction, rolled }.into());
    }
    Ok(Flow::Done)
}

pub fn check(game: &Game) -> Result<(), String> {
    ensure(game.own.turn.works.values().all(|faces| faces.len() == STATS), || "a roll for buildings lacks a die".into())
}

/// Of one building. A die that is still to be rolled counts as a 1.
fn worth(game: &Game, world: World<Planetary>, faction: FactionId, stat: Stat) -> i32 {
    let face = game.own.turn.works.get(&faction).map_or(1, |faces| faces[stat as usize]);
    figures(game, world, faction)[stat as usize].on(face)
}

/// Manufactorums and Power Stations, against the best of the other sides. A Planetstrike has no help from them (P5).
pub fn advantages(game: &Game, world: World<Planetary>, number: u32, army: PieceId) -> Side {
    let (battle, mut side) = (&game.empires.battles[&number], Side::default());
    if is_striking(game, number, army) {
        return side;
    }
    // 0 for a higher total, 1 for a double and 2 for a triple. Against none, any total is merely higher.
    let edge = |building, stat| {
        let total = |army: PieceId| {
            game.empires.buildings_of(army.faction, building).count() as i64
                * i64::from(worth(game, world, army.faction, stat))
        };
        let (ours, theirs) = (total(army), battle.foes_of(army).map(total).max().unwrap_or(0));
        let reaches = |percent: u32| theirs > 0 && ours * 100 >= theirs * i64::from(percent);
        let numbers = game.own.numbers;
        (ours > theirs).then(|| if reaches(numbers.triple_at) { 2 } else { usize::from(reaches(numbers.double_at)) })
    };
    let has = |ability| game.has(world, army.faction, Some(battle.at), ability);
    if let Some(edge) = edge(Building::Manufactorum, Stat::Manufactorum).filter(|_| has(Ability::Production)) {
        side.bonuses.push(("Manufactorums".into(), world.board.data.manufactorum_points[edge].into()));
    }
    if let Some(edge) = edge(Building::PowerStation, Stat::Power).filter(|_| has(Ability::Power)) {
        let bonus = game.own.numbers.power_bonus;
        side.rules.push(format!("Power Stations: +{bonus} to rolls for {}", POWERED_ROLLS[edge]));
    }
    side
}

/// Once a turn, after the player's first battle that was played out.
pub fn promote(game: &mut Game, step: &mut Step<Planetary>, battle: u32, army: PieceId) -> Result<(), Wait> {
    let (faction, names) = (army.faction, step.world.names);
    let bastions = game.empires.buildings_of(faction, Building::Bastion).count() as Face;
    let Some(Battle { at, report: Some(report), .. }) = game.empires.battles.get(&battle) else { return Ok(()) };
    let may_roll = bastions > 0 && !report.forfeit && game.has(step.world, faction, Some(*at), Ability::Promotion);
    if !may_roll || !game.own.turn.promoted.insert(faction) {
        return Ok(());
    }
    let mut check = Check::new(PROMOTES_ON, game.changing(step.world, Roll::Bastion, faction, Some(*at)));
    check.needed =
        check.needed.saturating_sub((bastions - 1).saturating_mul(game.own.numbers.bastion_bonus.into())).max(1);
    let rolled = throw(step, faction, &Label::new(Roll::Bastion, faction), &check)?;
    let by = Changed::of(&check).map(|changed| changed.by).unwrap_or_default();
    step.emit(Event::Bastion { army, rolled, needed: check.needed, by }.into());
    if rolled.is_some_and(|rolled| rolled < check.needed) {
        return Ok(());
    }
    let spare = game.empires.spare_name::<Planetary>(faction);
    let text = &|| {
        let which = say!(names, "Which surviving unit of {} becomes a Veteran unit (or \"none\")?", army);
        let roll = rolled.map_or("needs no roll".into(), |rolled| format!("rolled {rolled}"));
        format!("The Command Bastion {roll}. {which} One with a Special Character cannot.")
    };
    let ask = Ask { label: Label::new(Query::Veteran, faction), rule: "P7", text };
    let unit = step.ask(ask, |form| form.text("the name", Some(&spare)))?;
    if !unit.eq_ignore_ascii_case("none") {
        game.empires.enrol(step, army, &unit);
    }
    Ok(())
}

/// P8. No expedition takes the Hive City, nor a spaceport during the truce (P4).
pub fn save(game: &Game, world: World<Planetary>, attacker: PieceId, at: SectionId) -> Option<Save> {
    let (empires, tile) = (&game.empires, game.empires.tiles[at]);
    let owner = tile.owner.filter(|_| {
        tile.special.is_none_or(|special| special == Special::Spaceport && !game.own.is_truce(world.turn))
    })?;
    let has = |ability| game.has(world, owner, Some(at), ability);
    let is_shielded = |at: SectionId| {
        empires.owns(owner, at) && empires.tiles[at].building == Some(Building::Shield) && has(Ability::Shields)
    };
    let figure = |stat| worth(game, world, owner, stat);
    let save = if has(Ability::Naturals) { Save::with_naturals() } else { Save::default() };
    let save = save
        .modified("Planetstrike", -i32::from(game.own.numbers.planetstrike_penalty), won_strike(game, attacker))
        .modified("Shield nearby", figure(Stat::ShieldAdjacent), world.map.neighbours(at).any(is_shielded))
        .modified("Shield", figure(Stat::Shield), is_shielded(at));
    Some(save)
}
