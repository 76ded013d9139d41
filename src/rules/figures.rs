//! The plain numbers of a rule set's source, each declared once with its range and its published value.

/// Declares `Figures`, which the state keeps under `figures` unless they are all as published, and their [`OptionTable`].
///
/// [`OptionTable`]: crate::engine::OptionTable
macro_rules! figures {
    ($($(#[$doc:meta])* $key:ident: $kind:ty = $published:literal, $range:expr, $help:literal;)+) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Figures {
            $($(#[$doc])* pub $key: $kind,)+
        }

        impl Default for Figures {
            fn default() -> Self {
                Self::PUBLISHED
            }
        }

        impl Figures {
            pub const PUBLISHED: Self = Self { $($key: $published,)+ };
            pub const OPTIONS: OptionTable = OptionTable::new(
                "/figures",
                &[$(OptionSpec::figure(stringify!($key), $help, $range, $published),)+],
            );

            /// An edited save may hold any number.
            pub fn check(&self) -> Result<(), String> {
                $(ensure(($range).contains(&u32::from(self.$key)), || {
                    format!("the option {} is out of its range", stringify!($key))
                })?;)+
                Ok(())
            }
        }
    };
}

pub(super) use figures;
