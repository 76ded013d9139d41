//! What a rule set works with while it is overruled, and the fields that many matters share.

use super::Stage;
use crate::{
    engine::{
        Choice, Domain, FactionId, Form, Halt, Pick, Refusal, Rules, Term, Terms, Value, Viewer, World, say, terms,
    },
    map::SectionId,
};

pub struct Ruling<'a, R: Rules> {
    pub world: World<'a, R>,
    /// A rule set may put it back, so that a step deals with what the overruling has brought.
    pub stage: Stage,
    /// The waiting step will now ask about something else, so the answers that it has must not carry over.
    pub go_has_changed: bool,
    pub(super) living: Vec<FactionId>,
    viewer: Viewer,
    clauses: Vec<String>,
}

terms! {
    enum Nobody {
        Nobody => Term::new("nobody", "it turns neutral").also(&["neutral", "none"]),
    }
}

terms! {
    enum YesNo {
        Yes => Term::new("yes", "").key('y').also(&["true", "on"]),
        No => Term::new("no", "").key('n').also(&["false", "off"]),
    }
}

terms! {
    /// Which way a thing that is held goes. It shows as its verb.
    pub enum Change {
        Gains => Term::new("gains", "").key('g').also(&["gain", "give", "add"]),
        Loses => Term::new("loses", "").key('l').also(&["lose", "take", "remove"]),
    }
}

impl Change {
    pub fn ask(form: &mut Form) -> Result<Self, Halt> {
        form.choose(Choice::new("the change", Self::all()))
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id())
    }
}

impl<'a, R: Rules> Ruling<'a, R> {
    pub(super) fn new(world: World<'a, R>, stage: Stage, living: Vec<FactionId>, viewer: Viewer) -> Self {
        Self { world, stage, go_has_changed: false, living, viewer, clauses: Vec::new() }
    }

    /// Adds a clause to the sentence that everyone reads.
    pub fn say(&mut self, clause: String) {
        self.clauses.push(clause);
    }

    pub(super) fn sentence(&self) -> String {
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

/// Asks whether a mark is set. The default is the change.
pub fn yes_or_no(form: &mut Form, prompt: &str, now: bool) -> Result<bool, Halt> {
    let change = if now { YesNo::No } else { YesNo::Yes };
    Ok(form.choose(Choice::new(prompt, YesNo::all()).default(Some(change)))? == YesNo::Yes)
}

/// A choice among things of which there may be none just now.
pub fn among<T: Pick>(
    form: &mut Form,
    prompt: &str,
    options: impl IntoIterator<Item = T>,
    hint: &dyn Fn(&T) -> String,
) -> Result<T, Halt> {
    let options: Vec<T> = options.into_iter().collect();
    if options.is_empty() {
        return Err(Refusal::NotNow(format!("there is nothing to choose as {prompt} just now")).into());
    }
    form.choose(Choice::new(prompt, options).hint(hint))
}

/// A choice among things that are known by number, such as battles.
pub fn numbered(
    form: &mut Form,
    prompt: &str,
    numbers: impl IntoIterator<Item = u32>,
    hint: &dyn Fn(u32) -> String,
) -> Result<u32, Halt> {
    among(form, prompt, numbers.into_iter().map(Number), &|number| hint(number.0)).map(|number| number.0)
}

struct Number(u32);

impl Pick for Number {
    const DOMAIN: Domain = Domain::Names;

    fn value(&self) -> Value {
        Value::Amount(self.0.into())
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Amount(number) = *value { number.try_into().ok().map(Self) } else { None }
    }
}

/// One choice over two kinds of option, each of which is read by its name.
#[derive(Clone, Copy)]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

impl<A, B> Either<A, B> {
    pub fn first(self) -> Option<A> {
        if let Self::First(first) = self { Some(first) } else { None }
    }
}

impl<A: Pick, B: Pick> Pick for Either<A, B> {
    const DOMAIN: Domain = Domain::Names;

    fn value(&self) -> Value {
        match self {
            Self::First(first) => first.value(),
            Self::Second(second) => second.value(),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        A::from_value(value).map(Self::First).or_else(|| B::from_value(value).map(Self::Second))
    }
}

/// A closed list of options: an enum of terms, or two such lists joined.
pub trait Listed: Pick {
    fn all() -> Vec<Self>;
}

impl<T: Terms> Listed for T {
    fn all() -> Vec<Self> {
        T::ALL.to_vec()
    }
}

impl<A: Listed, B: Listed> Listed for Either<A, B> {
    fn all() -> Vec<Self> {
        A::all().into_iter().map(Self::First).chain(B::all().into_iter().map(Self::Second)).collect()
    }
}
