//! T8 and T9: spoils, defeats, injuries, and driving back.

use super::{
    Step, Task, TileGame, Variant,
    empires::Empires,
    event::Event,
    results::Verdict,
    tables::{Occasion, TableName, roll_on},
    view,
    vocabulary::{Query, Roll},
};
use crate::{
    engine::{Ask, Flow, Label, PieceId, Wait, say},
    map::SectionId,
};
use serde::{Deserialize, Serialize};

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
}

/// `spoils/red-1`; in an army's second battle of the turn, `spoils/red-1/blue-2`.
fn label(empires: &Empires, part: Part, number: u32, army: PieceId) -> Label {
    let fought_before = empires.battles.range(..number).any(|(_, battle)| battle.sides.contains(&army));
    let label = Label::new(part.roll(), army);
    if fought_before { label.and(empires.battles[&number].foes_of(army).next().unwrap_or(army)) } else { label }
}

pub fn rolls(empires: &Empires, army: PieceId) -> Vec<Label> {
    let fought =
        empires.battles.iter().filter(|(_, battle)| battle.sides.contains(&army)).map(|(&number, _)| number).skip(1);
    std::iter::once(0)
        .chain(fought)
        .flat_map(|number| Part::ALL.map(|part| label(empires, part, number, army)))
        .collect()
}

/// Uses up what the played battles' sheets held, and lists what each of them brings.
pub fn line_up<V: Variant>(game: &mut TileGame<V>, _: &mut Step<V>) -> Result<Flow, Wait> {
    let mut used = Vec::new();
    for (&number, battle) in &game.empires.battles {
        let Some(report) = battle.report.as_ref().filter(|report| report.verdict != Verdict::Unplayed) else {
            continue;
        };
        used.extend(battle.sheet.iter().flat_map(|sheet| &sheet.sides).flat_map(|side| side.uses.clone()));
        let lost = |army: PieceId| report.verdict != Verdict::Draw && Some(army) != report.winner;
        for part in Part::ALL {
            let concerned = battle.sides.iter().copied().filter(|&army| match part {
                Part::Spoils => Some(army) == report.winner,
                Part::Defeat | Part::Rout => lost(army),
                Part::Injury => report.fallen.contains(&army),
            });
            let own = V::after_battle(game, number, part);
            game.agenda.extend(
                concerned.map(|army| Task::Aftermath(part, number, army)).chain(own.into_iter().map(Task::Own)),
            );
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
    let Some(battle) = empires.battles.get(&number).filter(|_| !empires.realms[&army.faction].out) else {
        return Ok(());
    };
    let winner = battle.report.as_ref().and_then(|report| report.winner).filter(|&winner| winner != army);
    let opponent = winner.or(battle.foes_of(army).next()).map(|foe| foe.faction).filter(|foe| !empires.realms[foe].out);
    let label = label(empires, part, number, army);
    let occasion = Occasion {
        army: Some(army),
        opponent,
        at: Some(battle.at),
        spoils: battle.spoils,
        ..Occasion::new(army.faction, label)
    };
    match part {
        Part::Spoils => {
            let rolled = roll_on(game, step, TableName::Spoils, occasion)?;
            game.empires.battles.entry(number).and_modify(|battle| battle.spoils = Some(rolled));
        }
        Part::Defeat => drop(roll_on(game, step, TableName::Defeats, occasion)?),
        Part::Injury if empires.commander(army).is_some() => drop(roll_on(game, step, TableName::Injuries, occasion)?),
        Part::Rout if empires.at(army).is_some() => {
            let rolled = step.d6(&occasion.label)?;
            step.emit(Event::Routed { army, rolled });
            if rolled <= 3 { drive_back(game, step, army)? } else { remove(&mut game.empires, step, army, false) }
        }
        Part::Injury | Part::Rout => {}
    }
    Ok(())
}

pub fn remove<V: Variant>(empires: &mut Empires, step: &mut Step<V>, army: PieceId, cornered: bool) {
    empires.put(army, None);
    step.emit(Event::Removed { army, cornered });
}

/// T9.
pub fn drive_back<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, army: PieceId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(from) = empires.at(army) else { return Ok(()) };
    let steps = world.map.distances(V::refuge(empires, army, from));
    let open = |&to: &SectionId| steps[to] < steps[from] && empires.enemies_in(army.faction, to).next().is_none();
    let tiles: Vec<SectionId> = world.map.neighbours(from).filter(open).collect();
    let ask = Ask {
        label: Label::new(Query::Retreat, army),
        rule: "T9",
        text: &|| say!(world.names, "{} is driven back from {}. Where to?", army, from),
    };
    match step.pick(ask, "the tile", &tiles, &|&at| view::tile_hint(game, world, at))? {
        Some(to) => {
            game.empires.update(army, |army| (army.at, army.driven_back) = (Some(to), true));
            step.emit(Event::DrivenBack { army, from, to });
        }
        None => remove(&mut game.empires, step, army, true),
    }
    Ok(())
}
