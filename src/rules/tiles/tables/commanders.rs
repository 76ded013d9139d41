//! The effects that can only befall a commander, who is known here by an index among the player's heroes.

use super::{Die, Spec, apply::Applied, roll::Rolling};
use crate::rules::tiles::{event::Event, prelude::*, roster::Fate};

/// A free item and a lost one each leave a line on the roster, which the other strikes out.
fn free_item(item: &str) -> EffectKind {
    EffectKind::Rule(format!("{item} at no cost"))
}

fn lost_item(item: &str) -> EffectKind {
    EffectKind::Note(format!("{item} is lost and cannot be bought again"))
}

impl<V: Variant> Rolling<'_, '_, '_, V> {
    pub fn befall(&mut self, spec: &Spec, fate: impl FnOnce(&mut Self, usize) -> Applied<V>) -> Applied<V> {
        match self.holder(spec.on())? {
            Some(Holder::Hero(index)) => fate(self, index),
            _ => Ok(None),
        }
    }

    pub fn miss(&mut self, index: usize) -> Applied<V> {
        let effect = self.effect_on(index, EffectKind::Miss, Until::Battle);
        Ok(Some(self.record(self.occasion.faction, effect)))
    }

    pub fn die(&mut self, index: usize) -> Applied<V> {
        self.realm().kill(index);
        Ok(Some(Event::Died { faction: self.occasion.faction, hero: self.hero_name(index) }))
    }

    pub fn capture(&mut self, index: usize) -> Applied<V> {
        let Some(captor) = self.occasion.opponent else { return Ok(None) };
        self.realm().heroes[index].fate = Some(Fate::HeldBy(captor));
        Ok(Some(Event::Captured { faction: self.occasion.faction, hero: self.hero_name(index), captor }))
    }

    pub fn gain_wargear(&mut self, spec: &Spec, index: usize) -> Applied<V> {
        let item = self.name(spec, "piece of wargear")?;
        self.strike(index, &lost_item(&item));
        let effect = self.effect_on(index, free_item(&item), Until::Campaign);
        let wargear = &mut self.realm().heroes[index].wargear;
        if !wargear.contains(&item) {
            wargear.push(item);
        }
        Ok(Some(self.record(self.occasion.faction, effect)))
    }

    pub fn lose_wargear(&mut self, index: usize) -> Applied<V> {
        let carried = self.realm().heroes[index].wargear.len();
        let Some(lot) = self.lot(carried)? else { return Ok(None) };
        let item = self.realm().heroes[index].wargear.remove(lot);
        self.strike(index, &free_item(&item));
        let effect = self.effect_on(index, lost_item(&item), Until::Campaign);
        Ok(Some(self.record(self.occasion.faction, Effect { flaw: true, ..effect })))
    }

    pub fn lose_upgrade(&mut self, index: usize) -> Applied<V> {
        let is_earned =
            |effect: &Effect| effect.holder == Holder::Hero(index) && effect.until == Until::Campaign && !effect.flaw;
        let earned = self.realm().effects.iter().positions(is_earned).collect_vec();
        let Some(lot) = self.lot(earned.len())? else { return Ok(None) };
        let lost = self.realm().effects.remove(earned[lot]);
        let holder = self.game.empires.distinct_name(self.step.world.names, self.occasion.faction, &lost.holder);
        Ok(Some(Event::Lost { owner: Some(lost.holder.id(self.occasion.faction)), holder, what: lost.kind.words() }))
    }

    /// One of `count` things at random, by D6s. A roll that would favour some is made again.
    fn lot(&mut self, count: usize) -> Result<Option<usize>, Wait> {
        if count == 0 {
            return Ok(None);
        }
        loop {
            let (mut drawn, mut outcomes) = (0, 1);
            while outcomes < count {
                drawn = drawn * 6 + usize::from(self.roll(Die::D6)?) - 1;
                outcomes *= 6;
            }
            let share = outcomes / count;
            if drawn < share * count {
                return Ok(Some(drawn / share));
            }
        }
    }

    fn realm(&mut self) -> &mut Realm {
        self.game.empires.realm_mut(self.occasion.faction)
    }

    fn hero_name(&self, index: usize) -> String {
        self.game.empires.hero_name(self.occasion.faction, index)
    }

    fn effect_on(&mut self, index: usize, kind: EffectKind, until: Until) -> Effect {
        self.game.empires.new_effect(kind, Holder::Hero(index), until, self.source.clone())
    }

    fn strike(&mut self, index: usize, kind: &EffectKind) {
        self.realm().effects.retain(|effect| effect.holder != Holder::Hero(index) || effect.kind != *kind);
    }
}
