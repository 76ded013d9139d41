//! P10 and P11: the sheets of rescues and of the seasons' games.

use super::{Game, Planetary, fixtures::Kind, house::Figures};
use crate::{
    house::{Role, Situation},
    rules::tiles::{prelude::*, sheet::with_details},
    text::fold,
};

struct Briefing {
    forces: &'static str,
    table: &'static str,
    victory: &'static str,
    prize: String,
}

fn briefing(kind: Kind, figures: Figures) -> Briefing {
    match kind {
        Kind::Rescue(_) => Briefing {
            forces: "as the players agree",
            table: "a mission of their choice",
            victory: "as the mission says",
            prize: "a win for the first player frees the captive".into(),
        },
        Kind::Alliances => Briefing {
            forces: "each, with all Veteran units and one commander; no HQ in reserve, and its Drop Pod \
                arrives in turn 1",
            table: "Dawn of War, Night Fighting; 5 turns, a 6th on 4+. Three objectives on the centre line, 1 point \
                each; a fallen or fled HQ leaves one worth 2, held only by HQs and Elites",
            victory: "objectives, then HQs killed, then kill points. Note each player's objectives and kill points",
            prize: "an extra army next season for each winner, and a free building for the best of them".into(),
        },
        Kind::KillTeam => Briefing {
            forces: "a Kill Team of at least five models, with no Special Character",
            table: "4' x 4', 12\" deployment zones, an indestructible communications device in each",
            victory: "the first to upload a virus: base contact with the enemy's device, then 5+ in the shooting phase",
            prize: format!(
                "in each turn of the next season, the winner moves one of the loser's armies up to {} tiles",
                figures.sway_die.id()
            ),
        },
        Kind::Apocalypse => Briefing {
            forces: "each, with all Veteran units and one commander",
            table: "Apocalypse, 20\" of no man's land; objective Alpha in the middle, Beta placed by the team going \
                first, Gamma by the other",
            victory: "Alpha, else Beta and Gamma, else kill points",
            prize: "each winner takes a loser's tile that borders their own land".into(),
        },
        Kind::Knockout(_) => Briefing {
            forces: "with all Veteran units; commanders are free and take no slot; a slot that Veterans \
                overfill takes nothing else. Losses, wounds and used wargear carry into later rounds; an immobilised \
                vehicle goes on only on 5+",
            table: "Vanguard Strike, 5 turns. Each places an HQ objective (3 points to its owner, 1 to the enemy), \
                then three more are placed, all 12\" apart",
            victory: "by the measure; a draw is settled by a roll-off",
            prize: "a place in the next round; the last player left is Champion of Winter".into(),
        },
    }
}

/// The tile that has the game's tag or, for a rescue, the captor's HQ.
fn venue(game: &Game, world: World<Planetary>, kind: Kind, sides: &[Vec<FactionId>; 2]) -> Option<SectionId> {
    let tag = format!("{}-game", kind.id());
    let tagged = world.map.ids().find(|&at| world.place(at).tags.iter().any(|other| fold(other) == fold(&tag)));
    tagged.or_else(|| game.empires.capital(sides[1][0]).filter(|_| matches!(kind, Kind::Rescue(_))))
}

/// The lines of a game's sheet that follow from the rules in force, each under its heading.
pub fn terms(game: &Game, world: World<Planetary>, kind: Kind, sides: &[Vec<FactionId>; 2]) -> Vec<(String, String)> {
    let (briefing, numbers, season) = (briefing(kind, game.own.numbers), game.own.numbers, game.season_rule(world));
    let points = match kind {
        Kind::Alliances => Some(numbers.spring_points),
        Kind::Apocalypse => Some(numbers.autumn_points),
        Kind::Knockout(_) => Some(numbers.winter_points),
        Kind::Rescue(_) | Kind::KillTeam => None,
    };
    let size = points.map(|points| format!("{points} points ")).unwrap_or_default();
    let mut terms: Vec<(String, String)> = vec![
        ("Forces".into(), size + briefing.forces),
        ("Table".into(), briefing.table.into()),
        ("Victory".into(), briefing.victory.into()),
        ("Prize".into(), briefing.prize),
    ];
    terms.extend(season.clone().map(|rule| ("Season".into(), rule)));
    let at = venue(game, world, kind, sides);
    if let Some(at) = at {
        terms.push(("Place".into(), world.map.title(at)));
        terms.extend(world.place(at).texts().map(|(label, text)| (label.into(), text)));
    }
    for (side, players) in sides.iter().enumerate() {
        for &player in players {
            let mut advantages = world.house.advantages(&Situation {
                role: matches!(kind, Kind::Rescue(_)).then(|| Role::defender_if(side == 1)),
                foe: sides[1 - side].iter().copied().max_by_key(|&foe| game.score(world, foe)),
                ..game.situation(world, player, at)
            });
            advantages.notes.retain(|note| Some(note) != season.as_ref());
            let words = advantages.words(points);
            terms.extend((!words.is_empty()).then(|| (say!(world.names, "{} rules", player), words)));
        }
    }
    terms
}

pub fn sheet(game: &Game, world: World<Planetary>, number: u32) -> Option<Page> {
    let (empires, names, fixture) = (&game.empires, world.names, game.own.fixtures.get(&number)?);
    let mut page = Page::new(format!("Battle {number}: {}", fixture.kind.title()));
    let particular = match fixture.kind {
        Kind::Rescue(hero) => ("Captive", empires.hero_name(fixture.pair()[0], hero)),
        Kind::Knockout(measure) => ("Measure", measure.term().help.into()),
        _ => ("", String::new()),
    };
    let terms = fixture.terms.clone().unwrap_or_else(|| terms(game, world, fixture.kind, &fixture.sides));
    let sides = [("Sides", say!(names, "{} against {}", fixture.sides[0], fixture.sides[1])), particular];
    let terms = terms.iter().map(|(label, text)| (label.as_str(), text.clone()));
    page.facts(sides.into_iter().chain(terms).chain([("Result", fixture.status(names))]));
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
        with_details(name, &lasting.map(|effect| effect.kind.words()).collect_vec())
    };
    let heroes = realm.heroes.iter().enumerate().filter(|(_, hero)| hero.fate.is_none());
    let heroes = heroes.map(|(index, hero)| match realm.next_miss(index) {
        Some(_) => format!("not {}, who misses this game", hero.name),
        None => with_rules(&hero.name, Holder::Hero(index)),
    });
    let units = realm.units.iter().map(|unit| with_rules(&unit.name, Holder::Unit(unit.name.clone())));
    heroes.chain(units).join("; ")
}
