//! The phases, and the first words of the labels of rolls and questions.

use crate::rules::prelude::*;

terms! {
    pub enum Phase {
        Orders => Term::new("orders", "Close the orders. Nothing moves until Execute is resolved."),
        Execute => Term::new("execute", "Carry out all orders at once: raze, move, take sections, fortify, recover, and make the battle sheets."),
        Battles => Term::new("battles", "Close the results. They cannot be changed afterwards, but for undo."),
        Retreats => Term::new("retreats", "Give sections to the winners, then retreat or scatter the losers."),
        End => Term::new("end", "Count the sections, dissolve and raise banners, and end the turn."),
    }
}

impl Phase {
    /// Whether this turn's orders are still to be carried out, and so secret.
    pub fn has_orders_pending(self) -> bool {
        self <= Self::Execute
    }
}

terms! {
    pub enum Roll {
        Terrain => Term::new("terrain", "3+ to cross a river or enter a mountain or marsh"),
        Raze => Term::new("raze", "3+ to move on after razing"),
        Night => Term::new("night", "roll-off between enemies moving into each other"),
        Contest => Term::new("contest", "roll-off for room in a section"),
        Underground => Term::new("underground", "3+ to come up in the razed section"),
        Recover => Term::new("recover", "4+ to recover a razed section"),
        Obstacles => Term::new("obstacles", "a fortified banner's obstacles"),
        Rerolls => Term::new("rerolls", "a D3 for the Dark Elves' re-rolls"),
        Raid => Term::new("raid", "how hard the Herdstone's beasts strike"),
        Raiders => Term::new("raiders", "two dice for the points lost to them"),
        Chase => Term::new("chase", "5+ to follow a beaten banner"),
        ChaseTerrain => Term::new("chase-terrain", "3+ to follow it over difficult terrain"),
        Deploy => Term::new("deploy", "which free neighbour of the HQ Daemons appear in"),
    }
}

terms! {
    pub enum Query {
        Surface => Term::new("surface", "where Skaven aim to come up"),
        Return => Term::new("return", "where they come up otherwise"),
        Support => Term::new("support", "how an ally supports"),
        Sacrifice => Term::new("sacrifice", "points or re-rolls for Dark Elves"),
        Retreat => Term::new("retreat", "where a loser goes"),
        Displace => Term::new("displace", "where a friend makes way to"),
        Chase => Term::new("chase", "whether Warriors of Chaos follow"),
        Dissolve => Term::new("dissolve", "which banner goes"),
    }
}
