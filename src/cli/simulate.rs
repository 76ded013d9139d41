//! Trying a campaign out with bots.

use super::{
    args::RuleSets,
    lookup::{self, rule_set},
    output::{Exit, Output},
};
use crate::{
    engine::MOST_TURNS,
    history::Campaign,
    map::Map,
    names::MOST_FACTIONS,
    rules,
    save::{self, Error, Folder, Pictured, SaveFile},
    sim::{Glyphs, Player, Simulation, StartsTrial, Summary, Totals},
    tui::Theme,
};
use clap::{ArgGroup, Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use std::path::{Path, PathBuf};

const MOST_THREADS: i64 = 1024;

#[derive(clap::Subcommand)]
pub enum Task {
    /// Let bots play a campaign many times, for its odds, games and length; or find fair starting places
    #[command(after_help = "Examples:
  wartable simulate --setup winter.toml --campaigns 1000
  wartable simulate winter
  wartable simulate --rules nordland --campaigns 100 --seed 1 --json
  wartable simulate --rules nordland --starts 5 --map vale.toml

Battles are modelled by points alone. A running campaign is left as it is, and its dice and secret orders are not used.")]
    Simulate(Simulate),
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").required(true).args(["campaign", "setup", "rules"])))]
pub struct Simulate {
    /// A running campaign to play on from: a path, or a name in the saves folder
    #[arg(value_name = "SAVE")]
    campaign: Option<PathBuf>,
    /// A setup file to play
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
    /// A rule set, whose example setup is played
    #[arg(long, value_parser = RuleSets)]
    rules: Option<String>,
    /// Suggest fair starting places for this many factions, under --rules
    #[arg(long, value_name = "FACTIONS", value_parser = value_parser!(u8).range(2..=MOST_FACTIONS as i64))]
    #[arg(conflicts_with_all = ["campaign", "setup", "save", "random"])]
    starts: Option<u8>,
    /// The map for --starts: a file, or a bundled map's name [default: the rule set's own]
    #[arg(long, requires = "starts")]
    map: Option<String>,
    /// How many campaigns to play; four times as many halve the margin of error
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..))]
    campaigns: u32,
    /// The same seed gives the same campaigns
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Stop after this turn [default: the campaign's last turn, or 30 turns on if it has none]
    #[arg(long, value_name = "TURN", value_parser = value_parser!(u32).range(1..=i64::from(MOST_TURNS)))]
    turns: Option<u32>,
    /// Let this faction pick among its legal options at random; may be repeated
    #[arg(long, value_name = "FACTION")]
    random: Vec<String>,
    /// How many threads to use; the output does not depend on it [default: RAYON_NUM_THREADS, or all cores]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=MOST_THREADS))]
    threads: Option<u16>,
    /// Print JSON for scripts
    #[arg(long)]
    json: bool,
    /// Plot with ASCII only (the default where the locale is not UTF-8)
    #[arg(long)]
    ascii: bool,
    /// Write the first campaign as a save, with its history; never overwrites
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub fn run(Task::Simulate(request): Task, out: &mut Output) -> Result<Exit, Error> {
    match request.starts {
        Some(factions) => request.suggest_starts(factions.into(), out),
        None => request.simulate(out),
    }
    .map(|()| Exit::Done)
}

impl Simulate {
    fn simulate(&self, out: &mut Output) -> Result<(), Error> {
        let (campaign, pictured) = self.campaign(out)?;
        let simulation = self.simulation(&campaign)?;
        let mut totals = Totals::default();
        if let Some(path) = &self.save {
            SaveFile::create_on(path, simulation.record(0, &mut totals), pictured)?;
            out.saved = true;
        }
        let rest = totals.campaigns..self.campaigns.into();
        let totals = self.with_progress(rest.end - rest.start, |tick| simulation.run(rest, tick))?.merged(totals);
        let summary = Summary { simulation: &simulation, totals: &totals };
        if self.json {
            out.line(format!("{:#}", summary.json()));
        } else {
            out.page(&summary.page(self.glyphs()));
        }
        Ok(())
    }

    /// With its picture, if a save is to be written.
    fn campaign(&self, out: &mut Output) -> Result<(Campaign, Option<Pictured>), Error> {
        let (read, pictured) = match (&self.campaign, &self.setup) {
            (Some(save), _) => {
                let file = SaveFile::open(&Folder::locate(save)?)?;
                let map = || Map::clone(&file.campaign().game().names().map);
                let pictured =
                    out.picture_of(&file, self.save.is_some()).map(|picture| Pictured { map: map(), picture });
                return Ok((file.campaign().clone(), pictured));
            }
            (_, Some(setup)) if self.save.is_some() => {
                save::create_pictured(&lookup::read(setup)?, lookup::folder_of(setup))?
            }
            (_, Some(setup)) => (save::create(&lookup::read(setup)?, lookup::folder_of(setup))?, None),
            (None, None) => return Ok((rules::example(rule_set(self.rules.as_deref().unwrap_or_default())?)?, None)),
        };
        out.file_warnings(&read.warnings);
        Ok((read.value, pictured))
    }

    fn simulation(&self, campaign: &Campaign) -> Result<Simulation, Error> {
        let game = campaign.game();
        let mut simulation = Simulation::of(campaign, self.seed);
        if game.is_over() {
            return Err(Error::Other(format!("{} is over, so nothing is left to simulate", campaign.name)));
        }
        match self.turns {
            Some(turn) if turn < game.turn() => {
                return Err(Error::Other(format!("cannot stop after turn {turn}: it is turn {} already", game.turn())));
            }
            Some(turn) => simulation.stop_after(turn),
            None => {}
        }
        for typed in &self.random {
            simulation.seat(lookup::faction(game, typed)?, Player::Random);
        }
        Ok(simulation)
    }

    fn suggest_starts(&self, factions: usize, out: &mut Output) -> Result<(), Error> {
        let rules = rule_set(self.rules.as_deref().unwrap_or_default())?;
        let map = match &self.map {
            Some(name) => save::load_map(Path::new(""), name),
            None => rules::bundled_map(rules.info.maps[0].0),
        };
        let mut trial =
            StartsTrial::new(rules, &map.map_err(Error::Other)?, factions, self.seed, self.campaigns.into())?;
        self.with_progress(trial.campaigns(), |tick| trial.run(self.turns, tick))?;
        if self.json {
            out.line(format!("{:#}", trial.json()));
        } else {
            out.page(&trial.page(self.glyphs()));
            trial.setup_lines().iter().for_each(|line| out.line(line));
        }
        Ok(())
    }

    /// Does `work` on the threads that were asked for. The bar is drawn only where standard error is a terminal.
    fn with_progress<T: Send>(
        &self,
        campaigns: u64,
        work: impl FnOnce(&(dyn Fn() + Sync)) -> T + Send,
    ) -> Result<T, Error> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build();
        let threads = threads.map_err(|error| Error::Other(format!("cannot start the threads: {error}")))?;
        let style = ProgressStyle::with_template("[{wide_bar}] {pos}/{len} campaigns, {eta} left");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::new(campaigns).with_style(style);
        let done = threads.install(|| work(&|| bar.inc(1)));
        bar.finish_and_clear();
        Ok(done)
    }

    fn glyphs(&self) -> Glyphs {
        if Theme::from_environment(self.ascii).ascii { Glyphs::Ascii } else { Glyphs::Unicode }
    }
}
