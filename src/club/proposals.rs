//! What a general cannot enter alone: a result or an alliance waits for the other side, or the organizer.

use super::{Club, ClubGame, commands::offered, event::ClubEvent, read_command};
use crate::{
    engine::BEAT,
    form::{Actor, Choice, Command, Form, FormId, Halt, Issued, Pick, Refusal, Value, Word, print_command},
    names::{FactionId, Named},
    sorting::OrderBy,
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
    /// It is a result where no phase waits for games. So that it is not lost, the phase waits for a yes or no.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub awaited: bool,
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

    /// Why no step may be taken, if a result waits for its confirmation.
    pub fn awaited_proposal(&self) -> Option<String> {
        let Proposal { number, by, words, .. } = self.club.proposals.iter().find(|proposal| proposal.awaited)?;
        let by = by.name(self.names());
        Some(format!("{by} has proposed the result `{words}`; `confirm {number}` or `decline {number}` first"))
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
        let awaited = form.is_result() && self.has_unannounced_games();
        let club = &mut self.club;
        club.proposals.retain(|earlier| !(earlier.by == by && earlier.is_about(battle.as_deref(), &words)));
        club.proposed = club.proposed.saturating_add(1);
        let proposal = Proposal { number: club.proposed, by, to, words, battle, awaited };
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
        // A game may have been announced since its result was proposed.
        let battle_now = |proposal: &Proposal| match read_command(self, &Word::split(&proposal.words)) {
            Ok(Command::Enter { form, values }) => self.battle_of(&form, &values),
            _ => None,
        };
        let void: Vec<u32> = match command {
            Command::Enter { form, values } if !self.club.proposals.is_empty() => {
                let (battle, words) = (self.battle_of(form, values), self.proposed_words(form, values));
                let is_void = |proposal: &&Proposal| {
                    proposal.is_about(battle.as_deref(), &words)
                        || proposal.awaited && battle.is_some() && battle_now(proposal) == battle
                };
                self.club.proposals.iter().filter(is_void).map(|proposal| proposal.number).collect()
            }
            _ => Vec::new(),
        };
        self.pass_on(issued, command)?;
        if !self.is_over() {
            self.club.proposals.retain(|proposal| !void.contains(&proposal.number));
        }
        Ok(())
    }

    fn proposed_words(&self, form: &FormId, values: &[Value]) -> String {
        let mut values = values.to_vec();
        // Either side may name itself first, unless the first is the winner.
        if matches!(form, FormId::Action(action) if **action != BEAT) {
            values.order_by_key(FactionId::from_value);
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
