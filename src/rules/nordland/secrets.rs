//! N5: orders are secret until Execute is resolved.

use super::{Nordland, World};
use crate::rules::prelude::*;

impl Secrets for Nordland {
    fn redact(&mut self, world: World, viewer: Viewer) {
        let is_secret = |id: PieceId| world.phase.has_orders_pending() && !viewer.sees(Audience::Only(id.faction));
        self.change_banners(|id, banner| banner.order.is_some() && is_secret(id), |banner| banner.order = None);
    }
}
