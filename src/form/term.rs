//! The words of a rule set: verbs, phases, answers. Each carries its key, synonyms and help.

/// A word that can be picked, typed and saved.
#[derive(Debug, Clone, Copy)]
pub struct Term {
    /// The canonical spelling, used in saves and by scripts.
    pub id: &'static str,
    /// The key that picks it in the dashboard.
    pub key: Option<char>,
    pub synonyms: &'static [&'static str],
    /// A shorter spelling for the footer.
    short: Option<&'static str>,
    pub help: &'static str,
    /// It only joins typed words, so a picker passes over it.
    pub(crate) connective: bool,
    /// A general may propose this action, and the other faction confirms it.
    pub(crate) is_pact: bool,
    /// It is a pact that records a game's result.
    pub(crate) is_result: bool,
    /// The verbs of a go that is asked again after each answer. The last one ends it.
    pub(crate) repeats_with: &'static [Term],
    /// What follows it is a faction's secret, which a seal hides.
    secret: bool,
}

impl Term {
    pub const fn new(id: &'static str, help: &'static str) -> Self {
        Self {
            id,
            key: None,
            synonyms: &[],
            short: None,
            help,
            connective: false,
            is_pact: false,
            is_result: false,
            repeats_with: &[],
            secret: false,
        }
    }

    pub const fn key(self, key: char) -> Self {
        Self { key: Some(key), ..self }
    }

    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    pub const fn also(self, synonyms: &'static [&'static str]) -> Self {
        Self { synonyms, ..self }
    }

    pub const fn short(self, short: &'static str) -> Self {
        Self { short: Some(short), ..self }
    }

    pub const fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    pub(crate) const fn repeating(self, verbs: &'static [Term]) -> Self {
        Self { repeats_with: verbs, ..self }
    }

    pub(crate) const fn pact(self) -> Self {
        Self { is_pact: true, ..self }
    }

    pub(crate) const fn result(self) -> Self {
        Self { is_result: true, ..self.pact() }
    }

    pub(crate) const fn connective(id: &'static str) -> Self {
        Self { connective: true, ..Self::new(id, "") }
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.secret
    }

    pub fn label(&self) -> &'static str {
        self.short.unwrap_or(self.id)
    }

    /// Whether `typed` is one of its spellings, in any case and spacing.
    pub fn is_spelt(&self, typed: &str) -> bool {
        self.spellings().any(|spelling| crate::text::fold_alike(spelling, typed))
    }

    pub fn spellings(&self) -> impl Iterator<Item = &'static str> + use<> {
        std::iter::once(self.id).chain(self.synonyms.iter().copied())
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Term {}

/// An enum whose variants are terms. Write one with `terms!`.
pub trait Terms: Copy + PartialEq + Send + Sync + 'static {
    const ALL: &'static [Self];
    /// In the order of `ALL`.
    const TERMS: &'static [Term];

    fn term(self) -> &'static Term;

    fn id(self) -> &'static str {
        self.term().id
    }

    fn from_id(id: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|variant| variant.id() == id)
    }
}

/// No terms at all.
impl Terms for std::convert::Infallible {
    const ALL: &'static [Self] = &[];
    const TERMS: &'static [Term] = &[];

    fn term(self) -> &'static Term {
        match self {}
    }
}

/// Declares an enum that forms can offer and saves can hold: `Variant => Term::new(..)` for each.
macro_rules! terms {
    ($(#[$doc:meta])* $visibility:vis enum $name:ident { $($(#[$mark:meta])* $variant:ident => $term:expr),+ $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
        $visibility enum $name { $($(#[$mark])* $variant),+ }

        impl $crate::form::Terms for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const TERMS: &'static [$crate::form::Term] = &[$($term),+];

            fn term(self) -> &'static $crate::form::Term {
                &Self::TERMS[self as usize]
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str($crate::form::Terms::id(*self))
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                use $crate::{form::Terms, text};
                let id = String::deserialize(deserializer)?;
                Self::from_id(&id).ok_or_else(|| {
                    let ids: Vec<&str> = Self::TERMS.iter().map(|term| term.id).collect();
                    serde::de::Error::custom(format!("unknown word {}{}", text::quoted(&id), text::suggest_among(&id, &ids)))
                })
            }
        }
    };
}
pub(crate) use terms;
