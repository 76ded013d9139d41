//! Everyday words that rule sets share as synonyms, and that messages are read by. The plainest comes first.

pub const MOVING: &[&str] = &[
    "move",
    "march",
    "go",
    "advance",
    "head",
    "walk",
    "ride",
    "travel",
    "proceed",
    "push",
    "press on",
    "cross",
    "enter",
    "send",
    "return",
    "relocate",
    "retreat",
    "fall back",
    "pull back",
    "withdraw",
    "attack",
    "assault",
    "invade",
    "charge",
    "storm",
    "take",
    "seize",
    "capture",
    "occupy",
    "mv",
];

/// Those of [`MOVING`] whose object is the target, and never the piece that goes.
pub const ATTACKING: &[&str] =
    &["attack", "assault", "invade", "charge", "storm", "take", "seize", "capture", "occupy", "enter"];

pub const RETREATING: &[&str] = &["retreat", "fall back", "pull back", "withdraw", "flee"];

pub const STAYING: &[&str] =
    &["hold", "stay", "remain", "wait", "stand", "sit", "halt", "do nothing", "stand by", "camp"];
