//! B4 and B8: carrying out the plans.

use super::{
    Badlands, Event, Game, Race, Shared, is,
    plans::{Guard, LONGEST},
};
use crate::{
    engine::{Ask, Choice, Flow, Label, PieceId, Terms, Wait, say},
    map::SectionId,
    rules::tiles::{
        Step,
        empires::Building,
        view,
        vocabulary::{Query, Roll, YesNo, half},
    },
};

/// T4: where no plan keeps the home guard, one army is sent by the shortest way.
pub fn turn_for_home(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let world = step.world;
    let turned = step.each(game.empires.living(), |step, faction| {
        let guard = Guard::of(game, world.map, faction);
        let armies = || game.empires.fielded_of(faction).filter(|(_, at)| guard.steps_home[*at].is_some());
        if armies().any(|army| guard.is_kept_by(game, army)) {
            return Ok(None);
        }
        let mut nearest: Vec<(PieceId, SectionId)> = armies().collect();
        nearest.sort_by_key(|(_, at)| guard.steps_home[*at]);
        nearest.retain(|(_, at)| {
            guard.steps_home[*at] == Some(0) || !armies().any(|(_, at)| guard.steps_home[at] == Some(0))
        });
        let options: Vec<PieceId> = nearest.iter().map(|(army, _)| *army).collect();
        let ask = Ask {
            label: Label::new(Query::Homeward, faction),
            rule: "T4",
            text: &|| say!(world.names, "Which army of {} makes for home?", faction),
        };
        let army = step.pick(ask, "the army", &options, &|&army| view::army_hint(&game.empires, world.map, army))?;
        let nearer =
            |&at: &SectionId| world.map.neighbours(at).find(|&next| guard.steps_home[next] < guard.steps_home[at]);
        Ok(army.map(|army| {
            (army, std::iter::successors(game.empires.at(army), nearer).skip(1).take(LONGEST).collect::<Vec<_>>())
        }))
    })?;
    for (army, path) in turned.into_iter().flatten() {
        game.own.plans.insert(army, path.clone());
        step.emit(Shared::Own(Event::TurnedHome { army, path }));
    }
    Ok(Flow::Done)
}

/// All armies at once. A plan of one step needs no die, unless an effect could stop it.
pub fn march(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let (empires, names) = (&mut game.empires, step.world.names);
    step.each(game.own.plans.iter().filter(|(_, path)| !path.is_empty()), |step, (&army, path)| {
        let (Some(from), bonus, label) = (empires.at(army), empires.movement_bonus(army), Label::new(Roll::Move, army))
        else {
            return Ok(());
        };
        let reach = |rolled: i32| rolled.saturating_add(bonus).clamp(0, path.len() as i32) as usize;
        let end = |rolled: i32| reach(rolled).checked_sub(1).map_or(from, |last| path[last]);
        let mut rolled = Vec::new();
        if reach(1) < reach(3) {
            let first = half(step.d6(&label)?);
            rolled.push(first);
            let text = &|| {
                say!(names, "{} rolled a move of {first} and would end in {}. Does it roll again?", army, end(first))
            };
            let (ask, default) = (
                Ask { label: Label::new(Query::Reroll, army), rule: "B8", text },
                if first == 1 { YesNo::Yes } else { YesNo::No },
            );
            let choice = || Choice::new("the answer", YesNo::ALL.iter().copied()).default(Some(default));
            if is(empires, army.faction, Race::HighElves) && step.choose(ask, choice)? == YesNo::Yes {
                rolled.push(half(step.die(&label, 1, 6)?));
            }
        }
        empires
            .march(army, end(rolled.last().copied().unwrap_or(1)), rolled)
            .into_iter()
            .for_each(|event| step.emit(event));
        Ok(())
    })?;
    Ok(Flow::Done)
}

/// B8: after the armies. A capital that would stop on a building or an enemy stops short of it.
pub fn move_capitals(game: &mut Game, step: &mut Step<Badlands>) -> Result<Flow, Wait> {
    let empires = &mut game.empires;
    step.each(game.own.capital_plans.iter().filter(|(_, path)| !path.is_empty()), |step, (&faction, path)| {
        let Some(from) = empires.realms[&faction].capital else { return Ok(()) };
        let rolled = half(step.d6(&Label::new(Roll::Capital, faction))?);
        let free = |at: SectionId| {
            empires.owns(faction, at)
                && empires.tiles[at].building.is_none()
                && empires.enemies_in(faction, at).next().is_none()
        };
        let to = path.iter().copied().take(rolled as usize).rfind(|&at| at == from || free(at)).unwrap_or(from);
        if let Some(city) = empires.tiles[from].building.take_if(|building| *building == Building::City) {
            empires.tiles[to].building = Some(city);
        }
        empires.realm_mut(faction).capital = Some(to);
        step.emit(Shared::Own(Event::CapitalMoved { faction, from, to, rolled }));
        Ok(())
    })?;
    Ok(Flow::Done)
}
