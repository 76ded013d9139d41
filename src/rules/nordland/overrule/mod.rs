//! Overrulings, newcomers and withdrawals.

mod banners;
mod battles;
mod realms;
mod tidy;

use super::{
    Nordland, Phase, World,
    state::{Place, Realm},
};
use crate::{overrule, rules::prelude::*};
use std::collections::BTreeSet;

type Ruling<'a> = crate::overrule::Ruling<'a, Nordland>;

const KINDS: &[overrule::Kind<Nordland>] = &[
    (Term::new("razed", "whether a section is razed").also(&["raze"]), realms::razed),
    (Term::new("place", "where a banner stands").also(&["move", "put"]), banners::place),
    (Term::new("add", "a new banner, in a section").also(&["raise"]), banners::add),
    (Term::new("remove", "a banner is dissolved").also(&["dissolve"]), banners::remove),
    (Term::new("scatter", "a banner leaves the map until it can be placed"), banners::scatter),
    (Term::new("fortified", "whether a banner is fortified").also(&["fortify"]), banners::fortified),
    (Term::new("order", "a banner's order, until Execute is resolved").secret(), banners::order),
    (Term::new("betrayed", "whether the first faction has betrayed the second"), realms::betrayed),
    (Term::new("hq", "which section is a faction's HQ"), realms::hq),
    (Term::new("siege", "the ends of turn for which an HQ has been lost"), realms::siege),
    (Term::new("points", "a banner's points on its battle's sheet"), battles::points),
    (Term::new("defender", "the banner that defends in its battle"), battles::defender),
    (Term::new("sheet", "a battle's sheet is made afresh"), battles::sheet),
];

impl Overrule for Nordland {
    fn kinds() -> Vec<&'static overrule::Kind<Self>> {
        KINDS.iter().collect()
    }

    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>) {
        self.sections[at].owner = owner;
    }

    fn open_to_ruling(&self, ruling: &Ruling) -> Result<Vec<BattleId>, Refusal> {
        if ruling.world.phase == Phase::Retreats && ruling.is_underway() {
            return not_now("the results have been carried out; overrule the owner and the banners, or undo");
        }
        Ok(self.battles.keys().copied().map(BattleId::At).collect())
    }

    fn result_phase(ruling: &Ruling) -> Result<Phase, Refusal> {
        match ruling.world.phase {
            Phase::Battles | Phase::Retreats => Ok(Phase::Battles),
            _ => not_now("no result is open; overrule the owner and the banners, or `correct` the old result"),
        }
    }

    fn cancel(&mut self, ruling: &mut Ruling, battle: BattleId, form: &mut Form) -> Result<String, Halt> {
        battles::cancel(self, ruling, battle.section().ok_or(Halt::Paused)?, form)
    }

    fn set_army(&mut self, _: World, faction: FactionId, name: String) {
        self.realm_mut(faction).army = Some(name.into());
    }

    fn army_meant(world: World, name: &str) -> Option<String> {
        world.house.army_meant(super::house::rule_book(), name)
    }

    fn may_start(&self, world: World, faction: FactionId, at: SectionId) -> Result<(), String> {
        realms::may_be_hq(self, world, faction, at)?;
        self.standing_in(at).next().map_or(Ok(()), |banner| Err(say!(world.names, "{} stands there", banner)))
    }

    /// N1: the HQ alone, with one banner in it.
    fn admit(&mut self, _: &mut Ruling, faction: FactionId, hq: SectionId) {
        let (army, last_banner) = self.realms.remove(&faction).map_or((None, 0), |old| (old.army, old.last_banner));
        let (allies, betrayed_by) = (BTreeSet::new(), BTreeSet::new());
        self.realms.insert(faction, Realm { army, hq, last_banner, hq_lost_for: 0, allies, betrayed_by, out: false });
        (self.sections[hq].owner, self.sections[hq].razed) = (Some(faction), false);
        self.raise(faction, Place::Field(hq));
    }

    /// As in N22.
    fn withdraw(&mut self, faction: FactionId, heir: Option<FactionId>) {
        self.put_out(faction, heir);
        self.banners.retain(|banner, _| banner.faction != faction);
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        tidy::all(self, ruling, before);
        Ok(())
    }
}
