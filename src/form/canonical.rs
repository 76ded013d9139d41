//! Commands in the canonical words that the history records.
//!
//! `order red-1 move 37`, `answer retreat/red-1 8`, `result 7 winner red-1`, `roll terrain/red-1 3`,
//! `ally red blue`, `step`, `end`.

use super::{Command, FormId, Pick, Terms, Value, print};
use crate::names::{Named, Names};

pub(crate) const STEP: &str = "step";
pub(crate) const END: &str = "end";
pub fn print_command(command: &Command, names: &Names) -> String {
    let (form, values) = match command {
        Command::Enter { form, values } => (form, values.as_slice()),
        Command::Step => return STEP.into(),
        Command::End => return END.into(),
    };
    let head = match (form, values.split_last()) {
        (FormId::Order(subject), _) => format!("order {}", subject.value().id(names)),
        (FormId::Answer(label), _) => format!("answer {label}"),
        (FormId::Result(battle), _) => format!("result {}", battle.name(names)),
        (FormId::Action(action), _) => action.id.into(),
        (FormId::Club(command), _) => command.id().into(),
        (FormId::Roll, Some((faces, label))) => {
            let label: Vec<String> =
                label.iter().filter(|part| **part != Value::Skip).map(|part| part.id(names)).collect();
            return format!("roll {} {}", label.join("/"), faces.id(names));
        }
        (FormId::Roll, None) => "roll".into(),
    };
    format!("{head} {}", print(values, names)).trim_end().into()
}
