//! `duskcast atlantis mail` and `status`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::atlantis::master::folder::Status;
use crate::atlantis::master::folder::post::{self, Address, Carrier, Errand, Source};
use crate::launch::{Globals, print};

#[derive(clap::Args)]
pub struct Args {
    /// A Maildir, an mbox, or one message. It is never changed, and no message is used twice [default: standard input, unless --reports is given]
    mailbox: Option<PathBuf>,
    /// Send each player the last turn's report and the news, unless that has been done
    #[arg(long)]
    reports: bool,
    /// The game's own address [default: faction 1's Email in the players file]
    #[arg(long, value_name = "ADDRESS")]
    from: Option<Address>,
    /// Send each message through this command. A bare program, such as sendmail or msmtp, gets -t -i
    #[arg(long, value_name = "COMMAND", conflicts_with = "outbox")]
    sendmail: Option<String>,
    /// The folder to leave the messages in [default: outbox]
    #[arg(long, value_name = "DIR")]
    outbox: Option<PathBuf>,
    /// Turn new players away
    #[arg(long)]
    no_sign_ups: bool,
    /// Mark all that is in the mailbox as read, and do nothing about it
    #[arg(long, requires = "mailbox")]
    skip: bool,
}

#[derive(clap::Args)]
pub struct StatusArgs {
    /// Print it as JSON, for a script that sends reminders
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, globals: &Globals) -> anyhow::Result<()> {
    let is_piped = !args.reports && !io::stdin().is_terminal();
    let folder = args.outbox.map(Carrier::Folder);
    let errand = Errand {
        source: args.mailbox.or(is_piped.then(|| "-".into())).map(Source),
        skips: args.skip,
        sends_reports: args.reports,
        refuses_sign_ups: args.no_sign_ups,
        is_forced: globals.is_forced(),
        from: args.from,
        carrier: args.sendmail.map(Carrier::Sendmail).or(folder).unwrap_or_default(),
    };
    // The mail is filed by then, and must go out whether or not anyone reads this.
    let say = |lines: &[String]| lines.iter().for_each(|line| drop(print(&format!("{line}\n"))));
    Ok(post::run(Path::new(""), &errand, say)?)
}

pub fn status(args: StatusArgs) -> anyhow::Result<()> {
    let status = Status::of(Path::new(""))?;
    print(&if args.json { serde_json::to_string(&status)? + "\n" } else { status.text() })
}
