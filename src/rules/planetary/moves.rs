//! P2 and T4: players take turns to move or build with one army.

use super::{Event, Game, Go, Planetary, Shared, own};
use crate::{
    engine::{
        Ask, Choice, FactionId, Flow, Label, Named, PieceId, Refusal, Term, Terms, Wait, say, terms, words::MOVING,
    },
    map::SectionId,
    rules::tiles::{
        Step, Task, World,
        empires::{Building, Special},
        seasons, view,
        vocabulary::{Query, Roll, half},
    },
};

terms! {
    pub enum Deed {
        Done => Term::new("done", "no more of this player's armies move").key('d').also(&["pass"]),
        Move => Term::new("move", "roll, then go that far or less").key('m').also(MOVING),
        Jump => Term::new("jump", "from an own spaceport to almost anywhere").key('p').also(&["fly", "drop"]),
        Build => Term::new("build", "in place of moving; once a season for each army").key('b').also(&["construct"]),
    }
}

enum Chosen {
    Done,
    Move(PieceId),
    Jump(PieceId, SectionId),
    Build(PieceId, Building),
}

/// Placing, then Summer's winners' false orders, then the first round of moves.
pub fn line_up(game: &mut Game, step: &mut Step<Planetary>) -> Result<Flow, Wait> {
    let turn = step.world.turn;
    game.line_up(step, |game, faction| {
        let sway = game.own.sways.contains_key(&faction).then_some(own(Go::Sway(faction)));
        seasons::placing(game, turn, faction).into_iter().chain(sway).chain([own(Go::Turn(faction))])
    })?;
    game.agenda.sort_by_key(|task| (matches!(task, Task::Own(Go::Turn(_))), matches!(task, Task::Own(Go::Sway(_)))));
    Ok(Flow::Done)
}

fn unmoved(game: &Game, faction: FactionId) -> impl Iterator<Item = (PieceId, SectionId)> + Clone {
    game.empires.fielded_of(faction).filter(|(army, _)| !game.own.turn.done.contains_key(army))
}

/// T4: the armies that could still make for home, while losses have left none there and none has.
fn strays(game: &Game, world: World<Planetary>, faction: FactionId) -> Vec<PieceId> {
    let excused = game.own.turn.homeward.contains(&faction)
        || game.empires.fielded_of(faction).any(|(_, at)| game.empires.owns(faction, at));
    let steps = (!excused).then(|| game.empires.steps_home(world.map, faction));
    unmoved(game, faction)
        .filter(|(_, at)| steps.as_ref().is_some_and(|steps| steps[*at].is_some()))
        .map(|(army, _)| army)
        .collect()
}

fn landings(game: &Game, army: PieceId) -> Vec<SectionId> {
    let empires = &game.empires;
    let from_port = empires
        .at(army)
        .is_some_and(|at| empires.owns(army.faction, at) && empires.tiles[at].special == Some(Special::Spaceport));
    let defended = |at: SectionId| {
        empires.tiles[at].special.is_some()
            && empires.tiles[at].owner.is_some_and(|owner| empires.hostile(army.faction, owner))
    };
    let tiles = empires.tiles.iter().map(|(at, _)| at).filter(|&at| from_port && Some(at) != empires.at(army));
    tiles.filter(|&at| !defended(at) && empires.guard_allows(army, at)).collect()
}

fn no_landing() -> Refusal {
    let reason = "a jump cannot end on an enemy's spaceport or Hive City, nor take the last army out of its empire";
    Refusal::Illegal { rule: "P2", reason: reason.into() }
}

