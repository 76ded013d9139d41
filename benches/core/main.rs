//! The speed of all but the dashboard. `docs/performance.md` has the figures.

mod engine;
mod messages;
mod pictures;
mod reports;
mod saves;

fn main() {
    divan::main();
}
