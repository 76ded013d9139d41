//! What a rule set works with while it is overruled.

use super::Either;
use crate::{
    engine::{Rules, Stage, Viewer, World},
    form::{Choice, Form, Halt, Refusal, Term, terms},
    map::SectionId,
    names::{FactionId, say},
};

pub struct Ruling<'a, R: Rules> {
    pub world: World<'a, R>,
    /// A rule set may put it back, so that a step deals with what the overruling has brought.
    pub stage: Stage,
    /// The waiting step will now ask about something else, so the answers that it has must not carry over.
    pub go_has_changed: bool,
    pub(crate) living: Vec<FactionId>,
    viewer: Viewer,
    clauses: Vec<String>,
}

terms! {
    enum Nobody {
        Nobody => Term::new("nobody", "it turns neutral").also(&["neutral", "none"]),
    }
}

impl<'a, R: Rules> Ruling<'a, R> {
    pub(crate) fn new(world: World<'a, R>, stage: Stage, living: Vec<FactionId>, viewer: Viewer) -> Self {
        Self { world, stage, go_has_changed: false, living, viewer, clauses: Vec::new() }
    }

    /// Adds a clause to the sentence that everyone reads.
    pub fn say(&mut self, clause: String) {
        self.clauses.push(clause);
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
    pub fn section(
        &self,
        form: &mut Form,
        prompt: &str,
        hint: &dyn Fn(SectionId) -> String,
    ) -> Result<SectionId, Halt> {
        form.choose(Choice::new(prompt, self.world.map.ids()).hint(&|&at| hint(at)))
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
            true => Err(Refusal::Unreadable("that needs two different factions".into())),
            false => Err(Refusal::NotNow(say!(self.world.names, "{} is out of the campaign", faction))),
        };
        let others = self.living.iter().copied().filter(|&faction| Some(faction) != but);
        form.choose(Choice::new(prompt, others).otherwise(&refuse))
    }

    /// Asks who holds `at` from now on, and says it.
    pub fn new_owner(&mut self, form: &mut Form, at: SectionId) -> Result<Option<FactionId>, Halt> {
        let owners = self.living.iter().copied().map(Either::First).chain([Either::Second(Nobody::Nobody)]);
        let owner = form.choose(Choice::new("the owner", owners))?.first();
        let (names, place) = (self.world.names, self.world.map.title(at));
        self.say(owner.map_or(format!("{place} is neutral"), |owner| say!(names, "{place} belongs to {}", owner)));
        Ok(owner)
    }
}
