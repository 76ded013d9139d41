//! Play that goes player by player: an agenda of tasks, each committed before the next.

use super::{aftermath, capitals, expeditions, seasons, tables, war};
use crate::rules::tiles::prelude::*;
use serde::{Deserialize, Serialize};

/// One player's or one army's go.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Task<Own> {
    Place(FactionId),
    Challenge(FactionId),
    /// With the number of the battle.
    Aftermath(aftermath::Part, u32, PieceId),
    Expedition(PieceId),
    Own(Own),
}

impl<V: Variant> TileGame<V> {
    /// Puts each faction's tasks on the agenda, smallest empire first (T3).
    pub fn line_up<T: IntoIterator<Item = Task<V::Task>>>(
        &mut self,
        step: &mut Step<V>,
        tasks: impl Fn(&Self, FactionId) -> T,
    ) -> Result<Flow, Wait> {
        let has_tasks = |&faction: &FactionId| tasks(self, faction).into_iter().next().is_some();
        let order = V::smallest_first(self, step, self.empires.living().filter(has_tasks).collect())?;
        self.agenda = order.into_iter().flat_map(|faction| tasks(self, faction)).collect();
        Ok(Flow::Done)
    }
}

/// Plays the agenda's first task. A lost capital is settled before anything else (T11), and what a table has
/// deferred after all else.
pub fn work<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>) -> Result<Flow, Wait> {
    if let Some(faction) = capitals::first_to_have_lost(&game.empires) {
        capitals::replace(game, step, faction)?;
        return Ok(Flow::Again);
    }
    if game.agenda.is_empty() {
        let empires = &mut game.empires;
        let ready = empires.deferred.iter().position(|deferred| empires.has_fielded(deferred.faction));
        let Some(deferred) = ready.map(|index| empires.deferred.remove(index)) else { return Ok(Flow::Done) };
        return tables::resume(game, step, deferred).map(|()| Flow::Again);
    }
    match game.agenda.remove(0) {
        Task::Place(faction) => seasons::place(game, step, faction),
        Task::Challenge(faction) => war::challenge(game, step, faction),
        Task::Aftermath(part, battle, army) => aftermath::play(game, step, part, battle, army),
        Task::Expedition(army) => expeditions::launch(game, step, army),
        Task::Own(task) => V::work(game, step, task),
    }?;
    Ok(Flow::Again)
}
