use std::process::ExitCode;

/// A user's mistakes are reported by the command line itself; `color-eyre` is for panics alone.
fn main() -> color_eyre::Result<ExitCode> {
    color_eyre::install()?;
    Ok(wartable::cli::main())
}
