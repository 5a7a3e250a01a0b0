//! The `slangish` command.

fn main() -> std::process::ExitCode {
    slangish::cli::main()
}
