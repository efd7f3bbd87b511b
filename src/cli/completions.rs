//! `carom completions`: clap's scripts, taught the built-in tables' names.

use clap::Command;
use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

/// The commands whose argument is a table to be found.
const TAKE_TABLES: [&str; 5] = ["play", "demo", "sim", "check", "scores"];

/// A script that offers both `names` and files wherever a table is wanted.
pub fn script(shell: Shell, command: Command, names: &[String]) -> String {
    let mut command = TAKE_TABLES.into_iter().fold(command, |command, name| {
        command.mut_subcommand(name, |taker| {
            taker.mut_args(|arg| match arg.is_positional() {
                true => arg.value_parser(PossibleValuesParser::new(names)),
                false => arg,
            })
        })
    });
    // Written straight to a closed pipe, clap_complete would panic.
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut command, "carom", &mut bytes);
    let (script, names) = (String::from_utf8_lossy(&bytes), names.join(" "));
    match shell {
        // Given a list, zsh's script would no longer offer files.
        Shell::Zsh => {
            script.replace(&format!(":({names})"), &format!(":{{compadd {names}; _files}}"))
        }
        // fish's has no lists for arguments without a flag.
        Shell::Fish => format!(
            "{script}complete -c carom -n \"__fish_carom_using_subcommand {}\" -a \"{names}\"\n",
            TAKE_TABLES.join(" ")
        ),
        _ => script.into_owned(),
    }
}
