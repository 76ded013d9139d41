//! P1: the setup file's own keys, and the draft.

use super::{
    Event, Game, Go, Options, Planetary, Shared, Strike, ThisTurn,
    buildings::{self, Figures},
    own,
};
use crate::{
    document::{Source, Table},
    engine::{Ask, Choice, Draft, FactionId, Flow, Form, Halt, Label, Setup, Terms, Wait, say},
    map::{MOST_SECTIONS, SectionId},
    rules::tiles::{
        Step,
        empires::Empires,
        setup::{pick_capital, read_races},
        view,
        vocabulary::Query,
    },
};
use std::collections::BTreeMap;

const USUAL: Options = Options { starting_tiles: 4, tiles_to_win: 12, planetstrike: Strike::Capture };

pub fn read(setup: &Setup, tables: Option<&Table>, empires: &mut Empires) -> Option<(Figures, Planetary)> {
    let number = |key, least| setup.option(key).and_then(|node| node.number(least..=MOST_SECTIONS));
    let options = Options {
        starting_tiles: number("starting_tiles", 1).unwrap_or(USUAL.starting_tiles),
        tiles_to_win: number("tiles_to_win", 2).unwrap_or(USUAL.tiles_to_win),
        planetstrike: setup
            .option("planetstrike")
            .and_then(|node| node.one_of(Strike::ALL, Strike::id))
            .unwrap_or(USUAL.planetstrike),
    };
    let too_many =
        format!("would win at once; start with fewer than `tiles_to_win`, which is {} (P1)", options.tiles_to_win);
    if setup.turn.is_none() && options.starting_tiles >= options.tiles_to_win {
        setup
            .option("starting_tiles")
            .or(setup.option("tiles_to_win"))
            .inspect(|node| node.error(format!("{} starting tiles {too_many}", options.starting_tiles)));
    }
    let mut sways = BTreeMap::new();
    for (faction, table) in setup.factions() {
        sways.extend(table.get("misleads").and_then(|node| setup.faction(node)).map(|loser| (faction, loser)));
        if empires.size(faction) >= options.tiles_to_win {
            table.error(say!(setup.names, "{} {too_many}", faction));
        }
    }
    let figures = setup.table(tables.and_then(|tables| tables.get("buildings")), buildings::BUNDLED, buildings::read);
    read_races(setup, &figures.as_ref().map(Figures::spellings).unwrap_or_default(), empires);
    let own = Planetary {
        options,
        turn: ThisTurn::default(),
        fixtures: BTreeMap::new(),
        sways,
        contenders: Vec::new(),
        rounds_won: BTreeMap::new(),
    };
    Some((figures?, own))
}

pub fn guide(form: &mut Form, draft: &mut Draft) -> Result<Vec<(String, String)>, Halt> {
    let to_win = form.amount("the tiles that win the campaign", 2..=999, USUAL.tiles_to_win as u16)?;
    draft.option("tiles_to_win", to_win);
    draft.option(
        "starting_tiles",
        form.amount(
            "the tiles that each player starts with",
            1..=to_win - 1,
            (USUAL.starting_tiles as u16).min(to_win - 1),
        )?,
    );
    draft
        .option("planetstrike", form.choose(Choice::new("what a won Planetstrike does", Strike::ALL.iter().copied()))?);
    let figures = Source::new("buildings", buildings::BUNDLED).read(buildings::read);
    Ok(figures.map(|read| read.value.summaries()).unwrap_or_default())
}

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |_, faction| [own(Go::Hq(faction))])
}

pub fn pick_hq(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    if let Some(at) = pick_capital(game, step, faction)? {
        step.emit(Shared::Capital { faction, at });
        game.agenda.push(own(Go::Draft(faction)));
    }
    Ok(())
}

/// One tile, then to the back of the queue.
pub fn pick_tile(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    if empires.size(faction) >= game.own.options.starting_tiles {
        return Ok(());
    }
    let (touching, apart): (Vec<SectionId>, Vec<SectionId>) =
        empires.free_tiles().partition(|&at| empires.borders(world.map, faction, at));
    let ask = Ask {
        label: Label::new(Query::Draft, faction),
        rule: "P1",
        text: &|| say!(world.names, "Which tile does {} draft?", faction),
    };
    if let Some(at) = step.pick(ask, "the tile", if touching.is_empty() { &apart } else { &touching }, &|&at| {
        view::tile_hint(game, world, at)
    })? {
        game.empires.tiles[at].owner = Some(faction);
        step.emit(Shared::Own(Event::Drafted { faction, at }));
        game.agenda.push(own(Go::Draft(faction)));
    }
    Ok(())
}
