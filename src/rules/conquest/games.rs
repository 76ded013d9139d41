//! C3 to C5: a game's sheet, and all that is entered about it.

use super::{Action, Conquest, Event, Phase, World, setup::MOST_POINTS};
use crate::{
    house::{Points, Role, Situation, total},
    rules::prelude::*,
};
use serde::{Deserialize, Serialize};

/// Of the games that one round holds.
const MOST_GAMES: usize = 500;

terms! {
    pub enum Verb {
        Challenge => Term::new("challenge", "announce a game, to get its sheet").key('c').also(&["play"]),
        Size => Term::new("size", "agree on a game's points").key('z'),
        Spend => Term::new("spend", "spend gold on a game, a point for each").key('y').also(&["pay"]),
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub sides: [Side; 2],
    pub size: u32,
    pub outcome: Option<Outcome>,
    /// As it was named.
    pub grade: Option<String>,
}

/// It keeps what the rules gave it as the game was announced.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub player: FactionId,
    pub lines: Vec<(String, Points)>,
    pub notes: Vec<String>,
    pub gold: u32,
}

impl Game {
    pub fn players(&self) -> [FactionId; 2] {
        self.sides.each_ref().map(|side| side.player)
    }

    pub fn has(&self, player: FactionId) -> bool {
        self.players().contains(&player)
    }

    /// The player's side, then the other.
    pub fn sides_of(&self, player: FactionId) -> [usize; 2] {
        if self.sides[0].player == player { [0, 1] } else { [1, 0] }
    }

    pub fn opponent(&self, player: FactionId) -> FactionId {
        self.sides[self.sides_of(player)[1]].player
    }

    pub fn spent(&self, player: FactionId) -> u32 {
        self.sides[self.sides_of(player)[0]].gold
    }

    pub fn is_played(&self) -> bool {
        self.outcome.is_some_and(|outcome| outcome != Outcome::Postponed)
    }

    pub fn uncut(&self) -> [u32; 2] {
        self.sides
            .each_ref()
            .map(|side| total(self.size, side.lines.iter().map(|line| line.1)).saturating_add(side.gold))
    }

    /// C4: the most that each side may field.
    pub fn caps(&self, state: &Conquest) -> [u32; 2] {
        let [first, second] = self.uncut();
        [second, first]
            .map(|other| u64::from(other) * u64::from(state.figures.points_cap) / 100)
            .map(|cap| cap.min(u32::MAX.into()) as u32)
    }

    pub fn points(&self, state: &Conquest) -> [u32; 2] {
        [0, 1].map(|side| self.uncut()[side].min(self.caps(state)[side]))
    }
}

pub enum Entry {
    Challenge([FactionId; 2]),
    Size(u32, u32),
    Gold(u32, FactionId, u32),
    /// With the game's number, unless nobody announced it.
    Result(Option<u32>, [FactionId; 2], Outcome, Option<String>),
}

impl Conquest {
    pub(super) fn games_of(&self, player: FactionId) -> impl DoubleEndedIterator<Item = (u32, &Game)> {
        self.games.iter().filter(move |(_, game)| game.has(player)).map(|(&number, game)| (number, game))
    }

    pub(super) fn listed(&self) -> impl Iterator<Item = (&u32, &Game)> {
        self.settled.iter().merge_by(&self.games, |one, other| one.0 < other.0)
    }

    pub(super) fn open_game(&self, [player, other]: [FactionId; 2]) -> Option<u32> {
        self.games_of(player).find(|(_, game)| game.has(other) && !game.is_played()).map(|(number, _)| number)
    }

    /// Only a challenge has an attacker and a defender.
    pub(super) fn announce(&mut self, world: World, players: [FactionId; 2], is_challenge: bool) -> Event {
        self.last_battle = self.last_battle.saturating_add(1);
        let battle = self.last_battle;
        self.events.join(battle, &players);
        let sides = both_ways(players).map(|(player, foe)| {
            let situation = Situation {
                role: is_challenge.then(|| Role::defender_if(player == players[1])),
                tiles_fewer: self.size(foe).saturating_sub(self.size(player)),
                ..self.situation(world, player, Some(foe), None)
            };
            let advantages = self.events.added_to(world.house.advantages(&situation), battle, player);
            let lines = advantages.lines.iter().map(|line| (line.rule.name.clone(), line.points)).collect();
            Side { player, lines, notes: advantages.notes, gold: 0 }
        });
        self.games.insert(battle, Game { sides, size: self.figures.points, outcome: None, grade: None });
        Event::Announced { battle, players, is_challenge }
    }

