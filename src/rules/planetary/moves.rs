//! P2 and T4: players take turns to move or build with one army.

use super::{Ability, Event, Game, Go, Planetary};
use crate::rules::tiles::{effects::modifier_words, prelude::*, seasons, view};

terms! {
    pub enum Verb {
        Done => Term::new("done", "no more of this player's armies move").key('d').also(&["pass"]),
        Move => Term::new("move", "roll, then go that far or less").key('m').also(MOVING),
        Jump => Term::new("jump", "from an own spaceport to almost anywhere").key('p').also(&["fly", "drop", "planetstrike", "launch"]),
        Build => Term::new("build", "put up a building, in place of moving").key('b').also(&["construct"]),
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
        let sway = game.own.sways.contains_key(&faction).then_some(Task::Own(Go::Sway(faction)));
        seasons::placing(game, turn, faction).into_iter().chain(sway).chain([Task::Own(Go::Turn(faction))])
    })?;
    game.agenda.order_by_key(|task| match task {
        Task::Place(_) => 0,
        Task::Own(Go::Sway(_)) => 1,
        _ => 2,
    });
    Ok(Flow::Done)
}

pub fn unmoved(game: &Game, faction: FactionId) -> impl Iterator<Item = (PieceId, SectionId)> + Clone {
    game.empires.fielded_of(faction).filter(|(army, _)| !game.own.turn.done.contains_key(army))
}

/// T4: the armies that could still make for home, while losses have left none there and none has.
fn strays(game: &Game, world: World<Planetary>, faction: FactionId) -> Vec<PieceId> {
    if game.own.turn.homeward.contains(&faction) || game.empires.has_army_at_home(faction) {
        return Vec::new();
    }
    let steps = game.empires.steps_home(world.map, faction);
    unmoved(game, faction).filter(|(_, at)| steps[*at].is_some()).map(|(army, _)| army).collect()
}

pub fn is_in_port(game: &Game, world: World<Planetary>, army: PieceId) -> bool {
    let is_port = |at| game.empires.owns(army.faction, at) && game.has(world, army.faction, Some(at), Ability::Jump);
    game.empires.at(army).is_some_and(is_port)
}

fn landings(game: &Game, world: World<Planetary>, army: PieceId) -> Vec<SectionId> {
    if !is_in_port(game, world, army) {
        return Vec::new();
    }
    let empires = &game.empires;
    let defended =
        |at: SectionId| empires.tiles[at].special.is_some() && empires.enemy_owner(army.faction, at).is_some();
    let tiles = empires.tiles.iter().map(|(at, _)| at);
    tiles.filter(|&at| Some(at) != empires.at(army) && !defended(at) && empires.guard_allows(army, at)).collect()
}

/// The armies that are still to act and could do this.
fn able(game: &Game, world: World<Planetary>, faction: FactionId, verb: Verb) -> Vec<PieceId> {
    let can = |&army: &PieceId| match verb {
        Verb::Jump => !landings(game, world, army).is_empty(),
        Verb::Build => !game.empires.buildings_for::<Planetary>(army).is_empty(),
        Verb::Move | Verb::Done => true,
    };
    unmoved(game, faction).map(|(army, _)| army).filter(can).collect()
}

/// One go. Unless it is the player's last, the next joins the back of the queue.
pub fn take_turn(game: &mut Game, step: &mut Step<Planetary>, faction: FactionId) -> Result<(), Wait> {
    let world = step.world;
    if unmoved(game, faction).next().is_none() {
        return Ok(());
    }
    let text =
        &|| say!(world.names, "It is {}'s go. Still to move: {}.", faction, able(game, world, faction, Verb::Move));
    let ask = Ask { label: Label::new(Query::Go, faction), rule: "P2", text };
    match step.ask(ask, |form| choose_go(game, world, faction, form))? {
        Chosen::Done => {
            step.emit(Event::Finished(faction).into());
            return Ok(());
        }
        // A task of its own, so that the choice of army stands before the die is seen.
        Chosen::Move(army) => game.agenda.insert(0, Task::Own(Go::Move(army))),
        Chosen::Jump(army, to) => jump(game, step, army, to),
        Chosen::Build(army, building) => build(game, step, army, building),
    }
    game.agenda.push(Task::Own(Go::Turn(faction)));
    Ok(())
}

