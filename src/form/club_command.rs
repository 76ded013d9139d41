//! The names of the commands that every rule set has besides orders, answers and results.

use super::{Term, terms};

terms! {
    pub enum ClubCommand {
        Deadline => Term::new("deadline", "set or clear the deadline for orders or games"),
        Fixture => Term::new("fixture", "note a battle's agreed date, its players, or a remark").also(&["schedule"]),
        Announce => Term::new("announce", "put an announcement into this turn's reports"),
        Story => Term::new("story", "tell a battle's story in this turn's reports"),
        Settle => Term::new("settle", "settle games that were not played"),
        Confirm => Term::new("confirm", "confirm a proposed result or alliance"),
        Decline => Term::new("decline", "turn a proposal down, or take it back"),
        Overrule => Term::new("overrule", "change the position by hand, with a reason"),
        Player => Term::new("player", "name a player of a faction"),
        Contact => Term::new("contact", "note how to reach a player"),
        Leave => Term::new("leave", "take a player off the list"),
        HandOver => Term::new("hand-over", "give a faction to another player"),
        NamePiece => Term::new("name-piece", "give a piece a name of its own"),
        Assign => Term::new("assign", "give a piece to one of its faction's players"),
        Away => Term::new("away", "mark a faction absent: standing orders or a bot stand in").also(&["absent"]).secret(),
        Back => Term::new("back", "an absent faction is back").also(&["present"]),
        Admit => Term::new("admit", "a faction joins late"),
        Withdraw => Term::new("withdraw", "a faction leaves the campaign"),
        Ready => Term::new("ready", "a faction is done with this phase"),
        Unready => Term::new("unready", "a faction is not done after all"),
        Seal => Term::new("seal", "hide the generals' secrets from yourself"),
        Unseal => Term::new("unseal", "see the secrets again; this goes on the record"),
        Word => Term::new("word", "enter the witness's word, which the dice follow from"),
        PassOver => Term::new("pass-over", "ask the next witness; this goes on the record"),
        Noun => Term::new("noun", "use the club's own word, such as army for banner"),
        Zone => Term::new("zone", "set the campaign's time zone"),
    }
}
