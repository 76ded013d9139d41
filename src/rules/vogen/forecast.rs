//! The forecast: what the open go could bring. Nothing in Vogen is secret.

use crate::rules::{
    prelude::*,
    vogen::{Phase, Vogen, World, board::Board, view},
};

impl Forecasts for Vogen {
    fn forecast(&self, world: World, _: &Stage) -> Forecast {
        let names = world.names;
        let mut forecast = Forecast::of_battles(&self.panes(world), names);
        for (number, battle) in &self.battles {
            let at_risk = battle.at_risk(self).into_iter();
            forecast.warnings.extend(at_risk.map(|player| say!(names, "Losing battle {number} puts {} out.", player)));
            if battle.is_stale(self, world.turn + 1) {
                forecast.warn(format!("Battle {number} will be stale when this turn ends."));
            }
        }
        let Some(player) = self.whose_go().filter(|_| world.phase == Phase::Place) else { return forecast };
        let placements = self.placements(world.names, player);
        for &at in &placements {
            let (what, note) = (say!(names, "place {}", at), view::square_hint(self, world, at, Some(player)));
            forecast.add_move(player.name(names), what, 1.0, note);
            let Some(holder) = self.holder(at) else { continue };
            if self.allied([player, holder]) {
                forecast.warn(say!(names, "A pin in {} betrays {}.", at, holder));
            }
            if self.pins_of(holder).count() == 1 {
                forecast.warn(say!(names, "{} is the last square of {}, which a loss there puts out.", at, holder));
            }
        }
        forecast.remark(say!(names, "It is the go of {}: one of these moves, a dot or a pass.", player));
        if placements.iter().any(|&at| self.holder(at).is_some()) {
            forecast.remark(format!("A pin in a held square brings a battle. Its points: {}.", sizes(world.board)));
        }
        forecast
    }
}

/// V5: "1000 (28%), 1500 (72%)".
fn sizes(board: &Board) -> String {
    let ways = totals_of(board.dice);
    let chance = |&[low, high]: &[u16; 2]| (low..=high).filter_map(|total| ways.get(usize::from(total))).sum();
    board.sizes.iter().map(|(rolls, size)| format!("{} ({})", size.points, percent(chance(rolls)))).join(", ")
}
