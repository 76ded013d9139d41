//! G10 to G12: what can be entered between steps: relations, gifts, cards, and the roster.

use super::{
    Event, Greyhawk, Phase, World,
    cards::HAND,
    reinforcements::own_territory,
    state::{MOST_POINTS, Relation, Unit},
    view,
};
use crate::{
    engine::{Choice, FactionId, Form, FormId, Halt, Refusal, Term, Terms, say, terms},
    map::SectionId,
    rules::{pairs::Pairs, take_one},
    text::fold,
};
use itertools::Itertools;

terms! {
    pub enum Action {
        Ally => Term::new("ally", "two nations agree to be Friendly").key('a'),
        Unally => Term::new("unally", "two nations become Neutral").key('e').short("neutral").also(&["neutral", "peace"]),
        Give => Term::new("give", "give banked points to another nation's Capital").key('y'),
        Trade => Term::new("trade", "hand a card to another nation").key('x'),
        Play => Term::new("play", "use a card up in one of this round's games").key('z'),
        Unit => Term::new("unit", "add, change or strike a named unit").key('o'),
    }
}

terms! {
    enum Sort {
        Unit => Term::new("unit", "gains experience and abilities"),
        Special => Term::new("special", "a Special Character, who gains none"),
        Strike => Term::new("strike", "take it off the roster"),
    }
}

pub enum Deed {
    Relate([FactionId; 2], Relation),
    Give([FactionId; 2], SectionId, u32),
    Trade([FactionId; 2], String),
    Play(FactionId, u32, String),
    Roster(FactionId, String, Option<Unit>),
}

fn battles_of(state: &Greyhawk, world: World, nation: FactionId) -> Vec<(u32, SectionId)> {
    let open = state.battles().filter(|_| world.phase == Phase::Combat && !state.settling);
    open.filter(|(_, invasion)| invasion.sides(state).iter().any(|side| side.0 == nation))
        .map(|(number, invasion)| (number, invasion.target))
        .collect()
}

fn players(state: &Greyhawk, world: World) -> Vec<FactionId> {
    state
        .living()
        .filter(|&nation| !state.nations[&nation].cards.is_empty() && !battles_of(state, world, nation).is_empty())
        .collect()
}

fn pairs(state: &Greyhawk, action: Action) -> Pairs<'_> {
    let at_war = |pair: [FactionId; 2]| {
        state.invasions.values().any(|invasion| {
            pair.iter().all(|&nation| invasion.invader == nation || state.owns(nation, invasion.target))
        })
    };
    let holds_capital =
        |nation: FactionId| state.nations[&nation].capital.is_some_and(|capital| state.owns(nation, capital));
    let judge = move |pair @ [from, to]: [FactionId; 2]| match action {
        Action::Ally if state.relation(pair) == Relation::Friendly => Err("{pair} are Friendly already"),
        Action::Unally if state.relation(pair) == Relation::Neutral => Err("{pair} are Neutral already"),
        Action::Ally | Action::Unally if at_war(pair) => Err("{pair} have an invasion to settle first"),
        Action::Give if !holds_capital(from) || !holds_capital(to) => {
            Err("gifts pass only between nations that hold their Capitals")
        }
        Action::Give if state.banks_of(from) == 0 => Err("the giver has nothing banked"),
        Action::Trade if state.nations[&from].cards.is_empty() => Err("the giver has no card"),
        Action::Trade if state.nations[&to].cards.len() >= HAND => Err("nobody may hold more than three cards"),
        _ => Ok(()),
    };
    Pairs::new(state.living(), if action == Action::Trade { "G11" } else { "G12" }, judge)
}

fn landed(state: &Greyhawk) -> impl Iterator<Item = FactionId> {
    state.living().filter(|&nation| state.lands_of(nation).next().is_some())
}

pub fn open(state: &Greyhawk, world: World) -> Vec<FormId> {
    let possible = |action: &&Action| match action {
        Action::Play => !players(state, world).is_empty(),
        Action::Unit => landed(state).next().is_some(),
        action => pairs(state, **action).any(),
    };
    Action::ALL.iter().filter(possible).map(|action| FormId::Action(action.term())).collect()
}

