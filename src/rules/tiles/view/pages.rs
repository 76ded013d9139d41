//! Battle sheets, rosters, tiles and standings.

use super::{
    super::{
        TileGame, Variant, World,
        effects::Effect,
        expeditions::{odds, save},
        roster::{Fate, title},
        sheet::Side,
        war::Battle,
    },
    army_hint, tile_hint,
};
use crate::{
    engine::{BattleId, FactionId, Focus, Named, Page, PieceId, Subject, Terms, say},
    map::{DIRECTIONS, SectionId},
    text::and_list,
};
use itertools::Itertools;
use std::cmp::Reverse;

pub fn page<V: Variant>(game: &TileGame<V>, world: World<V>, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(tile(game, world, at)),
        Focus::Subject(Subject::Faction(faction)) => Some(roster(game, world, faction, None)),
        Focus::Subject(Subject::Piece(army)) => Some(roster(game, world, army.faction, Some(army))),
        Focus::Battle(BattleId::Numbered(number)) => game
            .empires
            .battles
            .get(&number)
            .map(|battle| sheet(game, world, number, battle))
            .or_else(|| V::game_sheet(game, world, number)),
        Focus::Battle(BattleId::At(_)) => None,
        Focus::Standings => Some(standings(game, world)),
    }
}

fn sheet<V: Variant>(game: &TileGame<V>, world: World<V>, number: u32, battle: &Battle) -> Page {
    let names = world.names;
    let mut page = Page::new(format!("Battle {number}, for {}", world.map.title(battle.at)));
    let Some(sheet) = &battle.sheet else {
        page.text(say!(names, "Declared for {}. Its sheet is made as the battles phase begins.", battle.sides));
        return page;
    };
    let columns: Vec<String> = battle
        .sides
        .iter()
        .map(|army| say!(names, "{} {}", army, army.faction))
        .pad_using(2, |_| "Garrison".into())
        .collect();
    let row = |label: &str, cell: &dyn Fn(&Side) -> String| {
        std::iter::once(label.into()).chain(sheet.sides.iter().map(cell)).collect::<Vec<String>>()
    };
    let races = battle.sides.iter().map(|army| game.empires.realms[&army.faction].race.clone().unwrap_or_default());
    let mut rows =
        vec![std::iter::once("Army".into()).chain(races).collect(), row("Agreed points", &|_| battle.size.to_string())];
    for cause in sheet.sides.iter().flat_map(|side| &side.bonuses).map(|(cause, _)| cause).unique() {
        let sum = |side: &Side| {
            side.bonuses
                .iter()
                .filter(|(other, _)| other == cause)
                .map(|(_, points)| *points)
                .reduce(i64::saturating_add)
        };
        rows.push(row(&format!("  {cause}"), &|side| sum(side).map_or("-".into(), |points| format!("{points:+}"))));
    }
    rows.push(row("POINTS", &|side| side.points.to_string()));
    page.table(&std::iter::once("").chain(columns.iter().map(String::as_str)).collect::<Vec<_>>(), rows);
    let sides = battle.sides.iter().zip(&sheet.sides).flat_map(|(army, side)| {
        [
            (say!(names, "{} fields", army), side.compulsory.join("; ")),
            (say!(names, "{} rules", army), side.rules.join("; ")),
        ]
    });
    let result = ("Result".into(), battle.report.as_ref().map_or("to play".into(), |report| report.words(names)));
    let facts: Vec<(String, String)> = sheet.facts.iter().cloned().chain(sides).chain([result]).collect();
    page.facts(facts.iter().map(|(label, text)| (label.as_str(), text.clone())));
    page
}