    /// Its sides get their gold back, and what events gave them for it.
    pub(super) fn call_off(&mut self, battle: u32) -> Option<Event> {
        let game = self.games.remove(&battle)?;
        self.played.retain(|&other| other != battle);
        self.events.release(battle);
        for Side { player, gold, .. } in &game.sides {
            let purse = &mut self.player_mut(*player).gold;
            *purse = purse.saturating_add(*gold);
        }
        Some(Event::Off { battle, players: game.players(), refunds: game.sides.map(|side| side.gold) })
    }

    /// The queue holds those who are still to challenge, and then those who are to spend.
    fn takes_orders(&self, world: World) -> bool {
        world.phase == Phase::Games && self.queue.is_empty()
    }
}

fn opponents<'a>(state: &'a Conquest, world: World<'a>) -> alliances::Pairs<'a> {
    alliances::Pairs::new(state.in_play(), "C3", move |pair| match state.relation_of(pair) {
        _ if world.turn == 0 => Err("games begin after the draft"),
        _ if state.games.len() >= MOST_GAMES => Err("this round holds no more games"),
        Relation::Ally => Err("{pair} are allies"),
        _ => Ok(()),
    })
}

pub fn forms(state: &Conquest, world: World) -> Vec<FormId> {
    let is_open = |(_, game): &(_, &Game)| game.players().iter().all(|player| !state.players[player].out);
    let can_order = |&player: &FactionId| state.rivals(player).next().is_some() && state.takes_orders(world);
    (state.living().filter(can_order).map(|player| FormId::Order(Subject::Faction(player))))
        .chain(state.games.iter().filter(is_open).map(|(&number, _)| FormId::Result(BattleId::Numbered(number))))
        .chain(Action::TERMS.iter().filter(|_| opponents(state, world).any()).map(FormId::Action))
        .collect()
}

pub fn order_form(state: &Conquest, world: World, subject: Subject, form: &mut Form) -> Result<Entry, Halt> {
    let (names, player) = (world.names, subject.faction());
    let own = state.players.get(&player).filter(|own| !own.out && subject == Subject::Faction(player));
    let (Some(own), true) = (own, state.takes_orders(world)) else {
        return not_now(match state.whose_go() {
            Some(other) => say!(names, "it is the go of {} to use its spoils", other),
            None => "games are arranged in the games phase, and spoils are spent after it".into(),
        });
    };
    // With each opponent, the game that is to be played, or else the last.
    let games = state.games_of(player).rev().ordered_by_key(|(_, game)| game.is_played());
    let games = games.unique_by(|(_, game)| game.opponent(player)).collect_vec();
    let fresh = state.rivals(player).filter(|&rival| state.open_game([player, rival]).is_none()).collect_vec();
    let is_open = |verb: &Verb| match verb {
        Verb::Challenge => !fresh.is_empty() && state.games.len() < MOST_GAMES,
        Verb::Size => !games.is_empty(),
        Verb::Spend => games.iter().any(|(_, game)| own.gold > 0 || !game.is_played() && game.spent(player) > 0),
    };
    let refuse = |verb: &Verb| match verb {
        Verb::Challenge => illegal("C3", say!(names, "{} has nobody left to challenge", player)),
        _ if games.is_empty() => illegal("C4", say!(names, "{} has no game; challenge somebody first", player)),
        _ => illegal("C4", say!(names, "{} has no gold", player)),
    };
    let verb = form.choose(Choice::new("what to do", Verb::ALL.iter().copied().filter(is_open)).otherwise(&refuse))?;
    if verb == Verb::Challenge {
        let refuse = |&other: &FactionId| match state.open_game([player, other]).filter(|_| other != player) {
            Some(battle) => illegal("C3", say!(names, "{} and {} have battle {battle} to play", player, other)),
            None => illegal("C3", say!(names, "{} is no rival of {}", other, player)),
        };
        return Ok(Entry::Challenge([player, form.choose(Choice::new("the opponent", fresh).otherwise(&refuse))?]));
    }
    let purse = |game: &Game| own.gold.saturating_add(game.spent(player));
    let least = |game: &Game| if game.is_played() { game.spent(player) } else { 0 };
    let amount = match verb {
        Verb::Size => form.amount("the points", 1..=MOST_POINTS, games[0].1.size)?,
        _ => {
            let most = games.iter().map(|(_, game)| purse(game)).max().unwrap_or(0);
            let fewest = games.iter().map(|(_, game)| least(game)).min().unwrap_or(0);
            form.amount("the gold", fewest..=most, useful_gold(state, games[0].1, player).max(least(games[0].1)))?
        }
    };
    let against = |rival: FactionId| games.iter().find(|(_, game)| game.opponent(player) == rival);
    let judge = |&rival: &FactionId| match against(rival).map(|(_, game)| (least(game), purse(game))) {
        None => illegal("C4", say!(names, "{} has no game with {}", player, rival)),
        _ if verb == Verb::Size => Ok(()),
        Some((_, most)) if amount > most => illegal("C4", say!(names, "{} has only {most} gold for it", player)),
        Some((spent, _)) if amount < spent => illegal("C4", format!("it was played with {spent} gold, which is gone")),
        _ => Ok(()),
    };
    let rivals = games.iter().map(|(_, game)| game.opponent(player)).filter(|rival| judge(rival).is_ok());
    let choice = Choice::new("the opponent", rivals).otherwise(&judge);
    let rival = if games.len() == 1 { form.settle_last(choice)? } else { form.choose(choice)? };
    let &(battle, _) = against(rival).ok_or(Halt::Paused)?;
    Ok(if verb == Verb::Size { Entry::Size(battle, amount) } else { Entry::Gold(battle, player, amount) })
}

