//! Loading, parameters, confinement and reloading.

use std::fs;
use std::path::Path;

use bot::{Options, Program};
use world::Side;

use crate::stage::Stage;
use crate::{program, rookie};

fn load(path: &Path) -> Result<Program, String> {
    Program::load(path.to_str().unwrap()).map_err(|errors| errors.render())
}

#[test]
fn shipped_bots_load_and_rookie_is_short_and_clean() {
    for name in Program::shipped_names() {
        Program::load(name).unwrap();
    }
    assert!(rookie().main().text().lines().count() <= 40);
    let copy = program(rookie().main().text());
    assert_eq!(copy.warnings(&[]).render(), "");
    assert!(Program::load("rokie").unwrap_err().render().contains("did you mean `rookie`?"));
}

#[test]
fn an_unknown_action_is_named_with_its_line_before_and_during_a_match() {
    let text = "// a typo\n+spawned <- goto(far).";
    let warning = program(text).warnings(&[]).render();
    assert!(warning.contains("tested.asl:2") && warning.contains("go_to"), "{warning}");
    let mut stage = Stage::with(text);
    let report = stage.printed().concat();
    assert!(
        report.contains("tested.asl:2") && report.contains("did you mean `go_to(Place)`?"),
        "{report}"
    );
    assert_eq!(stage.team.conduct(0).errors, 1);
}

#[test]
fn parameters_replace_the_programs_own_beliefs() {
    let program = program(
        "courage(40). speed(1). !show. +!show <- .findall(C, courage(C) | speed(C), All); .print(All).",
    );
    let with = |belief: &str| Options { beliefs: vec![belief.into()], ..Options::default() };
    let mut stage = Stage::empty(&program, with("courage(80)"));
    stage.tick(&[]);
    assert_eq!(stage.printed(), ["[80,1]"]);
    assert!(
        program
            .team(with("courage(X)"))
            .is_err_and(|errors| errors.render().contains("is not a belief"))
    );
}

#[test]
fn a_bot_reads_only_its_own_folder() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("mé bots");
    fs::create_dir_all(folder.join("parts")).unwrap();
    fs::write(root.path().join("rival.asl"), "secret.").unwrap();
    fs::write(folder.join("parts/own.asl"), "known.").unwrap();
    let main = folder.join("bot.asl");
    let including = |name: &str| {
        fs::write(&main, format!("{{include(\"{name}\")}}")).unwrap();
        load(&main).map(drop)
    };
    including("parts/own.asl").unwrap();
    including("$bots/rookie.asl").unwrap();
    assert!(including("../rival.asl").unwrap_err().contains("outside the bot's folder"));
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../rival.asl", folder.join("link.asl")).unwrap();
        assert!(including("link.asl").unwrap_err().contains("outside the bot's folder"));
    }

    let text = "!a. !b. +!a <- .include(\"../rival.asl\"). +!b <- .save_agent(\"copy.asl\").";
    fs::write(&main, text).unwrap();
    let mut stage = Stage::empty(&load(&main).unwrap(), Options::default());
    stage.tick(&[]);
    assert_eq!(stage.team.conduct(0).errors, 2);
    assert!(!folder.join("copy.asl").exists());
}

#[test]
fn a_team_has_a_body_for_each_agent_and_can_ask_about_each_others_percepts() {
    let folder = tempfile::tempdir().unwrap();
    let project = "MAS pair { environment: unrealEnvironment.UnrealEnvironment\n agents: boss; aide #2; classpath: \"lib/UnrealFramework.jar\"; }";
    fs::write(folder.path().join("pair.mas2j"), project).unwrap();
    fs::write(
        folder.path().join("boss.asl"),
        "+spawned <- .send(aide2, askOne, health(_), health(H)); .print(H).",
    )
    .unwrap();
    fs::write(folder.path().join("aide.asl"), "idle.").unwrap();
    let pair = load(&folder.path().join("pair.mas2j")).unwrap();
    assert_eq!(pair.names(), ["boss", "aide1", "aide2"]);
    assert_eq!(crate::play("DM-Foundry", 1, 1, &[&pair]).1, ["100"]);
}

#[test]
fn a_reloaded_bot_keeps_what_it_perceives_and_a_broken_edit_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bot.asl");
    fs::write(&file, "+chat(_,_) <- .print(old).").unwrap();
    let mut stage = Stage::empty(&load(&file).unwrap(), Options::default());
    stage.begin("");
    stage.spawn();
    fs::write(&file, "+chat(_,_) <- .print(").unwrap();
    assert!(stage.team.reload().is_err());
    stage.say("hello");
    fs::write(&file, "+chat(_,_) : health(H) <- .print(H).").unwrap();
    stage.team.reload().unwrap();
    stage.say("hello");
    assert_eq!(stage.printed(), ["old", "80"]);
}

#[test]
fn a_bot_with_no_plans_gets_a_warning() {
    assert!(program("").warnings(&[]).render().contains("has no plans"));
    assert_eq!(program("{ include(\"$bots/rookie.asl\") }").warnings(&[]).render(), "");
}
