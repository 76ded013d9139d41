use serde_json::json;
use wartable::history::{Direction, apply, diff};

#[test]
fn a_patch_runs_both_ways() {
    let old = json!({ "a": { "gone": 1, "same": [1], "list": [1, 2, 3, 1] }, "dotted": { "x.y": 1 } });
    let new = json!({ "a": { "same": [1], "new": { "b": 2 }, "list": [1, 1] }, "dotted": { "x.y": 2 } });
    let (patch, mut position) = (diff(&old, &new), old.clone());
    apply(&patch, Direction::Forward, &mut position).unwrap();
    assert_eq!(position, new);
    apply(&patch, Direction::Back, &mut position).unwrap();
    assert_eq!(position, old);
    assert!(apply(&patch, Direction::Back, &mut position).is_err());
}
