//! Who may do what. Front ends hide keys for convenience; this is what refuses.

use super::ClubGame;
use crate::{
    engine::Viewer,
    form::{Actor, ClubCommand, Command, FormId, Refusal, Value},
};

impl Actor {
    pub fn viewer(self, game: &ClubGame) -> Viewer {
        match self {
            Self::Organizer => game.club().organizer(),
            Self::Faction(faction) => Viewer::Faction(faction),
            Self::Spectator => Viewer::Public,
        }
    }

    /// For what only the organizer may do: stepping, undoing, looking at other campaigns and files.
    pub fn must_organize(self) -> Result<(), Refusal> {
        if self == Self::Organizer { Ok(()) } else { Err(Refusal::Forbidden) }
    }

    /// Asked before a form is filled, since even its refusals can tell secrets.
    pub fn may_fill(self, game: &ClubGame, form: &FormId) -> Result<(), Refusal> {
        let Self::Faction(own) = self else { return self.must_organize() };
        let allowed = match form {
            FormId::Order(subject) => subject.faction() == own,
            FormId::Answer(label) => {
                game.questions().iter().any(|open| open.label.eq_ignore_ascii_case(label) && open.faction == Some(own))
            }
            FormId::Result(id) => {
                game.view(Viewer::Public).battle(*id).is_some_and(|battle| battle.factions.contains(&own))
            }
            // Under a seal, nobody else can give what rests on the faction's secrets.
            FormId::Action(action) => action.is_pact || action.is_secret() && game.club().seal.is_some(),
            FormId::Club(ClubCommand::Word) => game.witness() == Some(own),
            FormId::Club(command) => matches!(
                command,
                ClubCommand::Ready | ClubCommand::Unready | ClubCommand::Confirm | ClubCommand::Decline
            ),
            FormId::Roll => false,
        };
        if allowed { Ok(()) } else { Err(Refusal::Forbidden) }
    }

    pub(super) fn may_give(self, game: &ClubGame, command: &Command) -> Result<(), Refusal> {
        match (self, command) {
            (
                Self::Faction(own),
                Command::Enter { form: FormId::Club(ClubCommand::Ready | ClubCommand::Unready), values },
            ) if values[..] != [Value::Faction(own)] => Err(Refusal::Forbidden),
            (_, Command::Enter { form, .. }) => self.may_fill(game, form),
            (_, Command::Step | Command::End) => self.must_organize(),
        }
    }
}
