//! P10 and P11: the sheets of rescues and of the seasons' games.

use super::{Game, Planetary, fixtures::Kind, missions::season_rule};
use crate::rules::{
    prelude::*,
    tiles::{
        World,
        effects::{Holder, Until},
        empires::Realm,
        sheet::with_details,
    },
};

struct Briefing {
    forces: &'static str,
    table: &'static str,
    victory: &'static str,
    prize: &'static str,
}

fn briefing(kind: Kind) -> Briefing {
    match kind {
        Kind::Rescue(_) => Briefing {
            forces: "as the players agree",
            table: "a mission of their choice",
            victory: "as the mission says",
            prize: "a win for the first player frees the captive",
        },
        Kind::Alliances => Briefing {
            forces: "2500 points each, with all Veteran units and one commander; no HQ in reserve, and its Drop Pod \
                arrives in turn 1",
            table: "Dawn of War, Night Fighting; 5 turns, a 6th on 4+. Three objectives on the centre line, 1 point \
                each; a fallen or fled HQ leaves one worth 2, held only by HQs and Elites",
            victory: "objectives, then HQs killed, then kill points. Note each player's objectives and kill points",
            prize: "a fourth army next season for each winner, and a free building for the best of them",
        },
        Kind::KillTeam => Briefing {
            forces: "a Kill Team of at least five models, with no Special Character",
            table: "4' x 4', 12\" deployment zones, an indestructible communications device in each",
            victory: "the first to upload a virus: base contact with the enemy's device, then 5+ in the shooting phase",
            prize: "in each turn of the next season, the winner moves one of the loser's armies up to D3 tiles",
        },
        Kind::Apocalypse => Briefing {
            forces: "3000 points each, with all Veteran units and one commander",
            table: "Apocalypse, 20\" of no man's land; objective Alpha in the middle, Beta placed by the team going \
                first, Gamma by the other",
            victory: "Alpha, else Beta and Gamma, else kill points",
            prize: "each winner takes a loser's tile that borders their own land",
        },
        Kind::Knockout(_) => Briefing {
            forces: "3000 points with all Veteran units; commanders are free and take no slot; a slot that Veterans \
                overfill takes nothing else. Losses, wounds and used wargear carry into later rounds; an immobilised \
                vehicle goes on only on 5+",
            table: "Vanguard Strike, 5 turns. Each places an HQ objective (3 points to its owner, 1 to the enemy), \
                then three more are placed, all 12\" apart",
            victory: "by the measure; a draw is settled by a roll-off",
            prize: "a place in the next round; the last player left is Champion of Winter",
        },
    }
}

pub fn sheet(game: &Game, world: World<Planetary>, number: u32) -> Option<Page> {
    let (empires, names, fixture) = (&game.empires, world.names, game.own.fixtures.get(&number)?);
    let briefing = briefing(fixture.kind);
    let mut page = Page::new(format!("Battle {number}: {}", fixture.kind.title()));
    let particular = match fixture.kind {
        Kind::Rescue(hero) => ("Captive", empires.hero_name(fixture.pair()[0], hero)),
        Kind::Knockout(measure) => ("Measure", measure.term().help.into()),
        _ => ("", String::new()),
    };
    page.facts([
        ("Sides", say!(names, "{} against {}", fixture.sides[0], fixture.sides[1])),
        particular,
        ("Forces", briefing.forces.into()),
        ("Table", briefing.table.into()),
        ("Victory", briefing.victory.into()),
        ("Prize", briefing.prize.into()),
        ("Season", season_rule(empires.options.season(world.turn)).into()),
        ("Result", fixture.status(names)),
    ]);
    if fixture.kind.takes_rosters() {
        let row = |faction: FactionId| vec![faction.name(names), roster(&empires.realms[&faction])];
        page.table(&["Player", "Commanders and Veteran units"], fixture.sides.concat().into_iter().map(row));
    }
    Some(page)
}

/// Those whom a player can field, each with the rules that it has for good.
fn roster(realm: &Realm) -> String {
    let with_rules = |name: &str, holder: Holder| {
        let lasting = realm.effects.iter().filter(|effect| effect.holder == holder && effect.until == Until::Campaign);
        with_details(name, &lasting.map(|effect| effect.gift.words()).collect_vec())
    };
    let heroes = realm.heroes.iter().enumerate().filter(|(_, hero)| hero.fate.is_none());
    let heroes = heroes.map(|(index, hero)| match realm.next_miss(index) {
        Some(_) => format!("not {}, who misses this game", hero.name),
        None => with_rules(&hero.name, Holder::Hero(index)),
    });
    let units = realm.units.iter().map(|unit| with_rules(&unit.name, Holder::Unit(unit.name.clone())));
    heroes.chain(units).join("; ")
}
