//! What Planetary Empires adds to the views of a tile campaign.

use super::{
    Game, Phase,
    fixtures::{Fixture, Kind, Score},
};
use crate::rules::prelude::*;
use serde_json::{Value as Json, json};

/// There are no orders to give, so the pane shows what each army did in its go.
pub fn orders(game: &Game, phase: Phase) -> Vec<OrderView> {
    let idle = if phase > Phase::Move { "stayed" } else { "has not moved" };
    let line = |(army, _)| {
        let done = game.own.turn.done.get(&army);
        let not_yet = (done.is_none() && phase <= Phase::Move).then_some(idle);
        OrderView {
            not_yet,
            ..OrderView::new(Subject::Piece(army), Some(done.map_or(idle, String::as_str).into()), "")
        }
    };
    game.empires.fielded().map(line).collect()
}

pub fn games(game: &Game, names: &Names) -> Vec<BattleView> {
    let tags = |side: &Vec<FactionId>| side.iter().map(|&faction| &names.faction(faction).tag).join("+");
    let view = |(&number, fixture): (&u32, &Fixture)| BattleView {
        id: BattleId::Numbered(number),
        at: None,
        factions: fixture.sides.concat(),
        rivals: fixture.sides.iter().map(|side| Rival { piece: None, factions: side.clone(), points: 1 }).collect(),
        sides: fixture.sides.iter().map(tags).join(" v "),
        status: fixture.status(names),
    };
    game.own.fixtures.iter().map(view).collect()
}

pub fn footnote(game: &Game, names: &Names) -> String {
    let title = game.own.champion().map(|champion| say!(names, " {} is the Champion of Winter.", champion));
    format!(
        "Victory goes to the first to hold {} tiles, or else to the largest empire at the end.{}",
        game.own.options.tiles_to_win,
        title.unwrap_or_default()
    )
}

pub fn json(game: &Game, json: &mut Json) {
    for (number, fixture) in &game.own.fixtures {
        json["battles"][number.to_string()] = fixture_json(fixture);
    }
    json["champion"] = json!(game.own.champion());
}

fn fixture_json(fixture: &Fixture) -> Json {
    let measure = if let Kind::Knockout(measure) = fixture.kind { Some(measure) } else { None };
    let result = fixture.score.map(|score| match score {
        Score::Won(_) => "win",
        Score::Drawn => "draw",
        Score::Unplayed => "unplayed",
    });
    let winners = fixture.winners();
    json!({ "game": fixture.kind.id(), "teams": fixture.sides, "measure": measure, "result": result, "winners": winners })
}
