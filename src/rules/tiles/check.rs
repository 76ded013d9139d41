//! What must hold of any position, so that an edited save is refused before a rule trips on it.

use super::{
    TileGame, Variant, World,
    empires::ARMIES,
    tables::{Die, Row},
};
use crate::engine::{Terms, ensure, say};
use itertools::Itertools;

pub fn soundness<V: Variant>(game: &TileGame<V>, world: World<V>) -> Result<(), String> {
    let (empires, names) = (&game.empires, world.names);
    for faction in names.faction_ids() {
        ensure(empires.realms.contains_key(&faction), || say!(names, "{} has no realm", faction))?;
    }
    for (&faction, realm) in &empires.realms {
        let mutual =
            names.faction_ids().all(|other| empires.relation([faction, other]) == empires.relation([other, faction]));
        ensure(mutual && !realm.allies.contains(&faction), || say!(names, "a relation of {} is one-sided", faction))?;
        let mut led: Vec<u16> = realm.heroes.iter().map(|hero| hero.army).collect();
        led.sort_unstable();
        ensure(led.is_empty() || led.into_iter().eq(1..=ARMIES), || {
            say!(names, "each army of {} needs its own commander", faction)
        })?;
        let gone = empires.size(faction) == 0 && empires.armies_of(faction).next().is_none();
        ensure(!realm.out || gone, || say!(names, "{} is out, but has armies or tiles", faction))?;
        let numbers: Vec<u16> = empires.armies_of(faction).map(|army| army.number).collect();
        let mustered = (ARMIES..=V::MOST_ARMIES).any(|last| numbers.iter().copied().eq(1..=last));
        ensure(realm.out || mustered, || say!(names, "{} has too few armies, or too many", faction))?;
    }
    for (number, battle) in &empires.battles {
        let sheet_fits = battle.sheet.as_ref().is_none_or(|sheet| sheet.sides.len() == battle.sides.len().max(2));
        ensure(!battle.sides.is_empty() && battle.sides.iter().all_unique() && sheet_fits, || {
            format!("the sides of battle {number} do not fit its sheet")
        })?;
    }
    for (name, _) in V::TABLES {
        let whole =
            world.board.tables.get(name).is_some_and(|chart| chart.rows.is_empty() || covers(chart.die, &chart.rows));
        ensure(whole, || format!("the {} table is missing or has a gap", name.id()))?;
    }
    V::check(game, world)
}

fn covers(die: Die, rows: &[Row]) -> bool {
    let rows_for = |result: u16| rows.iter().filter(|row| (row.roll[0]..=row.roll[1]).contains(&result)).count();
    let reachable = |row: &Row| die.results().contains(&row.roll[0]) && row.roll[0] <= row.roll[1];
    die.results().into_iter().all(|result| rows_for(result) == 1)
        && rows.iter().all(|row| reachable(row) && row.die.is_none_or(|die| covers(die, &row.rows)))
}
