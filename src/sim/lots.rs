//! A simulation's chance: numbers, and forms filled at random.

use super::Player;
use crate::{
    form::{Command, Field, Filler, FormId, Halt, Kind, Value},
    game::Game,
    names::Names,
};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

/// A form that checks across its fields may refuse a random filling.
const TRIES: usize = 20;

/// Lots to draw. It maps raw words to numbers itself, since `rand` changes its sampling between versions.
pub struct Lots(ChaCha8Rng);

impl Lots {
    pub fn new(words: [u64; 3]) -> Self {
        let mut key = [0; 32];
        key.chunks_mut(8).zip(words).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound.max(1)
    }

    pub fn fill(&mut self, game: &dyn Game, form: FormId, player: Player) -> Option<Command> {
        let mut filler = RandomFiller { lots: self, game, form: &form, weighted: player == Player::Weighted };
        let values = (0..TRIES).find_map(|_| game.fill(&form, &mut filler).ok())?;
        Some(Command::Enter { form, values })
    }
}

/// Picks each option with the weight that the rule set gives it, or all alike.
struct RandomFiller<'a> {
    lots: &'a mut Lots,
    game: &'a dyn Game,
    form: &'a FormId,
    weighted: bool,
}

impl Filler for RandomFiller<'_> {
    fn fill(&mut self, field: &Field, _: &Names) -> Result<Value, Halt> {
        match &field.kind {
            Kind::Choice { options, .. } => {
                let weight = |option| if self.weighted { self.game.appeal(self.form, field, option).into() } else { 1 };
                let weights: Vec<u64> = options.iter().map(weight).collect();
                let mut left = self.lots.below(weights.iter().sum());
                let passes = |weight: &u64| left.checked_sub(*weight).map(|rest| left = rest).is_some();
                let index = weights.into_iter().take_while(passes).count();
                options.get(index).cloned().map_or_else(|| field.fallback(), Ok)
            }
            Kind::Amount(range) => {
                Ok(Value::Amount(range.start() + self.lots.below(range.end().abs_diff(*range.start()) + 1) as i64))
            }
            Kind::Text | Kind::Dice => field.fallback(),
        }
    }
}
