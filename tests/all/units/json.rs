use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;
use wartable::document::from_json;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Order {
    Hold,
    Move(u8),
    Swap(u8, u8),
    Raze { at: u8 },
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sheet {
    by_turn: BTreeMap<u32, Vec<Order>>,
    by_order: BTreeMap<Order, Option<bool>>,
    pair: [i8; 2],
}

#[test]
fn what_was_written_reads_back() {
    let orders = vec![Order::Hold, Order::Move(1), Order::Swap(2, 3), Order::Raze { at: 4 }];
    let sheet = Sheet { by_turn: [(7, orders)].into(), by_order: [(Order::Hold, None)].into(), pair: [-1, 1] };
    assert_eq!(from_json::<Sheet>(&json!(sheet), &[]).unwrap(), sheet);
}

#[test]
fn a_mistake_has_its_place() {
    let order = |order: Json| json!({ "by_turn": { "7": ["Hold", order] } });
    for (sheet, place, words) in [
        (json!({ "pear": 1 }), ".pear", "unknown field `pear`"),
        (json!({ "pair": [1] }), ".pair", "invalid length 1"),
        (json!({ "pair": [1, 2, 3] }), ".pair", "invalid length 3"),
        (json!({ "by_turn": { "-1": [] } }), ".by_turn.-1", "expected u32"),
        (order(json!("Flee")), ".by_turn.7.1", "unknown variant `Flee`"),
        (order(json!({ "Move": 1, "Hold": null })), ".by_turn.7.1", "a single key"),
        (order(json!({ "Hold": 1 })), ".by_turn.7.1.Hold", "expected unit"),
        (order(json!({ "Swap": [1, 300] })), ".by_turn.7.1.Swap.1", "`300`"),
        (order(json!({ "Raze": {} })), ".by_turn.7.1.Raze", "missing field `at`"),
        (order(json!({ "Raze": { "at": "x" } })), ".by_turn.7.1.Raze.at", "string \"x\""),
    ] {
        let fault = from_json::<Sheet>(&sheet, &["save", "sheet"]).unwrap_err();
        assert_eq!(fault.path.join("."), format!("save.sheet{place}"));
        assert!(fault.message.contains(words), "{sheet}: {fault}");
    }
}
