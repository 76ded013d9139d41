//! The figures of a rule set's source that no rule can say, each declared once with its published value.

use crate::document::Node;

/// The `length` results of a chart that an option lists. `mend` says how to write it.
pub fn read_chart<T>(node: Node, length: usize, mend: &str, read: impl Fn(Node) -> Option<T>) -> Option<Vec<T>> {
    let listed = node.one_or_more();
    if listed.len() != length {
        return node.refuse(mend);
    }
    // All are read, so that each mistake is listed.
    Some(listed.into_iter().filter_map(read).collect()).filter(|chart: &Vec<T>| chart.len() == length)
}

/// Declares `Figures` and their [`OptionTable`]. It takes where the state keeps them, then the numbers with their
/// ranges, then any that are not numbers, each with its kind of option.
///
/// [`OptionTable`]: crate::engine::OptionTable
macro_rules! figures {
    (
        at $saved_at:literal;
        numbers { $($key:ident: $kind:ty = $published:literal, $range:expr, $help:literal $(, $flag:ident)?;)+ }
        $(others { $($other:ident: $other_kind:ty = $other_published:expr, $option:expr, $other_help:literal;)+ })?
    ) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Figures {
            $(pub $key: $kind,)+
            $($(pub $other: $other_kind,)+)?
        }

        impl Default for Figures {
            fn default() -> Self {
                Self::PUBLISHED
            }
        }

        impl Figures {
            pub const PUBLISHED: Self = Self { $($key: $published,)+ $($($other: $other_published,)+)? };
            pub const OPTIONS: OptionTable = OptionTable::new(
                $saved_at,
                &[
                    $(OptionSpec::figure(stringify!($key), $help, $range, $published)$(.$flag())?,)+
                    $($(OptionSpec::new(stringify!($other), $other_help, $option).house_rule(),)+)?
                ],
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
