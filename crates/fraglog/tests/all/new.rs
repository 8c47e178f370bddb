use crate::{complaint_of, fraglog, output_of};

#[test]
fn a_new_bot_plays_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut command = fraglog();
        command.current_dir(&folder).args(arguments);
        command
    };
    assert!(
        output_of(&mut run(&["new", "my bots/Éva"])).contains("fraglog play \"my bots/Éva.asl\"")
    );
    let result = output_of(&mut run(&["play", "my bots/Éva.asl", "--minutes", "1", "--json"]));
    let result: serde_json::Value = serde_json::from_str(&result).unwrap();
    let bot = &result["players"][0];
    assert!(
        bot["name"] == "Éva" && bot["errors"] == 0 && bot["pickups"].as_u64() > Some(0),
        "{bot}"
    );

    let file = folder.path().join("my bots/Éva.asl");
    std::fs::write(&file, "mine.").unwrap();
    assert!(complaint_of(&mut run(&["new", "my bots/Éva.asl"]), 1).contains("exists already"));
    assert_eq!(std::fs::read_to_string(file).unwrap(), "mine.");
}
