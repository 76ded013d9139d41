//! What a general cannot enter alone: a result or an alliance waits for the other side, or the organizer.

use super::{Club, ClubGame, commands::offered, event::ClubEvent, read_command};
use crate::{
    engine::BEAT,
    form::{Actor, Choice, Command, Form, FormId, Halt, Issued, Pick, Refusal, Value, Word, print_command},
    names::{FactionId, Named},
};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Proposal {
    pub number: u32,
    pub by: FactionId,
    /// Any one of them can confirm it. Against a garrison there is none.
    pub to: Vec<FactionId>,
    /// The command, in canonical words.
    pub words: String,
    /// The id of the battle, if it is a result.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub battle: Option<String>,
    /// It is a result that needs no announced game, and so does not lapse with the phase.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub lasts: bool,
}

impl Proposal {
    /// Whether it is a result for the same battle, or else the same command but for a name, such as a grade.
    fn is_about(&self, battle: Option<&str>, words: &str) -> bool {
        let without_names = |words| Word::split(words).into_iter().filter(|word| !word.whole).collect_vec();
        battle.is_some() && self.battle.as_deref() == battle || without_names(&self.words) == without_names(words)
    }

    pub fn parties(&self) -> impl Iterator<Item = FactionId> {
        self.to.iter().copied().chain([self.by])
    }
}

pub fn form(club: &Club, form: &mut Form) -> Result<u32, Halt> {
    let numbers = offered(club.proposals.iter().map(|proposal| proposal.number), "nothing is proposed")?;
    let number = form.choose(Choice::new("the proposal", numbers.iter().map(u32::to_string)))?;
    number.parse().map_err(|_| Halt::Paused)
}

impl ClubGame {
    /// Those on the other side of what `by` wants to enter.
    fn counterparts(&self, by: FactionId, form: &FormId, values: &[Value]) -> Result<Vec<FactionId>, Refusal> {
        let sides: Vec<Vec<FactionId>> = match form {
            FormId::Result(id) => {
                let rivals =
                    self.battles().into_iter().filter(|battle| battle.id == *id).flat_map(|battle| battle.rivals);
                rivals.map(|rival| rival.factions).collect()
            }
            _ => values.iter().filter_map(FactionId::from_value).map(|faction| vec![faction]).collect(),
        };
        let (own, others): (Vec<_>, Vec<_>) = sides.into_iter().partition(|side| side.contains(&by));
        if own.is_empty() { Err(Refusal::Forbidden) } else { Ok(others.concat()) }
    }

    /// Takes a checked form. If the other side has proposed the same, that confirms it.
    pub(super) fn propose(
        &mut self,
        by: FactionId,
        form: &FormId,
        values: &[Value],
        issued: Issued,
    ) -> Result<(), Refusal> {
        let to = self.counterparts(by, form, values)?;
        let words = self.proposed_words(form, values);
        let agreed = self.club.proposals.iter().find(|other| other.words == words && other.to.contains(&by));
        if let Some(number) = agreed.map(|agreed| agreed.number) {
            return self.decide(number, true, issued);
        }
        let battle = self.battle_of(form, values);
        let club = &mut self.club;
        club.proposals.retain(|earlier| !(earlier.by == by && earlier.is_about(battle.as_deref(), &words)));
        club.proposed = club.proposed.saturating_add(1);
        let proposal = Proposal { number: club.proposed, by, to, words, battle, lasts: form.records_game() };
        club.proposals.push(proposal.clone());
        self.announce(ClubEvent::Proposed(proposal));
        Ok(())
    }

    pub(super) fn decide(&mut self, number: u32, confirmed: bool, issued: Issued) -> Result<(), Refusal> {
        let proposal = self.club.proposals.iter().find(|proposal| proposal.number == number).cloned();
        let may = |proposal: &Proposal| match issued.by {
            Actor::Faction(faction) => proposal.to.contains(&faction) || !confirmed && proposal.by == faction,
            actor => actor == Actor::Organizer,
        };
        let proposal = proposal.filter(may).ok_or(Refusal::Forbidden)?;
        let mut draft = self.clone();
        draft.club.proposals.retain(|other| other.number != number);
        let command = confirmed.then(|| read_command(self, &Word::split(&proposal.words))).transpose()?;
        draft.announce(ClubEvent::Decided { proposal, confirmed, by: issued.by.faction() });
        command.into_iter().try_for_each(|command| draft.enter(&command, Issued::by_organizer(issued.at)))?;
        *self = draft;
        Ok(())
    }

    /// Gives the game a command. Once a battle has its result, what was proposed for it is void.
    pub(super) fn enter_and_void(&mut self, command: &Command, issued: Issued) -> Result<(), Refusal> {
        let about = match command {
            Command::Enter { form, values } if !self.club.proposals.is_empty() => {
                Some((self.battle_of(form, values), self.proposed_words(form, values)))
            }
            _ => None,
        };
        self.pass_on(issued, command)?;
        if let Some((battle, words)) = about.filter(|_| !self.is_over()) {
            self.club.proposals.retain(|proposal| !proposal.is_about(battle.as_deref(), &words));
        }
        Ok(())
    }

    fn proposed_words(&self, form: &FormId, values: &[Value]) -> String {
        let mut values = values.to_vec();
        // Either side may name itself first, unless the first is the winner.
        if matches!(form, FormId::Action(action) if **action != BEAT) {
            values.sort_by_key(FactionId::from_value);
        }
        print_command(&Command::Enter { form: form.clone(), values }, self.game.names())
    }

    /// A result that names only its sides settles their announced game, if they have one.
    fn battle_of(&self, form: &FormId, values: &[Value]) -> Option<String> {
        let battle = match form {
            FormId::Result(battle) => *battle,
            _ if form.is_result() => {
                let sides = values.iter().filter_map(FactionId::from_value).collect_vec();
                self.games_to_play().iter().find(|game| sides.iter().all(|side| game.factions.contains(side)))?.id
            }
            _ => return None,
        };
        Some(battle.name(self.names()))
    }
}
