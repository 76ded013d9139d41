//! A bot that plays every side at random, results and alliances too, so that it reaches every rule.
//! It fills the same forms as the pickers.

use super::Player;
use crate::{
    form::{Actor, ClubCommand, Command, Field, Filler, FormId, Halt, Kind, Value, Word},
    game::Game,
    names::Names,
};
use rand::{Rng, SeedableRng, rngs::ChaCha8Rng};

/// An action, such as an alliance, is tried in one of this many phases that allow it.
const ACTION_RARITY: u64 = 6;
/// A form that checks across its fields may refuse a random filling.
const TRIES: usize = 20;

pub struct RandomBot {
    lots: Lots,
    /// The turn and phase that `pending` was listed in.
    listed_in: Option<(u32, &'static str)>,
    pending: Vec<FormId>,
}

/// Lots to draw. It maps raw words to numbers itself, since `rand` changes its sampling between versions.
pub(super) struct Lots(ChaCha8Rng);

impl Lots {
    pub fn new(words: [u64; 3]) -> Self {
        let mut key = [0; 32];
        key.chunks_mut(8).zip(words).for_each(|(bytes, word)| bytes.copy_from_slice(&word.to_le_bytes()));
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.0.next_u64() % bound.max(1)
    }
}

impl RandomBot {
    pub fn new(seed: u64, campaign: u64) -> Self {
        Self { lots: Lots::new([seed, campaign, 0]), listed_in: None, pending: Vec::new() }
    }

    /// What someone does next: an answer, a throw, a word, an order or a result, or else a step.
    pub fn next_command(&mut self, game: &dyn Game) -> (Actor, Command) {
        self.awaited(game).or_else(|| self.entry(game)).unwrap_or((Actor::Organizer, Command::Step))
    }

    fn awaited(&mut self, game: &dyn Game) -> Option<(Actor, Command)> {
        if let Some(question) = game.questions().first() {
            return Some((
                question.faction.map_or(Actor::Organizer, Actor::Faction),
                self.fill(game, FormId::Answer(question.label.clone()), Player::Weighted)?,
            ));
        }
        if game.witnessing().awaited().is_some() {
            let values = vec![Value::Text(self.lots.below(u64::MAX).to_string())];
            return Some((Actor::Organizer, Command::Enter { form: FormId::Club(ClubCommand::Word), values }));
        }
        let roll = game.awaited_rolls().first()?;
        let thrown = (roll.entered.len()..roll.dice).map(|_| 1 + self.lots.below(roll.sides.into()) as u16);
        let faces: Vec<String> = roll.entered.iter().copied().chain(thrown).map(|face| face.to_string()).collect();
        let command = game
            .fill_from(FormId::Roll, &Word::split(&format!("{} {}", roll.label.replace('/', " "), faces.join(" "))));
        Some((Actor::Organizer, command.ok()?))
    }

    fn entry(&mut self, game: &dyn Game) -> Option<(Actor, Command)> {
        if self.listed_in.replace((game.turn(), game.phase())) != self.listed_in {
            self.pending = game.forms();
        }
        while let Some(form) = self.pending.pop() {
            let actor = match &form {
                FormId::Action(_) if self.lots.below(ACTION_RARITY) > 0 => continue,
                FormId::Order(subject) => Actor::Faction(subject.faction()),
                _ => Actor::Organizer,
            };
            if let Some(command) = self.fill(game, form, Player::Weighted) {
                return Some((actor, command));
            }
        }
        // An action, or a new round of the same phase, may have brought more games.
        Some((Actor::Organizer, self.fill(game, FormId::Result(*game.unplayed().first()?), Player::Weighted)?))
    }

    pub(super) fn fill(&mut self, game: &dyn Game, form: FormId, player: Player) -> Option<Command> {
        let mut whim = RandomFiller { lots: &mut self.lots, game, form: &form, weighted: player == Player::Weighted };
        let values = (0..TRIES).find_map(|_| game.fill(&form, &mut whim).ok())?;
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
