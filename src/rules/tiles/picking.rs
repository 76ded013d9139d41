//! Choosing a tile or an army, with what a player needs to know of each beside it.

use super::view::{army_hint, tile_hint};
use crate::rules::tiles::prelude::*;

fn hint<V: Variant>(game: &TileGame<V>, names: &Names, option: &impl Pick) -> String {
    match option.value() {
        Value::Section(at) => tile_hint(game, names, at),
        Value::Piece(army) => army_hint(&game.empires, &names.map, army),
        Value::Term(term) => term.help.into(),
        _ => String::new(),
    }
}

impl<V: Variant> TileGame<V> {
    /// A field that is one of `options`.
    pub fn choose<T: Pick + Clone>(&self, form: &mut Form, prompt: &str, options: &[T]) -> Result<T, Halt> {
        let names = form.names;
        form.choose(Choice::new(prompt, options.to_vec()).hint(&|option| hint(self, names, option)))
    }

    /// A question that is one of `options`. `None` if there are none.
    pub fn pick<T: Pick + Clone>(
        &self,
        step: &mut Step<V>,
        ask: Ask,
        prompt: &str,
        options: &[T],
    ) -> Result<Option<T>, Wait> {
        let names = step.world.names;
        step.pick(ask, prompt, options, &|option| hint(self, names, option))
    }
}

/// `tiles` with `first` at the front, where a question takes its default from.
pub fn preferring(first: Option<SectionId>, tiles: impl IntoIterator<Item = SectionId>) -> Vec<SectionId> {
    let mut tiles: Vec<SectionId> = tiles.into_iter().collect();
    tiles.order_by_key(|&at| Some(at) != first);
    tiles
}
