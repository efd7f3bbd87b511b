//! `carom man`: one manual page that holds every command.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

pub fn write(mut command: Command, out: &mut impl Write) -> io::Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;
    write_commands(&command, "CAROM", out)?;
    page.render_extra_section(out)?;
    writeln!(out, ".SH ENVIRONMENT\n.TP\n.B CAROM_HOME\nThe folder for all settings and data.")?;
    writeln!(out, ".TP\n.B NO_COLOR\nIf set, the game uses no colour.")
}

fn write_commands(parent: &Command, prefix: &str, out: &mut impl Write) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let title = format!("{prefix} {}", command.get_name().to_uppercase());
        // Each command's own sections go under one heading, without theirs.
        let (page, mut text) = (
            Man::new(command.clone().mut_args(|arg| {
                if arg.is_global_set() || arg.get_id() == "help" { arg.hide(true) } else { arg }
            })),
            Vec::new(),
        );
        page.render_synopsis_section(&mut text)?;
        page.render_description_section(&mut text)?;
        page.render_options_section(&mut text)?;
        writeln!(out, ".SH {title}")?;
        for line in String::from_utf8_lossy(&text).lines() {
            writeln!(out, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
        }
        write_commands(command, &title, out)?;
    }
    Ok(())
}
