//! The forecast: what the open go could bring. Nothing in Vogen is secret.

use crate::{
    forecast::{Forecast, Prospect, percent},
    rules::{
        prelude::*,
        vogen::{Phase, Vogen, World, board::Board, view},
    },
};

pub fn forecast(state: &Vogen, world: World) -> Forecast {
    let (names, mut forecast) = (world.names, Forecast::default());
    for (number, battle) in &state.battles {
        let [defender, attacker] = battle.sides(state);
        forecast.battles.push(Prospect {
            subject: battle.squares.name(names),
            what: say!(names, "{} v {}", attacker, defender),
            chance: 1.0,
            note: format!("battle {number} is open"),
        });
        let at_risk = battle.at_risk(state).into_iter();
        forecast.warnings.extend(at_risk.map(|player| say!(names, "Losing battle {number} puts {} out.", player)));
        if battle.is_stale(world.turn + 1) {
            forecast.warnings.push(format!("Battle {number} will be stale when this turn ends."));
        }
    }
    let Some(player) = state.whose_go().filter(|_| world.phase == Phase::Place) else { return forecast };
    let placements = state.placements(world.map, player);
    for &at in &placements {
        let (what, note) = (say!(names, "place {}", at), view::square_hint(state, world, at, Some(player)));
        forecast.moves.push(Prospect { subject: player.name(names), what, chance: 1.0, note });
        forecast
            .warnings
            .extend(state.holder(at).into_iter().flat_map(|holder| risks(state, world, player, holder, at)));
    }
    forecast.remarks.push(say!(
        names,
        "It is the go of {}, which makes one of these moves, fortifies or passes.",
        player
    ));
    if placements.iter().any(|&at| state.holder(at).is_some()) {
        forecast.remarks.push(format!("A pin in a held square brings a battle. Its points: {}.", sizes(world.board)));
    }
    forecast
}

fn risks(state: &Vogen, world: World, player: FactionId, holder: FactionId, at: SectionId) -> Vec<String> {
    let betrayal = state.allied([player, holder]).then(|| say!(world.names, "A pin in {} betrays {}.", at, holder));
    let last = (state.pins_of(holder).count() == 1)
        .then(|| say!(world.names, "{} is the last square of {}, which a loss there puts out.", at, holder));
    betrayal.into_iter().chain(last).collect()
}

/// V5: "1000 (28%), 1500 (72%)".
fn sizes(board: &Board) -> String {
    // The chance of each total, one die at a time.
    let mut ways = vec![1.0];
    for _ in 0..board.dice {
        let below = |total: usize| (1..=6).filter_map(|face| ways.get(total.checked_sub(face)?)).sum::<f64>() / 6.0;
        ways = (0..ways.len() + 6).map(below).collect();
    }
    let chance = |&[low, high]: &[u16; 2]| (low..=high).filter_map(|total| ways.get(usize::from(total))).sum();
    board.sizes.iter().map(|(rolls, size)| format!("{} ({})", size.points, percent(chance(rolls)))).join(", ")
}
