//! P11: arranging the event after a season, and its sheets.

use super::{
    Event, Game, Planetary, Shared,
    fixtures::{self, Fixture, Kind, Measure},
    missions::season_rule,
};
use crate::{
    engine::{Ask, Choice, FactionId, Flow, Form, Halt, Label, Named, Page, Term, Terms, Wait, say, terms},
    rules::tiles::{
        Step, World,
        effects::{Gift, Holder, Until},
        seasons::Season,
        vocabulary::{Query, Roll, half},
    },
    text::capitalised,
};
use itertools::Itertools;

terms! {
    enum Plan {
        Play => Term::new("play", "choose the sides, and play it").key('p'),
        Skip => Term::new("skip", "no event, and no rewards").key('s'),
    }
}

/// All of `players`, one at a time. The default keeps their order.
pub fn order(form: &mut Form, prompt: impl Fn(usize) -> String, players: &[FactionId]) -> Result<Vec<FactionId>, Halt> {
    let (mut left, mut ordered) = (players.to_vec(), Vec::new());
    while !left.is_empty() {
        let next = form.settle(Choice::new(&prompt(ordered.len()), left.clone()))?;
        left.retain(|&player| player != next);
        ordered.push(next);
    }
    Ok(ordered)
}

/// The first team's players; the rest are the second. By default, every other one by size.
fn team(form: &mut Form, players: &[FactionId]) -> Result<Vec<FactionId>, Halt> {
    let mut team = Vec::new();
    loop {
        let left: Vec<FactionId> = players.iter().copied().filter(|player| !team.contains(player)).collect();
        let suggested = players.iter().copied().step_by(2).nth(team.len()).filter(|player| left.contains(player));
        let choice = Choice::new("a player of the first team", left.iter().copied().filter(|_| left.len() > 1))
            .default(suggested.filter(|_| left.len() > 1));
        match if team.is_empty() {
            Some(form.choose(choice)?)
        } else {
            form.maybe("the rest are the second team", choice)?
        } {
            Some(player) => team.push(player),
            None => return Ok(team),
        }
    }
}

pub fn arrange(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    if game.own.contenders.len() > 1 {
        return pair_knockout(game, step);
    }
    let season = game.empires.options.season(step.world.turn);
    let players: Vec<FactionId> =
        game.empires.living().sorted_by_key(|&faction| std::cmp::Reverse(game.empires.size(faction))).collect();
    if players.len() < 2 {
        return Ok(Flow::Done);
    }
    let in_teams = matches!(season, Season::Spring | Season::Autumn);
    let text = &|| {
        format!(
            "Is the event of {} played, and {}?",
            capitalised(season.id()),
            if in_teams { "in which teams" } else { "in which pairs" }
        )
    };
    let named = step.ask(Ask { label: Label::general(Query::Event), rule: "P11", text }, |form| {
        match form.choose(Choice::new("the event", Plan::ALL.iter().copied()))? {
            Plan::Skip => Ok(None),
            Plan::Play if in_teams => team(form, &players).map(Some),
            Plan::Play => order(
                form,
                |place| format!("{} of pair {}", ["the first", "the second"][place % 2], place / 2 + 1),
                &players,
            )
            .map(Some),
        }
    })?;
    let Some(named) = named else {
        step.emit(Shared::Own(Event::Skipped));
        return Ok(Flow::Done);
    };
    match season {
        Season::Spring | Season::Autumn => {
            let sides = players.iter().copied().sorted().partition(|player| named.contains(player));
            fixtures::arrange(
                game,
                step,
                if season == Season::Spring { Kind::Alliances } else { Kind::Apocalypse },
                <(Vec<_>, Vec<_>)>::into(sides),
            );
        }
        Season::Summer => {
            for pair in named.chunks(2) {
                match *pair {
                    [first, second] => fixtures::arrange(game, step, Kind::KillTeam, [vec![first], vec![second]]),
                    _ => step.emit(Shared::Own(Event::Bye(pair[0]))),
                }
            }
        }
        Season::Winter => {
            (game.own.contenders, game.own.rounds_won) = (named, Default::default());
            return pair_knockout(game, step);
        }
    }
    Ok(Flow::Done)
}

fn pair_knockout(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    step.each(game.own.contenders.clone().chunks(2), |step, pair| {
        let [first, second] = *pair else {
            step.emit(Shared::Own(Event::Bye(pair[0])));
            return Ok(());
        };
        let measure = roll_measure(step, [first, second], [Measure::KillPoints, Measure::Objectives, Measure::Both])?;
        fixtures::arrange(game, step, Kind::Knockout(measure), [vec![first], vec![second]]);
        Ok(())
    })?;
    Ok(Flow::Done)
}

