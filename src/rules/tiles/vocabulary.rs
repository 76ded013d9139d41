//! The first words of the labels of rolls and questions, in both tile campaigns.

use crate::rules::prelude::*;

terms! {
    /// All are D6s. A D3 is half of one, rounded up.
    pub enum Roll {
        Order => Term::new("order", "roll-off for who goes first"),
        Fastness => Term::new("fastness", "the Fastness's direction, then its distance"),
        Event => Term::new("event", "on the Random Events table"),
        Move => Term::new("move", "how far an army goes; enter the D6 as it fell"),
        Capital => Term::new("capital", "how far the capital goes; enter the D6 as it fell"),
        Mine => Term::new("mine", "on the Mines table"),
        Works => Term::new("works", "this turn's worth of buildings that roll for it"),
        Spoils => Term::new("spoils", "on the winner's table"),
        Defeat => Term::new("defeat", "on the loser's table"),
        Result => grades::ROLL,
        Injury => Term::new("injury", "on the injury table"),
        Bastion => Term::new("bastion", "to make a Veteran unit"),
        Rout => Term::new("rout", "whether the loser is driven back or removed"),
        Clash => Term::new("clash", "between armies that did not fight"),
        Save => Term::new("save", "the fortification save against this army"),
        Sway => Term::new("sway", "how far a misled army goes; enter the D6 as it fell"),
        Measure => Term::new("measure", "what decides a season's game"),
        Decider => Term::new("decider", "roll-off for an undecided knockout game"),
    }
}

terms! {
    pub enum Query {
        Roster => Term::new("roster", "its commanders"),
        Relations => Term::new("relations", "its song, allies and enemies"),
        Capital => Term::new("capital", "where to rule from"),
        Draft => Term::new("draft", "a starting tile"),
        Works => Term::new("works", "where its first mine and fortress stand"),
        Replace => Term::new("replace", "the new commander of {}"),
        Muster => Term::new("muster", "whether its commanders change armies"),
        Place => Term::new("place", "where its armies start the season"),
        Reroll => Term::new("reroll", "whether {} rolls its move again"),
        Homeward => Term::new("homeward", "which army turns for home"),
        Go => Term::new("go", "what to do in its go"),
        Move => Term::new("move", "where {} goes"),
        Challenge => Term::new("challenge", "its challenge"),
        Accept => Term::new("accept", "whether to play a second game"),
        Defend => Term::new("defend", "which army defends"),
        Effect => Term::new("effect", "how a table's result applies"),
        Veteran => Term::new("veteran", "which unit a Bastion promotes"),
        Retreat => Term::new("retreat", "where {} is driven to"),
        Expedition => Term::new("expedition", "what {} does on its expedition"),
        Bribe => Term::new("bribe", "which relics to hand over to {}"),
        Captive => Term::new("captive", "how to get a captive back"),
        Event => Term::new("event", "whether and how the season's event is played"),
        Best => Term::new("best", "the best of the winners"),
        Reward => Term::new("reward", "its prize"),
        Sway => Term::new("sway", "where a misled army goes"),
        Finished => Term::new("finished", "the order in which winners finished"),
    }
}

/// A D3 read from a D6.
pub fn half(face: Face) -> i32 {
    face.div_ceil(2).into()
}
