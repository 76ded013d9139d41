//! The effects that change the map, the relics or the relations at once.

use super::{On, Spec, apply::Applied, roll::Rolling};
use crate::rules::tiles::{event::Event, movement::Rolled, prelude::*};

/// The buildings that an effect names, or all if it names none.
pub fn kinds<V: Variant>(spec: &Spec) -> impl Iterator<Item = Building> {
    V::BUILDINGS.iter().copied().filter(|kind| spec.names.is_empty() || spec.names.iter().any(|name| name == kind.id()))
}

impl<V: Variant> Rolling<'_, '_, '_, V> {
    pub fn gain_relic(&mut self, spec: &Spec) -> Applied<V> {
        let (faction, relic) = (self.occasion.faction, self.name(spec, "relic")?);
        self.game.empires.realm_mut(faction).relics.push(relic.clone());
        Ok(Some(Event::Found { faction, relic }))
    }

    pub fn lose_relic(&mut self) -> Applied<V> {
        let faction = self.occasion.faction;
        let relics = self.game.empires.realms[&faction].relics.iter().unique().cloned().collect_vec();
        let Some(relic) = self.choose("Which relic is lost?", "the relic", &relics)? else { return Ok(None) };
        self.game.empires.take_relic(faction, &relic);
        Ok(Some(Event::Lost {
            owner: Some(Id::Faction(faction)),
            holder: faction.name(self.step.world.names),
            what: format!("the relic {relic}"),
        }))
    }

    pub fn gain_tile(&mut self) -> Applied<V> {
        let (game, faction, world) = (&*self.game, self.occasion.faction, self.step.world);
        let borders = |&at: &SectionId| game.situation(world, faction, Some(at)).bordering_tiles > 0;
        let tiles = game.empires.free_tiles().filter(borders).collect_vec();
        Ok(self.choose("Which tile?", "the tile", &tiles)?.map(|at| self.game.empires.annex(faction, at)))
    }

    pub fn lose_tile(&mut self) -> Applied<V> {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let tiles = empires.tiles_of(faction).filter(|&at| !empires.is_capital(at)).collect_vec();
        Ok(self.choose("Which tile?", "the tile", &tiles)?.and_then(|at| self.game.empires.abandon(at)))
    }

    pub fn build(&mut self, spec: &Spec) -> Applied<V> {
        let possible = kinds::<V>(spec).filter(|&kind| !self.sites(kind).is_empty()).collect_vec();
        let Some(building) = self.choose("Which building?", "the building", &possible)? else { return Ok(None) };
        let site = self.choose("Where is it built?", "the tile", &self.sites(building))?;
        Ok(site.map(|at| self.game.empires.build(self.occasion.faction, at, building)))
    }

    fn sites(&self, kind: Building) -> Vec<SectionId> {
        let empires = &self.game.empires;
        empires.tiles_of(self.occasion.faction).filter(|&at| V::buildable(empires, at).contains(&kind)).collect()
    }

    /// P9: the building nearest the battle or the mine; the player picks among equals.
    pub fn demolish(&mut self, spec: &Spec) -> Applied<V> {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let steps = self.step.world.map.distances(self.occasion.at);
        let standing = empires.tiles_of(faction).filter(|&at| self.can_demolish(spec, at));
        let nearest = standing.min_set_by_key(|&at| steps[at].unwrap_or(u32::MAX));
        Ok(self.choose("Which building is lost?", "its tile", &nearest)?.and_then(|at| self.game.empires.demolish(at)))
    }

    pub fn move_army(&mut self, spec: &Spec, steps: i32) -> Applied<V> {
        let Some(army) = self.army_on_the_map(spec)? else { return Ok(None) };
        self.march(army, steps, Rolled::default())
    }

    /// By the campaign's own movement roll, with all that changes it.
    pub fn move_again(&mut self, spec: &Spec) -> Applied<V> {
        let Some(army) = self.army_on_the_map(spec)? else { return Ok(None) };
        let movement = self.game.movement(self.step.world, Subject::Piece(army));
        let result = movement.pace.on(self.roll_move(movement.dice)?);
        self.march(army, movement.steps(result), movement.rolled(vec![result]))
    }

    fn march(&mut self, army: PieceId, steps: i32, rolled: Rolled) -> Applied<V> {
        let reach = self.game.empires.within_reach(self.step.world.map, army, steps);
        let to = self.choose("Where does it go?", "the tile", &reach)?;
        Ok(to.and_then(|to| self.game.empires.march(army, to, rolled)))
    }

    pub fn remove_army(&mut self, spec: &Spec) -> Applied<V> {
        Ok(self.army_on_the_map(spec)?.map(|army| self.game.empires.take_off(army)))
    }

    fn army_on_the_map(&mut self, spec: &Spec) -> Result<Option<PieceId>, Wait> {
        if spec.on() == On::Rival {
            self.rival_army(spec)
        } else {
            self.army(|empires, army| empires.at(army).is_some())
        }
    }

    pub fn relate(&mut self, relation: Relation) -> Applied<V> {
        let faction = self.occasion.faction;
        let others = alliances::pairs(self.game, self.step.world, relation).partners(faction).collect_vec();
        let other = self.choose("With which player?", "the player", &others)?;
        Ok(other.map(|other| self.game.empires.relate([faction, other], relation)))
    }
}
