//! The forecast's shape, which is the same in every rule set.

mod odds;

pub use odds::{Fork, Odds, percent};

use crate::{engine::Page, text::capitalised};

#[derive(Default)]
pub struct Forecast {
    pub moves: Vec<Prospect>,
    pub battles: Vec<Prospect>,
    pub warnings: Vec<String>,
    /// What the odds take for granted.
    pub remarks: Vec<String>,
}

/// A move that may come off, or a battle that may be fought.
pub struct Prospect {
    /// Who moves, or where the battle is.
    pub subject: String,
    /// The order, or the sides.
    pub what: String,
    pub chance: f64,
    pub note: String,
}

/// A campaign that is over has no `forecast`.
pub fn page(turn: u32, phase: &str, forecast: Option<Forecast>) -> Page {
    let mut page = Page::new(format!("Forecast for turn {turn}: {}", capitalised(phase)));
    let Some(Forecast { moves, battles, warnings, remarks }) = forecast else {
        page.text("The campaign is over.");
        return page;
    };
    for (heading, header, prospects) in [
        ("Moves", ["Who", "What", "Chance", "Notes"], moves),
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
        page.text("No move or battle is in sight.");
    }
    remarks.into_iter().for_each(|remark| page.text(remark));
    page
}
