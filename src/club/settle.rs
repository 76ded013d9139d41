//! Games that were not played: postponed, drawn, forfeited, or rolled for by a house rule.

use super::{ClubChange, ClubGame, commands::offered, event::ClubEvent};
use crate::{
    dice::Face,
    engine::{BattleView, Manner, Outcome, Panes, Viewer, logged},
    form::{BattleId, Choice, Form, Halt, Issued, Refusal, Term, Terms, not_now, terms},
    names::{FactionId, Named, say},
};
use itertools::Itertools;

const SIDES: Face = 100;
const OVERDUE: &str = "overdue";
const ALL: &str = "all";

terms! {
    enum Way {
        Postpone => Term::new("postpone", "put it off").key('p'),
        Draw => Term::new("draw", "nobody wins").key('d'),
        Forfeit => Term::new("forfeit", "one side gives it up").key('f'),
        Roll => Term::new("roll", "house rule: a D100 decides, weighted by the points").key('r'),
    }
}

#[derive(Clone, Copy)]
pub enum Games {
    One(BattleId),
    Overdue,
    All,
}

#[derive(Clone, Copy)]
pub enum Settlement {
    Plain(Outcome),
    ForfeitedBy(FactionId),
    Rolled,
}

pub fn form(game: &ClubGame, battles: &[BattleView], form: &mut Form) -> Result<ClubChange, Halt> {
    let names = form.names;
    let open = offered(battles.iter(), "no game waits for a result")?;
    let find = |id: &str| open.iter().find(|battle| battle.id.name(names) == id);
    let hint = |id: &String| find(id).map_or_else(|| format!("{id} games"), |battle| battle.sides.clone());
    let ids = open.iter().map(|battle| battle.id.name(names)).chain([OVERDUE.into(), ALL.into()]);
    let id = form.choose(Choice::new("the games", ids).hint(&hint).battle())?;
    let games = find(&id).map_or(if id == ALL { Games::All } else { Games::Overdue }, |battle| Games::One(battle.id));
    // One that is typed all the same gets the rule set's own refusal.
    let can_wait = open.iter().any(|battle| game.result_command(battle.id, Outcome::Postponed).is_ok());
    let ways = Way::ALL.iter().copied().filter(|&way| way != Way::Postpone || can_wait);
    let settlement = match form.choose(Choice::new("the way to settle", ways).otherwise(&|_| Ok(())))? {
        Way::Postpone => Settlement::Plain(Outcome::Postponed),
        Way::Draw => Settlement::Plain(Outcome::Drawn),
        Way::Roll => Settlement::Rolled,
        Way::Forfeit => {
            let fighting =
                find(&id).map_or(&open[..], std::slice::from_ref).iter().flat_map(|battle| battle.factions.clone());
            Settlement::ForfeitedBy(form.choose(Choice::new("who gives up", fighting.unique()))?)
        }
    };
    Ok(ClubChange::Settle(games, settlement))
}

impl ClubGame {
    pub(super) fn games_to_play(&self) -> Vec<BattleView> {
        let Panes { battles, to_play, .. } = self.game.view(Viewer::Public).panes;
        battles.into_iter().filter(|battle| to_play.contains(&battle.id)).collect()
    }

    /// All of the games, or none.
    pub(super) fn settle(&mut self, games: Games, settlement: Settlement, issued: Issued) -> Result<(), Refusal> {
        let view = self.view(Viewer::Public);
        let wanted = |battle: &&BattleView| {
            let concerned = !matches!(settlement, Settlement::ForfeitedBy(loser) if !battle.factions.contains(&loser));
            let chosen = match games {
                Games::One(id) => battle.id == id,
                Games::Overdue => view.game_due(battle.id).is_some_and(|due| due < issued.at.at),
                Games::All => true,
            };
            view.panes.to_play.contains(&battle.id) && chosen && concerned
        };
        let battles = offered(view.panes.battles.iter().filter(wanted), "no such game is overdue")?;
        let mut draft = self.clone();
        for battle in battles {
            // One result may end another battle.
            if draft.battles().iter().any(|open| open.id == battle.id) {
                let outcome = draft.outcome(battle, settlement)?;
                draft.enter(&draft.result_command(battle.id, outcome)?, issued)?;
            }
        }
        *self = draft;
        Ok(())
    }

    fn outcome(&mut self, battle: &BattleView, settlement: Settlement) -> Result<Outcome, Refusal> {
        let loser = match settlement {
            Settlement::Plain(outcome) => return Ok(outcome),
            Settlement::Rolled => return Ok(self.roll_for(battle)),
            Settlement::ForfeitedBy(loser) => loser,
        };
        match battle.rivals.iter().filter(|rival| !rival.factions.contains(&loser)).exactly_one() {
            Ok(rival) => Ok(Outcome::Won { winner: rival.factions.first().copied(), by: Some(Manner::Forfeit) }),
            Err(_) => not_now(say!(self.game.names(), "battle {} has more than two sides; give its result", battle.id)),
        }
    }

    fn roll_for(&mut self, battle: &BattleView) -> Outcome {
        let id = battle.id.name(self.game.names());
        let roll = self.game.roll(format!("settle/{id}"), SIDES);
        let face = roll.faces[0];
        // Each face stands for the middle of its hundredth of all the points.
        let by_face = |face: Face| {
            Outcome::by_points(battle, (2 * u64::from(face) - 1) * battle.total_points() / (2 * u64::from(SIDES)))
        };
        let winner = |face| if let Outcome::Won { winner, .. } = by_face(face) { winner } else { None };
        let bands = (1..=SIDES).rev().dedup_by(|&higher, &lower| winner(higher) == winner(lower));
        let bands = bands
            .map(|top| (winner(top).map(|side| side.name(self.game.names())).unwrap_or("the garrison".into()), top));
        let bands = bands.collect_vec().into_iter().rev().collect();
        self.rolls.push(logged(&roll));
        self.announce(ClubEvent::RolledFor { battle: id, bands, face });
        by_face(face)
    }
}