pub fn take_turn(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    let world = step.world;
    if unmoved(game, faction).next().is_none() {
        return Ok(());
    }
    let able = |deed: Deed| -> Vec<PieceId> {
        let can = |army: &PieceId| match deed {
            Deed::Jump => !landings(game, *army).is_empty(),
            Deed::Build => !game.empires.buildings_for::<Planetary>(*army).is_empty(),
            Deed::Move | Deed::Done => true,
        };
        unmoved(game, faction).map(|(army, _)| army).filter(can).collect()
    };
    let legal = |&deed: &Deed| {
        if deed == Deed::Done { strays(game, world, faction).is_empty() } else { !able(deed).is_empty() }
    };
    let refuse = |deed: &Deed| {
        let (rule, reason) = if *deed == Deed::Done {
            ("T4", "one army must first move nearer home".into())
        } else {
            ("P2", format!("no army can {} now", deed.id()))
        };
        Err(Refusal::Illegal { rule, reason })
    };
    let text = &|| say!(world.names, "It is the go of {}. Still to move: {}.", faction, able(Deed::Move));
    let choice = step.ask(Ask { label: Label::new(Query::Go, faction), rule: "P2", text }, |form| {
        let deed = form.choose(Choice::new("the go", Deed::ALL.iter().copied().filter(legal)).otherwise(&refuse))?;
        let mut army = || {
            form.choose(
                Choice::new("the army", able(deed)).hint(&|&army| view::army_hint(&game.empires, world.map, army)),
            )
        };
        Ok(match (deed, (deed != Deed::Done).then(&mut army).transpose()?) {
            (Deed::Jump, Some(army)) => Chosen::Jump(
                army,
                form.choose(
                    Choice::new("the landing", landings(game, army))
                        .hint(&|&at| view::tile_hint(game, world, at))
                        .otherwise(&|_| Err(no_landing())),
                )?,
            ),
            (Deed::Build, Some(army)) => Chosen::Build(
                army,
                form.choose(Choice::new("the building", game.empires.buildings_for::<Planetary>(army)))?,
            ),
            (_, Some(army)) => Chosen::Move(army),
            (_, None) => Chosen::Done,
        })
    })?;
    match choice {
        Chosen::Done => {
            step.emit(Shared::Own(Event::Finished(faction)));
            return Ok(());
        }
        Chosen::Move(army) => game.agenda.insert(0, own(Go::Move(army))),
        Chosen::Jump(army, to) => {
            let strike = game.empires.tiles[to].owner.is_some_and(|owner| game.empires.hostile(faction, owner));
            game.own.turn.strikes.extend(game.empires.at(army).filter(|_| strike).map(|port| (army, port)));
            game.empires.put(army, Some(to));
            game.own.turn.done.insert(
                army,
                format!("{} {}", if strike { "Planetstrike on" } else { "jumped to" }, to.name(world.names)),
            );
            step.emit(Shared::Own(Event::Jumped { army, to, strike }));
        }
        Chosen::Build(army, building) => {
            game.own.turn.done.insert(army, format!("built a {}", building.id()));
            game.empires.at(army).into_iter().for_each(|at| step.emit(game.empires.build_with(army, at, building)));
        }
    }
    game.agenda.push(own(Go::Turn(faction)));
    Ok(())
}

pub fn roll_and_move(game: &mut Game, step: &mut Step<Planetary>, army: PieceId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(from) = empires.at(army) else { return Ok(()) };
    let face = step.d6(&Label::new(Roll::Move, army))?;
    let (rolled, die) =
        if empires.owns(army.faction, from) { (i32::from(face) + 1, "D6+1") } else { (half(face), "D3") };
    let steps_allowed = rolled.saturating_add(empires.movement_bonus(army));
    let mut reach = empires.within_reach(world.map, army, steps_allowed);
    let steps = empires.steps_home(world.map, army.faction);
    let nearer = |to: &SectionId| steps[*to] < steps[from];
    if strays(game, world, army.faction) == [army] && reach.iter().any(nearer) {
        reach.retain(nearer);
    }
    let text = &|| say!(world.names, "{} rolled a move of {rolled} ({die}) from {}. Where does it go?", army, from);
    let refuse = |&to: &SectionId| {
        let (rule, why) = match world.map.distances([from])[to] {
            _ if !empires.guard_allows(army, to) => ("T4", "it is the last army in its empire"),
            Some(distance) if i64::from(distance) <= steps_allowed.into() => ("T4", "one army must move nearer home"),
            _ => ("P2", "that is beyond its roll"),
        };
        Err(Refusal::Illegal { rule, reason: say!(world.names, "{} cannot end in {}: {why}", army, to) })
    };
    let hint = |&at: &SectionId| view::tile_hint(game, world, at);
    let ask = Ask { label: Label::new(Query::Move, army), rule: "P2", text };
    let to = step.choose(ask, || Choice::new("the tile", reach.clone()).hint(&hint).otherwise(&refuse))?;
    game.own.turn.homeward.extend(nearer(&to).then_some(army.faction));
    game.own.turn.done.insert(army, if to == from { "stayed".into() } else { say!(world.names, "moved to {}", to) });
    game.empires.march(army, to, vec![rolled]).into_iter().for_each(|event| step.emit(event));
    Ok(())
}

/// P11: a Summer winner moves one of its loser's armies.
pub fn sway(game: &mut Game, step: &mut Step<Planetary>, winner: FactionId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let armies: Vec<PieceId> = game
        .own
        .sways
        .get(&winner)
        .into_iter()
        .flat_map(|&loser| empires.fielded_of(loser))
        .map(|(army, _)| army)
        .collect();
    if armies.is_empty() {
        return Ok(());
    }
    let rolled = half(step.d6(&Label::new(Roll::Sway, winner))?);
    let text =
        &|| say!(world.names, "{} may send one of {} up to {rolled} tiles astray. Which, and where?", winner, armies);
    let misled = step.ask(Ask { label: Label::new(Query::Sway, winner), rule: "P11", text }, |form| {
        let army = form.maybe(
            "none",
            Choice::new("the army", armies.clone()).hint(&|&army| view::army_hint(empires, world.map, army)),
        )?;
        let to = |army| {
            form.choose(
                Choice::new("the tile", empires.within_reach(world.map, army, rolled))
                    .hint(&|&at| view::tile_hint(game, world, at)),
            )
        };
        Ok(army.zip(army.map(to).transpose()?))
    })?;
    if let Some(event) = misled.and_then(|(army, to)| game.empires.march(army, to, Vec::new())) {
        step.emit(Shared::Own(Event::Misled { winner, rolled }));
        step.emit(event);
    }
    Ok(())
}
