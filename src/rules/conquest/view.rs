//! The rows of the four panes, and Conquest's keys of `show --json`.

use super::{Conquest, Phase, World, games::Game, setup::Fixtures};
use crate::{engine::Site, rules::prelude::*, text::capitalised};
use serde_json::{Value as Json, json};

impl MapStyle for Conquest {
    const LOOK: Look = Look { section: "Section", is_only_land: true, ..Look::PLAIN };
}

pub fn section_hint(state: &Conquest, world: World, at: SectionId) -> String {
    let (plot, worth) = (&state.plots[at], state.worth(world, at));
    let words = [
        Some(plot.owner.map_or("free".into(), |owner| owner.name(world.names))),
        plot.building.as_deref().map(String::from),
        (worth != 1).then(|| format!("worth {worth}")),
    ];
    words.into_iter().flatten().join(", ")
}

pub fn rivals(state: &Conquest, game: &Game) -> Vec<Rival> {
    let rival = |(player, points)| Rival { factions: vec![player], piece: None, points };
    game.players().into_iter().zip(game.points(state)).map(rival).collect()
}

pub fn status(world: World, game: &Game) -> String {
    let grade = game.grade.as_ref().map(|grade| format!(" ({grade})")).unwrap_or_default();
    game.outcome.map_or("to play".into(), |outcome| outcome.words(world.names) + &grade)
}

pub fn panes(state: &Conquest, world: World) -> Panes {
    let section = |at| {
        let mut view = SectionView::new(world.map, at, state.plots[at].owner);
        if let Some(building) = state.building(world, at) {
            let symbol = world.house.symbol_of(building);
            view.ground = building.name.to_string();
            view.marks.sites.push(Site { symbol, name: capitalised(&building.name).into() });
        }
        view
    };
    let has_gold = state.players.values().any(|player| player.gold > 0);
    let faction = |(&id, player): (&FactionId, &super::state::Player)| FactionView {
        id,
        army: player.army.clone().unwrap_or_default(),
        score: state.score(world, id),
        strength: if has_gold { player.gold.to_string() } else { String::new() },
        allies: player.allies.iter().copied().collect(),
        out: player.out,
        pieces: Vec::new(),
    };
    let battle = |(&number, game): (&u32, &Game)| {
        let side = |(player, points)| format!("{} {points}", world.names.faction(player).tag);
        BattleView {
            id: BattleId::Numbered(number),
            at: None,
            factions: game.players().into(),
            sides: game.players().into_iter().zip(game.points(state)).map(side).join(" v "),
            rivals: rivals(state, game),
            status: status(world, game),
        }
    };
    let to_play = state.games.iter().filter(|(_, game)| game.outcome.is_none());
    Panes {
        sections: world.map.ids().map(section).collect(),
        factions: state.players.iter().map(faction).collect(),
        battles: state.listed().map(battle).collect(),
        to_play: to_play.map(|(&number, _)| BattleId::Numbered(number)).collect(),
        games_are_set: state.options.games != Fixtures::Free,
        strength_title: if has_gold { "Gold" } else { "" },
        look: Conquest::LOOK,
        ..Panes::default()
    }
}

/// Each player's games, and later what it does with their spoils. Nobody owes an order, so none is left blank.
pub fn orders(state: &Conquest, world: World) -> Vec<OrderView> {
    let game = |player, game: &Game| {
        let verb = match game.outcome {
            Some(Outcome::Won { winner, .. }) if winner == Some(player) => "beat",
            Some(Outcome::Won { .. }) => "lost to",
            Some(Outcome::Drawn) => "drew with",
            _ => "to play",
        };
        say!(world.names, "{verb} {}", game.opponent(player))
    };
    let has_go = |player: &&FactionId| {
        let round = &state.players[player].round;
        round.left() != Default::default() || !round.done.is_empty()
    };
    let line = |player: FactionId| {
        let round = &state.players[&player].round;
        let left = Some(round.left()).filter(|&left| left != Default::default());
        let words = match world.phase {
            Phase::Setup => state.land(player).collect_vec().name(world.names),
            Phase::Spending | Phase::End => round.done.clone(),
            _ => state
                .games_of(player)
                .map(|(_, it)| game(player, it))
                .chain(round.has_bye.then(|| "bye".into()))
                .join(", "),
        };
        let idle = match world.phase {
            Phase::Setup => "no land yet",
            Phase::Spending if state.whose_go() == Some(player) => "to go now",
            Phase::Spending if left.is_some() => "yet to go",
            Phase::End if state.queue.is_empty() => "the round is over",
            Phase::Spending | Phase::End => "nothing to spend",
            _ => "no game yet",
        };
        let not_yet = words.is_empty().then_some(idle);
        let left = left.map(|left| format!("({left} left)")).unwrap_or_default();
        let sits_out = matches!(world.phase, Phase::Spending | Phase::End) && !has_go(&&player);
        let order = Some(not_yet.map_or(words, Into::into));
        OrderView { not_yet, sits_out, ..OrderView::new(Subject::Faction(player), order, left) }
    };
    let first =
        if world.turn == 0 { state.order.iter().collect_vec() } else { state.queue.iter().filter(has_go).collect() };
    first.into_iter().copied().chain(state.living()).unique().map(line).collect()
}

pub fn json(state: &Conquest, world: World) -> Json {
    let section = |at| {
        let plot = &state.plots[at];
        json!({ "owner": plot.owner, "building": plot.building, "worth": state.worth(world, at) })
    };
    let faction = |(&id, player): (&FactionId, &super::state::Player)| {
        let (round, sections) = (&player.round, state.land(id).collect_vec());
        (
            id,
            json!({ "sections": sections, "gold": player.gold, "credits": round.credits, "tries": round.tries, "bye": round.has_bye }),
        )
    };
    let battle = |game: &Game| {
        let result = game.outcome.map(|outcome| match outcome {
            Outcome::Won { .. } => "won",
            Outcome::Drawn => "drawn",
            Outcome::Postponed => "postponed",
        });
        let grade = game.outcome.and_then(|outcome| grades::of_result(world, outcome, game.grade.as_deref()));
        json!({
            "factions": game.players(),
            "size": game.size,
            "gold": game.sides.each_ref().map(|side| side.gold),
            "points": game.points(state),
            "result": result,
            "winner": game.outcome.and_then(Outcome::winner),
            "grade": game.grade.as_ref().or(grade.map(|grade| &grade.name)),
        })
    };
    json!({
        "score_to_win": state.options.score_to_win,
        "draft": state.order,
        "order": state.queue,
        "sections": keyed(world.map.ids().map(|at| (at, section(at)))),
        "factions": keyed(state.players.iter().map(faction)),
        "battles": keyed(state.listed().map(|(number, game)| (number, battle(game)))),
    })
}
