//! A turn's battles, which the position forgets once they are settled.

use crate::{
    club::View,
    engine::{BattleView, Outcome, Viewer},
    form::{BattleId, Refusal},
    history::{Campaign, Entry},
    names::Names,
};

pub struct Clash {
    pub battle: BattleView,
    pub to_play: bool,
}

/// `campaign` stands at `now`, which is in `turn` or just after it.
pub fn of(campaign: &Campaign, turn: u32, viewer: Viewer, now: &View) -> Result<Vec<Clash>, Refusal> {
    let results = |entry: &Entry| -> Result<Vec<(BattleId, Outcome)>, Refusal> {
        Ok(campaign.tell(&entry.events, viewer)?.into_iter().filter_map(|told| told.result).collect())
    };
    let by_command = campaign.entries(turn)?.iter().map(results).collect::<Result<Vec<_>, _>>()?;
    let mut given = campaign.history().done().partition_point(|line| line.turn < turn);
    let mut clashes: Vec<Clash> = Vec::new();
    // To go back to a position takes time, so results that follow each other are looked at together.
    for run in by_command.chunk_by(|first, second| first.is_empty() == second.is_empty()) {
        if !run[0].is_empty() {
            let [before, after] = [given, given + run.len()].map(|commands| campaign.after(commands));
            let (before, after) = (before?.game().view(viewer), after?.game().view(viewer));
            for &(id, outcome) in run.iter().flatten().filter(|(id, _)| after.battle(*id).is_none()) {
                if let Some(battle) = before.battle(id) {
                    note(&mut clashes, BattleView { status: status(outcome, &after.names), ..battle.clone() }, false);
                }
            }
            for battle in after.panes.battles.iter().filter(|battle| !after.panes.to_play.contains(&battle.id)) {
                note(&mut clashes, battle.clone(), false);
            }
        }
        given += run.len();
    }
    for battle in &now.panes.battles {
        note(&mut clashes, battle.clone(), now.panes.to_play.contains(&battle.id));
    }
    Ok(clashes)
}

fn note(clashes: &mut Vec<Clash>, battle: BattleView, to_play: bool) {
    clashes.retain(|clash| clash.battle.id != battle.id);
    clashes.push(Clash { battle, to_play });
}

fn status(outcome: Outcome, names: &Names) -> String {
    // A label on the map has no room for how it was won.
    if let Outcome::Won { winner, .. } = outcome { Outcome::Won { winner, by: None } } else { outcome }.words(names)
}
