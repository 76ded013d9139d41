//! V2 to V4 and V9: starting squares, and each player's go.

use super::{Event, Roll, Step, Vogen, World, battles, state::Scoring, view};
use crate::{rules::prelude::*, text::or_list};
use std::collections::BTreeSet;

terms! {
    pub enum Query {
        Go => Term::new("go", "what to do in its go"),
    }
}

terms! {
    pub enum Verb {
        Place => Term::new("place", "put a pin next to one of their own").key('p')
            .also(&["pin", "attack", "place a pin", "place my pin", "put a pin", "put my pin", "expand", "take", "claim", "move", "advance", "contest"]),
        Fortify => Term::new("fortify", "a dot: more points of defences").key('f').also(&["dig in", "dot", "add a dot"]),
        Pass => Term::new("pass", "do nothing this turn").key('x').also(&["skip", "hold", "do nothing"]),
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Go {
    Place(SectionId),
    Fortify(SectionId),
    Pass,
}

impl Go {
    /// As its form takes it.
    pub fn fields(self) -> (Verb, Option<SectionId>) {
        match self {
            Self::Place(at) => (Verb::Place, Some(at)),
            Self::Fortify(at) => (Verb::Fortify, Some(at)),
            Self::Pass => (Verb::Pass, None),
        }
    }

    fn words(self, map: &Map) -> String {
        let (verb, at) = self.fields();
        at.map_or(verb.id().into(), |at| format!("{} {}", verb.id(), map[at].id))
    }
}

impl Vogen {
    /// V3 and V9: next to an own pin, or to a chain of allies' uncontested squares that touches one.
    pub(super) fn placements(&self, names: &Names, player: FactionId) -> Vec<SectionId> {
        let mut pending: Vec<SectionId> =
            self.pins_of(player).filter(|&at| self.expand_from_contested || self.holder(at).is_some()).collect();
        let mut reached = BTreeSet::new();
        while let Some(at) = pending.pop() {
            let new = names.map.neighbours(at).filter(|&next| reached.insert(next));
            pending.extend(new.filter(|&next| self.holder(next).is_some_and(|holder| self.allied([player, holder]))));
        }
        reached
            .into_iter()
            .filter(|&at| !self.holder(at).is_some_and(|holder| names.are_team_mates([player, holder])))
            .filter(|&at| self.squares[at].pins.len() < 2 && !self.squares[at].pins.contains(&player))
            .collect()
    }

    pub(super) fn fortifiable(&self, world: World, player: FactionId) -> impl Iterator<Item = SectionId> {
        self.pins_of(player).filter(move |&at| self.may_fortify(world, player, at).is_ok())
    }

    /// V4.
    fn may_fortify(&self, world: World, player: FactionId, at: SectionId) -> Result<(), &'static str> {
        match self.squares[at].pins.iter().position(|&pin| pin == player) {
            None => Err("it has no pin there"),
            Some(1..) => Err("only the defender's pin can"),
            _ if self.dots(world.board, at) >= self.figures.most_dots => {
                Err("the square has all the dots that it can take")
            }
            _ => Ok(()),
        }
    }
}

pub fn draw_starts(state: &mut Vogen, step: &mut Step) -> Result<Flow, Wait> {
    for player in state.order.clone() {
        draw_start(state, step, player)?;
    }
    Ok(Flow::Done)
}

/// V2. Returns whether the player has just arrived. Where the whole edge is taken, it waits for a later go.
fn draw_start(state: &mut Vogen, step: &mut Step, player: FactionId) -> Result<bool, Wait> {
    let free = if state.players[&player].arrived { Vec::new() } else { state.free_edges(step.world.map) };
    if free.is_empty() {
        return Ok(false);
    }
    let sides = free.len() as Face;
    let rolled = if sides > 1 { step.die(&Label::new(Roll::Start, player), 0, sides)? } else { 1 };
    let at = free[usize::from(rolled) - 1];
    state.squares[at].pins.push(player);
    state.player_mut(player).arrived = true;
    step.emit(Event::Started { player, at, rolled, sides });
    step.emit_all(state.claim(at, step.world.vp(at)));
    Ok(true)
}

/// One thing at a time, each committed, so that every player sees what the last one did.
pub fn play(state: &mut Vogen, step: &mut Step) -> Result<Flow, Wait> {
    // The published rules give the same at any time, so they need not be kept.
    if !step.world.house.is_published() {
        state.keep_briefs(step.world);
    }
    if battles::roll_size(state, step)? {
        return Ok(Flow::Again);
    }
    let Some(player) = state.whose_go() else { return Ok(Flow::Done) };
    let world = step.world;
    if draw_start(state, step, player)? {
        return Ok(Flow::Again);
    }
    let go = ask(state, step, player)?;
    state.player_mut(player).went = Some(go.words(world.map));
    match go {
        Go::Place(at) => place(state, step, player, at),
        Go::Fortify(at) => {
            state.squares[at].dots += 1;
            step.emit(Event::Fortified { player, at, dots: state.dots(world.board, at) });
        }
        Go::Pass => step.emit(Event::Passed { player }),
    }
    Ok(Flow::Again)
}

fn ask(state: &Vogen, step: &mut Step, player: FactionId) -> Result<Go, Wait> {
    let (world, names) = (step.world, step.world.names);
    let placements = state.placements(world.names, player);
    let forts: Vec<SectionId> = state.fortifiable(world, player).collect();
    let no_place = |&at: &SectionId| {
        let why = match &state.squares[at].pins {
            pins if pins.contains(&player) => "it has a pin there already",
            pins if pins.len() > 1 => "two pins stand there",
            pins if pins.iter().any(|&pin| names.are_team_mates([player, pin])) => "a team-mate holds it",
            _ => "it is not next to a pin that it can expand from, nor reached through allies",
        };
        illegal("V3", say!(names, "{} cannot place in {}: {why}", player, at))
    };
    let no_fort = |&at: &SectionId| {
        state
            .may_fortify(world, player, at)
            .or_else(|why| illegal("V4", say!(names, "{} cannot fortify {}: {why}", player, at)))
    };
    let hint = |&at: &SectionId| view::square_hint(state, world, at, Some(player));
    let fort_hint = |at: &SectionId| hint(at) + if state.dots(world.board, *at) == 0 { "; no dots" } else { "" };
    let text = &|| match or_list(placements.iter().map(|at| at.name(names))) {
        squares if squares.is_empty() => "Fortify or pass; no square is within reach.".into(),
        squares if forts.is_empty() => format!("Pass, or place a pin in {squares}."),
        squares => format!("Fortify, pass, or place a pin in {squares}."),
    };
    step.ask(Ask { label: Label::new(Query::Go, player), rule: "V3", text }, |form| {
        let verbs = [(Verb::Place, !placements.is_empty()), (Verb::Fortify, !forts.is_empty()), (Verb::Pass, true)];
        let verbs = verbs.into_iter().filter(|(_, legal)| *legal).map(|(verb, _)| verb);
        let square = |options: &[SectionId]| Choice::new("the square", options.iter().copied());
        // Any verb passes, since the reason for a refusal needs the square.
        match form.choose(Choice::new("what to do", verbs).default(Some(Verb::Pass)).otherwise(&|_| Ok(())))? {
            Verb::Place => form.choose(square(&placements).hint(&hint).otherwise(&no_place)).map(Go::Place),
            Verb::Fortify => form.choose(square(&forts).hint(&fort_hint).otherwise(&no_fort)).map(Go::Fortify),
            Verb::Pass => Ok(Go::Pass),
        }
    })
}

fn place(state: &mut Vogen, step: &mut Step, player: FactionId, at: SectionId) {
    let defender = state.holder(at);
    state.squares[at].pins.push(player);
    step.emit(Event::Placed { player, at, defender });
    step.emit_all(state.claim(at, step.world.vp(at)));
    if let Some(defender) = defender {
        if state.allied([player, defender]) {
            step.emit(state.set_relation([player, defender], Relation::Neutral));
        }
        step.emit_all(battles::contest(state, step.world.turn, at));
    }
}

/// V11, V8 and V2.
pub fn close_turn(state: &mut Vogen, world: World, emit: &mut dyn FnMut(Event)) {
    if state.scoring == Scoring::EachTurn {
        score_holdings(state, world, emit);
    }
    for (&battle, fight) in state.battles.iter().filter(|(_, fight)| fight.is_stale(state, world.turn + 1)) {
        emit(Event::Stale { battle, turns: fight.age(world.turn + 1) });
    }
    state.players.values_mut().for_each(|player| player.went = None);
    if !std::mem::take(&mut state.first_went_out) && !state.order.is_empty() {
        state.order.rotate_left(1);
    }
}

fn score_holdings(state: &mut Vogen, world: World, emit: &mut dyn FnMut(Event)) {
    for player in state.living().collect::<Vec<_>>() {
        let vp = state.held_points(world, player);
        if vp > 0 {
            emit(state.bank(player, vp));
        }
    }
}
