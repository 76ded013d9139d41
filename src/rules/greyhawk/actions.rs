//! G11 and G12: what can be entered between steps, such as relations, gifts and cards.

use super::{Event, Greyhawk, World, reinforcements::own_territory, roster, state::Stance, view};
use crate::{
    engine::alliances::Pairs,
    rules::{prelude::*, take_one},
};

pub const PACTS: &[Term] = &[
    ALLY.help("two nations agree to be Friendly"),
    UNALLY.help("two nations become Neutral").short("neutral").also(&["neutral", "peace"]),
];

terms! {
    pub enum Action {
        Give => Term::new("give", "give banked points to another nation's Capital").key('y'),
        Trade => Term::new("trade", "hand a card to another nation").key('x').secret(),
        Play => Term::new("play", "use a card up in a game that is open").key('z').secret(),
        Unit => Term::new("unit", "add, change or strike a named unit").key('o'),
    }
}

/// Of a pair, the first gives and the second receives.
pub enum Entry {
    Give { pair: [FactionId; 2], bank: SectionId, points: u32 },
    Trade { pair: [FactionId; 2], card: String },
    Play { nation: FactionId, battle: u32, card: String },
    Roster(roster::Change),
}

/// The games that a nation has yet to play, each with its territory.
fn battles_of(state: &Greyhawk, world: World, nation: FactionId) -> Vec<(u32, SectionId)> {
    let own = state
        .open_battles(world)
        .filter(|(_, invasion)| invasion.report.is_none() && invasion.nations(state).contains(&nation));
    own.map(|(number, invasion)| (number, invasion.target)).collect()
}

/// The nations that could play a card now.
fn players(state: &Greyhawk, world: World) -> Vec<FactionId> {
    state
        .living()
        .filter(|&nation| !state.nations[&nation].cards.is_empty() && !battles_of(state, world, nation).is_empty())
        .collect()
}

const FALLING: &str = "one of {pair} has lost its Capital, and only its last gift is left to it";

impl Alliances for Greyhawk {
    const ALLIANCE_RULE: &'static str = "G12";
    const HAS_ENEMIES: bool = true;

    fn in_play(&self) -> Vec<FactionId> {
        self.living().collect()
    }

    fn relation_of(&self, pair: [FactionId; 2]) -> Relation {
        match self.relation(pair) {
            Stance::Friendly => Relation::Ally,
            Stance::Neutral => Relation::Neutral,
            Stance::Foe => Relation::Enemy,
        }
    }

    fn set_relation(&mut self, pair: [FactionId; 2], relation: Relation) -> Event {
        let relation = match relation {
            Relation::Ally => Stance::Friendly,
            Relation::Neutral => Stance::Neutral,
            Relation::Enemy => Stance::Foe,
        };
        self.relate(pair, relation);
        Event::Related { pair, relation }
    }

    fn have_battle(&self, pair: [FactionId; 2]) -> bool {
        self.invasions.values().any(|invasion| pair.iter().all(|nation| invasion.nations(self).contains(nation)))
    }

    fn forbids(&self, _: World, pair: [FactionId; 2], _: Relation) -> Option<&'static str> {
        let at_war = self.have_battle(pair).then_some("{pair} have an invasion to settle first");
        at_war.or(pair.iter().any(|&nation| self.is_falling(nation)).then_some(FALLING))
    }
}

fn pairs(state: &Greyhawk, action: Action) -> Pairs<'_> {
    let has_capital = |nation: FactionId| state.nations[&nation].capital.is_some();
    let judge = move |pair @ [from, to]: [FactionId; 2]| match action {
        _ if pair.iter().any(|&nation| state.is_falling(nation)) => Err(FALLING),
        Action::Give if !has_capital(from) || !has_capital(to) => Err("gifts pass only between nations with Capitals"),
        Action::Give if state.banks_of(from) == 0 => Err("the giver has nothing banked"),
        Action::Give if free_banks(state, from).next().is_none() => {
            Err("all that the giver has banked hangs on a result that is entered")
        }
        Action::Trade if state.nations[&from].cards.is_empty() => Err("the giver has no card"),
        Action::Trade if state.nations[&to].cards.len() >= state.figures.hand.into() => {
            Err("the receiver's hand is full")
        }
        _ => Ok(()),
    };
    Pairs::new(state.in_play(), if action == Action::Trade { "G11" } else { "G12" }, judge)
}

