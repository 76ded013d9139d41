//! Writes TOML with one record a line, which reads and diffs better than nested headers.

use serde_json::Value;
use std::fmt::Write;

/// A table or list that is longer than this on one line gets a line for each entry.
const LINE: usize = 100;

/// Appends `table` under the header `[path]`, or at the top for an empty path. Nulls are left out.
pub fn write_table(out: &mut String, path: &str, table: &Value) {
    if !path.is_empty() {
        let _ = writeln!(out, "\n[{path}]");
    }
    let mut long_tables = Vec::new();
    for (key, value) in entries(table) {
        let line = inline(value);
        let _ = match value {
            Value::Object(_) if line.len() > LINE && !is_record(value) => {
                long_tables.push((key, value));
                continue;
            }
            Value::Array(items) if line.len() > LINE => {
                let rows: String = items.iter().map(|item| format!("  {},\n", inline(item))).collect();
                writeln!(out, "{key} = [\n{rows}]")
            }
            _ => writeln!(out, "{key} = {line}"),
        };
    }
    for (key, value) in long_tables {
        write_table(out, format!("{path}.{key}").trim_start_matches('.'), value);
    }
}

/// A few plain fields belong together, however long their line is.
fn is_record(table: &Value) -> bool {
    entries(table).count() <= 8 && entries(table).all(|(_, value)| !value.is_object())
}

fn entries(table: &Value) -> impl Iterator<Item = (String, &Value)> {
    let present = table.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    present.map(|(key, value)| {
        let bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_');
        (if bare { key.clone() } else { string(key) }, value)
    })
}

fn inline(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(_) => {
            let fields: Vec<String> = entries(value).map(|(key, value)| format!("{key} = {}", inline(value))).collect();
            if fields.is_empty() { "{}".into() } else { format!("{{ {} }}", fields.join(", ")) }
        }
        plain => plain.to_string(),
    }
}

/// JSON's escapes are TOML's too, but TOML also wants DEL escaped.
fn string(text: &str) -> String {
    Value::from(text).to_string().replace('\x7f', "\\u007f")
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn any_text_and_key_come_back() {
        let table = json!({ "a/b": "'''\"\\\n\x7f", "gone": null, "list": [{ "x": 1.5 }, {}] });
        let mut text = String::new();
        super::write_table(&mut text, "t", &table);
        let read: serde_json::Value = toml::from_str(&text).unwrap();
        assert_eq!(read, json!({ "t": { "a/b": "'''\"\\\n\x7f", "list": [{ "x": 1.5 }, {}] } }));
    }
}
