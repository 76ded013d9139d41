//! The effects that change the map, the relics or the relations at once.

use super::{
    super::{Variant, empires::Building, event::Event, relations::Relation},
    Do, Spec,
    roll::Rolling,
};
use crate::{
    engine::{FactionId, Named, Terms, Wait},
    map::SectionId,
};
use itertools::Itertools;

impl<V: Variant> Rolling<'_, '_, '_, V> {
    /// `None` if there is nothing that it could apply to.
    pub fn change(&mut self, spec: &Spec, amount: i32) -> Result<Option<()>, Wait> {
        let event = match spec.action {
            Do::Relic | Do::LoseRelic => self.relic(spec)?,
            Do::GainTile | Do::LoseTile => self.tile(spec.action == Do::GainTile)?,
            Do::Build => self.build(spec)?,
            Do::Demolish => self.demolish(spec)?,
            Do::Move | Do::Remove => self.shift((spec.action == Do::Move).then_some(amount))?,
            Do::Ally => self.relate(Relation::Ally)?,
            Do::Enemy => self.relate(Relation::Enemy)?,
            _ => self.relate(Relation::Neutral)?,
        };
        Ok(event.map(|event| self.step.emit(event)))
    }

    fn relic(&mut self, spec: &Spec) -> Result<Option<Event<V::Event>>, Wait> {
        let faction = self.occasion.faction;
        let holder = faction.name(self.step.world.names);
        if spec.action == Do::Relic {
            let relic = self.name(spec, "relic")?;
            self.game.empires.realm_mut(faction).relics.push(relic.clone());
            return Ok(Some(Event::Found { faction, relic }));
        }
        let relics: Vec<String> = self.game.empires.realms[&faction].relics.iter().unique().cloned().collect();
        Ok(self.choose("Which relic is lost?", "the relic", &relics)?.map(|relic| {
            self.game.empires.take_relic(faction, &relic);
            Event::Lost { holder, what: format!("the relic {relic}") }
        }))
    }

    fn tile(&mut self, gained: bool) -> Result<Option<Event<V::Event>>, Wait> {
        let (empires, faction, map) = (&self.game.empires, self.occasion.faction, self.step.world.map);
        let tiles: Vec<SectionId> = match gained {
            true => empires.free_tiles().filter(|&at| V::borders(empires, map, faction, at)).collect(),
            false => empires.tiles_of(faction).filter(|&at| Some(at) != empires.realms[&faction].capital).collect(),
        };
        Ok(self.choose("Which tile?", "the tile", &tiles)?.map(|at| {
            self.game.empires.tiles[at].owner = gained.then_some(faction);
            if gained { Event::Annexed { faction, at, from: None } } else { Event::Abandoned { faction, at } }
        }))
    }

    fn kinds(spec: &Spec) -> Vec<Building> {
        V::BUILDINGS
            .iter()
            .copied()
            .filter(|kind| spec.names.is_empty() || spec.names.iter().any(|name| name == kind.id()))
            .collect()
    }

    fn build(&mut self, spec: &Spec) -> Result<Option<Event<V::Event>>, Wait> {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let sites = |kind: Building| -> Vec<SectionId> {
            empires.tiles_of(faction).filter(|&at| V::buildable(empires, at).contains(&kind)).collect()
        };
        let mut options: Vec<(Building, Vec<SectionId>)> =
            Self::kinds(spec).into_iter().map(|kind| (kind, sites(kind))).collect();
        options.retain(|(_, sites)| !sites.is_empty());
        let kinds: Vec<Building> = options.iter().map(|(kind, _)| *kind).collect();
        let picked = self.choose("Which building?", "the building", &kinds)?;
        let Some((building, sites)) = options.into_iter().find(|(kind, _)| Some(*kind) == picked) else {
            return Ok(None);
        };
        Ok(self
            .choose("Where is it built?", "the tile", &sites)?
            .map(|at| self.game.empires.build(faction, at, building)))
    }

    /// P9: the building nearest the battle or the mine; the player picks among equals. A capital's City is spared.
    fn demolish(&mut self, spec: &Spec) -> Result<Option<Event<V::Event>>, Wait> {
        let (empires, faction) = (&self.game.empires, self.occasion.faction);
        let steps = self.step.world.map.distances(self.occasion.at);
        let spared = |at: SectionId| {
            Some(at) == empires.realms[&faction].capital && empires.tiles[at].building == Some(Building::City)
        };
        let standing = empires.tiles_of(faction).filter(|&at| {
            !spared(at) && empires.tiles[at].building.is_some_and(|kind| Self::kinds(spec).contains(&kind))
        });
        let nearest = standing.min_set_by_key(|&at| steps[at].unwrap_or(u32::MAX));
        let picked = self.choose("Which building is lost?", "its tile", &nearest)?;
        Ok(picked.and_then(|at| {
            Some(Event::Demolished { faction, at, building: self.game.empires.tiles[at].building.take()? })
        }))
    }

    /// Moves an army up to `steps`, or else removes it.
    fn shift(&mut self, steps: Option<i32>) -> Result<Option<Event<V::Event>>, Wait> {
        let Some(army) = self.army(|rolling, army| rolling.game.empires.at(army).is_some())? else { return Ok(None) };
        let Some(steps) = steps else {
            self.game.empires.put(army, None);
            return Ok(Some(Event::Removed { army, cornered: false }));
        };
        let reach = self.game.empires.within_reach(self.step.world.map, army, steps);
        Ok(self
            .choose("Where does it go?", "the tile", &reach)?
            .and_then(|to| self.game.empires.march(army, to, Vec::new())))
    }

    fn relate(&mut self, relation: Relation) -> Result<Option<Event<V::Event>>, Wait> {
        let faction = self.occasion.faction;
        let others: Vec<FactionId> = self.game.empires.pairs(relation).partners(faction).collect();
        Ok(self
            .choose("With which player?", "the player", &others)?
            .map(|other| self.game.empires.relate([faction, other], relation)))
    }
}
