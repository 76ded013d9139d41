//! The position, now or as it stood.

use super::{
    args::Save,
    output::{Exit, Output},
};
use crate::{engine::Viewer, history::Campaign, report, save::Error};

#[derive(clap::Subcommand)]
pub enum Task {
    /// Print the position, and who you are waiting for
    #[command(
        after_help = "Examples:\n  wartable show winter\n  wartable show winter --json\n  wartable show winter --turn 3 --phase orders"
    )]
    Show {
        #[command(flatten)]
        save: Save,
        /// Print JSON for scripts
        #[arg(long)]
        json: bool,
        /// As it stood in this turn's last phase
        #[arg(long, value_name = "N")]
        turn: Option<u32>,
        /// As it stood before this phase was stepped
        #[arg(long)]
        phase: Option<String>,
    },
}

pub fn run(Task::Show { save, json, turn, phase }: Task, out: &mut Output) -> Result<Exit, Error> {
    let file = save.open()?;
    let campaign = file.campaign();
    let viewer = file.campaign().game().club().organizer();
    if turn.is_none() && phase.is_none() {
        position(campaign, viewer, json, out);
        if !json && !campaign.game().is_over() && !campaign.game().view(viewer).is_held_up() {
            out.line("\n`wartable step SAVE` resolves this phase.");
        }
    } else {
        let point = campaign.point(turn.unwrap_or(campaign.game().turn()), phase.as_deref())?;
        position(&campaign.after(point.commands)?, viewer, json, out);
    }
    Ok(Exit::Done)
}

pub fn position(campaign: &Campaign, viewer: Viewer, json: bool, out: &mut Output) {
    if json {
        out.line(format!("{:#}", campaign.json(viewer)));
    } else {
        out.page(&report::position(campaign, viewer));
    }
}
