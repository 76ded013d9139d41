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
        Terrain => Term::new("terrain", "to cross a river or enter difficult ground"),
        Raze => Term::new("raze", "to move on after razing"),
        Night => Term::new("night", "roll-off between enemies moving into each other"),
        Contest => Term::new("contest", "roll-off for room in a section"),
        Underground => Term::new("underground", "to come up in the razed section"),
        Recover => Term::new("recover", "to recover a razed section"),
        Obstacles => Term::new("obstacles", "a fortified banner's obstacles"),
        Rerolls => Term::new("rerolls", "a die for the re-rolls that a sacrifice gains"),
        Raid => Term::new("raid", "how hard the Herdstone's beasts strike"),
        Raiders => Term::new("raiders", "the dice for the points lost to them"),
        Chase => Term::new("chase", "to follow a beaten banner"),
        ChaseTerrain => Term::new("chase-terrain", "to follow it over difficult terrain"),
        Deploy => Term::new("deploy", "which free neighbour of the HQ a summoned banner appears in"),
        Event => random_events::ROLL,
        Result => grades::ROLL,
    }
}

terms! {
    pub enum Query {
        Surface => Term::new("surface", "where {} aims to come up"),
        Return => Term::new("return", "where {} comes up otherwise"),
        Support => Term::new("support", "how {} supports"),
        Sacrifice => Term::new("sacrifice", "what {} gets for its defences"),
        Retreat => Term::new("retreat", "where {} retreats to"),
        Displace => Term::new("displace", "where {} makes way to"),
        Chase => Term::new("chase", "whether {} chases"),
        Dissolve => Term::new("dissolve", "which banner to dissolve"),
    }
}