/// `chart` is for 1-2, 3-4 and 5-6; Spring's and Winter's differ.
pub fn roll_measure(
    step: &mut Step<Planetary>,
    [first, second]: [FactionId; 2],
    chart: [Measure; 3],
) -> Result<Measure, Wait> {
    let rolled = step.d6(&Label::new(Roll::Measure, first).and(second))?;
    let measure = chart[half(rolled) as usize - 1];
    step.emit(Shared::Own(Event::Measured { rolled, measure }));
    Ok(measure)
}

/// The forces, the table, and how the game is won.
fn briefing(kind: Kind) -> [&'static str; 3] {
    match kind {
        Kind::Rescue(_) => {
            ["as the players agree", "a mission of their choice", "a win for the first player frees the captive"]
        }
        Kind::Alliances => [
            "2500 points each, with all Veteran units and one commander; no HQ in reserve, and its Drop Pod arrives in turn 1",
            "Dawn of War, Night Fighting; 5 turns, a 6th on 4+. Three objectives on the centre line, 1 point each; a fallen or fled HQ leaves one worth 2, held only by HQs and Elites",
            "objectives, then HQs killed, then kill points. Note each player's objectives and kill points",
        ],
        Kind::KillTeam => [
            "a Kill Team of at least five models, with no Special Character",
            "4' x 4', 12\" deployment zones, an indestructible communications device in each",
            "the first to upload a virus: base contact with the enemy's device, then 5+ in the shooting phase",
        ],
        Kind::Apocalypse => [
            "3000 points each, with all Veteran units and one commander",
            "Apocalypse, 20\" of no man's land; objective Alpha in the middle, Beta placed by the team going first, Gamma by the other",
            "Alpha, else Beta and Gamma, else kill points",
        ],
        Kind::Knockout(_) => [
            "3000 points with all Veteran units; commanders are free and take no slot; a slot that Veterans overfill takes nothing else. Losses, wounds and used wargear carry into later rounds; an immobilised vehicle goes on only on 5+",
            "Vanguard Strike, 5 turns. Each places an HQ objective (3 points to its owner, 1 to the enemy), then three more are placed, all 12\" apart",
            "by the measure; a draw is settled by a roll-off",
        ],
    }
}

pub fn sheet(game: &Game, world: World<Planetary>, number: u32, fixture: &Fixture) -> Page {
    let (empires, names, [forces, table, victory]) = (&game.empires, world.names, briefing(fixture.kind));
    let mut page = Page::new(format!("Game {number}: {}", fixture.kind.title()));
    let particular = match fixture.kind {
        Kind::Rescue(hero) => ("Captive", empires.hero_name(fixture.sides[0][0], hero)),
        Kind::Knockout(measure) => ("Measure", measure.term().help.into()),
        _ => ("", String::new()),
    };
    page.facts([
        ("Sides", say!(names, "{} against {}", fixture.sides[0], fixture.sides[1])),
        particular,
        ("Forces", forces.into()),
        ("Table", table.into()),
        ("Victory", victory.into()),
        ("Season", season_rule(empires.options.season(world.turn)).into()),
        ("Result", fixture.status(names)),
    ]);
    let roster = |faction: FactionId| {
        let realm = &empires.realms[&faction];
        let with_rules = |name: &str, holder: Holder| {
            let lasting = realm.effects.iter().filter(|effect| {
                effect.holder == holder && effect.until == Until::Campaign && effect.gift != Gift::Miss
            });
            Some(lasting.map(|effect| effect.gift.words()).join(", "))
                .filter(|rules| !rules.is_empty())
                .map_or(name.into(), |rules| format!("{name} ({rules})"))
        };
        let heroes = realm
            .heroes
            .iter()
            .enumerate()
            .filter(|(_, hero)| hero.fate.is_none())
            .map(|(index, hero)| with_rules(&hero.name, Holder::Hero(index)));
        let units = realm.units.iter().map(|unit| with_rules(&unit.name, Holder::Unit(unit.name.clone())));
        vec![faction.name(names), heroes.chain(units).join("; ")]
    };
    page.table(&["Player", "Commanders and Veteran units"], fixture.sides.concat().into_iter().map(roster));
    page
}
