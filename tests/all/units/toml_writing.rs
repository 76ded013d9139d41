use serde_json::json;
use wartable::document::write_table;

#[test]
fn any_text_and_key_come_back() {
    let table = json!({ "a/b": "'''\"\\\n\x7f", "gone": null, "list": [{ "x": 1.5 }, {}] });
    let mut text = String::new();
    write_table(&mut text, "t", &table);
    let read: serde_json::Value = toml::from_str(&text).unwrap();
    assert_eq!(read, json!({ "t": { "a/b": "'''\"\\\n\x7f", "list": [{ "x": 1.5 }, {}] } }));
}
