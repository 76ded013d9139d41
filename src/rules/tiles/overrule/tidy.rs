//! After an overruling: the battles, tasks and sheets that hung on what has changed.

use super::{Concern, Ruling, TileOverrule};
use crate::rules::tiles::{prelude::*, sheet};

impl Empires {
    /// Whether an army that was there `before` has been taken off the map, or out of the campaign.
    pub fn has_lost(&self, before: &Self, army: PieceId) -> bool {
        before.armies.contains_key(&army) && !self.armies.contains_key(&army)
            || before.at(army).is_some() && self.at(army).is_none()
    }
}

pub fn all<V: TileOverrule>(
    game: &mut TileGame<V>,
    ruling: &mut Ruling<V>,
    before: &TileGame<V>,
) -> Result<(), Refusal> {
    capitals(&game.empires, ruling, &before.empires)?;
    battles(&mut game.empires, ruling, &before.empires);
    V::tidy(game, ruling, before);
    let (empires, was) = (&game.empires, &before.empires);
    let lapses = |task: &Task<V::Task>| {
        let Concern { subject, battle } = concerns::<V>(task);
        subject.is_some_and(|subject| empires.is_out(subject.faction()))
            || matches!(subject, Some(Subject::Piece(army)) if empires.has_lost(was, army))
            || battle.is_some_and(|number| was.battles.contains_key(&number) && !empires.battles.contains_key(&number))
    };
    ruling.go_has_changed |= game.agenda.first().is_some_and(lapses);
    game.agenda.retain(|task| !lapses(task));
    if ruling.world.phase == V::BATTLES {
        sheet::draw_up_all(game, ruling.world);
    }
    Ok(())
}

fn concerns<V: TileOverrule>(task: &Task<V::Task>) -> Concern {
    match *task {
        Task::Place(faction) | Task::Challenge(faction) => Concern::player(faction),
        Task::Aftermath(_, battle, army) => Concern::army(army).in_battle(battle),
        Task::Expedition(army) => Concern::army(army),
        Task::Own(ref task) => V::concerns(task),
    }
}

/// T11 finds a new capital for a player who has lost one, but an overruling does not put a player out by the way.
fn capitals<V: TileOverrule>(empires: &Empires, ruling: &mut Ruling<V>, before: &Empires) -> Result<(), Refusal> {
    let names = ruling.world.names;
    for faction in empires.living() {
        let Some(old) = before.realms.get(&faction) else { continue };
        let capital = empires.capital(faction);
        if empires.size(faction) == 0 && before.size(faction) > 0 {
            return not_now(say!(names, "{} would have no tile left; `withdraw` it instead", faction));
        }
        if capital.is_none() && (old.capital.is_some() || old.out) {
            return not_now(say!(names, "{} would have no capital", faction));
        }
        if capital.is_some_and(|at| !empires.owns(faction, at) && before.owns(faction, at)) {
            ruling.say(say!(names, "{} will be asked for a new capital", faction));
        }
    }
    Ok(())
}

/// A three-way battle that is still to be played goes on between the other two.
fn battles<V: TileOverrule>(empires: &mut Empires, ruling: &mut Ruling<V>, before: &Empires) {
    let gone: Vec<PieceId> = before.armies.keys().copied().filter(|&army| empires.has_lost(before, army)).collect();
    empires.battles.retain(|number, battle| {
        if battle.sides.extract_if(.., |army| gone.contains(army)).count() == 0 {
            return true;
        }
        let goes_on = battle.sides.len() > 1 && ruling.world.phase == V::BATTLES;
        battle.report = None;
        ruling.say(match goes_on {
            true => say!(ruling.world.names, "battle {number} is between {}, and needs a result", battle.sides),
            false => format!("battle {number} is off"),
        });
        goes_on
    });
    empires.clashed.retain(|pair| !pair.iter().any(|army| gone.contains(army)));
}
