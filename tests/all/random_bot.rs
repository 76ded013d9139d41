//! A bot that plays every side at random, results and alliances too, so that it reaches every rule.

use wartable::{
    form::{Actor, ClubCommand, Command, FormId, Value, Word},
    game::Game,
    sim::{Lots, Player},
};

/// An action, such as an alliance, is tried in one of this many phases that allow it.
const ACTION_RARITY: u64 = 6;

pub struct RandomBot {
    lots: Lots,
    /// The turn and phase that `pending` was listed in.
    listed_in: Option<(u32, &'static str)>,
    pending: Vec<FormId>,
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
                self.lots.fill(game, FormId::Answer(question.label.clone()), Player::Weighted)?,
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
            if let Some(command) = self.lots.fill(game, form, Player::Weighted) {
                return Some((actor, command));
            }
        }
        // An action, or a new round of the same phase, may have brought more games.
        Some((Actor::Organizer, self.lots.fill(game, FormId::Result(*game.unplayed().first()?), Player::Weighted)?))
    }
}
