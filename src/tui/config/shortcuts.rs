//! The dashboard's own keys that a user may move, by the names that the config file and `:` know them by.

use crate::tui::Key::{self, Char, Ctrl, F1};

macro_rules! shortcuts {
    ($($variant:ident $name:literal $keys:expr,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Shortcut {
            $($variant,)*
        }

        impl Shortcut {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            pub fn usual_keys(self) -> &'static [Key] {
                match self {
                    $(Self::$variant => &$keys,)*
                }
            }
        }
    };
}

shortcuts! {
    RunOn "run-on" [Char('N')],
    Next "next-phase" [Char('n')],
    Undo "undo" [Char('u')],
    Redo "redo" [Char('U'), Ctrl('r')],
    Paste "paste" [Char('p')],
    Dice "dice" [Char('t')],
    Confirm "confirm" [Char('Y')],
    Decline "decline" [Char('X')],
    Organize "organize" [Char('O')],
    ChangeSection "change-section" [Char('S')],
    Correct "correct" [Char('E')],
    Report "report" [Char('R')],
    Post "post" [Ctrl('p')],
    Waiting "waiting" [Char('W')],
    Receipts "receipts" [Char('I')],
    Forecast "forecast" [Char('F')],
    Standings "standings" [Char('s')],
    Details "details" [Char('i')],
    Log "log" [Char('l')],
    LogOfSelection "log-of-selection" [Char('L')],
    Club "time-and-people" [Char('T')],
    House "house-rules" [Char('V')],
    LookBack "look-back" [Char('H')],
    Earlier "earlier" [Char('<'), Char(',')],
    Later "later" [Char('>'), Char('.')],
    Map "map" [Char('v'), Char('M')],
    ZoomIn "zoom-in" [Char('+')],
    ZoomOut "zoom-out" [Char('-')],
    WholeScreen "whole-screen" [Char('Z')],
    Find "find" [Char('/')],
    Command "command" [Char(':')],
    Help "help" [Char('?')],
    Quit "quit" [Char('q')],
}

impl Shortcut {
    /// The key that does it whatever the file says, and also while text is typed.
    pub fn fixed_key(self) -> Option<Key> {
        match self {
            Self::Help => Some(F1),
            Self::Quit => Some(Ctrl('c')),
            _ => None,
        }
    }
}
