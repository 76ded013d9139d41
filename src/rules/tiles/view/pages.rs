//! The page for whatever is in focus, and those of a tile and of the standings.

use super::{compass, roster, sheet, tile_hint};
use crate::rules::tiles::{fortification, prelude::*};
use std::cmp::Reverse;

pub fn page<V: Variant>(game: &TileGame<V>, world: World<V>, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(tile(game, world, at)),
        Focus::Subject(subject) => Some(roster::page(game, world, subject)),
        Focus::Battle(BattleId::Numbered(number)) => match game.empires.battles.get(&number) {
            Some(battle) => Some(sheet::page(&game.empires, world.names, number, battle)),
            None => V::game_sheet(game, world, number),
        },
        Focus::Battle(BattleId::At(_)) => None,
        Focus::Standings => Some(standings(game, world)),
    }
}

fn tile<V: Variant>(game: &TileGame<V>, world: World<V>, at: SectionId) -> Page {
    let (empires, names, tile) = (&game.empires, world.names, game.empires.tiles[at]);
    let mut page = Page::new(world.map.title(at));
    let explained = |term: Option<&Term>| term.map(|term| format!("{}: {}", term.id, term.help)).unwrap_or_default();
    let lines = if tile.defence_lines { ", with Defence Lines" } else { "" };
    page.facts(
        [
            ("Here", tile_hint(game, names, at)),
            ("Terrain", format!("{}{lines}", world.map[at].terrain.id())),
            ("Building", explained(tile.building.map(Terms::term))),
            ("Special", explained(tile.special.map(Terms::term))),
        ]
        .into_iter()
        .chain(world.place(at).facts()),
    );
    let book = (V::INFO.rule_book)();
    let marks = book.vocabulary.marks.iter().filter(|mark| game.has_mark(at, mark)).collect_vec();
    let marked = world.house.rules().filter(|rule| marks.iter().any(|mark| rule.mentions(mark)));
    let rules = world.house.rules_of_section(at).chain(marked).unique_by(|rule| &rule.name);
    page.table(&["Rule", "Does"], rules.map(|rule| vec![rule.name.clone(), rule.words(&book.vocabulary, names)]));
    // The odds are those of the player's army on the tile if there is one, since it may have won a Planetstrike.
    let attack = |faction: FactionId| {
        let army = empires.armies_in(at).chain(empires.armies_of(faction)).find(|army| army.faction == faction)?;
        let save = fortification::save(game, world, army, at)?;
        Some(vec![faction.name(names), save.risk(), save.words()])
    };
    page.table(&["Attacked by", "Falls", "Save"], empires.living().filter_map(attack));
    let border = |(direction, to): (&str, _)| vec![direction.into(), world.map.title(to), tile_hint(game, names, to)];
    page.table(&["To", "Tile", "There"], compass(world.map, at).map(border));
    page
}

fn standings<V: Variant>(game: &TileGame<V>, world: World<V>) -> Page {
    let (empires, names) = (&game.empires, world.names);
    let rank = |faction: FactionId| Reverse(V::standing(game, world, faction));
    let mut page = Page::standings(
        names,
        rank,
        &["Army", world.score_title("Tiles"), "Buildings", "Armies", "Allies"],
        |faction| {
            let realm = &empires.realms[&faction];
            vec![
                realm.race.clone().unwrap_or_default(),
                if realm.out { "out".into() } else { game.score(world, faction).to_string() },
                empires.tiles_of(faction).filter(|&at| empires.tiles[at].building.is_some()).count().to_string(),
                empires.fielded_of(faction).count().to_string(),
                realm.allies.iter().map(|&ally| &names.faction(ally).tag).join(" "),
            ]
        },
    );
    let footnote = V::footnote(game, world);
    if !footnote.is_empty() {
        page.text(footnote);
    }
    page
}
