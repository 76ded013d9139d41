//! Overrulings, newcomers and withdrawals.

mod forecast;
mod kinds;

use super::{GOES, Phase, Vogen, World, battles, state::Scoring};
use crate::{
    engine::Stage,
    forecast::Forecast,
    overrule::{Overrule, yes_or_no},
    rules::prelude::*,
};
use kinds::OverruleKind;

type Ruling<'a> = crate::overrule::Ruling<'a, Vogen>;

terms! {
    pub enum Setting {
        Scoring => Term::new("scoring", "how Victory Points count"),
        ExpandFromContested => Term::new("expand-from-contested", "whether a contested pin can be placed from"),
    }
}

impl Overrule for Vogen {
    type OverruleKind = OverruleKind;
    type Setting = Setting;

    const SECRET_KEYS: &'static [&'static str] = &[];
    const FIXED_KEYS: &'static [&'static str] = &["last_battle"];

    fn overrule(&mut self, ruling: &mut Ruling, matter: OverruleKind, form: &mut Form) -> Result<(), Halt> {
        kinds::overrule(self, ruling, matter, form)
    }

    fn adjust(&mut self, _: World, setting: Setting, form: &mut Form) -> Result<String, Halt> {
        Ok(match setting {
            Setting::Scoring => {
                self.scoring = form.choose(Choice::<Scoring>::any("how Victory Points count"))?;
                self.scoring.id().into()
            }
            Setting::ExpandFromContested => {
                self.expand_from_contested = yes_or_no(form, "whether they can", self.expand_from_contested)?;
                self.expand_from_contested.to_string()
            }
        })
    }

    fn set_army(&mut self, _: World, player: FactionId, name: String) {
        self.player_mut(player).army = Some(name);
    }

    /// V2: on the edge, for as long as it has a free square.
    fn may_start(&self, world: World, _: FactionId, at: SectionId) -> Result<(), String> {
        match &self.squares[at].pins[..] {
            [] if world.map[at].edge || self.free_edges(world.map).is_empty() => Ok(()),
            [] => Err("it is not on the city's edge (V2)".into()),
            [_] if self.squares.iter().all(|(_, square)| !square.pins.is_empty()) => Ok(()),
            pins => Err(say!(world.names, "it has a pin of {}", pins)),
        }
    }

    fn admit(&mut self, _: &mut Ruling, player: FactionId, at: SectionId) {
        self.player_mut(player).out = false;
        self.order.push(player);
        self.squares[at].pins = vec![player];
    }

    /// What it contested is left to the other side.
    fn withdraw(&mut self, _: &mut Ruling, player: FactionId, heir: Option<FactionId>) {
        for square in self.squares.values_mut().filter(|square| square.pins.contains(&player)) {
            square.pins.retain(|&pin| pin != player);
            square.pins.extend(heir.filter(|_| square.pins.is_empty()));
        }
        self.put_out(player, &mut drop);
        self.player_mut(player).absence = None;
    }

    fn tidy(&mut self, ruling: &mut Ruling, before: &Self) -> Result<(), Refusal> {
        let world = ruling.world;
        let changed: Vec<SectionId> =
            world.map.ids().filter(|&at| self.squares[at].pins != before.squares[at].pins).collect();
        self.battles.retain(|number, battle| {
            battle.squares.retain(|at| !changed.contains(at));
            if battle.squares.is_empty() {
                ruling.say(format!("battle {number} is off"));
            }
            !battle.squares.is_empty()
        });
        changed.into_iter().for_each(|at| repin(self, ruling, before, at));
        let pinless = |&player: &FactionId| self.pins_of(player).next().is_none();
        if let Some(player) = self.living().filter(pinless).find(|&player| before.pins_of(player).next().is_some()) {
            return Err(Refusal::NotNow(say!(world.names, "{} would have no pin left; `withdraw` it instead", player)));
        }
        let to_play = self.whose_go().is_some() || self.battles.values().any(|battle| battle.size.is_none());
        if world.phase == Phase::Place && to_play && matches!(ruling.stage, Stage::Open | Stage::Resolved) {
            ruling.stage = Stage::Entering(GOES.into());
        }
        Ok(())
    }

    fn forecast(&self, world: World, _: &Stage, _: Viewer) -> Forecast {
        forecast::forecast(self, world)
    }
}

/// What follows from a square's new pins, as it would after a go.
fn repin(state: &mut Vogen, ruling: &mut Ruling, before: &Vogen, at: SectionId) {
    let (world, pins) = (ruling.world, state.squares[at].pins.clone());
    if pins.first() != before.squares[at].pins.first() {
        state.squares[at].dots = 0;
    }
    pins.iter().for_each(|&player| state.player_mut(player).arrived = true);
    if state.claim(world.board, at).is_some() {
        ruling.say(say!(world.names, "{} scores for {}", pins, at));
    }
    if let [defender, attacker] = pins[..] {
        if state.allied([defender, attacker]) {
            state.set_alliance([defender, attacker], false);
            ruling.say(say!(world.names, "{} are no longer allies", pins));
        }
        battles::contest(state, world.turn, at);
        ruling.say(say!(world.names, "{} fight for it", pins));
    }
}
