//! Choosing a tile or an army, with what a player needs to know of each beside it.

use super::{
    Step, TileGame, Variant,
    empires::Empires,
    view::{army_hint, tile_hint},
};
use crate::rules::prelude::*;

pub fn choose_tile<V: Variant>(
    game: &TileGame<V>,
    form: &mut Form,
    prompt: &str,
    tiles: &[SectionId],
) -> Result<SectionId, Halt> {
    let names = form.names;
    form.choose(Choice::new(prompt, tiles.iter().copied()).hint(&|&at| tile_hint(game, names, at)))
}

pub fn choose_army(empires: &Empires, form: &mut Form, prompt: &str, armies: &[PieceId]) -> Result<PieceId, Halt> {
    let names = form.names;
    form.choose(Choice::new(prompt, armies.iter().copied()).hint(&|&army| army_hint(empires, &names.map, army)))
}

/// A question that is one tile. `None` if there are none.
pub fn pick_tile<V: Variant>(
    game: &TileGame<V>,
    step: &mut Step<V>,
    ask: Ask,
    tiles: &[SectionId],
) -> Result<Option<SectionId>, Wait> {
    let names = step.world.names;
    step.pick(ask, "the tile", tiles, &|&at| tile_hint(game, names, at))
}

/// A question that is one army. `None` if there are none.
pub fn pick_army<V: Variant>(
    game: &TileGame<V>,
    step: &mut Step<V>,
    ask: Ask,
    armies: &[PieceId],
) -> Result<Option<PieceId>, Wait> {
    let map = step.world.map;
    step.pick(ask, "the army", armies, &|&army| army_hint(&game.empires, map, army))
}

/// `tiles` with `first` at the front, where a question takes its default from.
pub fn preferring(first: Option<SectionId>, tiles: impl IntoIterator<Item = SectionId>) -> Vec<SectionId> {
    let mut tiles: Vec<SectionId> = tiles.into_iter().collect();
    tiles.order_by_key(|&at| Some(at) != first);
    tiles
}
