//! Does what `docs/tutorial.md` says, in its order, and checks what it promises.

use std::{fs, path::PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::{
    fraglog, output_of,
    page::Page,
    view::{call, post, starts, status_when},
};

#[derive(Default)]
struct Newcomer {
    /// The match that is being watched, and how often it should have reloaded.
    watched: Option<(Page, usize)>,
    /// The condition that "why" showed to be false.
    mistake: Option<String>,
    /// Ada's wins less her losses, in each tournament.
    leads: Vec<i64>,
}

impl Newcomer {
    fn run(&mut self, folder: &TempDir, line: &str) {
        let words: Vec<_> = line.strip_prefix("fraglog ").unwrap().split(' ').collect();
        self.watched = None;
        if words[0] == "view" {
            self.mistake = Some(ask_why(&Page::in_folder(folder.path(), &words)));
        } else if words.contains(&"--watch") {
            let page = Page::in_folder(folder.path(), &words);
            status_when(&page, |status| status["ticks"].as_u64() > Some(2));
            self.watched = Some((page, 0));
        } else if words[0] == "tournament" {
            let report = output_of(fraglog().current_dir(folder).args(words).arg("--json"));
            let report: Value = serde_json::from_str(&report).unwrap();
            let mut standings = report["standings"].as_array().unwrap().iter();
            let ada = standings.find(|entry| entry["name"] == "ada").unwrap();
            self.leads.push(ada["wins"].as_i64().unwrap() - ada["losses"].as_i64().unwrap());
        } else {
            let done = fraglog().current_dir(folder).args(words).assert().success();
            assert!(!String::from_utf8_lossy(&done.get_output().stderr).contains("warning"));
        }
    }

    fn edit(&mut self, folder: &TempDir, change: impl FnOnce(String) -> String) {
        let file = folder.path().join("ada.asl");
        fs::write(&file, change(fs::read_to_string(&file).unwrap())).unwrap();
        if let Some((page, reloads)) = &mut self.watched {
            *reloads += 1;
            let count =
                |status: &Value| status["marks"].to_string().matches("was reloaded").count();
            status_when(page, |status| count(status) >= *reloads);
        }
    }
}

/// The clicks of step 3. Returns the false condition of the first plan that was passed over.
fn ask_why(page: &Page) -> String {
    let hit = post(page, "hit?from=1", r#"[{"player": 0, "on": {"belief": "enemy("}}]"#);
    let mind =
        call(page, &format!("mind?player=0&tick={}", hit["at"]["tick"].as_u64().unwrap() + 1));
    let mut events = mind["events"].as_array().unwrap().iter();
    let at = &events.find(|event| starts("+!roam")(event)).unwrap()["at"];
    let why = call(page, &format!("why?player=0&tick={}&note={}", at["tick"], at["index"]));
    let span = &why["links"][0]["rejected"][0]["condition"];
    let [start, end] = ["start", "end"].map(|key| span[key].as_u64().unwrap() as usize);
    call(page, "source?player=0&file=0")["text"].as_str().unwrap()[start..end].into()
}

#[test]
fn the_tutorial_leads_from_a_new_bot_through_its_mistake_to_beating_rookie() {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../docs/tutorial.md");
    let tutorial = fs::read_to_string(path).unwrap();
    let (folder, mut newcomer) = (tempfile::tempdir().unwrap(), Newcomer::default());
    let mut lines = tutorial.lines();
    while let Some(line) = lines.next() {
        let block = lines.by_ref().take_while(|line| *line != "```");
        match line.split('`').collect::<Vec<_>>()[..] {
            ["", "", "", "sh"] => block.for_each(|command| newcomer.run(&folder, command)),
            ["", "", "", "prolog"] => {
                let pasted: String = block.flat_map(|line| [line, "\n"]).collect();
                newcomer.edit(&folder, |program| pasted + &program);
            }
            ["Change ", old, " to ", new, ..] => {
                assert_eq!(newcomer.mistake.as_deref(), Some(old));
                newcomer.edit(&folder, |program| program.replace(old, new));
            }
            _ => {}
        }
    }
    assert!(
        matches!(newcomer.leads[..], [0, lead] if lead > 0),
        "wins less losses: {:?}",
        newcomer.leads
    );
}