pub fn form(state: &Greyhawk, world: World, action: Action, form: &mut Form) -> Result<Deed, Halt> {
    let land_hint = |&at: &SectionId| view::land_hint(state, world, at);
    let card = |form: &mut Form, nation: FactionId| {
        form.choose(
            Choice::new("the card", state.nations[&nation].cards.iter().unique().cloned())
                .hint(&|card| world.board.text(card)),
        )
    };
    let mut pair = || pairs(state, action).choose(form);
    Ok(match action {
        Action::Ally => Deed::Relate(pair()?, Relation::Friendly),
        Action::Unally => Deed::Relate(pair()?, Relation::Neutral),
        Action::Give => {
            let pair = pair()?;
            let at = form.choose(
                Choice::new("the bank", state.lands_of(pair[0]).filter(|&at| state.lands[at].bank > 0))
                    .hint(&land_hint),
            )?;
            Deed::Give(pair, at, form.amount("the points given", 1..=state.lands[at].bank, state.lands[at].bank)?)
        }
        Action::Trade => {
            let pair = pair()?;
            Deed::Trade(pair, card(form, pair[0])?)
        }
        Action::Play => {
            let idle = |nation: &FactionId| {
                Err(Refusal::Illegal {
                    rule: "G11",
                    reason: say!(world.names, "{} has no card, or no game to play it in now", nation),
                })
            };
            let nation = form.choose(Choice::new("the nation", players(state, world)).otherwise(&idle))?;
            let (card, battles) = (card(form, nation)?, battles_of(state, world, nation));
            let at = form.settle(Choice::new("the territory fought for", battles.iter().map(|(_, at)| *at)))?;
            Deed::Play(nation, battles.iter().find(|(_, target)| *target == at).ok_or(Halt::Paused)?.0, card)
        }
        Action::Unit => {
            let nation = form.choose(Choice::new("the nation", landed(state)))?;
            let typed = form.text("the unit's name", Some("The Old Guard"))?;
            let known = state.nations[&nation].units.iter().find(|unit| fold(&unit.name) == fold(&typed));
            let name = known.map_or(typed, |unit| unit.name.clone());
            let sort = form.choose(Choice::new(
                "what it is",
                Sort::ALL.iter().copied().filter(|&sort| sort != Sort::Strike || known.is_some()),
            ))?;
            if sort == Sort::Strike {
                return Ok(Deed::Roster(nation, name, None));
            }
            let (lands, was_at) =
                (state.lands_of(nation), known.map(|unit| unit.at).filter(|&at| state.owns(nation, at)));
            let at = form.choose(
                Choice::new("its territory", lands)
                    .default(was_at)
                    .hint(&land_hint)
                    .otherwise(&|&at| own_territory(state, world, nation, at)),
            )?;
            let mut unit = Unit { name: name.clone(), at, experience: None, abilities: Vec::new() };
            if sort == Sort::Unit {
                unit.experience = Some(form.amount(
                    "its experience",
                    0..=MOST_POINTS,
                    known.and_then(|unit| unit.experience).unwrap_or(0),
                )?);
                let kept = known.iter().flat_map(|unit| unit.abilities.clone());
                unit.abilities = kept.chain(form.list("its new abilities, with commas")?).unique().collect();
            }
            Deed::Roster(nation, name, Some(unit))
        }
    })
}

impl Greyhawk {
    /// Points that have left the giver's banks go to the other's Capital.
    pub(super) fn give(&mut self, world: World, pair @ [from, to]: [FactionId; 2], points: u32) -> Event {
        self.nations[&to].capital.into_iter().for_each(|capital| self.lands[capital].bank += points);
        self.transfer(pair, world.turn, points, say!(world.names, "a gift from {} to {}", from, to));
        Event::Gave { pair, points }
    }
}

pub fn enter(state: &mut Greyhawk, world: World, deed: Deed) -> Event {
    match deed {
        Deed::Relate(pair, relation) => {
            state.relate(pair, relation);
            Event::Related { pair, relation }
        }
        Deed::Give(pair, at, points) => {
            state.lands[at].bank -= points;
            state.give(world, pair, points)
        }
        Deed::Trade(pair @ [from, to], card) => {
            take_one(&mut state.nation_mut(from).cards, &card);
            state.nation_mut(to).cards.push(card);
            Event::Traded(pair)
        }
        Deed::Play(nation, battle, card) => {
            take_one(&mut state.nation_mut(nation).cards, &card);
            state.invasions.entry(battle).and_modify(|invasion| invasion.cards.push((nation, card.clone())));
            Event::Played { nation, battle, card }
        }
        Deed::Roster(nation, name, unit) => {
            let units = &mut state.nation_mut(nation).units;
            units.retain(|known| known.name != name);
            units.extend(unit.clone());
            Event::Rostered { nation, name, unit }
        }
    }
}