pub fn open(state: &Greyhawk, world: World) -> Vec<FormId> {
    let possible = |action: &&Action| match action {
        Action::Play => !players(state, world).is_empty(),
        Action::Unit => roster::landed(state).next().is_some(),
        action => pairs(state, **action).any(),
    };
    Action::ALL.iter().filter(possible).map(|action| FormId::Action(action.term())).collect()
}

pub fn form(state: &Greyhawk, world: World, action: Action, form: &mut Form) -> Result<Entry, Halt> {
    let mut pair = || pairs(state, action).choose(form);
    Ok(match action {
        Action::Give => gift(state, world, pair()?, form)?,
        Action::Trade => {
            let pair = pair()?;
            Entry::Trade { pair, card: card(state, world, pair[0], form)? }
        }
        Action::Play => play(state, world, form)?,
        Action::Unit => Entry::Roster(roster::form(state, world, form)?),
    })
}

/// G8: a bank is not its owner's to give once a result has handed it over, or counts on its call-up.
fn free_banks(state: &Greyhawk, nation: FactionId) -> impl Iterator<Item = SectionId> {
    let is_decided = |at| {
        let battle = state.battle_for(at).map(|(_, battle)| battle);
        battle.is_some_and(|battle| battle.is_won() || battle.report.is_some() && state.awaits_call_up(at))
    };
    state.lands_of(nation).filter(move |&at| state.lands[at].bank > 0 && !is_decided(at))
}

fn gift(state: &Greyhawk, world: World, pair: [FactionId; 2], form: &mut Form) -> Result<Entry, Halt> {
    let refuse = |&at: &SectionId| {
        own_territory(state, world, pair[0], at)?;
        let why = if state.lands[at].bank == 0 { "is empty" } else { "hangs on a result that is entered" };
        illegal("G8", say!(world.names, "the bank of {} {why}", at))
    };
    let hint = |&at: &SectionId| view::land_hint(state, world, at);
    let bank = form.choose(Choice::new("the bank", free_banks(state, pair[0])).hint(&hint).otherwise(&refuse))?;
    let most = state.lands[bank].bank;
    Ok(Entry::Give { pair, bank, points: form.amount("the points given", 1..=most, most)? })
}

fn card(state: &Greyhawk, world: World, nation: FactionId, form: &mut Form) -> Result<String, Halt> {
    world.must_know(nation)?;
    let hand = state.nations[&nation].cards.iter().unique().cloned();
    form.choose(Choice::new("the card", hand).hint(&|card| world.board.text(card)))
}

fn play(state: &Greyhawk, world: World, form: &mut Form) -> Result<Entry, Halt> {
    let idle = |nation: &FactionId| {
        illegal("G11", say!(world.names, "{} has no card, or no game that still lacks its result", nation))
    };
    let nation = form.choose(Choice::new("the nation", players(state, world)).otherwise(&idle))?;
    let (card, battles) = (card(state, world, nation, form)?, battles_of(state, world, nation));
    let at = form.settle_last(Choice::new("the territory fought for", battles.iter().map(|(_, at)| *at)))?;
    let &(battle, _) = battles.iter().find(|(_, target)| *target == at).ok_or(Halt::Paused)?;
    Ok(Entry::Play { nation, battle, card })
}

impl Greyhawk {
    /// Points that have left the giver's banks go to the other's Capital.
    pub(super) fn give(&mut self, world: World, pair @ [from, to]: [FactionId; 2], points: u32) -> Event {
        if let Some(capital) = self.nations[&to].capital {
            self.lands[capital].bank += points;
        }
        self.transfer(pair, world.turn, points, say!(world.names, "a gift from {} to {}", from, to));
        Event::Gave { pair, points }
    }
}

pub fn enter(state: &mut Greyhawk, world: World, entry: Entry) -> Event {
    match entry {
        Entry::Give { pair, bank, points } => {
            state.lands[bank].bank -= points;
            state.give(world, pair, points)
        }
        Entry::Trade { pair: pair @ [from, to], card } => {
            take_one(&mut state.nation_mut(from).cards, &card);
            state.nation_mut(to).cards.push(card);
            Event::Traded(pair)
        }
        Entry::Play { nation, battle, card } => {
            take_one(&mut state.nation_mut(nation).cards, &card);
            state.invasions.entry(battle).and_modify(|invasion| invasion.cards.push((nation, card.clone())));
            Event::Played { nation, battle, card }
        }
        Entry::Roster(change) => roster::enter(state, change),
    }
}
