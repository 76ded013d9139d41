//! Which colour each faction has. Pictures and the terminal both start from this.

use super::{Colour, FactionId, Named, Names};
use itertools::{Itertools, iproduct};
use std::sync::Arc;

impl Names {
    /// Each faction has the colour it chose, else the one in its name ("Red Hand"), else a free one. No two are the same.
    pub fn colours(&self) -> Vec<Colour> {
        let chosen = self.factions.iter().map(|faction| faction.colour).enumerate();
        let named = self.factions.iter().map(|faction| faction.id.split('-').find_map(Colour::named)).enumerate();
        let mut colours = vec![None; self.factions.len()];
        for (index, wish) in chosen.chain(named) {
            colours[index] = colours[index].or(wish.filter(|wish| !colours.contains(&Some(*wish))));
        }
        let mut taken = colours.iter().flatten().copied().collect_vec();
        let mut take_free = || {
            let free = free_colour(&taken);
            taken.push(free);
            free
        };
        colours.into_iter().map(|colour| colour.unwrap_or_else(&mut take_free)).collect()
    }

    /// Gives a faction a colour, unless another has it.
    pub(crate) fn set_colour(&mut self, faction: FactionId, colour: Colour) -> Result<(), String> {
        let mut colours = self.colours();
        if let Some(other) = self.faction_ids().find(|&other| other != faction && colours[other.index()] == colour) {
            return Err(format!("{} has the colour {} already", other.name(self), colour.word()));
        }
        colours[faction.index()] = colour;
        self.keep_colours(&colours);
        Ok(())
    }

    /// Sees to it that the first factions have `colours`, whatever else has changed.
    pub(super) fn keep_colours(&mut self, colours: &[Colour]) {
        if !self.colours().starts_with(colours) {
            for (faction, &colour) in Arc::make_mut(&mut self.factions).iter_mut().zip(colours) {
                faction.colour = Some(colour);
            }
        }
    }
}

/// The named colour that is least like those `taken`. When the names run out, the mixture that is farthest from them.
pub fn free_colour(taken: &[Colour]) -> Colour {
    const LEVELS: [u8; 5] = [0x28, 0x58, 0x88, 0xb8, 0xe8];
    let named = Colour::NAMED.into_iter().map(|(_, colour)| colour).filter(|colour| !taken.contains(colour));
    let clashes = |colour: &Colour| taken.iter().filter(|other| colour.could_pass_for(**other)).count();
    named.min_by_key(clashes).unwrap_or_else(|| {
        let room = |colour: &Colour| taken.iter().map(|other| colour.distance(*other)).min();
        let mixtures = iproduct!(LEVELS, LEVELS, LEVELS).map(|parts| Colour(parts.into()));
        mixtures.max_by_key(room).unwrap_or(Colour::hex(0))
    })
}