/// A player's roster, or the part of it that marches with one army.
fn roster<V: Variant>(game: &TileGame<V>, world: World<V>, faction: FactionId, only: Option<PieceId>) -> Page {
    let (empires, names) = (&game.empires, world.names);
    let realm = &empires.realms[&faction];
    let mut page = Page::new(only.map_or_else(|| faction.name(names), |army| say!(names, "{} of {}", army, faction)));
    let with = |army: u16| only.is_none_or(|only| only.number == army);
    let list =
        |factions: &std::collections::BTreeSet<FactionId>| and_list(factions.iter().map(|other| other.name(names)));
    let captives = empires.captives().into_iter().filter(|(.., captor)| *captor == faction);
    let captives =
        captives.map(|(other, index, _)| format!("{} of {}", empires.hero_name(other, index), other.name(names)));
    let tile = |at: SectionId| {
        at.name(names)
            + &empires.tiles[at].building.map_or_else(String::new, |building| format!(" ({})", building.id()))
    };
    page.facts([
        ("Army", realm.race.clone().unwrap_or_default()),
        ("Capital", realm.capital.map(|at| world.map.title(at)).unwrap_or_default()),
        ("Tiles", empires.tiles_of(faction).map(tile).join(", ")),
        ("Allies", list(&realm.allies)),
        ("Enemies", list(&realm.enemies)),
        ("Relics", realm.relics.join(", ")),
        ("Captives", and_list(captives)),
    ]);
    let armies = empires.armies_of(faction).filter(|army| with(army.number)).map(|army| {
        let units = empires.units_of(army).map(|unit| unit.name.as_str()).join(", ");
        vec![
            army.name(names),
            army_hint(empires, world.map, army),
            (if empires.armies[&army].built { "has built" } else { "" }).into(),
            units,
        ]
    });
    page.table(&["Army", "", "This season", V::NAMED_UNIT], armies);
    let heroes = realm.heroes.iter().enumerate().filter(|(_, hero)| with(hero.army)).map(|(index, hero)| {
        let fate = hero.fate.map(|fate| {
            if let Fate::HeldBy(captor) = fate { say!(names, "held by {}", captor) } else { "dead".into() }
        });
        vec![
            hero.name.clone(),
            title::<V>(index),
            fate.unwrap_or_else(|| say!(names, "leads {}", faction.piece(hero.army))),
            hero.wargear.join(", "),
        ]
    });
    page.table(&["Commander", "Rank", "Now", "Wargear"], heroes);
    let effects: Vec<&Effect> =
        only.map_or_else(|| realm.effects.iter().collect(), |army| empires.effects_on(army).collect());
    let effect = |effect: &&Effect| {
        vec![
            empires.holder_name(names, faction, &effect.holder),
            effect.gift.words(),
            effect.duration(names),
            effect.from.clone(),
        ]
    };
    page.table(&["On", "Effect", "Lasts", "From"], effects.iter().map(effect));
    page
}

fn tile<V: Variant>(game: &TileGame<V>, world: World<V>, at: SectionId) -> Page {
    let (empires, names, tile) = (&game.empires, world.names, game.empires.tiles[at]);
    let mut page = Page::new(world.map.title(at));
    let explained =
        |term: Option<&crate::engine::Term>| term.map(|term| format!("{}: {}", term.id, term.help)).unwrap_or_default();
    page.facts([
        ("Here", tile_hint(game, world, at)),
        (
            "Terrain",
            world.map[at].terrain.id().to_owned() + if tile.defence_lines { ", with Defence Lines" } else { "" },
        ),
        ("Building", explained(tile.building.map(Terms::term))),
        ("Special", explained(tile.special.map(Terms::term))),
    ]);
    let attackers = empires.living().filter_map(|faction| {
        empires.armies_in(at).chain(empires.armies_of(faction)).find(|army| army.faction == faction)
    });
    page.table(
        &["Attacked by", "It"],
        attackers.filter_map(|army| Some(vec![army.faction.name(names), odds(&save(game, world, army, at)?)])),
    );
    let borders =
        DIRECTIONS.iter().enumerate().filter_map(|(direction, name)| Some((name, world.map.towards(at, direction)?)));
    page.table(
        &["To", "Tile", "There"],
        borders.map(|(name, to)| vec![(*name).into(), world.map.title(to), tile_hint(game, world, to)]),
    );
    page
}

fn standings<V: Variant>(game: &TileGame<V>, world: World<V>) -> Page {
    let (empires, names) = (&game.empires, world.names);
    let rank = |faction: FactionId| Reverse(V::standing(game, faction));
    let mut page = Page::standings(names, rank, &["Army", "Tiles", "Buildings", "Armies", "Allies"], |faction| {
        let realm = &empires.realms[&faction];
        vec![
            realm.race.clone().unwrap_or_default(),
            if realm.out { "out".into() } else { empires.size(faction).to_string() },
            empires.tiles_of(faction).filter(|&at| empires.tiles[at].building.is_some()).count().to_string(),
            empires.fielded_of(faction).count().to_string(),
            realm.allies.iter().map(|&ally| &names.faction(ally).tag).join(" "),
        ]
    });
    Some(V::footnote(game, world)).filter(|text| !text.is_empty()).into_iter().for_each(|text| page.text(text));
    page
}
