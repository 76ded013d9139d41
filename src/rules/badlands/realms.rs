//! B1: capitals, the first buildings, songs and relations.

use super::{Badlands, Event, Game, Go, fastness, house};
use crate::rules::tiles::{
    capitals,
    prelude::*,
    setup::{read_races, read_relations},
};

/// Badlands' own keys of the setup file.
pub fn read(setup: &Setup, empires: &mut Empires) -> Option<Badlands> {
    read_races::<Badlands>(setup, &house::rule_book().spellings_with_rules(), empires);
    read_relations(setup, "enemies", Relation::Enemy, empires);
    let songs = setup.factions().filter_map(|(faction, table)| Some((faction, table.get("song")?.name()?))).collect();
    let fastness = setup.file.get("fastness").and_then(|node| setup.section(node));
    for capital in empires.realms.values().filter_map(|realm| realm.capital).collect_vec() {
        empires.tiles[capital].building.get_or_insert(Building::City);
    }
    Some(Badlands {
        options: setup.options(house::Figures::OPTIONS.options)?,
        songs,
        fastness: fastness.or(setup.turn.and_then(|_| fastness::centre(&setup.names.map))),
        ..Badlands::default()
    })
}

/// Those whose capitals the setup file gave go first, and do not roll.
pub fn roll_off(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let (placed, rivals): (Vec<FactionId>, Vec<FactionId>) =
        game.empires.living().partition(|&faction| game.empires.capital(faction).is_some());
    let ranking = step.roll_off(&rivals, |faction| Label::new(Roll::Order, faction))?;
    let order = || placed.iter().copied().chain(ranking.iter().map(|(faction, _)| *faction));
    game.agenda = order().map(Go::Capital).chain(order().map(Go::Works)).map(Task::Own).collect();
    if rivals.len() > 1 {
        step.emit(Event::RolledOff(ranking).into());
    }
    Ok(Flow::Done)
}

/// A realm is its capital and the free tiles around it, unless the setup file has listed its tiles.
pub fn found(game: &mut Game, step: &mut Step<Badlands>, faction: FactionId) -> Result<(), Wait> {
    let Some(capital) = capitals::pick_first(game, step, faction)? else { return Ok(()) };
    let empires = &mut game.empires;
    empires.tiles[capital].building = Some(Building::City);
    if empires.size(faction) == 1 {
        for next in step.world.map.neighbours(capital) {
            empires.tiles[next].owner.get_or_insert(faction);
        }
    }
    step.emit(Event::Founded { faction, capital, tiles: empires.size(faction) }.into());
    Ok(())
}

pub fn place_works(game: &mut Game, step: &mut Step<Badlands>, faction: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let text = &|| say!(world.names, "Where does {} place its first Mine and Fortress? Give a tile for each.", faction);
    let works = step.ask(Ask { label: Label::new(Query::Works, faction), rule: "B1", text }, |form| {
        let mut sites: Vec<SectionId> =
            empires.tiles_of(faction).filter(|&at| empires.tiles[at].building.is_none()).collect();
        let mut works = Vec::new();
        for (building, prompt) in [(Building::Mine, "the mine's tile"), (Building::Fortress, "the fortress's tile")] {
            if !sites.is_empty() {
                let at = game.choose(form, prompt, &sites)?;
                sites.retain(|&site| site != at);
                works.push((at, building));
            }
        }
        Ok(works)
    })?;
    works.into_iter().for_each(|(at, building)| step.emit(game.empires.build(faction, at, building)));
    Ok(())
}

/// What a player says of itself at set-up.
struct Customs {
    faction: FactionId,
    song: String,
    spare_names: Vec<String>,
    relations: Vec<(FactionId, Relation)>,
}

/// Each player without a song in the setup file is asked for it, for spare names, and for allies and enemies.
pub fn ask_customs(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let (empires, names) = (&game.empires, step.world.names);
    let asked = empires.living().filter(|faction| !game.own.songs.contains_key(faction));
    let answers = step.each(asked, |step, faction| {
        let text = &|| say!(names, "What are the theme song, spare unit names, allies and enemies of {}?", faction);
        let ask = Ask { label: Label::new(Query::Relations, faction), rule: "B1", text };
        step.ask(ask, |form| customs(empires, faction, form))
    })?;
    let mut declared = Vec::new();
    for Customs { faction, song, spare_names, relations } in answers {
        game.own.songs.insert(faction, song);
        game.empires.realm_mut(faction).spare_names.extend(spare_names);
        declared.extend(relations.into_iter().map(|(other, relation)| ([faction, other], relation)));
    }
    // Where two players disagree, enmity comes last, and so stands.
    declared.order_by_key(|(_, relation)| *relation == Relation::Enemy);
    for (pair, relation) in declared {
        if game.empires.relation(pair) != relation {
            step.emit(game.empires.relate(pair, relation));
        }
    }
    Ok(Flow::Done)
}

fn customs(empires: &Empires, faction: FactionId, form: &mut Form) -> Result<Customs, Halt> {
    let song = form.text("the theme song", Some("a song yet to be chosen"))?;
    let spare_names = form.list("names for Regiments of Renown, with commas")?;
    let mut unnamed = empires.living().filter(|&other| other != faction).collect_vec();
    let mut relations = Vec::new();
    for (relation, prompt, enough) in
        [(Relation::Ally, "an ally", "no more allies"), (Relation::Enemy, "an enemy", "no more enemies")]
    {
        unnamed.retain(|&other| relation == Relation::Ally || !form.names.are_team_mates([faction, other]));
        while let Some(other) = form.maybe(enough, Choice::new(prompt, unnamed.clone()))? {
            unnamed.retain(|&left| left != other);
            relations.push((other, relation));
        }
    }
    Ok(Customs { faction, song, spare_names, relations })
}
