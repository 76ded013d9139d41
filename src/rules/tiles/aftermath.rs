//! T8 and T9: spoils, defeats, injuries, and driving back.

use super::{
    event::Event,
    house::Changed,
    tables::{Occasion, TableName, roll_on},
};
use crate::{house::Check, rules::tiles::prelude::*};
use serde::{Deserialize, Serialize};

const REMOVED_ON: Face = 4;

/// In the order in which they are played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Part {
    Spoils,
    Defeat,
    Injury,
    Rout,
}

impl Part {
    const ALL: [Self; 4] = [Self::Spoils, Self::Defeat, Self::Injury, Self::Rout];

    fn roll(self) -> Roll {
        match self {
            Self::Spoils => Roll::Spoils,
            Self::Defeat => Roll::Defeat,
            Self::Injury => Roll::Injury,
            Self::Rout => Roll::Rout,
        }
    }

    /// Whether one of a battle's sides goes through this part.
    fn concerns(self, battle: &Battle, army: PieceId) -> bool {
        match self {
            Self::Spoils => battle.winner() == Some(army),
            Self::Defeat | Self::Rout => battle.is_lost_by(army),
            Self::Injury => battle.report.as_ref().is_some_and(|report| report.fallen.contains(&army)),
        }
    }
}

/// `spoils/red-1`; in an army's second battle of the turn, `spoils/red-1/blue-2`.
fn label(empires: &Empires, part: Part, number: u32, army: PieceId) -> Label {
    let fought_before = empires.battles.range(..number).any(|(_, battle)| battle.sides.contains(&army));
    let label = Label::new(part.roll(), army);
    if fought_before { label.and(empires.battles[&number].foes_of(army).next().unwrap_or(army)) } else { label }
}

/// Those of an army's first battle, which may be still to declare, and of its later ones.
pub fn rolls(empires: &Empires, army: PieceId) -> Vec<Label> {
    let later = empires.battles.iter().filter(|(_, battle)| battle.sides.contains(&army)).skip(1);
    let later = later.flat_map(|(&number, _)| Part::ALL.map(|part| label(empires, part, number, army)));
    Part::ALL.map(|part| Label::new(part.roll(), army)).into_iter().chain(later).collect()
}

/// Uses up what the played battles' sheets held, and lists what each of them brings.
pub fn line_up<V: Variant>(game: &mut TileGame<V>, _: &mut Step<V>) -> Result<Flow, Wait> {
    let mut used: Vec<u32> = Vec::new();
    for (&number, battle) in game.empires.battles.iter().filter(|(_, battle)| battle.was_played()) {
        used.extend(battle.uses());
        for part in Part::ALL {
            let own = V::after_battle(game, number, part);
            let concerned = battle.sides.iter().filter(|&&army| part.concerns(battle, army));
            game.agenda.extend(concerned.map(|&army| Task::Aftermath(part, number, army)));
            game.agenda.extend(own.into_iter().map(Task::Own));
        }
    }
    game.empires.realms.values_mut().for_each(|realm| realm.effects.retain(|effect| !used.contains(&effect.id)));
    Ok(Flow::Done)
}

pub fn play<V: Variant>(
    game: &mut TileGame<V>,
    step: &mut Step<V>,
    part: Part,
    number: u32,
    army: PieceId,
) -> Result<(), Wait> {
    let empires = &game.empires;
    let Some(battle) = empires.battles.get(&number).filter(|_| !empires.is_out(army.faction)) else { return Ok(()) };
    // In a three-way battle, a loser's opponent is the winner.
    let foe = battle.winner().filter(|&winner| winner != army).or(battle.foes_of(army).next());
    let occasion = Occasion {
        army: Some(army),
        opponent: foe.map(|foe| foe.faction).filter(|&foe| !empires.is_out(foe)),
        at: Some(battle.at),
        spoils: battle.spoils,
        ..Occasion::new(army.faction, label(empires, part, number, army))
    };
    match part {
        Part::Spoils => {
            let rolled = roll_on(game, step, TableName::Spoils, occasion)?;
            game.empires.battles.entry(number).and_modify(|battle| battle.spoils = Some(rolled));
        }
        Part::Defeat => drop(roll_on(game, step, TableName::Defeats, occasion)?),
        // An earlier battle of the turn may have cost the commander, or taken the army off the map.
        Part::Injury if empires.commander(army).is_some() => drop(roll_on(game, step, TableName::Injuries, occasion)?),
        Part::Rout if empires.at(army).is_some() => rout(game, step, army, &occasion.label)?,
        Part::Injury | Part::Rout => {}
    }
    Ok(())
}

fn rout<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId, label: &Label) -> Result<(), Wait> {
    let rolled = step.d6(label)?;
    let check = Check::new(REMOVED_ON, game.changing(step.world, Roll::Rout, army.faction, game.empires.at(army)));
    step.emit(Event::Routed { army, rolled, changed: Changed::of(&check) });
    if rolled >= check.needed {
        step.emit(game.empires.take_off(army));
    } else {
        drive_back(game, step, army)?;
    }
    Ok(())
}

/// T9.
pub fn drive_back<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(from) = empires.at(army) else { return Ok(()) };
    let steps = world.map.distances(V::refuge(empires, world.map, army, from));
    let nearer = world.map.neighbours(from).filter(|&to| steps[to] < steps[from]);
    let staying = (steps[from] == Some(0)).then_some(from);
    let is_open = |&to: &SectionId| empires.enemies_in(army.faction, to).next().is_none();
    let tiles: Vec<SectionId> = nearer.chain(staying).filter(is_open).collect();
    let text = &|| say!(world.names, "{} is driven back from {}. Where to?", army, from);
    let to = game.pick(step, Ask { label: Label::new(Query::Retreat, army), rule: "T9", text }, "the tile", &tiles)?;
    game.empires.put(army, to);
    match to {
        Some(to) => {
            game.empires.update(army, |army| army.driven_back = true);
            step.emit(Event::DrivenBack { army, from, to });
        }
        None => step.emit(Event::Removed { army, cornered: true }),
    }
    Ok(())
}
