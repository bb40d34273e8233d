//! `duskcast completions` and `duskcast man`, both made from the definition of the command line.

use clap::{Arg, Command};
use clap_complete::Shell;
use roff::{Roff, bold, italic, roman};

use crate::launch::failure::{BAD_INPUT, BAD_USAGE, IMPOSSIBLE, OUT_OF_TIME};
use crate::launch::print;

const EXIT_CODES: [(u8, &str); 5] = [
    (0, "Done."),
    (BAD_INPUT, "Bad input."),
    (BAD_USAGE, "Bad usage, or a scene started with no terminal."),
    (IMPOSSIBLE, "What was asked for is proved impossible."),
    (OUT_OF_TIME, "The time limit was reached."),
];

const ENVIRONMENT: [(&str, &str); 4] = [
    ("NO_COLOR", "If not empty, there is no colour unless --color always asks for it."),
    ("COLORTERM, TERM", "How many colours the terminal has."),
    ("XDG_CONFIG_HOME", "Holds duskcast/settings.toml. By default ~/.config."),
    ("XDG_DATA_HOME", "Holds the saves, in duskcast/. By default ~/.local/share."),
];

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

pub fn completions(args: Completions, mut program: Command) -> anyhow::Result<()> {
    // Gathered first, because the generator panics at a closed pipe.
    let name = program.get_name().to_owned();
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, name, &mut script);
    print(&String::from_utf8(script)?)
}

/// One page for all the commands, so that there is one file to install.
pub fn man(program: Command) -> anyhow::Result<()> {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    let name = program.get_name().to_owned();
    let mut page = Roff::new();
    let source = format!("{name} {}", env!("CARGO_PKG_VERSION"));
    page.control("TH", [name.to_uppercase().as_str(), "6", "\"\"", &source]);
    page.control("nh", []).control("ad", ["l"]);
    page.control("SH", ["NAME"])
        .text([roman(format!("{name} - {}", env!("CARGO_PKG_DESCRIPTION")))]);
    page.control("SH", ["SYNOPSIS"]).text([bold(usage(&program))]);
    page.control("SH", ["DESCRIPTION"]).text([roman(about(&program))]);
    page.control("SH", ["OPTIONS"]);
    program.get_arguments().for_each(|arg| add_argument(&mut page, arg));
    page.control("SH", ["COMMANDS"]);
    add_commands(&mut page, &program);
    page.control("SH", ["EXIT STATUS"]);
    EXIT_CODES.iter().for_each(|(code, meaning)| add_entry(&mut page, &code.to_string(), meaning));
    page.control("SH", ["ENVIRONMENT"]);
    ENVIRONMENT.iter().for_each(|(name, meaning)| add_entry(&mut page, name, meaning));
    print(&page.render())
}

fn add_commands(page: &mut Roff, parent: &Command) {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        page.control("SS", command.get_bin_name()).text([roman(about(command))]);
        page.control("PP", []).text([bold(usage(command))]);
        let is_own =
            |arg: &&Arg| !arg.is_global_set() && !arg.is_hide_set() && arg.get_id() != "help";
        command.get_arguments().filter(is_own).for_each(|arg| add_argument(page, arg));
        add_commands(page, command);
    }
}

fn add_argument(page: &mut Roff, arg: &Arg) {
    let short = arg.get_short().zip(arg.get_long()).map(|(short, _)| format!("-{short}, "));
    let help = arg.get_long_help().or(arg.get_help()).map(ToString::to_string);
    let defaults: Vec<_> = arg.get_default_values().iter().map(|it| it.to_string_lossy()).collect();
    let takes_value = arg.get_action().takes_values();
    let default = (takes_value && !defaults.is_empty())
        .then(|| format!(" [default: {}]", defaults.join(" ")));
    add_entry(
        page,
        &format!("{}{arg}", short.unwrap_or_default()),
        &(help.unwrap_or_default() + default.unwrap_or_default().as_str()),
    );
    for choice in arg.get_possible_values().iter().filter(|it| takes_value && !it.is_hide_set()) {
        let meaning = choice.get_help().map(|help| format!(": {help}"));
        page.control("br", [])
            .text([italic(choice.get_name()), roman(meaning.unwrap_or_default())]);
    }
}

fn add_entry(page: &mut Roff, term: &str, meaning: &str) {
    page.control("TP", []).text([bold(term)]).text([roman(meaning)]);
}

fn about(command: &Command) -> String {
    command.get_long_about().or(command.get_about()).map(ToString::to_string).unwrap_or_default()
}

fn usage(command: &Command) -> String {
    command.clone().render_usage().to_string().trim_start_matches("Usage: ").to_owned()
}
