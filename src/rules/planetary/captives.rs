//! P10: at a season's end, a captive is rescued or bought back.

use super::{
    Game, Go, Planetary,
    fixtures::{self, Kind, Score},
};
use crate::rules::tiles::prelude::*;

terms! {
    enum Remedy {
        Rescue => Term::new("rescue", "play a mission against the captor").key('r'),
        Ransom => Term::new("ransom", "give the captor a tile that borders it").key('g').also(&["trade", "give"]),
    }
}

pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    game.line_up(step, |game, faction| {
        let held = game.empires.captives().into_iter().filter(move |captive| captive.owner == faction);
        held.map(|captive| Task::Own(Go::Captive(captive.owner, captive.index)))
    })
}

fn captor_of(game: &Game, faction: FactionId, hero: usize) -> Option<FactionId> {
    game.empires.realms[&faction].heroes.get(hero)?.captor()
}

pub fn decide(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId, hero: usize) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(captor) = captor_of(game, faction, hero) else { return Ok(()) };
    let tradable = |&at: &SectionId| {
        !empires.is_capital(at)
            && empires.tiles[at].special != Some(Special::Hive)
            && empires.borders(world.map, captor, at)
    };
    let tiles: Vec<SectionId> = empires.tiles_of(faction).filter(tradable).collect();
    let text = &|| {
        say!(world.names, "{} holds ", captor) + &empires.hero_name(faction, hero) + ". A rescue, or a tile as ransom?"
    };
    let ransom = step.ask(Ask { label: Label::new(Query::Captive, faction), rule: "P10", text }, |form| {
        let remedies = std::iter::once(Remedy::Rescue).chain((!tiles.is_empty()).then_some(Remedy::Ransom));
        match form.choose(Choice::new("how to get the captive back", remedies))? {
            Remedy::Rescue => Ok(None),
            Remedy::Ransom => game.choose(form, "the tile", &tiles).map(Some),
        }
    })?;
    match ransom {
        Some(at) => {
            step.emit(game.empires.annex(captor, at));
            step.emit(game.empires.free(faction, hero));
        }
        None => fixtures::arrange(game, step, Kind::Rescue(hero), [vec![faction], vec![captor]]),
    }
    Ok(())
}

/// One who is not rescued stays held until the next season's end.
pub fn free(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    for fixture in fixtures::close(game) {
        let [owner, _] = fixture.pair();
        if let (Kind::Rescue(hero), Some(Score::Won(0))) = (fixture.kind, fixture.score)
            && captor_of(game, owner, hero).is_some()
        {
            step.emit(game.empires.free(owner, hero));
        }
    }
    Ok(Flow::Done)
}
