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
    background: Option<u8>,
    modifier: Modifier,
}

impl Pen {
    pub const PLAIN: Self = Self { colour: None, background: None, modifier: Modifier::empty() };

    pub fn of(cell: &Cell) -> Self {
        let index = |colour| if let Color::Indexed(index) = colour { Some(index) } else { None };
        Self { colour: index(cell.fg), background: index(cell.bg), modifier: cell.modifier }
    }

    /// Colour and weight do not show on a space, unless it is reversed. A background does.
    pub fn shows_on_space(self) -> bool {
        self.background.is_some() || self.modifier.contains(Modifier::REVERSED)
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
        for (layer, before, after) in [(3, self.colour, next.colour), (4, self.background, next.background)] {
            match after {
                _ if before == after => {}
                None => parameters.push(format!("{layer}9")),
                Some(index @ 0..8) => parameters.push(format!("{layer}{index}")),
                Some(index @ 8..16) => parameters.push(format!("{}{}", layer + 6, index - 8)),
                Some(index) => parameters.push(format!("{layer}8;5;{index}")),
            }
        }
        parameters.join(";")
    }
}
