//! Runs one campaign as its organizer would: asks the players, decides the games by points, and steps.

use super::{Lots, totals::Story};
use crate::{
    bots::DueGame,
    engine::{Outcome, Question, Rival},
    form::{Actor, Command, Field, Filler, FormId, Halt, Issued, Kind, Moment, Refusal, Status, Value, Word},
    game::Game,
    history::Campaign,
    names::{FactionId, Names, Subject},
};
use itertools::Itertools;

/// Who plays a faction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    /// The rule set's tactics.
    Sensible,
    /// Every legal option is as likely as any other.
    Random,
    /// Random, but leaning to the options that the rule set says are appealing.
    Weighted,
}

/// Something that takes commands: a bare game, which is quick, or a campaign, which keeps its history.
pub trait Door {
    fn game(&self) -> &dyn Game;
    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal>;
    /// As [`Game::answer_by_bot`], where no command need be kept.
    fn answer_by_bot(&mut self, _luck: u64) -> Option<bool> {
        None
    }
}

impl Door for Box<dyn Game> {
    fn game(&self) -> &dyn Game {
        self.as_ref()
    }

    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.execute(issued, command)
    }

    fn answer_by_bot(&mut self, luck: u64) -> Option<bool> {
        self.as_mut().answer_by_bot(luck)
    }
}

impl Door for Campaign {
    fn game(&self) -> &dyn Game {
        self.game().bare()
    }

    fn send(&mut self, issued: Issued, command: &Command) -> Result<Status, Refusal> {
        self.batch(issued).apply(command)
    }
}

pub struct Referee<'a> {
    door: &'a mut dyn Door,
    players: &'a [Player],
    /// The sensible players' luck.
    luck: u64,
    /// Fills the forms of those who play at random.
    choices: Lots,
    /// Decides the games.
    fortune: Lots,
    story: Story,
}

impl<'a> Referee<'a> {
    pub fn new(door: &'a mut dyn Door, players: &'a [Player], seed: u64, campaign: u64) -> Self {
        let mut fortune = Lots::new([seed, campaign, 1]);
        let (luck, story) = (fortune.below(u64::MAX), Story::begin(door.game()));
        Self { door, players, luck, choices: Lots::new([seed, campaign, 0]), fortune, story }
    }

    /// Plays to the end, or until a command is refused or gets nowhere; that campaign is not finished.
    pub fn play(mut self) -> Story {
        let _ = self.play_on();
        self.story.close(self.door.game());
        self.story
    }

    fn play_on(&mut self) -> Result<(), Refusal> {
        let (mut ordered_in, mut waited) = (None, false);
        while !self.door.game().is_over() {
            let game = self.door.game();
            if !game.questions().is_empty() {
                self.answer()?;
            } else if ordered_in.replace((game.turn(), game.phase())) != ordered_in {
                self.give_orders()?;
            } else if let due @ [_, ..] = &game.games_due()[..] {
                due.iter().try_for_each(|game| self.decide(game))?;
            } else {
                let waits = self.send(Actor::Organizer, &Command::Step)? == Status::Waiting;
                if waits && waited {
                    break;
                }
                waited = waits;
                continue;
            }
            waited = false;
        }
        Ok(())
    }

    /// One question at a time, so that a bare game and a campaign get the same answers.
    fn answer(&mut self) -> Result<(), Refusal> {
        let faction = self.door.game().questions()[0].faction;
        let player = faction.map(|faction| self.players[faction.index()]);
        if player == Some(Player::Sensible)
            && let Some(is_go) = self.door.answer_by_bot(self.luck)
        {
            self.story.orders += u64::from(is_go);
            return Ok(());
        }
        let game = self.door.game();
        let Question { label, default, .. } = &game.questions()[0];
        let answer = match faction.zip(player) {
            Some((faction, Player::Sensible)) => game.bot_commands(faction, self.luck).into_iter().next(),
            Some((_, player)) => self.choices.fill(game, FormId::Answer(label.clone()), player),
            None => None,
        };
        let answer = answer.map_or_else(|| game.read_answer(label, &Word::split(default)), Ok)?;
        self.send(faction.map_or(Actor::Organizer, Actor::Faction), &answer).map(drop)
    }

    fn give_orders(&mut self) -> Result<(), Refusal> {
        let game = self.door.game();
        let subjects = game.subjects();
        // All decide before any order is in, as at a club. A bot's copy of the state then has nothing to hide, and is free.
        let plan = |own: &[Subject]| match self.players[own[0].faction().index()] {
            Player::Sensible => game.bot_commands(own[0].faction(), self.luck),
            _ => Vec::new(),
        };
        let by_faction = || subjects.chunk_by(|one, other| one.faction() == other.faction());
        for (own, orders) in by_faction().zip(by_faction().map(plan).collect_vec()) {
            let faction = own[0].faction();
            match self.players[faction.index()] {
                Player::Sensible => self.obey(faction, orders)?,
                player => {
                    for &subject in own {
                        let order = self.choices.fill(self.door.game(), FormId::Order(subject), player);
                        self.obey(faction, order)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn obey(&mut self, faction: FactionId, orders: impl IntoIterator<Item = Command>) -> Result<(), Refusal> {
        orders.into_iter().try_for_each(|order| self.send(Actor::Faction(faction), &order).map(drop))
    }

    fn decide(&mut self, DueGame { id, rivals }: &DueGame) -> Result<(), Refusal> {
        let ticket = self.fortune.below(rivals.iter().map(Rival::tickets).sum());
        let form = FormId::Result(*id);
        let mut filler = AnyGrade { outcome: Outcome::among(rivals, ticket), fortune: &mut self.fortune };
        let result = Command::Enter { values: self.door.game().fill(&form, &mut filler)?, form };
        self.story.note_game(self.door.game().turn(), rivals);
        self.send(Actor::Organizer, &result).map(drop)
    }

    fn send(&mut self, by: Actor, command: &Command) -> Result<Status, Refusal> {
        let turn = self.door.game().turn();
        let status = self.door.send(Issued { by, at: Moment::EPOCH }, command)?;
        let game = self.door.game();
        self.story.orders += u64::from(game.is_order(command));
        if game.turn() > turn {
            self.story.note_fallen(game, turn);
        }
        Ok(status)
    }
}

/// Fills a result's form. Each grade that a win can be given is as likely.
struct AnyGrade<'a> {
    outcome: Outcome,
    fortune: &'a mut Lots,
}

impl Filler for AnyGrade<'_> {
    fn fill(&mut self, field: &Field, names: &Names) -> Result<Value, Halt> {
        match field.kind {
            Kind::Choice { options: [Value::Skip, grades @ ..], .. } if matches!(grades, [Value::Text(_), ..]) => {
                Ok(grades[self.fortune.below(grades.len() as u64) as usize].clone())
            }
            _ => self.outcome.fill(field, names),
        }
    }
}
