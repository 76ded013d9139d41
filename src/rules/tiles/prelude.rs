//! What nearly every file of a tile campaign uses.

pub(in crate::rules) use super::{
    Step, Task, TileGame, Variant, World,
    battle::Battle,
    effects::{Effect, EffectKind, Holder, Until},
    empires::{Building, Empires, Realm, Special, Tile},
    vocabulary::{Query, Roll},
};
pub(in crate::rules) use crate::rules::prelude::*;
