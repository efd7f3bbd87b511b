//! `carom man`: one manual page that holds every command.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;

/// When the page last changed in substance, which is what man-pages(7) asks of its date.
const REVISED: &str = "2026-12-25";

const INTRODUCTION: &str = r".SH NAME
carom \- pinball and squash in the terminal
.SH SYNOPSIS
\fBcarom\fR [\fIOPTIONS\fR] [\fICOMMAND\fR]
.SH DESCRIPTION
With no command, carom opens its title menu.
In pinball, \fBZ\fR and \fB/\fR flip and \fBSpace\fR launches.
If the terminal cannot tell when a key is let go, \fBX\fR and \fB.\fR hold a flipper up,
as do the mouse buttons.
\fBTab\fR goes to squash and back, \fBQ\fR quits, and \fBH\fR lists every key.";

const SURROUNDINGS: &str = r".SH ENVIRONMENT
.TP
.B CAROM_HOME
The folder for all settings and data, in place of those below.
.TP
.B NO_COLOR
If set, the game uses no colour.
.TP
.B PULSE_SERVER
The socket of the sound server, as unix:PATH, if it is not in the usual place.
.SH FILES
.TP
.I ~/.config/carom/settings.toml
Settings and keys.
.TP
.I ~/.local/share/carom/carom.db
Scores and campaign progress.
.TP
.I ~/.local/share/carom/tables/
Your own tables. NAME.toml is in the menu, and NAME serves as TABLE.
.TP
.IR ~/.local/share/carom/host_key , \ arcade.db
A server's key, and its players and leaderboard.";

pub fn write(mut command: Command, out: &mut impl Write) -> io::Result<()> {
    command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone()).title("CAROM").date(REVISED).manual("User Commands");
    page.render_title(out)?;
    writeln!(out, "{INTRODUCTION}")?;
    page.render_options_section(out)?;
    write_commands(&command, "CAROM", out)?;
    write_examples(&command, ".SH EXAMPLES", out)?;
    writeln!(out, "{SURROUNDINGS}")
}

/// Sets the examples in a command's help as they stand there, under another heading.
fn write_examples(command: &Command, heading: &str, out: &mut impl Write) -> io::Result<()> {
    let Some(text) = command.get_after_help().map(ToString::to_string) else { return Ok(()) };
    writeln!(out, "{heading}\n.nf")?;
    for line in text.lines().skip(1) {
        writeln!(out, "{}", line.trim_start().replace('-', r"\-"))?;
    }
    writeln!(out, ".fi")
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
        write_examples(command, ".PP", out)?;
        write_commands(command, &title, out)?;
    }
    Ok(())
}