fn choose_go(game: &Game, world: World<Planetary>, faction: FactionId, form: &mut Form) -> Result<Chosen, Halt> {
    let is_legal = |&verb: &Verb| match verb {
        Verb::Done => strays(game, world, faction).is_empty(),
        _ => !able(game, world, faction, verb).is_empty(),
    };
    let refuse = |&verb: &Verb| match verb {
        Verb::Done => illegal("T4", "one army must first move nearer home"),
        _ => illegal("P2", format!("no army can {} now", verb.id())),
    };
    let verb = form.choose(Choice::new("what to do", Verb::ALL.iter().copied().filter(is_legal)).otherwise(&refuse))?;
    if verb == Verb::Done {
        return Ok(Chosen::Done);
    }
    let army = game.choose(form, "the army", &able(game, world, faction, verb))?;
    Ok(match verb {
        Verb::Jump => Chosen::Jump(army, choose_landing(game, world, army, form)?),
        Verb::Build => {
            let buildings = game.empires.buildings_for::<Planetary>(army);
            Chosen::Build(army, form.choose(Choice::new("the building", buildings))?)
        }
        Verb::Move | Verb::Done => Chosen::Move(army),
    })
}

fn choose_landing(game: &Game, world: World<Planetary>, army: PieceId, form: &mut Form) -> Result<SectionId, Halt> {
    let names = form.names;
    let hint = |&at: &SectionId| view::tile_hint(game, names, at);
    let reason = "a jump cannot end on an enemy's spaceport or Hive City, nor take the last army out of its empire";
    let refuse = |_: &SectionId| illegal("P2", reason);
    form.choose(Choice::new("where to land", landings(game, world, army)).hint(&hint).otherwise(&refuse))
}

fn jump(game: &mut Game, step: &mut Step<Planetary>, army: PieceId, to: SectionId) {
    let strike = game.empires.enemy_owner(army.faction, to).is_some();
    if let Some(port) = game.empires.at(army).filter(|_| strike) {
        game.own.turn.strikes.insert(army, port);
    }
    game.empires.put(army, Some(to));
    let did = if strike { "Planetstrike on" } else { "jumped to" };
    game.own.turn.done.insert(army, say!(step.world.names, "{did} {}", to));
    step.emit(Event::Jumped { army, to, strike }.into());
}

fn build(game: &mut Game, step: &mut Step<Planetary>, army: PieceId, building: Building) {
    game.own.turn.done.insert(army, format!("built a {}", building.title()));
    if let Some(at) = game.empires.at(army) {
        step.emit(game.empires.build_with(army, at, building));
    }
}

pub fn roll_and_move(game: &mut Game, step: &mut Step<Planetary>, army: PieceId) -> Result<(), Wait> {
    let (empires, world) = (&game.empires, step.world);
    let Some(from) = empires.at(army) else { return Ok(()) };
    let movement = game.movement(world, Subject::Piece(army));
    let results = movement.roll(step, army, |_| format!(" ({})", movement.pace))?;
    let rolled = results.last().copied().unwrap_or(0);
    let steps_allowed = movement.steps(rolled);
    let mut reach = empires.within_reach(world.map, army, steps_allowed);
    let steps_home = empires.steps_home(world.map, army.faction);
    let nearer = |to: &SectionId| steps_home[*to] < steps_home[from];
    let is_recalled = strays(game, world, army.faction) == [army] && reach.iter().any(nearer);
    if is_recalled {
        reach.retain(nearer);
    }
    let die = movement.pace;
    let text = &|| {
        let modifiers = modifier_words(&movement.modifiers);
        let duty = if is_recalled { " With no army at home, it must end nearer its empire (T4)." } else { "" };
        say!(
            world.names,
            "{} rolled a move of {rolled} ({die}){modifiers} from {}.{duty} Where does it go?",
            army,
            from
        )
    };
    let refuse = |&to: &SectionId| {
        let (rule, why) = match world.map.distances([from])[to] {
            _ if !empires.guard_allows(army, to) => ("T4", "it is the last army in its empire"),
            Some(distance) if i64::from(distance) <= steps_allowed.into() => ("T4", "one army must move nearer home"),
            _ => ("P2", "that is beyond its roll"),
        };
        illegal(rule, say!(world.names, "{} cannot end in {}: {why}", army, to))
    };
    let hint = |&at: &SectionId| view::tile_hint(game, world.names, at);
    let ask = Ask { label: Label::new(Query::Move, army), rule: "P2", text };
    let to = step.choose(ask, || Choice::new("the tile", reach.clone()).hint(&hint).otherwise(&refuse))?;
    if nearer(&to) {
        game.own.turn.homeward.insert(army.faction);
    }
    game.own.turn.done.insert(army, if to == from { "stayed".into() } else { say!(world.names, "moved to {}", to) });
    step.emit_all(game.empires.march(army, to, movement.rolled(results)));
    Ok(())
}
