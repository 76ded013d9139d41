//! The forecast's shape, which is the same in every rule set.

use super::percent;
use crate::{
    engine::{Game, Page, Terms, Viewer, Whole, play::Play},
    text::capitalised,
};

pub trait Forecast {
    /// What the pending orders that `viewer` may read could lead to, by the odds alone.
    fn forecast(&self, viewer: Viewer) -> Page;
}

#[derive(Default)]
pub struct Outlook {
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

impl<R: Whole> Forecast for Play<R> {
    fn forecast(&self, viewer: Viewer) -> Page {
        let (turn, phase) = (self.progress.turn, capitalised(self.progress.phase.id()));
        let mut page = Page::new(format!("Forecast for turn {turn}: {phase}"));
        if self.is_over() {
            page.text("The campaign is over.");
            return page;
        }
        let Outlook { moves, battles, warnings, remarks } =
            self.state.outlook(self.world(), &self.progress.stage, viewer);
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
}
