//! What can be overruled. The books are brought to balance afterwards.

use super::{Ruling, tidy::send_home};
use crate::{
    overrule::{Change, among, numbered, yes_or_no},
    rules::{
        greyhawk::{
            Greyhawk,
            cards::HAND,
            state::{Land, MOST_POINTS, Relation},
            view,
        },
        prelude::*,
        take_one,
    },
};

terms! {
    pub enum OverruleKind {
        Owner => Term::new("owner", "who holds a territory, with its troops and bank, or nobody"),
        Troops => Term::new("troops", "the points of troops in a territory"),
        Bank => Term::new("bank", "the points banked in a territory"),
        Capital => Term::new("capital", "which of its territories is a nation's Capital").also(&["hq"]),
        Relation => Term::new("relation", "how two nations stand"),
        Fought => Term::new("fought", "whether two nations have ever fought"),
        Card => Term::new("card", "a nation gains or loses a card; the log does not say which").before(Sequel::Secret),
        Invaders => Term::new("invaders", "the points that invade in a battle").before(Sequel::Battle),
        Result => Term::new("result", "a battle's result, until the casualties are rolled").before(Sequel::Battle),
        Cancel => Term::new("cancel", "an invasion is off, and its troops go home").before(Sequel::Battle),
    }
}

pub fn overrule(state: &mut Greyhawk, ruling: &mut Ruling, matter: OverruleKind, form: &mut Form) -> Result<(), Halt> {
    let (world, names) = (ruling.world, ruling.world.names);
    let hint = |&at: &SectionId| view::land_hint(state, world, at);
    let owned = |form: &mut Form| {
        let neutral = |at: &SectionId| Err(Refusal::NotNow(say!(names, "{} is neutral; give it an owner first", at)));
        let lands = world.map.ids().filter(|&at| state.lands[at].owner.is_some());
        form.choose(Choice::new("the territory", lands).hint(&hint).otherwise(&neutral))
    };
    let battle = |form: &mut Form| {
        let hint =
            |number| say!(names, "{} invades {}", state.invasions[&number].invader, state.invasions[&number].target);
        numbered(form, "the battle", state.invasions.keys().copied(), &hint)
    };
    let clause = match matter {
        OverruleKind::Owner => {
            let at = ruling.section(form, "the territory", &|at| hint(&at))?;
            let (owner, land) = (ruling.new_owner(form, at)?, &mut state.lands[at]);
            *land = owner.map_or_else(Land::default, |_| Land { owner, ..*land });
            return Ok(());
        }
        OverruleKind::Troops => {
            let at = owned(form)?;
            let troops = form.amount("the points", 0..=state.options.territory_cap, state.lands[at].troops)?;
            state.lands[at].troops = troops;
            format!("{} has {troops} points of troops", world.map.title(at))
        }
        OverruleKind::Bank => {
            let at = owned(form)?;
            let bank = form.amount("the points", 0..=MOST_POINTS, state.lands[at].bank.min(MOST_POINTS))?;
            state.lands[at].bank = bank;
            format!("{} has {bank} points in its bank", world.map.title(at))
        }
        OverruleKind::Capital => {
            let nation = ruling.faction(form, "the nation")?;
            let at = among(form, "its Capital", state.lands_of(nation), &hint)?;
            state.nation_mut(nation).capital = Some(at);
            say!(names, "the Capital of {} is ", nation) + &world.map.title(at)
        }
        OverruleKind::Relation => {
            let (pair, relation) = (ruling.pair(form)?, form.choose(Choice::<Relation>::any("how they stand"))?);
            state.relate(pair, relation);
            say!(names, "{} are ", pair) + relation.term().help
        }
        OverruleKind::Fought => {
            let pair = ruling.pair(form)?;
            let fought =
                yes_or_no(form, "whether they have fought", state.nations[&pair[0]].fought.contains(&pair[1]))?;
            state.set_fought(pair, fought);
            say!(names, "{} have ", pair) + if fought { "fought" } else { "never fought" }
        }
        OverruleKind::Card => card(state, ruling, form)?,
        OverruleKind::Invaders => {
            let number = battle(form)?;
            let troops = form.amount("the points", 1..=MOST_POINTS, state.invasions[&number].troops.max(1))?;
            state.invasions.entry(number).and_modify(|invasion| invasion.troops = troops);
            format!("{troops} points invade in battle {number}")
        }
        OverruleKind::Result => {
            let number = battle(form)?;
            let entry = state.result_form(world, BattleId::Numbered(number), form)?;
            state.enter(world, entry, &mut drop);
            let report = state.invasions[&number].report.as_ref().map(|report| report.words(names));
            format!("the result of battle {number} is: {}", report.unwrap_or_default())
        }
        OverruleKind::Cancel => {
            let number = battle(form)?;
            send_home(state, ruling, number);
            return Ok(());
        }
    };
    ruling.say(clause);
    Ok(())
}

/// G11.
fn card(state: &mut Greyhawk, ruling: &Ruling, form: &mut Form) -> Result<String, Halt> {
    ruling.unsealed()?;
    let (deck, nation) = (ruling.world.board, ruling.faction(form, "the nation")?);
    let (hand, change) = (&mut state.nation_mut(nation).cards, Change::ask(form)?);
    let hint = |card: &String| deck.text(card);
    match change {
        Change::Gains if hand.len() >= HAND => {
            return Err(Refusal::Illegal { rule: "G11", reason: format!("nobody holds more than {HAND} cards") }.into());
        }
        Change::Gains => hand.push(among(form, "the card", deck.cards.iter().map(|card| card.name.clone()), &hint)?),
        Change::Loses => {
            let card = among(form, "the card", hand.iter().unique().cloned(), &hint)?;
            take_one(hand, &card);
        }
    }
    Ok(format!("{} {change} a card", nation.name(form.names)))
}
