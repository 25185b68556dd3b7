//! `completions` and `man`, both made from the same list of flags as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::args::Cli;
use super::output::Status;

pub(super) fn completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "slideblur", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Solved)
}

/// One page, with a section for each command.
pub(super) fn man() -> anyhow::Result<Status> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let man = Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    add_commands(&command, &mut page)?;
    man.render_version_section(&mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Status::Solved)
}

fn add_commands(parent: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let escaped = |text: String| text.replace('\\', "\\e").replace('-', "\\-");
    if let Some(examples) = parent.get_after_help() {
        writeln!(page, ".PP\n.nf\n{}\n.fi", escaped(examples.to_string()))?;
    }
    for command in parent.get_subcommands() {
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        writeln!(page, ".SH \"{name}\"\n{}", escaped(about))?;
        let mut options = Vec::new();
        Man::new(command.clone()).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS\n", "").bytes());
        add_commands(command, page)?;
    }
    Ok(())
}
