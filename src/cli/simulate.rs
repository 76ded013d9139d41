//! Trying a campaign out with bots.

use super::output::{Exit, Output};
use super::tools::rule_set;
use crate::save::Error;
use crate::{
    save::SaveFile,
    sim::{Simulation, Totals},
    text::count,
};
use clap::Args;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Play whole campaigns with simple bots and random results
    #[command(after_help = "Example:\n  wartable simulate --rules nordland --campaigns 100 --seed 1 --json")]
    Simulate(Simulate),
}

pub fn run(task: Task, out: &mut Output) -> Result<Exit, Error> {
    match task {
        Task::Simulate(request) => simulate(request, out),
    }
}

#[derive(Args)]
pub struct Simulate {
    /// The rule set, whose example setup is played
    #[arg(long)]
    pub rules: String,
    /// How many campaigns to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub campaigns: u32,
    /// The same seed gives the same campaigns
    #[arg(long, value_name = "S", default_value_t = 1)]
    pub seed: u64,
    /// Print JSON for scripts
    #[arg(long)]
    pub json: bool,
    /// Write the first campaign as a save, with its history; never overwrites
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
}

pub fn simulate(Simulate { rules, campaigns, seed, json, save }: Simulate, out: &mut Output) -> Result<Exit, Error> {
    let simulation = Simulation::new(rule_set(&rules)?, seed)?;
    let mut totals = Totals::default();
    if let Some(path) = &save {
        SaveFile::create(path, simulation.record(0, &mut totals))?;
    }
    (totals.campaigns..campaigns.into()).for_each(|number| simulation.play(number, &mut totals));
    if json {
        out.line(format!("{:#}", serde_json::json!(totals)));
    } else {
        let Totals { finished, turns, orders, battles, .. } = totals;
        let played = count(campaigns as usize, "campaign");
        out.line(format!("{played} played, {finished} finished: {turns} turns, {orders} orders, {battles} battles."));
    }
    Ok(Exit::Done)
}
