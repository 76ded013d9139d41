//! What a picture of the map shows. It is made of one viewer's views and events alone, so it can hold no secret.

mod battles;
mod gains;
mod marches;

pub use battles::Clash;
pub use gains::Gains;
pub use marches::{March, Stage};

use super::palette::FactionStyles;
use crate::{
    club::View,
    engine::{BareMap, Look, Marks, Viewer},
    form::Refusal,
    history::Campaign,
    map::PerSection,
    names::{FactionId, Names, PieceId, say},
    sorting::OrderBy,
    text::{capitalised, count},
};

pub struct Scene {
    /// Sets its ids apart from those of other pictures on a page.
    pub id: String,
    pub title: String,
    pub subtitle: String,
    pub names: Names,
    pub look: Look,
    pub styles: FactionStyles,
    pub contents: PerSection<Contents>,
    pub gains: Gains,
    pub marches: Vec<March>,
    pub clashes: Vec<Clash>,
    /// The leader first.
    pub standings: Vec<Standing>,
}

/// What there is in one section.
#[derive(Default)]
pub struct Contents {
    pub owner: Option<FactionId>,
    pub pieces: Vec<PieceId>,
    pub marks: Marks,
    /// The pins that were placed in this turn.
    pub new_pins: Vec<FactionId>,
}

pub struct Standing {
    pub faction: FactionId,
    pub army: String,
    pub score: i64,
    /// Since the turn began.
    pub change: i64,
    pub out: bool,
}

impl Scene {
    pub fn bare(BareMap { map, look, marks }: BareMap) -> Self {
        let contents = PerSection::from_fn(&map, |at| Contents { marks: marks[at].clone(), ..Contents::default() });
        let names = Names::of_map(map);
        Self {
            id: "map".into(),
            title: names.map.name.clone(),
            subtitle: count(names.map.ids().len(), "section"),
            look,
            styles: FactionStyles::of(&names),
            contents,
            gains: Gains::default(),
            marches: Vec::new(),
            clashes: Vec::new(),
            standings: Vec::new(),
            names,
        }
    }

    pub fn of(campaign: &Campaign, turn: u32, viewer: Viewer) -> Result<Self, Refusal> {
        let ended = campaign.at_end_of(turn)?;
        let (before, now) = (ended.at_start_of(turn)?.game().view(viewer), ended.game().view(viewer));
        let mut contents: PerSection<Contents> = PerSection::new(&now.names.map);
        for (section, earlier) in now.panes.sections.iter().zip(&before.panes.sections) {
            let new_pins = section.marks.pins.iter().copied().filter(|pin| !earlier.marks.pins.contains(pin)).collect();
            let (pieces, marks) = (section.pieces.clone(), section.marks.clone());
            contents[section.id] = Contents { owner: section.owner, pieces, marks, new_pins };
        }
        Ok(Self {
            id: format!("map{turn}"),
            title: campaign.name.clone(),
            subtitle: subtitle(&before, &now, viewer),
            look: now.panes.look,
            styles: FactionStyles::of(&now.names),
            contents,
            gains: gains::of(&ended, viewer, &before, &now)?,
            marches: marches::of(&ended, viewer, &before, &now)?,
            clashes: battles::of(&ended, turn, viewer, &now)?,
            standings: standings(&before, &now),
            names: now.game.names,
        })
    }
}

fn subtitle(before: &View, now: &View, viewer: Viewer) -> String {
    let moment = match now.verdict() {
        Some(verdict) => format!("{} · {verdict}", now.calendar()),
        None if now.turn > before.turn => format!("End of {}", before.calendar().replacen("Turn", "turn", 1)),
        None => format!("{} · {}", now.calendar(), capitalised(now.phase)),
    };
    match viewer {
        Viewer::Public | Viewer::Sealed(None) => moment,
        Viewer::Faction(faction) | Viewer::Sealed(Some(faction)) => say!(&now.names, "{moment} · for {} only", faction),
        Viewer::Organizer => format!("{moment} · for the organizer only"),
    }
}

fn standings(before: &View, now: &View) -> Vec<Standing> {
    let standings = now.panes.factions.iter().map(|faction| Standing {
        faction: faction.id,
        army: faction.army.clone(),
        score: faction.score,
        change: faction.score - before.panes.factions.get(faction.id.index()).map_or(0, |earlier| earlier.score),
        out: faction.out,
    });
    let mut standings: Vec<Standing> = standings.collect();
    let lost = |faction| now.winners.as_ref().is_some_and(|winners| !winners.contains(&faction));
    standings.order_by_key(|standing| (lost(standing.faction), standing.out, -standing.score));
    standings
}
