//! A turn's battles, which the position forgets once they are settled.

use crate::engine::{BattleView, Campaign, Named, Refusal, View, Viewer};

pub struct Clash {
    pub battle: BattleView,
    pub to_play: bool,
}

/// `campaign` stands at `now`, which is in `turn` or just after it.
pub fn of(campaign: &Campaign, turn: u32, viewer: Viewer, now: &View) -> Result<Vec<Clash>, Refusal> {
    let is_result: Vec<bool> =
        campaign.entries(turn)?.iter().map(|entry| entry.command.starts_with("result ")).collect();
    let mut given = campaign.history().done().partition_point(|line| line.turn < turn);
    let mut clashes: Vec<Clash> = Vec::new();
    for run in is_result.chunk_by(|first, second| first == second) {
        if run[0] {
            let [before, after] = [given, given + run.len()].map(|commands| campaign.after(commands));
            let (before, after) = (before?.game().view(viewer), after?.game().view(viewer));
            for battle in before.panes.battles.iter().filter(|battle| after.battle(battle.id).is_none()) {
                note(&mut clashes, settled(battle, &after), false);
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

/// A battle that its result has taken off the list: whoever holds its section has won it.
fn settled(battle: &BattleView, after: &View) -> BattleView {
    let holder = battle.at.and_then(|at| after.panes.sections[at.index()].owner);
    let winner = holder.filter(|holder| battle.factions.contains(holder));
    let status = winner.map_or_else(|| "fought".into(), |winner| format!("{} won", winner.name(&after.names)));
    BattleView { status, ..battle.clone() }
}
