//! Atlantis gives away nobody's password or units, and obeys no stranger.

use std::fs;

use crate::atlantis::game;

#[test]
fn check_answers_the_same_whatever_is_guessed() {
    let (home, orders) = game("turn");
    let right = orders("quit pw\ndeclare 3 ally");
    let wrong = "#atlantis 9 \"guess\"\nunit 1\nquit guess\ndeclare 44 ally\n#end\n";
    for file in [&right, wrong] {
        home.write("mail", file).output("check mail");
        let mut check = home.command("atlantis check -");
        let answer = check.stdin(fs::File::open(home.root().join("mail")).unwrap()).output();
        assert_eq!(answer.unwrap().stdout, format!("{file}\nNo errors found.\n").as_bytes());
    }

    let game = home.read("game.out");
    let outcome =
        home.write("game.out", game.replace("\"pw\"", "\"pw\"?")).run("atlantis check mail");
    assert!(outcome.code == Some(1) && !outcome.err.contains("pw"), "{}", outcome.err);
}

#[test]
fn a_computer_faction_obeys_only_its_password_and_else_plays_on() {
    let (home, _) = game("turn");
    home.append("players.out", "Faction: new\nComputer: 1\n").output("atlantis turn");
    let template = home.read("template.4");
    let unit = template.lines().find(|line| line.starts_with("unit ")).unwrap();
    let quit = |password| format!("#atlantis 4 {password}\n{unit}\nquit {password}\n#end\n");
    let has_played = |turn| {
        let players = home.read("players.out");
        players.split_once("Faction: 4").unwrap().1.contains(&format!("LastOrders: {turn}\n"))
    };

    let said = home.write("orders.4", quit("")).write("orders.1", quit("")).output("atlantis turn");
    assert!(said.contains("4 is a computer faction") && said.contains("orders.1 was not used"));
    assert!(has_played(3));

    home.write("players.out", home.read("players.out").replace("Password: none", "Password: gm"));
    let said = home.write("orders.4", quit("guess")).output("atlantis turn");
    assert!(said.contains("orders.4 was not used") && has_played(4), "{said}");
    assert!(home.write("orders.4", quit("gm")).output("atlantis turn").contains("(4) has left"));
}

#[cfg(unix)]
mod permissions {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;
    use crate::home::Home;

    fn mode(home: &Home, name: &str) -> u32 {
        home.root().join(name).metadata().expect(name).permissions().mode() & 0o777
    }

    fn set_mode(home: &Home, name: &str, mode: u32) {
        fs::set_permissions(home.root().join(name), fs::Permissions::from_mode(mode)).unwrap();
    }

    #[test]
    fn no_file_is_more_open_than_those_that_its_passwords_come_from() {
        let (home, orders) = game("turn");
        set_mode(&home, "players.out", 0o600);
        set_mode(&home, "game.out", 0o660);
        home.write("orders.3", orders("work")).output("atlantis turn --json");
        home.output("atlantis rerun");
        let private = "players.out players.in game.in report.1 report.3 template.3 2/game.in \
                       2/players.in 2/orders.3 2/template.3 2/replaced/report.3.json \
                       2/replaced/players.out 2/replaced/game.out";
        for name in private.split(' ') {
            assert_eq!(mode(&home, name), 0o600, "{name}");
        }
        assert_eq!(mode(&home, "game.out"), 0o660);

        home.rename_outputs().write("script", "faction 3 give 1").output("atlantis edit script");
        assert_eq!(mode(&home, "game.out"), 0o660);
        home.output("atlantis run --force");
        assert_eq!([mode(&home, "game.out"), mode(&home, "players.out")], [0o660, 0o600]);
    }

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_link_is_written_through() {
        let (home, _) = game("turn");
        set_mode(&home, "report.1", 0o600);
        fs::create_dir(home.root().join("web")).unwrap();
        let linked = ["game.out", "players.out", "report.3"];
        for name in linked {
            fs::rename(home.root().join(name), home.root().join("web").join(name)).unwrap();
            symlink(format!("web/{name}"), home.root().join(name)).unwrap();
        }
        home.output("atlantis turn");
        assert_eq!(mode(&home, "report.1"), 0o600);
        assert!(linked.iter().all(|name| home.root().join(name).is_symlink()));
        assert!(home.read("web/players.out").contains("TurnNumber: 2"));
        assert!(home.read("web/report.3").contains("February"));
        assert!(home.read("1/report.3").contains("January"));
    }
}
