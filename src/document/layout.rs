//! Writes TOML with one record a line, which reads and diffs better than nested headers.

use itertools::Itertools;
use serde_json::Value;
use std::fmt::{self, Write};

/// A table or list that is longer than this on one line gets a line for each entry.
const LINE: usize = 100;

/// Appends `table` under the header `[path]`, or at the top for an empty path. Nulls are left out.
pub fn write_table(out: &mut String, path: &str, table: &Value) {
    if !path.is_empty() {
        let _ = writeln!(out, "\n[{path}]");
    }
    let mut long_tables = Vec::new();
    for (key, value) in entries(table) {
        let _ = match value {
            Value::Object(_) if is_long(value) && !is_record(value) => {
                long_tables.push((key, value));
                continue;
            }
            Value::Array(items) if is_long(value) => {
                writeln!(out, "{key} = [\n  {},\n]", items.iter().map(Inline).format(",\n  "))
            }
            _ => writeln!(out, "{key} = {}", Inline(value)),
        };
    }
    for (key, value) in long_tables {
        write_table(out, format!("{path}.{key}").trim_start_matches('.'), value);
    }
}

/// `value` as TOML on one line.
pub fn inline(value: &Value) -> String {
    Inline(value).to_string()
}

/// A few plain fields belong together, however long their line is.
fn is_record(table: &Value) -> bool {
    const MOST_FIELDS: usize = 8;
    entries(table).count() <= MOST_FIELDS && entries(table).all(|(_, value)| !value.is_object())
}

fn entries(table: &Value) -> impl Iterator<Item = (String, &Value)> {
    let present = table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    present.map(|(key, value)| {
        let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        (if bare { key.clone() } else { string(key) }, value)
    })
}

/// Looks no further into `value` than one line reaches.
fn is_long(value: &Value) -> bool {
    struct Room(usize);
    impl Write for Room {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.checked_sub(text.len()).map(|left| self.0 = left).ok_or(fmt::Error)
        }
    }
    write!(Room(LINE), "{}", Inline(value)).is_err()
}

struct Inline<'a>(&'a Value);

impl fmt::Display for Inline<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Value::String(text) => f.write_str(&string(text)),
            Value::Array(items) => write!(f, "[{}]", items.iter().map(Inline).format(", ")),
            Value::Object(_) if entries(self.0).next().is_none() => f.write_str("{}"),
            Value::Object(_) => {
                let fields =
                    entries(self.0).format_with(", ", |(key, value), f| f(&format_args!("{key} = {}", Inline(value))));
                write!(f, "{{ {fields} }}")
            }
            plain => plain.fmt(f),
        }
    }
}

/// JSON's escapes are TOML's too, but TOML also wants DEL escaped.
fn string(text: &str) -> String {
    if text.bytes().all(|byte| !byte.is_ascii_control() && byte != b'"' && byte != b'\\') {
        format!("\"{text}\"")
    } else {
        Value::from(text).to_string().replace('\x7f', "\\u007f")
    }
}
