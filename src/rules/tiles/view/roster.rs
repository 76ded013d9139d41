//! A player's roster as a page, or the part of it that marches with one army.

use super::army_hint;
use crate::{
    rules::tiles::{
        prelude::*,
        roster::{Fate, Hero, title},
    },
    text::and_list,
};

pub fn page<V: Variant>(game: &TileGame<V>, world: World<V>, subject: Subject) -> Page {
    let (empires, names) = (&game.empires, world.names);
    let (faction, realm) = (subject.faction(), &empires.realms[&subject.faction()]);
    let (heading, effects): (String, Vec<&Effect>) = match subject {
        Subject::Faction(_) => (faction.name(names), realm.effects.iter().collect()),
        Subject::Piece(army) => (say!(names, "{} of {}", army, faction), empires.effects_on(army).collect()),
    };
    let is_shown = |army: PieceId| [Subject::Faction(faction), Subject::Piece(army)].contains(&subject);
    let mut page = Page::new(heading);
    page.facts(facts(empires, names, faction, V::LOOK.seat));
    let vocabulary = &(V::INFO.rule_book)().vocabulary;
    let rules = realm.race.iter().flat_map(|race| world.house.rules_of_army(race));
    page.table(&["Rule", "Does"], rules.map(|rule| vec![rule.name.clone(), rule.words_for_army(vocabulary, names)]));

    let armies = empires.armies_of(faction).filter(|&army| is_shown(army));
    page.table(&["Army", "", "This season", "Named units"], armies.map(|army| army_row(empires, names, army)));

    let heroes = realm.heroes.iter().enumerate().filter(|(_, hero)| is_shown(faction.piece(hero.army)));
    let heroes = heroes.map(|(index, hero)| {
        vec![hero.name.clone(), title::<V>(index), whereabouts(names, faction, hero), hero.wargear.join(", ")]
    });
    page.table(&["Commander", "Rank", "Now", "Wargear"], heroes);

    let effects = effects.into_iter().map(|effect| {
        let holder = empires.holder_name(names, faction, &effect.holder);
        vec![holder, effect.kind.words(), effect.duration(names), effect.from.clone()]
    });
    page.table(&["On", "Effect", "Lasts", "From"], effects);
    page
}

fn facts<'a>(empires: &Empires, names: &Names, faction: FactionId, seat: &'a str) -> [(&'a str, String); 7] {
    let realm = &empires.realms[&faction];
    let tile = |at: SectionId| match empires.tiles[at].building {
        Some(building) => format!("{} ({})", at.name(names), building.title()),
        None => at.name(names),
    };
    let captives =
        empires.captives().into_iter().filter(|captive| captive.captor == faction).map(|captive| {
            format!("{} of {}", empires.hero_name(captive.owner, captive.index), captive.owner.name(names))
        });
    [
        ("Army", realm.race.clone().unwrap_or_default()),
        (seat, realm.capital.map(|at| names.map.title(at)).unwrap_or_default()),
        ("Tiles", empires.tiles_of(faction).map(tile).join(", ")),
        ("Allies", and_list(realm.allies.iter().map(|ally| ally.name(names)))),
        ("Enemies", and_list(realm.enemies.iter().map(|enemy| enemy.name(names)))),
        ("Relics", realm.relics.join(", ")),
        ("Captives", and_list(captives)),
    ]
}

fn army_row(empires: &Empires, names: &Names, army: PieceId) -> Vec<String> {
    let built = if empires.armies[&army].built { "has built" } else { "" };
    let units = empires.units_of(army).map(|unit| &unit.name).join(", ");
    vec![army.name(names), army_hint(empires, &names.map, army), built.into(), units]
}

fn whereabouts(names: &Names, faction: FactionId, hero: &Hero) -> String {
    match hero.fate {
        Some(Fate::Dead) => "dead".into(),
        Some(Fate::HeldBy(captor)) => say!(names, "held by {}", captor),
        None => say!(names, "leads {}", faction.piece(hero.army)),
    }
}
