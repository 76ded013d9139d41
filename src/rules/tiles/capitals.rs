//! Capitals: the first one at set-up, and T11 for one that is lost.

use super::{event::Event, view};
use crate::rules::tiles::prelude::*;
use std::cmp::Reverse;

/// Turn 0: the capital that the setup file gave, or else the player's pick. The default is a fair start of the
/// map, else the tile farthest from other empires. On a full map there is none, and the player is out.
pub fn pick_first<V: Variant>(
    game: &mut TileGame<V>,
    step: &mut Step<V>,
    faction: FactionId,
) -> Result<Option<SectionId>, Wait> {
    let (empires, world) = (&game.empires, step.world);
    if let Some(given) = empires.capital(faction) {
        return Ok(Some(given));
    }
    let fair = world.map.starts.get(&empires.realms.len()).map_or(&[][..], Vec::as_slice);
    let steps = world.map.distances(world.map.ids().filter(|&at| empires.tiles[at].owner.is_some()));
    let mut tiles: Vec<SectionId> =
        if empires.size(faction) > 0 { empires.tiles_of(faction).collect() } else { empires.free_tiles().collect() };
    tiles.order_by_key(|at| (!fair.contains(at), Reverse(steps[*at])));
    let hint = |at: &SectionId| {
        let fairness = if fair.contains(at) { "a fair start; " } else { "" };
        format!("{fairness}{}", view::tile_hint(game, world.names, *at))
    };
    let seat = format!("the {}", V::CAPITAL);
    let text = &|| say!(world.names, "Where is {seat} of {}?", faction);
    let ask = Ask { label: Label::new(Query::Capital, faction), rule: V::SET_UP_RULE, text };
    let capital = step.pick(ask, &seat, &tiles, &hint)?;
    game.empires.realm_mut(faction).capital = capital;
    match capital {
        Some(at) => game.empires.tiles[at].owner = Some(faction),
        None => step.emit_all(game.empires.put_out(faction)),
    }
    Ok(capital)
}

/// The first player whose capital is no longer theirs.
pub fn first_to_have_lost(empires: &Empires) -> Option<FactionId> {
    empires.living().find(|&faction| empires.capital(faction).is_some_and(|capital| !empires.owns(faction, capital)))
}

/// The player names another of their tiles, or is out for want of one.
pub fn replace<V: Variant>(game: &mut TileGame<V>, step: &mut Step<V>, faction: FactionId) -> Result<(), Wait> {
    let (names, seat, tiles) = (step.world.names, V::CAPITAL, game.empires.tiles_of(faction).collect_vec());
    let text = &|| say!(names, "{} has lost its {seat}. Where is the new one?", faction);
    let ask = Ask { label: Label::new(Query::Capital, faction), rule: "T11", text };
    match game.pick(step, ask, "the tile", &tiles)? {
        Some(at) => {
            game.empires.realm_mut(faction).capital = Some(at);
            step.emit(Event::Capital { faction, at });
        }
        None => step.emit_all(game.empires.put_out(faction)),
    }
    Ok(())
}

impl Empires {
    /// Its relations end, its captives go free, and its armies and roster go.
    pub fn put_out<E>(&mut self, faction: FactionId) -> Vec<Event<E>> {
        for other in self.living().collect_vec() {
            self.relate::<()>([faction, other], Relation::Neutral);
        }
        let captives = self.captives().into_iter().filter(|captive| captive.captor == faction);
        let mut events = captives.map(|captive| self.free(captive.owner, captive.index)).collect_vec();
        let realm = self.realm_mut(faction);
        *realm = Realm { out: true, race: realm.race.take(), ..Realm::default() };
        self.armies.retain(|army, _| army.faction != faction);
        events.push(Event::Out(faction));
        events
    }
}
