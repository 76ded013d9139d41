//! The style that the terminal writes in, and the shortest code that changes it.

use ratatui::{
    buffer::Cell,
    style::{Color, Modifier},
};

/// All that the theme uses, each with the parameter that sets it.
const MODIFIERS: [(Modifier, &str); 3] = [(Modifier::BOLD, "1"), (Modifier::DIM, "2"), (Modifier::REVERSED, "7")];
/// One parameter ends both.
const WEIGHT: Modifier = Modifier::BOLD.union(Modifier::DIM);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pen {
    colour: Option<u8>,
    modifier: Modifier,
}

impl Pen {
    pub const PLAIN: Self = Self { colour: None, modifier: Modifier::empty() };

    pub fn of(cell: &Cell) -> Self {
        Self { colour: if let Color::Indexed(index) = cell.fg { Some(index) } else { None }, modifier: cell.modifier }
    }

    /// Colour and weight do not show on a space, unless it is reversed.
    pub fn shows_on_space(self) -> bool {
        self.modifier.contains(Modifier::REVERSED)
    }

    /// Either names what differs, or starts from a reset.
    pub fn change_to(self, next: Self) -> String {
        if next == Self::PLAIN {
            return "\x1b[m".into();
        }
        let (stepwise, afresh) = (self.parameters(next), format!("0;{}", Self::PLAIN.parameters(next)));
        format!("\x1b[{}m", if stepwise.len() <= afresh.len() { stepwise } else { afresh })
    }

    fn parameters(self, next: Self) -> String {
        let mut parameters = Vec::new();
        let mut kept = self.modifier;
        for (modifiers, end) in [(WEIGHT, "22"), (Modifier::REVERSED, "27")] {
            if (self.modifier - next.modifier).intersects(modifiers) {
                parameters.push(end.into());
                kept -= modifiers;
            }
        }
        let added = MODIFIERS.iter().filter(|(modifier, _)| (next.modifier - kept).contains(*modifier));
        parameters.extend(added.map(|&(_, set)| set.into()));
        if self.colour != next.colour {
            parameters.push(match next.colour {
                None => "39".into(),
                Some(index @ 0..8) => format!("3{index}"),
                Some(index) => format!("38;5;{index}"),
            });
        }
        parameters.join(";")
    }
}
