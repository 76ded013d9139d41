//! The fields that many overrulings share.

pub use crate::engine::YesNo;
use crate::form::{BattleId, Choice, Domain, Form, Halt, Listed, Pick, Term, Terms, Value, not_now, terms};

terms! {
    /// Which way a thing that is held goes. It shows as its verb.
    pub enum Change {
        Gains => Term::new("gains", "").key('g').also(&["gain", "give", "add"]),
        Loses => Term::new("loses", "").key('l').also(&["lose", "take", "remove"]),
    }
}

impl Change {
    pub fn ask(form: &mut Form) -> Result<Self, Halt> {
        form.choose(Choice::<Self>::any("the change"))
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id())
    }
}

impl YesNo {
    pub fn choice<'a>(default: Self) -> Choice<'a, Self> {
        Choice::any("the answer").default(Some(default))
    }
}

/// Asks whether a mark is set. The default is the change.
pub fn yes_or_no(form: &mut Form, prompt: &str, now: bool) -> Result<bool, Halt> {
    form.yes_or_no(prompt, !now)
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
        return not_now(format!("there is nothing to choose as {prompt} just now"));
    }
    form.choose(Choice::new(prompt, options).hint(hint))
}

pub fn choose_battle(
    form: &mut Form,
    battles: Vec<BattleId>,
    hint: &dyn Fn(&BattleId) -> String,
) -> Result<BattleId, Halt> {
    let domain = match battles.first() {
        Some(BattleId::At(_)) => Domain::Sections,
        Some(BattleId::Numbered(_)) => Domain::Names,
        None => return not_now("no battle is open; to change a settled one, use `undo` or `correct`"),
    };
    form.choose(Choice::new("the battle", battles).within(domain).hint(hint).battle())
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

impl<A: Listed, B: Listed> Listed for Either<A, B> {
    fn all() -> Vec<Self> {
        A::all().into_iter().map(Self::First).chain(B::all().into_iter().map(Self::Second)).collect()
    }
}
