//! What must hold of any position, so that an edited save is refused before a rule trips on it.

use super::tables;
use crate::rules::tiles::prelude::*;

pub fn soundness<V: Variant>(game: &TileGame<V>, world: World<V>) -> Result<(), String> {
    let (empires, names) = (&game.empires, world.names);
    empires.figures.check()?;
    for faction in names.faction_ids() {
        ensure(empires.realms.contains_key(&faction), || say!(names, "{} has no realm", faction))?;
    }
    names.faction_ids().try_for_each(|faction| realm::<V>(empires, names, faction))?;
    for (number, battle) in &empires.battles {
        let sheet_fits = battle.sheet.as_ref().is_none_or(|sheet| sheet.sides.len() == battle.sides.len().max(2));
        ensure(!battle.sides.is_empty() && battle.sides.iter().all_unique() && sheet_fits, || {
            format!("the sides of battle {number} do not fit its sheet")
        })?;
    }
    for (name, _) in tables::bundled::<V>() {
        let whole = world.board.tables.get(&name).is_some_and(|chart| chart.is_whole());
        ensure(whole, || format!("the {} table is missing or has a gap", name.id()))?;
    }
    empires.deferred.iter().try_for_each(tables::Deferred::check)?;
    V::check(game, world)
}

fn realm<V: Variant>(empires: &Empires, names: &Names, faction: FactionId) -> Result<(), String> {
    let realm = &empires.realms[&faction];
    let is_mutual = |other| empires.relation([faction, other]) == empires.relation([other, faction]);
    let mutual = names.faction_ids().all(is_mutual) && !realm.allies.contains(&faction);
    ensure(mutual, || say!(names, "a relation of {} is one-sided", faction))?;

    let usual = empires.figures.armies;
    let led = realm.heroes.is_empty() || realm.heroes.iter().map(|hero| hero.army).sorted().eq(1..=usual);
    ensure(led, || say!(names, "each army of {} needs its own commander", faction))?;

    let numbers = || empires.armies_of(faction).map(|army| army.number);
    if realm.out {
        let gone = empires.size(faction) == 0 && numbers().next().is_none();
        ensure(gone, || say!(names, "{} is out, but has armies or tiles", faction))
    } else {
        let mustered = (usual..=usual.saturating_add(V::EXTRA_ARMIES)).any(|last| numbers().eq(1..=last));
        ensure(mustered, || say!(names, "{} has too few armies, or too many", faction))
    }
}
