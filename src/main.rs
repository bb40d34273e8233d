//! The `duskcast` program.

fn main() -> std::process::ExitCode {
    duskcast::run_command_line()
}
