//! The command line: one file for each command.

mod allocator;
mod args;
mod blur_check;
mod blur_solve;
mod edit;
mod grades;
mod input;
mod interrupt;
mod manual;
mod new;
mod output;
mod play;
mod progress;
mod slide_depths;
mod slide_games;
mod slide_goal;
mod slide_review;
mod slide_solve;
mod stats;
mod values;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use clap::Parser;

use args::{BlurCommand, Cli, Command, SlideCommand};
use output::{Status, print_to_stderr};

/// Runs the `slideblur` command with this process's arguments, and returns its exit status.
pub fn run() -> ExitCode {
    allocator::return_freed_memory();
    let status = match Cli::try_parse_from(std::env::args_os().map(escape_leading_minus_one)) {
        Ok(cli) => dispatch(cli),
        Err(usage) if usage.use_stderr() => {
            print_to_stderr(&usage.to_string());
            Ok(Status::Invalid)
        }
        Err(help) => help.print().map(|()| Status::Solved).map_err(Into::into),
    };
    let status = status.unwrap_or_else(|error| match error.downcast_ref::<io::Error>() {
        // The reader closed the pipe, as `head` does. That is not an error.
        Some(error) if error.kind() == io::ErrorKind::BrokenPipe => Status::Solved,
        _ => {
            print_to_stderr(&format!("error: {error:#}"));
            Status::Invalid
        }
    });
    ExitCode::from(status as u8)
}

/// A board that starts with the gap written as `-1` is not an option.
fn escape_leading_minus_one(argument: OsString) -> OsString {
    match argument.to_str().and_then(|text| text.strip_prefix("-1")) {
        Some(rest) if rest.starts_with([' ', ',', ';', '\t']) => format!(" -1{rest}").into(),
        _ => argument,
    }
}

fn dispatch(cli: Cli) -> anyhow::Result<Status> {
    match cli.command {
        None => play::resume(&cli.picture, &cli.window),
        Some(Command::Play { pack, picture, window }) => play::pack(&pack, &picture, &window),
        Some(Command::Edit { pack, window }) => edit::run(pack.as_deref(), &window),
        Some(Command::Slide(slide)) => match slide.command {
            None => play::slide(&slide),
            Some(SlideCommand::Solve(args)) => slide_solve::run(&args),
            Some(SlideCommand::New { recipe, export }) => new::slide(&recipe, &export),
            Some(SlideCommand::Review(args)) => slide_review::run(&args),
            Some(SlideCommand::Depths(args)) => slide_depths::run(&args),
        },
        Some(Command::Blur(blur)) => match blur.command {
            None => play::blur(&blur),
            Some(BlurCommand::Solve(args)) => blur_solve::run(&args),
            Some(BlurCommand::New { recipe, export }) => new::blur(&recipe, &export),
            Some(BlurCommand::Check(args)) => blur_check::run(&args),
        },
        Some(Command::Stats(args)) => stats::run(&args),
        Some(Command::Completions { shell }) => manual::completions(shell),
        Some(Command::Man) => manual::man(),
    }
}
