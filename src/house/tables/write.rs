//! A table with the keys of its file, so that it can be printed and read again.

use super::{BOOK, Chart, Row, Spec};
use crate::form::Terms;
use serde_json::{Value as Json, json};

impl Chart {
    pub fn written(&self) -> Json {
        if self.rows.is_empty() {
            return BOOK.into();
        }
        let (house, rows) = (self.house.then_some(true), list(&self.rows, row));
        json!({ "name": self.name, "die": self.die.id(), "house": house, "page": self.page, "row": rows })
    }
}

fn row(own: &Row) -> Json {
    let roll = match own.roll {
        [low, high] if low == high => json!(low),
        [low, high] => json!(format!("{low}-{high}")),
    };
    let (effects, rows) = (list(&own.effects, effect), list(&own.rows, row));
    json!({ "roll": roll, "name": own.name, "text": own.text, "effects": effects, "die": own.die, "row": rows })
}

fn effect(spec: &Spec) -> Json {
    let mut keys = json!(Spec { names: Vec::new(), ..spec.clone() });
    keys["name"] = if let [name] = &spec.names[..] { json!(name) } else { list(&spec.names, |name| json!(name)) };
    keys
}

/// An empty one is left out.
fn list<T>(items: &[T], written: impl Fn(&T) -> Json) -> Json {
    if items.is_empty() { Json::Null } else { items.iter().map(written).collect() }
}
