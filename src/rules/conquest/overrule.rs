//! Overrulings, newcomers and withdrawals.

use super::{Conquest, Phase, World, draft, setup::MOST_GOLD};
use crate::{house::spoils::MOST_CREDITS, overrule, rules::prelude::*, text::count};

type Ruling<'a> = crate::overrule::Ruling<'a, Conquest>;

const KINDS: &[overrule::Kind<Conquest>] = &[
    (Term::new("building", "what stands in a section, if anything"), building),
    (Term::new("gold", "a player's gold"), gold),
    (Term::new("credits", "what a player has left to spend in this round"), credits),
    (Term::new("tries", "how many a player has left against a rival in this round"), tries),
];

impl Overrule for Conquest {
    const FIXED_KEYS: &'static [&'static str] = &["last_battle"];
    const DRAWN_START: Option<fn(&mut Self, World, FactionId) -> Result<(), Refusal>> = Some(enrol);

    fn kinds() -> Vec<&'static overrule::Kind<Self>> {
        KINDS.iter().collect()
    }

    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>) {
        self.plots[at].owner = owner;
    }

    fn open_to_ruling(&self, _: &Ruling) -> Result<Vec<BattleId>, Refusal> {
        Ok(self.games.keys().copied().map(BattleId::Numbered).collect())
    }

    fn cancel(&mut self, _: &mut Ruling, battle: BattleId, form: &mut Form) -> Result<String, Halt> {
        battle.number().and_then(|number| self.call_off(number));
        Ok(say!(form.names, "battle {} is off", battle))
    }

    fn set_army(&mut self, _: World, player: FactionId, name: String) {
        self.player_mut(player).army = Some(name);
    }

    fn may_start(&self, _: World, player: FactionId, at: SectionId) -> Result<(), String> {
        ensure(draft::available(self, player).contains(&at), || {
            "a newcomer starts on free land, or else in the largest realm (C9)".into()
        })
    }

    fn admit(&mut self, _: &mut Ruling, player: FactionId, at: SectionId) {
        self.seat(player);
        self.plots[at].owner = Some(player);
    }

    fn withdraw(&mut self, player: FactionId, heir: Option<FactionId>) {
        self.plots.values_mut().filter(|plot| plot.owner == Some(player)).for_each(|plot| plot.owner = heir);
        // The opponents keep what their results earn.
        let open = self.games_of(player).filter(|(_, game)| !game.is_played()).map(|(battle, _)| battle);
        open.collect_vec().into_iter().for_each(|battle| drop(self.call_off(battle)));
        for ally in self.players[&player].allies.clone() {
            self.set_relation([player, ally], Relation::Neutral);
        }
        self.order.retain(|&other| other != player);
        self.queue.retain(|&other| other != player);
        let own = self.player_mut(player);
        (own.out, own.round) = (true, Default::default());
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        let world = ruling.world;
        let newcomer = self.living().find(|&player| !before.living().contains(&player));
        // Until the draft is over, a newcomer picks like anyone else.
        if let Some(player) = newcomer.filter(|_| world.turn > 0 || ruling.stage == Stage::Resolved) {
            let picked = draft::fill_up(self, world, player);
            ruling.say(say!(world.names, "it starts with {}", self.land(player).collect_vec()));
            for giver in before.living() {
                let lost = picked.iter().copied().filter(|&at| before.plots[at].owner == Some(giver)).collect_vec();
                if !lost.is_empty() {
                    ruling.say(say!(world.names, "{} gives up {}", giver, lost));
                }
            }
        }
        ruling.go_has_changed = world.phase == Phase::Spending && self.whose_go() != before.whose_go();
        Ok(())
    }
}

impl Conquest {
    fn seat(&mut self, player: FactionId) {
        self.player_mut(player).out = false;
        // Before the roll-off there is no order to join.
        self.order.extend((!self.order.is_empty()).then_some(player));
    }
}

fn enrol(state: &mut Conquest, _: World, player: FactionId) -> Result<(), Refusal> {
    if draft::available(state, player).is_empty() {
        return illegal("C9", "no section is left for a newcomer");
    }
    state.seat(player);
    Ok(())
}

fn building(state: &mut Conquest, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let at = ruling.section(form, "the section")?;
    let kinds = ruling.world.house.buildings.iter().map(|building| building.name.to_string());
    let name = form.maybe("nothing stands there", Choice::new("the building", kinds))?;
    state.plots[at].building = name.as_deref().map(Into::into);
    Ok(format!("the building in {} is {}", ruling.world.map.title(at), name.as_deref().unwrap_or("gone")))
}

fn gold(state: &mut Conquest, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = ruling.faction(form, "the player")?;
    let gold = form.amount("the gold", 0..=MOST_GOLD, state.players[&player].gold.min(MOST_GOLD))?;
    state.player_mut(player).gold = gold;
    Ok(say!(form.names, "{} has {gold} gold", player))
}

/// Asks whose spoils change, and gives that player a go if it has none.
fn spender(state: &mut Conquest, ruling: &Ruling, form: &mut Form) -> Result<FactionId, Halt> {
    if matches!((ruling.world.phase, &ruling.stage), (Phase::End, _) | (Phase::Spending, Stage::Resolved)) {
        return illegal("C6", "this round's spending is over; give them in the next");
    }
    let player = ruling.faction(form, "the player")?;
    state.queue.extend((ruling.world.phase == Phase::Spending && !state.queue.contains(&player)).then_some(player));
    Ok(player)
}

fn credits(state: &mut Conquest, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = spender(state, ruling, form)?;
    let held = &mut state.player_mut(player).round.credits;
    *held = form.amount("the credits", 0..=MOST_CREDITS, MOST_CREDITS.min(*held))?;
    Ok(say!(form.names, "{} has ", player) + &count(*held as usize, "credit"))
}

fn tries(state: &mut Conquest, ruling: &mut Ruling, form: &mut Form) -> Result<String, Halt> {
    let player = spender(state, ruling, form)?;
    let rival = ruling.faction_but(form, "the rival", Some(player))?;
    let held = &mut state.player_mut(player).round.tries;
    let now = held.extract_if(.., |against| *against == rival).count() as u32;
    let tries = form.amount("the tries", 0..=MOST_CREDITS, MOST_CREDITS.min(now))?;
    held.extend((0..tries).map(|_| rival));
    Ok(say!(form.names, "{} has ", player) + &count(tries as usize, "try") + &say!(form.names, " against {}", rival))
}
