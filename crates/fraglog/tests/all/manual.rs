use crate::{complaint_of, fraglog, output_of};

#[test]
fn completions_know_the_commands() {
    assert!(output_of(fraglog().args(["completions", "bash"])).contains("completions"));
    assert!(complaint_of(fraglog().args(["completions", "bsh"]), 2).contains("bash"));
}

#[test]
fn each_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    output_of(fraglog().arg("man").arg(folder.path()));
    assert!(folder.path().join("fraglog-completions.1").is_file());
    assert!(output_of(fraglog().arg("man")).contains(".TH fraglog 1"));
}
