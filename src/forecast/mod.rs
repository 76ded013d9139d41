//! What may come of the orders that a viewer can read.

mod odds;

pub use odds::{Fork, Odds, percent, totals_of};

use crate::{
    engine::{Page, Panes, Rules, Stage, World},
    names::{Named, Names, say},
    text::{and_list, capitalised},
};

pub trait Forecasts: Rules {
    /// By default, the orders that the viewer can read and the games that are to be played, all taken as certain.
    fn forecast(&self, world: World<Self>, _: &Stage) -> Forecast {
        let panes = self.panes(world);
        let mut forecast = Forecast::of_battles(&panes, world.names);
        for line in self.orders(world).into_iter().filter(|line| world.knows(line.subject.faction())) {
            if let Some(order) = line.order {
                forecast.add_move(line.subject.name(world.names), order, 1.0, line.note);
            }
        }
        forecast
    }
}

#[derive(Default)]
pub struct Forecast {
    moves: Vec<Prospect>,
    battles: Vec<Prospect>,
    pub warnings: Vec<String>,
    remarks: Vec<String>,
}

impl Forecast {
    /// With the games that are to be played.
    pub fn of_battles(panes: &Panes, names: &Names) -> Self {
        let mut forecast = Self::default();
        for battle in panes.battles.iter().filter(|battle| panes.to_play.contains(&battle.id)) {
            let place = battle.at.map_or_else(String::new, |at| names.map.title(at));
            forecast.add_battle(place, battle.sides.clone(), 1.0, say!(names, "battle {} is open", battle.id));
        }
        forecast
    }

    pub fn add_move(&mut self, who: String, order: String, chance: f64, note: String) {
        self.moves.push(Prospect { subject: who, what: order, chance, note });
    }

    pub fn add_battle(&mut self, place: String, sides: String, chance: f64, note: String) {
        self.battles.push(Prospect { subject: place, what: sides, chance, note });
    }

    /// Names the club's rules for points, if a battle is in sight.
    pub fn with_bonuses(mut self, rules: &[&str]) -> Self {
        if !self.battles.is_empty() && !rules.is_empty() {
            self.remark(format!("House rules that can change a side's points: {}.", and_list(rules)));
        }
        self
    }

    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    /// Says once what the odds take for granted.
    pub fn remark(&mut self, remark: impl Into<String>) {
        let remark = remark.into();
        if !self.remarks.contains(&remark) {
            self.remarks.push(remark);
        }
    }
}

/// A move that may come off, or a battle that may be fought.
struct Prospect {
    /// Who moves, or where the battle is.
    subject: String,
    /// The order, or the sides.
    what: String,
    chance: f64,
    note: String,
}

/// A campaign that is over has no `forecast`.
pub fn page(turn: u32, phase: &str, forecast: Option<Forecast>) -> Page {
    let mut page = Page::new(format!("Forecast for turn {turn}: {}", capitalised(phase)));
    let Some(Forecast { moves, battles, warnings, remarks }) = forecast else {
        page.text("The campaign is over.");
        return page;
    };
    for (heading, header, prospects) in [
        ("Prospects", ["Who", "What", "Chance", "Notes"], moves),
        ("Battles", ["Where", "Between", "Chance", "Notes"], battles),
    ] {
        if !prospects.is_empty() {
            let row = |Prospect { subject, what, chance, note }| vec![subject, what, percent(chance), note];
            page.heading(heading);
            page.table(&header, prospects.into_iter().map(row));
        }
    }
    if !warnings.is_empty() {
        page.heading("Warnings");
        warnings.into_iter().for_each(|warning| page.text(format!("- {warning}")));
    }
    if page.blocks.is_empty() {
        page.text("Nothing is in sight.");
    }
    remarks.into_iter().for_each(|remark| page.text(remark));
    page
}
