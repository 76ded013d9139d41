//! The sections that have a new owner.

use crate::{
    club::View,
    engine::{SectionView, Viewer},
    form::Refusal,
    history::Campaign,
    map::SectionId,
};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Gains {
    pub sections: BTreeSet<SectionId>,
    pub are_last_turns: bool,
}

/// Those of the turn; while that is in play and has none yet, those of the turn before. Starting land is no gain.
pub fn of(campaign: &Campaign, viewer: Viewer, before: &View, now: &View) -> Result<Gains, Refusal> {
    let (turn, sections) = (before.turn, since(before, now));
    let is_in_play = now.turn == turn && now.winners.is_none();
    if sections.is_empty() && is_in_play && turn > campaign.first_turn() {
        let earlier = campaign.at_start_of(turn - 1)?.game().view(viewer);
        return Ok(Gains { sections: since(&earlier, now), are_last_turns: true });
    }
    Ok(Gains { sections, are_last_turns: false })
}

fn since(before: &View, now: &View) -> BTreeSet<SectionId> {
    // Pins have a mark of their own.
    let is_gained = |(section, earlier): &(&SectionView, &SectionView)| {
        before.turn > 0 && section.owner.is_some() && section.owner != earlier.owner && section.marks.pins.is_empty()
    };
    now.panes.sections.iter().zip(&before.panes.sections).filter(is_gained).map(|(section, _)| section.id).collect()
}
