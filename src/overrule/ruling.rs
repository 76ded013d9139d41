//! What a rule set works with while it is overruled.

use super::{Overrule, among, choose_battle};
use crate::{
    engine::{Panes, Rules, Stage, Viewer, World},
    form::{BattleId, Choice, Form, Halt, Refusal, not_now, unreadable},
    map::SectionId,
    names::{FactionId, Named, PieceId, say},
};
use itertools::Itertools;

pub struct Ruling<'a, R: Rules> {
    pub world: World<'a, R>,
    /// A rule set may put it back, so that a step deals with what the overruling has brought.
    pub stage: Stage,
    /// The waiting step will now ask about something else, so the answers that it has must not carry over.
    pub go_has_changed: bool,
    /// What everyone saw before the overruling.
    pub(super) panes: Panes,
    viewer: Viewer,
    clauses: Vec<String>,
}

impl<'a, R: Rules> Ruling<'a, R> {
    pub(crate) fn new(world: World<'a, R>, stage: Stage, panes: Panes, viewer: Viewer) -> Self {
        Self { world, stage, go_has_changed: false, panes, viewer, clauses: Vec::new() }
    }

    /// Adds a clause to the sentence that everyone reads.
    pub fn say(&mut self, clause: String) {
        self.clauses.push(clause);
    }

    /// Puts the change itself before all that followed from it.
    pub(super) fn say_first(&mut self, clause: String) {
        self.clauses.insert(0, clause);
    }

    pub(super) fn living(&self) -> impl Iterator<Item = FactionId> {
        self.panes.factions.iter().filter(|faction| !faction.out).map(|faction| faction.id)
    }

    pub(crate) fn sentence(&self) -> String {
        self.clauses.join("; ")
    }

    /// Under a seal, what a form offers or refuses must not tell the organizer a secret.
    pub fn unsealed(&self) -> Result<(), Refusal> {
        let sealed = || Refusal::NotNow("that is a secret, and the orders are sealed; `unseal` first".into());
        if self.viewer == Viewer::Organizer { Ok(()) } else { Err(sealed()) }
    }

    /// Whether `step` has begun to resolve the phase.
    pub fn is_underway(&self) -> bool {
        matches!(self.stage, Stage::Resolving(_) | Stage::Resolved)
    }

    /// The world as a form of `phase` expects it, to enter what that phase has closed.
    pub fn as_in(&self, phase: R::Phase) -> World<'a, R> {
        let mut world = self.world;
        world.phase = phase;
        world
    }

    /// Any section of the map.
    pub fn section(&self, form: &mut Form, prompt: &str) -> Result<SectionId, Halt> {
        self.section_among(form, prompt, self.world.map.ids())
    }

    pub fn section_among(
        &self,
        form: &mut Form,
        prompt: &str,
        sections: impl IntoIterator<Item = SectionId>,
    ) -> Result<SectionId, Halt> {
        among(form, prompt, sections, &|&at| self.section_hint(at))
    }

    pub fn section_hint(&self, at: SectionId) -> String {
        let (names, section) = (self.world.names, &self.panes.sections[at.index()]);
        let owner = section.owner.map(|owner| owner.name(names)).unwrap_or_default();
        [section.ground.clone(), owner, section.here.clone(), section.pieces.name(names)]
            .into_iter()
            .filter(|words| !words.is_empty())
            .join("; ")
    }

    /// One of `pieces` that passes `test`. `lack` says what is wrong with another.
    pub fn piece(
        &self,
        form: &mut Form,
        noun: &str,
        pieces: &[PieceId],
        test: &dyn Fn(PieceId) -> bool,
        lack: &str,
    ) -> Result<PieceId, Halt> {
        let names = self.world.names;
        let refuse = |piece: &PieceId| {
            if pieces.contains(piece) {
                not_now(say!(names, "{} {lack}", piece))
            } else {
                not_now(say!(names, "there is no {noun} {}", piece))
            }
        };
        let hint = |piece: &PieceId| {
            let view = self.panes.factions[piece.faction.index()].pieces.iter().find(|view| view.id == *piece);
            let place = view.and_then(|view| view.at).map(|at| self.world.map.title(at));
            place.into_iter().chain(view.map(|view| view.status.clone())).filter(|words| !words.is_empty()).join("; ")
        };
        let fit = pieces.iter().copied().filter(|&piece| test(piece));
        form.choose(Choice::new(&format!("the {noun}"), fit).hint(&hint).otherwise(&refuse))
    }

    pub fn battle(&self, state: &R, form: &mut Form) -> Result<BattleId, Halt>
    where
        R: Overrule,
    {
        let view = |id: &BattleId| self.panes.battles.iter().find(|battle| battle.id == *id);
        choose_battle(form, state.open_to_ruling(self)?, &|id| {
            view(id).map(|battle| battle.sides.clone()).unwrap_or_default()
        })
    }

    /// As [`Self::battle`], where battles have numbers.
    pub fn battle_number(&self, state: &R, form: &mut Form) -> Result<u32, Halt>
    where
        R: Overrule,
    {
        self.battle(state, form)?.number().ok_or(Halt::Paused)
    }

    /// A faction that is still in the campaign.
    pub fn faction(&self, form: &mut Form, prompt: &str) -> Result<FactionId, Halt> {
        self.faction_but(form, prompt, None)
    }

    pub fn pair(&self, form: &mut Form) -> Result<[FactionId; 2], Halt> {
        let first = self.faction(form, "the first faction")?;
        Ok([first, self.faction_but(form, "the other faction", Some(first))?])
    }

    /// As [`Self::faction`], and other than `but`.
    pub fn faction_but(&self, form: &mut Form, prompt: &str, but: Option<FactionId>) -> Result<FactionId, Halt> {
        let refuse = |&faction: &FactionId| match Some(faction) == but {
            true => unreadable("that needs two different factions"),
            false => not_now(say!(self.world.names, "{} is out of the campaign", faction)),
        };
        let others = self.living().filter(|&faction| Some(faction) != but);
        form.choose(Choice::new(prompt, others).otherwise(&refuse))
    }
}
