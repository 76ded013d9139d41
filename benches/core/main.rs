//! The speed of all but the dashboard. `docs/performance.md` has the figures.

mod conquest;
mod engine;
mod messages;
mod on_disk;
mod pictures;
mod reports;
mod saves;

/// As in the program.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    divan::main();
}
