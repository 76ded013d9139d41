//! P10: at a season's end, a captive is rescued or bought back.

use super::{
    Game, Go, Planetary,
    fixtures::{self, Kind, Score},
    own,
};
use crate::{
    engine::{Ask, Choice, FactionId, Flow, Label, Term, Wait, say, terms},
    map::SectionId,
    rules::tiles::{Step, empires::Special, view, vocabulary::Query},
};

terms! {
    enum Remedy {
        Rescue => Term::new("rescue", "play a mission against the captor").key('r'),
        Ransom => Term::new("ransom", "give the captor a tile that borders it").key('g').also(&["trade", "give"]),
    }
}

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        game.empires
            .captives()
            .into_iter()
            .filter(move |(owner, ..)| *owner == faction)
            .map(|(owner, hero, _)| own(Go::Captive(owner, hero)))
    })
}

pub fn decide(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId, hero: usize) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some((.., captor)) = empires.captives().into_iter().find(|captive| (captive.0, captive.1) == (faction, hero))
    else {
        return Ok(());
    };
    let tradable = |&at: &SectionId| {
        Some(at) != empires.realms[&faction].capital
            && empires.tiles[at].special != Some(Special::Hive)
            && empires.borders(world.map, captor, at)
    };
    let tiles: Vec<SectionId> = empires.tiles_of(faction).filter(tradable).collect();
    let text = &|| {
        say!(world.names, "{} holds ", captor) + &empires.hero_name(faction, hero) + ". A rescue, or a tile as ransom?"
    };
    let ransom = step.ask(Ask { label: Label::new(Query::Captive, faction), rule: "P10", text }, |form| {
        let remedies = std::iter::once(Remedy::Rescue).chain((!tiles.is_empty()).then_some(Remedy::Ransom));
        let ransoms = form.choose(Choice::new("the remedy", remedies))? == Remedy::Ransom;
        ransoms
            .then(|| form.choose(Choice::new("the tile", tiles.clone()).hint(&|&at| view::tile_hint(game, world, at))))
            .transpose()
    })?;
    match ransom {
        Some(at) => [game.empires.annex(captor, at), game.empires.free(faction, hero)]
            .into_iter()
            .for_each(|event| step.emit(event)),
        None => fixtures::arrange(game, step, Kind::Rescue(hero), [vec![faction], vec![captor]]),
    }
    Ok(())
}

/// One who is not rescued stays held until the next season's end.
pub fn free(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    for fixture in std::mem::take(&mut game.own.fixtures).into_values() {
        if let (Kind::Rescue(hero), Some(Score::Won(0))) = (fixture.kind, fixture.score) {
            step.emit(game.empires.free(fixture.sides[0][0], hero));
        }
    }
    Ok(Flow::Done)
}