/// The most that the player can spend on a game before its side is cut.
pub fn useful_gold(state: &Conquest, game: &Game, player: FactionId) -> u32 {
    let [side, _] = game.sides_of(player);
    let spent = game.sides[side].gold;
    let room = game.caps(state)[side].saturating_sub(game.uncut()[side] - spent);
    room.min(state.players[&player].gold.saturating_add(spent))
}

pub fn result_form(state: &Conquest, world: World, id: BattleId, form: &mut Form) -> Result<Entry, Halt> {
    let Some((&number, game)) = id.number().and_then(|number| state.games.get_key_value(&number)) else {
        return not_now(say!(form.names, "battle {} is settled; to change it, use `undo` or `correct`", id));
    };
    if game.players().iter().any(|player| state.players[player].out) {
        return not_now(format!("a side of battle {number} has left; `overrule cancel` strikes its result"));
    }
    let hints = &[(Verdict::Postpone, "keep it for the next round")];
    let result =
        ResultForm { rule: "C5", battle: id, sides: &game.players(), verdicts: Conquest::INFO.verdicts, hints };
    let outcome = result.ask(form, &[Manner::Forfeit])?;
    graded(world, form, Some(number), game.players(), outcome)
}

pub fn action_form(state: &Conquest, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
    let prompts = if action == Action::Beat { ["the winner", "the loser"] } else { ["one side", "the other side"] };
    let pair = opponents(state, world).choose_as(form, prompts)?;
    let outcome = match action {
        Action::Beat => Outcome::Won { winner: Some(pair[0]), by: None },
        _ => Outcome::Drawn,
    };
    graded(world, form, state.open_game(pair), pair, outcome)
}

fn graded(
    world: World,
    form: &mut Form,
    battle: Option<u32>,
    players: [FactionId; 2],
    outcome: Outcome,
) -> Result<Entry, Halt> {
    let grade = if let Outcome::Won { by: None, .. } = outcome { grades::ask(world, form)? } else { None };
    Ok(Entry::Result(battle, players, outcome, grade))
}

pub fn enter(state: &mut Conquest, world: World, entry: Entry, emit: &mut dyn FnMut(Event)) {
    match entry {
        Entry::Challenge(players) => emit(state.announce(world, players, true)),
        Entry::Size(battle, size) => {
            state.games.entry(battle).and_modify(|game| game.size = size);
            emit(Event::Sized { battle, size });
        }
        Entry::Gold(battle, player, gold) => {
            let Some(game) = state.games.get_mut(&battle) else { return };
            let earlier = std::mem::replace(&mut game.sides[game.sides_of(player)[0]].gold, gold);
            let purse = &mut state.player_mut(player).gold;
            *purse = purse.saturating_add(earlier) - gold;
            emit(Event::Spent { battle, player, gold, earlier });
        }
        Entry::Result(battle, players, outcome, named) => {
            let battle = battle.unwrap_or_else(|| {
                state.announce(world, players, false);
                state.last_battle
            });
            let grade = grades::of_result(world, outcome, named.as_deref()).map(|grade| grade.name.clone());
            state.games.entry(battle).and_modify(|game| (game.outcome, game.grade) = (Some(outcome), named));
            if outcome == Outcome::Postponed {
                state.played.retain(|&other| other != battle);
            } else if !state.played.contains(&battle) {
                state.played.push(battle);
            }
            let uncounted = players.into_iter().filter(|&player| !state.counts(battle, player)).collect();
            emit(Event::Result { battle, players, outcome, grade, uncounted });
            if matches!(world.phase, Phase::Spending | Phase::End) && outcome != Outcome::Postponed {
                emit(Event::Late { battle });
            }
        }
    }
}
