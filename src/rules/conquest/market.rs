//! C6, C7 and C9: what a player's credits and tries can get now, at what price or odds, and why not the rest.

use super::{Conquest, World};
use crate::{
    house::{
        Check, Role, Rule, Situation,
        spoils::{Reward, Spoil},
    },
    rules::prelude::*,
    text::{and_list, count, or_list},
};

#[derive(Clone, Copy)]
pub struct Market<'s, 'a> {
    pub state: &'s Conquest,
    pub world: World<'a>,
    pub player: FactionId,
}

/// A spoil, with what it is for.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub spoil: Spoil,
    pub at: Option<SectionId>,
    /// Who is raided, or owns the section.
    pub rival: Option<FactionId>,
    /// The building, or the rule that is bought.
    pub item: Option<&'a str>,
}

pub enum Bar {
    Plain(&'static str),
    LastSection,
    /// No rule has it on offer here.
    Conditions,
    Price(u32),
}

impl<'a> Market<'_, 'a> {
    /// The buildings or the extras, for a spoil that names one.
    pub fn items(self, spoil: Spoil) -> Vec<&'a str> {
        match spoil {
            Spoil::Build => self.world.house.buildings.iter().map(|building| &*building.name).collect(),
            Spoil::Buy => self.rules(spoil).map(|rule| rule.name.as_str()).collect(),
            _ => Vec::new(),
        }
    }

    pub fn rules(self, spoil: Spoil) -> impl Iterator<Item = &'a Rule> {
        self.world.house.rules().filter(move |rule| rule.buys == Some(spoil))
    }

    pub fn wish(self, spoil: Spoil, item: Option<&'a str>, target: Option<&Value>) -> Wish<'a> {
        let at = target.and_then(SectionId::from_value);
        let owner = at.and_then(|at| self.state.plots[at].owner).filter(|&owner| owner != self.player);
        Wish { spoil, at, rival: owner.or(target.and_then(FactionId::from_value)), item }
    }

    /// All that could be named after the item, legal or not.
    pub fn wishes(self, spoil: Spoil, item: Option<&'a str>) -> impl Iterator<Item = Wish<'a>> {
        let sections =
            self.world.map.ids().take(if matches!(spoil, Spoil::Raid | Spoil::Buy) { 0 } else { usize::MAX });
        let rivals = self.state.rivals(self.player).take(if spoil == Spoil::Raid { usize::MAX } else { 0 });
        let targets = sections.map(Value::Section).chain(rivals.map(Value::Faction)).map(Some);
        targets.chain((spoil == Spoil::Buy).then_some(None)).map(move |it| self.wish(spoil, item, it.as_ref()))
    }

    /// Those that are legal.
    pub fn offers(self, spoil: Spoil, item: Option<&'a str>) -> impl Iterator<Item = Wish<'a>> {
        self.wishes(spoil, item).filter(move |&wish| self.judge(wish).is_ok())
    }

    pub fn is_open(self, spoil: Spoil) -> bool {
        let Reward { credits, tries } = self.state.players[&self.player].round.left();
        let has_offer = |item| self.offers(spoil, item).next().is_some();
        match spoil {
            Spoil::Done => true,
            Spoil::Try => tries > 0 && has_offer(None),
            // Only a building can make a take cheaper than its rule says.
            _ if credits == 0 || self.rules(spoil).all(|rule| spoil != Spoil::Take && rule.price > Some(credits)) => {
                false
            }
            Spoil::Build | Spoil::Buy => self.items(spoil).into_iter().map(Some).any(has_offer),
            _ => has_offer(None),
        }
    }

    /// The cheapest rule that allows it, with its price. A try has neither.
    pub fn judge(self, wish: Wish) -> Result<Option<(&'a Rule, u32)>, Bar> {
        let Self { state, world, player } = self;
        self.is_possible(wish).map_err(Bar::Plain)?;
        let mut best = None;
        if wish.spoil != Spoil::Try {
            let situation = state.situation(world, player, wish.rival, wish.at);
            let offers = world.house.offers(wish.spoil, &situation).filter(|rule| wish.is_of(rule));
            let rule = offers.min_by_key(|rule| rule.price).ok_or(Bar::Conditions)?;
            let taken = wish.at.filter(|_| wish.spoil == Spoil::Take);
            let dearer = taken.and_then(|at| state.building(world, at)?.dearer).unwrap_or(0);
            best = Some((rule, rule.price.unwrap_or(1).saturating_add_signed(dearer.into()).max(1)));
        }
        match best {
            _ if matches!(wish.spoil, Spoil::Take | Spoil::Try) && !wish.at.is_some_and(|at| state.may_pass(at)) => {
                Err(Bar::LastSection)
            }
            Some((_, price)) if price > state.players[&player].round.credits => Err(Bar::Price(price)),
            _ => Ok(best),
        }
    }

    /// What no rule can change.
    fn is_possible(self, Wish { spoil, at, rival, .. }: Wish) -> Result<(), &'static str> {
        let plot = at.map(|at| &self.state.plots[at]);
        let (owner, is_built) = (plot.and_then(|plot| plot.owner), plot.is_some_and(|plot| plot.building.is_some()));
        let own = || &self.state.players[&self.player];
        Err(match (spoil, rival) {
            (Spoil::Claim, _) if owner.is_some() => "it is not free",
            (Spoil::Build, _) if owner != Some(self.player) => "it does not own that section",
            (Spoil::Build, _) if is_built => "a building stands there",
            (Spoil::Claim | Spoil::Build | Spoil::Buy, _) => return Ok(()),
            (Spoil::Try, _) if own().round.tries.is_empty() => "it has no tries",
            (_, None) => "no rival owns it",
            (Spoil::Try, Some(rival)) if !own().round.tries.contains(&rival) => "it has no try against its owner",
            (_, Some(rival)) if rival == self.player || own().allies.contains(&rival) => "they are no rivals",
            (Spoil::Demolish, _) if !is_built => "no building stands there",
            (Spoil::Raid, Some(rival)) if self.state.players[&rival].gold == 0 => "there is no gold to raid",
            _ => return Ok(()),
        })
    }

    pub fn refuse(self, wish: Wish, bar: Bar) -> Refusal {
        let names = self.world.names;
        let rule = match bar {
            Bar::LastSection => "C9",
            _ if wish.spoil == Spoil::Try => "C7",
            _ => "C6",
        };
        let why = match bar {
            _ if wish.spoil != Spoil::Try && !self.rules(wish.spoil).any(|rule| wish.is_of(rule)) => {
                "the rules put no price on that".into()
            }
            Bar::Plain(why) => why.into(),
            Bar::LastSection => "it is its owner's last section".into(),
            Bar::Price(price) => {
                let credits = self.state.players[&self.player].round.credits;
                format!("it costs {}, and it has {credits}", count(price as usize, "credit"))
            }
            Bar::Conditions => {
                let rules = self.rules(wish.spoil).filter(|rule| wish.is_of(rule));
                format!("that is allowed only {}", or_list(rules.map(|rule| and_list(rule.conditions(names)))))
            }
        };
        let reason = format!("{} cannot {}: {why}", self.player.name(names), wish.words(names));
        Refusal::Illegal { rule, reason }
    }

    /// C7: what a try for a rival's section needs. A rule is about the owner only if it says `role = "defender"`.
    pub fn check(self, at: SectionId) -> Check<'a> {
        let Self { state, world, player } = self;
        let changing = |side, foe, role| {
            world
                .house
                .changing(&["try"], &Situation { role: Some(role), ..state.situation(world, side, foe, Some(at)) })
        };
        let owner = state.plots[at].owner;
        let theirs = owner.into_iter().flat_map(|owner| changing(owner, Some(player), Role::Defender));
        let theirs = theirs.filter(|(rule, _)| rule.when.role == Some(Role::Defender));
        let building = state.building(world, at).and_then(|building| Some((&*building.name, building.add?)));
        let rules = changing(player, owner, Role::Attacker).into_iter().chain(theirs);
        Check::on_dice(state.figures.try_dice, state.figures.try_need, building, rules)
    }

    /// "4 credits", or "needs 6+".
    pub fn cost(self, wish: Wish) -> String {
        match (self.judge(wish), wish.at.filter(|_| wish.spoil == Spoil::Try).map(|at| self.check(at))) {
            (Ok(Some((_, price))) | Err(Bar::Price(price)), _) => count(price as usize, "credit"),
            (Ok(None), Some(check)) if check.skip => "no roll".into(),
            (Ok(None), Some(check)) => format!("needs {}+", check.needed),
            _ => String::new(),
        }
    }

    /// That a try wins the section.
    pub fn chance(self, at: SectionId) -> f64 {
        self.check(at).total_chance(&totals_of(self.state.figures.try_dice))
    }
}

impl Wish<'_> {
    fn is_of(self, rule: &Rule) -> bool {
        match (self.spoil, self.item) {
            (Spoil::Buy, Some(name)) => rule.name == name,
            (_, Some(name)) => rule.building.is_empty() || rule.building.iter().any(|listed| listed == name),
            (_, None) => true,
        }
    }

    pub fn target(self) -> Option<Value> {
        self.at.map(Value::Section).or(self.rival.map(Value::Faction))
    }

    /// "build city 12"
    pub fn words(self, names: &Names) -> String {
        let target = self.at.map(|at| at.name(names)).or(self.rival.map(|rival| rival.name(names)));
        [Some(self.spoil.id()), self.item, target.as_deref()].into_iter().flatten().join(" ")
    }
}
