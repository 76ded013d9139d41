//! Overrulings, newcomers and withdrawals.

mod kinds;
mod tidy;

use super::{Greyhawk, World, house::Figures, ledger::Account, state::Land};
use crate::{
    overrule::{self, cluster},
    rules::prelude::*,
};

type Ruling<'a> = crate::overrule::Ruling<'a, Greyhawk>;

impl Overrule for Greyhawk {
    const FIXED_KEYS: &'static [&'static str] =
        &["last_battle", "settling", "calling_up", "retreating", "victors", "engaged", "put_off", "ledger"];

    fn kinds() -> Vec<&'static overrule::Kind<Self>> {
        kinds::KINDS.iter().collect()
    }

    /// The troops and the bank go with the territory.
    fn set_owner(&mut self, at: SectionId, owner: Option<FactionId>) {
        self.lands[at] = owner.map_or_else(Land::default, |_| Land { owner, ..self.lands[at] });
    }

    fn cancel(&mut self, ruling: &mut Ruling, battle: BattleId, _: &mut Form) -> Result<String, Halt> {
        battle.number().and_then(|number| tidy::send_home(self, ruling.world, number)).ok_or(Halt::Paused)
    }

    fn set_army(&mut self, _: World, nation: FactionId, name: String) {
        self.nation_mut(nation).army = Some(name);
    }

    fn may_start(&self, world: World, _: FactionId, at: SectionId) -> Result<(), String> {
        let wanted = self.figures.starting_territories;
        let room = is_free(self, at) && homeland(self, world, at).len() == usize::from(wanted);
        let fault = || format!("a nation needs {wanted} joined territories that nobody holds or invades (G1)");
        ensure(room, fault)
    }

    /// G1, with the troops shared evenly.
    fn admit(&mut self, ruling: &mut Ruling, nation: FactionId, capital: SectionId) {
        let Figures { starting_points, starting_territories, .. } = self.figures;
        let (world, troops) = (ruling.world, starting_points / u32::from(starting_territories));
        let lands = homeland(self, world, capital);
        lands.iter().for_each(|&at| self.lands[at] = Land { owner: Some(nation), troops, ..Land::default() });
        let newcomer = self.nation_mut(nation);
        (newcomer.out, newcomer.capital) = (false, Some(capital));
        self.post(nation, world.turn, Account::Start, troops * u32::from(starting_territories), "a late start".into());
        ruling.say(format!("it has {troops} points in each of {}", lands.name(world.names)));
    }

    /// As in G13, its troops and cards leave and an heir gets the banks. A Capital that it has taken goes back.
    fn withdraw(&mut self, nation: FactionId, heir: Option<FactionId>) {
        for at in self.lands_of(nation).collect_vec() {
            let freed = self.living().find(|&other| other != nation && self.nations[&other].capital == Some(at));
            self.lands[at] = self.lands[at].passed_to(freed.or(heir));
        }
        self.put_out(nation);
        self.retreating.retain(|column| column.nation != nation);
        self.victors.retain(|[victor, _]| *victor != nation);
        self.invasions.values_mut().for_each(|invasion| invasion.cards.retain(|(player, _)| *player != nation));
    }

    fn keep_sheets(&mut self, world: World) {
        self.keep_briefs(world);
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        tidy::all(self, ruling, before)
    }
}

fn is_free(state: &Greyhawk, at: SectionId) -> bool {
    state.lands[at].owner.is_none() && !state.is_invaded(at)
}

fn homeland(state: &Greyhawk, world: World, capital: SectionId) -> Vec<SectionId> {
    cluster(world.map, capital, state.figures.starting_territories.into(), |at| is_free(state, at))
}
