//! V5 to V8 and V10: contests, which stay open until their result is entered.

use super::{Entry, Event, Roll, Step, Vogen, World, board::Size, house::ARMOURY};
use crate::{
    house::{Advantages, Line, total},
    rules::{
        brief::{Brief, Meeting},
        prelude::*,
    },
};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battle {
    /// In the order in which they were contested.
    pub squares: Vec<SectionId>,
    pub since: u32,
    /// Rolled as soon as a step runs.
    pub size: Option<Size>,
    /// V7: the games that were played for it and decided nothing.
    #[serde(default, skip_serializing_if = "crate::engine::is_default")]
    pub level_games: u32,
    pub brief: Option<Brief>,
}

impl Battle {
    /// V6: the oldest square, which sets the defender, the dots and the location's rule.
    pub fn ground(&self) -> SectionId {
        self.squares[0]
    }

    /// The defender, then the attacker.
    pub fn sides(&self, state: &Vogen) -> [FactionId; 2] {
        let pins = &state.squares[self.ground()].pins;
        [pins[0], pins[1]]
    }

    /// The location's own texts count where the club has none.
    pub fn brief(&self, state: &Vogen, world: World) -> Brief {
        let ([defender, attacker], at) = (self.sides(state), self.ground());
        let meeting = Meeting { at, attacker, defender: Some(defender) };
        let (mut brief, location) =
            (meeting.brief(self.brief.as_ref(), state, world).into_owned(), &world.board.locations[at]);
        brief.mission = brief.mission.or_else(|| location.mission.clone());
        brief.rule = brief.rule.or_else(|| location.rule.clone());
        brief
    }

    /// V4: a side's points for the Defender's Armoury, and all else that it has.
    pub fn advantages<'b>(
        &self,
        state: &Vogen,
        world: World,
        brief: &'b Brief,
        side: FactionId,
    ) -> (u32, Advantages<'b>) {
        let mut advantages = brief.advantages(side, state.dots(world.board, self.ground()));
        let is_armoury = |line: &mut Line| line.rule.is_called(ARMOURY) && side == self.sides(state)[0];
        let armoury = advantages.lines.extract_if(.., is_armoury).map(|line| line.points);
        let base = self.size.map_or(0, |size| size.points);
        (total(base, armoury).saturating_sub(base), advantages)
    }

    pub fn age(&self, turn: u32) -> u32 {
        turn.saturating_sub(self.since)
    }

    pub fn is_stale(&self, state: &Vogen, turn: u32) -> bool {
        self.age(turn) >= state.figures.stale_after
    }

    /// V6: those whom a loss would put out.
    pub fn at_risk(&self, state: &Vogen) -> Vec<FactionId> {
        self.sides(state)
            .into_iter()
            .filter(|&player| state.pins_of(player).all(|at| self.squares.contains(&at)))
            .collect()
    }
}

impl Vogen {
    /// The lowest-numbered battle between two players.
    pub(super) fn battle_between(&self, pair: &[FactionId]) -> Option<u32> {
        self.battles
            .iter()
            .find(|(_, battle)| battle.sides(self).iter().all(|side| pair.contains(side)))
            .map(|(&number, _)| number)
    }

    /// Gives each battle its brief, if it lacks one.
    pub(super) fn keep_briefs(&mut self, world: World) {
        let briefs = self.battles.values().map(|battle| battle.brief(self, world)).collect_vec();
        self.battles.values_mut().zip(briefs).for_each(|(battle, brief)| battle.brief = Some(brief));
    }

    pub(super) fn open_battle(&mut self, battle: Battle) -> u32 {
        self.last_battle = self.last_battle.saturating_add(1);
        self.battles.insert(self.last_battle, battle);
        self.last_battle
    }
}

/// V6: a square with two pins joins their battle, or opens one.
pub fn contest(state: &mut Vogen, turn: u32, at: SectionId) -> Vec<Event> {
    let merged = state.battle_between(&state.squares[at].pins);
    let battle = merged.unwrap_or_else(|| state.open_battle(Battle { since: turn, ..Battle::default() }));
    state.battles.entry(battle).and_modify(|fight| fight.squares.push(at));
    state.events.join(battle, &state.squares[at].pins);
    let warnings = state.battles[&battle].at_risk(state).into_iter().map(|player| Event::AtRisk { player, battle });
    merged.map(|battle| Event::Merged { battle, at }).into_iter().chain(warnings).collect()
}

/// V5, for the first battle that has no size. Returns whether there was one.
pub fn roll_size(state: &mut Vogen, step: &mut Step) -> Result<bool, Wait> {
    let Some((&battle, fight)) = state.battles.iter().find(|(_, fight)| fight.size.is_none()) else { return Ok(false) };
    let (board, sides) = (step.world.board, fight.sides(state));
    let rolled = step.dice(&Label::new(Roll::Size, sides[1]).and(fight.ground()), board.dice.into(), 6)?;
    let Some(size) = board.size_for(rolled.iter().sum()) else { return Ok(false) };
    state.battles.entry(battle).and_modify(|fight| fight.size = Some(size));
    step.emit(Event::Sized { battle, sides, rolled, size });
    Ok(true)
}

/// The square becomes a battle of its own, of the same size and age.
pub fn split(state: &mut Vogen, at: SectionId) -> Option<Event> {
    let (&from, old) = state.battles.iter_mut().find(|(_, battle)| battle.squares.contains(&at))?;
    old.squares.retain(|&square| square != at);
    let new = Battle { squares: vec![at], ..old.clone() };
    Some(Event::Split { from, battle: state.open_battle(new), at })
}

pub fn form(state: &Vogen, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let Some((&number, battle)) = id.number().and_then(|number| state.battles.get_key_value(&number)) else {
        return not_now(say!(form.names, "there is no battle {}", id));
    };
    let hints = &[(Verdict::Winner, "the loser's pins go"), (Verdict::Draw, "the game's own victory points settle it")];
    let verdicts = &[Verdict::Winner, Verdict::Draw];
    let result = ResultForm { rule: "V7", battle: id, sides: &battle.sides(state), verdicts, hints };
    Ok(Entry::Result(number, result.ask(form, &[Manner::Forfeit, Manner::TieBreak])?))
}

/// V7: at once, also in mid-turn.
pub fn settle(state: &mut Vogen, world: World, battle: u32, outcome: Outcome, emit: &mut dyn FnMut(Event)) {
    let Outcome::Won { winner: Some(winner), by } = outcome else {
        state.battles.entry(battle).and_modify(|fight| fight.level_games = fight.level_games.saturating_add(1));
        return emit(Event::Level { battle });
    };
    let Some(fight) = state.battles.remove(&battle) else { return };
    let sides = fight.sides(state);
    let loser = sides[usize::from(sides[0] == winner)];
    emit(Event::Won { battle, winner, loser, by, squares: fight.squares.clone() });
    for at in fight.squares {
        let square = &mut state.squares[at];
        // V4: built dots go with their pin.
        if square.pins[0] == loser {
            square.dots = 0;
        }
        square.pins = vec![winner];
        state.claim(at, world.vp(at)).into_iter().for_each(&mut *emit);
    }
    if state.pins_of(loser).next().is_none() {
        state.put_out(loser, emit);
    }
}
