//! The effects that reach another player. The roller picks among all rivals, and the rest of the row keeps to that one.

use super::{Against, On, Spec, apply::Applied, changes::kinds, roll::Rolling};
use crate::rules::tiles::prelude::*;

impl<V: Variant> Rolling<'_, '_, '_, V> {
    /// Any player who is no ally.
    fn is_rival(&self, other: FactionId) -> bool {
        self.game.empires.hostile(self.occasion.faction, other) && self.rival.is_none_or(|picked| picked == other)
    }

    fn reaches(&self, spec: &Spec, other: FactionId) -> bool {
        self.is_rival(other) && (spec.against != Some(Against::Opponent) || self.occasion.opponent == Some(other))
    }

    pub fn pick_rival(&mut self) -> Result<(), Wait> {
        if self.rival.is_none() {
            let rivals = self.game.empires.living().filter(|&other| self.is_rival(other)).collect_vec();
            self.rival = self.choose("Which rival?", "the player", &rivals)?;
        }
        Ok(())
    }

    fn rival_tile(
        &mut self,
        spec: &Spec,
        question: &str,
        fits: impl Fn(&Self, SectionId) -> bool,
    ) -> Result<Option<SectionId>, Wait> {
        let is_reached = |at: SectionId| self.game.owner_of(at).is_some_and(|owner| self.reaches(spec, owner));
        let tiles = self.step.world.map.ids().filter(|&at| is_reached(at) && fits(self, at)).collect_vec();
        let picked = self.choose(question, "the tile", &tiles)?;
        self.rival = picked.and_then(|at| self.game.owner_of(at)).or(self.rival);
        Ok(picked)
    }

    /// A die alone takes neither a capital nor a special tile.
    fn can_change_hands(&self, at: SectionId) -> bool {
        !self.game.empires.is_capital(at) && self.game.empires.tiles[at].special.is_none()
    }

    pub fn has_named_building(&self, spec: &Spec, at: SectionId) -> bool {
        kinds::<V>(spec).any(|kind| V::counts_as(self.game, self.step.world, at, kind))
    }

    /// Whether the effect can destroy the building there. A capital's City is spared.
    pub fn can_demolish(&self, spec: &Spec, at: SectionId) -> bool {
        let empires = &self.game.empires;
        self.has_named_building(spec, at)
            && !(empires.is_capital(at) && empires.tiles[at].building == Some(Building::City))
    }

    pub fn free_rival_tile(&mut self, spec: &Spec) -> Applied<V> {
        let picked = self.rival_tile(spec, "Which rival's tile turns neutral?", Self::can_change_hands)?;
        Ok(picked.and_then(|at| self.game.empires.abandon(at)))
    }

    /// Anywhere on the map. Unless a building is named, a rival's must be bare.
    pub fn take_tile(&mut self, spec: &Spec) -> Applied<V> {
        const QUESTION: &str = "Which tile is taken?";
        let picked = if spec.on() == On::Rival {
            let fits = |row: &Self, at| match spec.names[..] {
                _ if !row.can_change_hands(at) => false,
                [] => row.game.empires.tiles[at].building.is_none(),
                _ => row.has_named_building(spec, at),
            };
            self.rival_tile(spec, QUESTION, fits)?
        } else {
            let fits = |&at: &SectionId| spec.names.is_empty() || self.has_named_building(spec, at);
            let tiles = self.game.empires.free_tiles().filter(fits).collect_vec();
            self.choose(QUESTION, "the tile", &tiles)?
        };
        Ok(picked.map(|at| self.game.empires.annex(self.occasion.faction, at)))
    }

    pub fn demolish_rival(&mut self, spec: &Spec) -> Applied<V> {
        let picked =
            self.rival_tile(spec, "Which rival's building is destroyed?", |row, at| row.can_demolish(spec, at))?;
        Ok(picked.and_then(|at| self.game.empires.demolish(at)))
    }

    /// One on the map that has no battle to fight.
    pub fn rival_army(&mut self, spec: &Spec) -> Result<Option<PieceId>, Wait> {
        let empires = &self.game.empires;
        let is_free =
            |army: &PieceId| empires.open_battles().all(|number| !empires.battles[&number].sides.contains(army));
        let armies =
            empires.fielded().map(|(army, _)| army).filter(|army| self.reaches(spec, army.faction) && is_free(army));
        let armies = armies.collect_vec();
        let picked = self.choose("Which rival's army?", "the army", &armies)?;
        self.rival = picked.map(|army| army.faction).or(self.rival);
        Ok(picked)
    }
}
