//! The `slideblur` command.

fn main() -> std::process::ExitCode {
    slideblur::run()
}
