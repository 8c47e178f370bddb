use diagnostic::Source;
use tournament::{Entry, Plan};

fn parse(text: &str) -> Result<Plan, diagnostic::Diagnostic> {
    Plan::parse(&Source::new("class.toml", text))
}

fn labels(entry: &Entry) -> Vec<String> {
    entry.variants().unwrap().into_iter().map(|(words, _)| words.join(" ")).collect()
}

#[test]
fn lists_make_a_sweep_of_every_combination() {
    let text = "\u{feff}modes = [\"DM\"]\r\nminutes = 2\r\n[[entry]]\r\nbot = \"bots/žák 1.lp\"\r\naim = [3, 6.5]\r\nconst = { horizon = [4, 8] }\r\nbeliefs = [\"shy\", \"range(3)\"]\r\n";
    let entry = parse(text).unwrap().entries.remove(0).into_inner();
    assert_eq!(entry.name(), "žák 1");
    let variants = entry.variants().unwrap();
    assert_eq!(variants.len(), 4);
    let (words, last) = &variants[3];
    assert_eq!(words, &["beliefs=[shy,range(3)]", "horizon=8", "aim=6.5"]);
    assert_eq!((last.aim, &*last.constants["horizon"], last.beliefs.len()), (Some(6.5), "8", 2));
}

#[test]
fn the_command_line_takes_the_same_parameters() {
    assert_eq!(labels(&Entry::parse("rookie").unwrap()), [""]);
    assert_eq!(Entry::parse("rookie{name=' '}").unwrap().name(), "rookie");
    let entry = Entry::parse("champion{name='c', aim=4, planner=[true,false], beliefs=[['a'],[]]}")
        .unwrap();
    assert_eq!((&*entry.bot, &*entry.name()), ("champion", "c"));
    assert_eq!(labels(&entry)[1..3], ["beliefs=[a] planner=false", "beliefs=[] planner=true"]);
    assert!(Entry::parse("rookie{aim=9}").unwrap_err().message.contains("up to 7"));
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (line, cause) in [
        ("aim = \"good\"", "a skill"),
        ("aim = []", "a skill"),
        ("ame = 3", "unknown field `ame`"),
        ("plan_delay = -1", "ticks"),
        ("aim = ", ""),
    ] {
        let error = parse(&format!("[[entry]]\nbot = \"rookie\"\n{line}\n")).unwrap_err();
        assert!(error.message.contains(cause), "{error}");
        assert_eq!(error.location().unwrap().line(), 3, "{error}");
    }
}

#[test]
fn a_sweep_past_the_limit_is_refused_at_once() {
    let constants: Vec<_> = (0..40).map(|index| format!("c{index}=[1,2,3]")).collect();
    let entry = Entry::parse(&format!("a.lp{{const={{{}}}}}", constants.join(","))).unwrap();
    assert!(entry.variants().unwrap_err().contains("at most 500"));
}
