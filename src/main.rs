use std::process::ExitCode;

/// Simulations spend a tenth less time with it than with the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A user's mistakes are reported by the command line itself; `color-eyre` is for panics alone.
fn main() -> color_eyre::Result<ExitCode> {
    color_eyre::install()?;
    Ok(wartable::cli::main())
}
