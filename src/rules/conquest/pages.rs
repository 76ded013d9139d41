//! The pages of a section, a player and a battle, the standings, and the forecast.

use super::{Conquest, World, games::Game, market::Market, view};
use crate::{house::spoils::Spoil, rules::prelude::*};
use std::cmp::Reverse;

pub fn page(state: &Conquest, world: World, focus: Focus) -> Option<Page> {
    match focus {
        Focus::Section(at) => Some(section(state, world, at)),
        Focus::Subject(subject) => Some(player(state, world, subject.faction())),
        Focus::Battle(id) => state
            .listed()
            .find(|(number, _)| id.number() == Some(**number))
            .map(|(&number, game)| sheet(state, world, number, game)),
        Focus::Standings => Some(standings(state, world)),
    }
}

fn sheet(state: &Conquest, world: World, number: u32, game: &Game) -> Page {
    let (names, [first, second]) = (world.names, game.players());
    let mut page = Page::new(say!(names, "Battle {number}: {} against {}", first, second));
    page.facts([("Size", format!("{} points", game.size)), ("Result", view::status(world, game))]);
    for ((side, uncut), points) in game.sides.iter().zip(game.uncut()).zip(game.points(state)) {
        let lines = side.lines.iter().map(|(name, points)| (name.as_str(), format!("{points} points")));
        let cut = format!("from {uncut} to {}% of the other side", state.figures.points_cap);
        let counts = state.settled.contains_key(&number) || state.counts(number, side.player);
        page.heading(say!(names, "{}: {points} points", side.player));
        page.facts(lines.chain([
            ("Gold", if side.gold > 0 { format!("+{} points", side.gold) } else { String::new() }),
            ("Cut", if points < uncut { cut } else { String::new() }),
            ("Notes", side.notes.join(" ")),
            ("Spoils", if counts { "" } else { "none: earlier games count" }.into()),
        ]));
    }
    page
}

fn section(state: &Conquest, world: World, at: SectionId) -> Page {
    let mut page = Page::new(world.map.title(at));
    let building = state.building(world, at).map(|building| ("Building", building.words()));
    let facts = [("Here", view::section_hint(state, world, at))].into_iter().chain(building);
    page.facts(facts.chain(world.place(at).facts()));
    page.borders(world.map, at, |to| view::section_hint(state, world, to));
    page
}

fn player(state: &Conquest, world: World, id: FactionId) -> Page {
    let (names, player) = (world.names, &state.players[&id]);
    let buildings =
        state.land(id).filter_map(|at| Some(format!("{} {}", state.plots[at].building.as_ref()?, at.name(names))));
    let tries = player.round.tries.iter().sorted().dedup_with_count();
    let mut page = Page::new(id.name(names));
    page.facts([
        ("Army", player.army.clone().unwrap_or_default()),
        ("Score", state.score(world, id).to_string()),
        ("Land", state.land(id).collect_vec().name(names)),
        ("Buildings", buildings.collect_vec().join(", ")),
        ("Gold", player.gold.to_string()),
        ("To spend", player.round.left().to_string()),
        ("Tries", tries.map(|(tries, other)| say!(names, "{tries} against {}", other)).join(", ")),
        ("Games", player.met.iter().map(|(other, games)| say!(names, "{games} against {}", other)).join(", ")),
        ("Allies", player.allies.iter().copied().collect_vec().name(names)),
    ]);
    page
}

fn standings(state: &Conquest, world: World) -> Page {
    let rank = |id: FactionId| (state.players[&id].out, Reverse(state.score(world, id)));
    let mut page = Page::standings(world.names, rank, &["Score", "Sections", "Gold", "Games"], |id| {
        let player = &state.players[&id];
        let sections = if player.out { "out".into() } else { state.size(id).to_string() };
        let games: u64 = player.met.values().copied().map(u64::from).sum();
        vec![state.score(world, id).to_string(), sections, player.gold.to_string(), games.to_string()]
    });
    page.text(match state.options.score_to_win {
        0 => "The highest score after the last round wins.".into(),
        target if world.names.has_teams() => {
            format!("The target is {target} at a round's end, and for a team {target} for each of its players.")
        }
        target => format!("The target is {target} at a round's end."),
    });
    page
}

impl Forecasts for Conquest {
    /// All that the players' spoils could get as the map stands, with its price or odds.
    fn forecast(&self, world: World, _: &Stage) -> Forecast {
        let mut forecast = Forecast::of_battles(&self.panes(world), world.names);
        for &player in &self.queue {
            let market = Market { state: self, world, player };
            for wish in [Spoil::Try, Spoil::Take, Spoil::Claim].into_iter().flat_map(|spoil| market.offers(spoil, None))
            {
                let tried = wish.at.filter(|_| wish.spoil == Spoil::Try);
                let chance = tried.map_or(1.0, |at| market.chance(at));
                forecast.add_move(player.name(world.names), wish.words(world.names), chance, market.cost(wish));
                forecast.remark("These are the choices as the map stands. Smaller realms choose first.");
            }
        }
        forecast
    }
}
