use agentspeak_syntax::{MAX_ERRORS, MAX_NESTING};
use diagnostic::Source;

use crate::{clauses_of, errors_of, load_files};

fn nest(open: &str, inside: &str, close: &str, depth: usize) -> String {
    format!("{}{inside}{}", open.repeat(depth), close.repeat(depth))
}

fn deep_programs(depth: usize) -> Vec<String> {
    vec![
        format!("{}.", nest("f(", "a", ")", depth)),
        format!("p({}).", nest("[", "a", "]", depth)),
        format!("p({}).", nest("[a|", "T", "]", depth)),
        format!("{}.", nest("a[", "a", "]", depth)),
        format!("p :- {}.", nest("not (a & ", "a", " = b | c)", depth)),
        format!("p({}).", nest("{+!g <- ", "a", "}", depth)),
        format!("p({}).", nest("", "1", "+X", depth)),
        format!("p({}).", nest("2**", "1", "", depth / 2)),
        format!("+a <- {}.", nest("if (a) {", "b", "}", depth)),
        format!("+a <- {}.", nest("(a |&| ", "b", ")", depth)),
        nest("+!g. {", "", "}", depth),
        nest("{begin namespace(n)}", "a.", "{end}", depth),
    ]
}

#[test]
fn nesting_within_the_limit_fits_the_smallest_main_stack() {
    let on_small_stack = std::thread::Builder::new().stack_size(1 << 20).spawn(|| {
        for text in deep_programs(MAX_NESTING - 3) {
            assert_eq!(clauses_of(&text).len(), 1);
        }
    });
    on_small_stack.unwrap().join().unwrap();
}

#[test]
fn deeper_nesting_is_an_error() {
    for text in deep_programs(20_000) {
        assert!(errors_of(&text)[0].message.contains("nested more than 200"), "{text:.30}");
    }
}

#[test]
fn operators_count_towards_the_depth_of_their_first_operand() {
    let sums = nest("(", "1", &format!("{})", "+1".repeat(50)), 50);
    assert!(errors_of(&format!("p({sums})."))[0].message.contains("nested more than"));
}

#[test]
fn long_lists_bodies_and_conditions_are_not_deep() {
    let long = |part, separator| vec![part; 20_000].join(separator);
    let text = format!("+p([{}]) : {} <- {}.", long("1+1", ","), long("a", "&"), long("b", ";"));
    assert_eq!(clauses_of(&text).len(), 1);
}

#[test]
fn a_file_of_more_than_64_mib_is_refused() {
    let error = Source::from_bytes("a.asl", &vec![b' '; (64 << 20) + 1]).unwrap_err();
    assert_eq!(error.to_string(), "`a.asl` is larger than 64 MiB");
}

#[test]
fn a_file_of_errors_is_given_up() {
    let errors = errors_of(&") . ".repeat(10_000));
    assert_eq!(errors.len(), MAX_ERRORS + 1);
    assert_eq!(errors[MAX_ERRORS].message, "stopped after 100 errors");
}

#[test]
fn includes_that_double_at_each_level_are_stopped() {
    let include = |next| format!("{{include(\"{next}\")}}").repeat(2);
    let files: Vec<_> = (0..40).map(|level| (level.to_string(), include(level + 1))).collect();
    let mut files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
    files.push(("40", ""));
    assert!(load_files(&files).1.to_string().contains("includes more than 10000 files"));
}

#[test]
fn a_chain_of_includes_has_at_most_64_files() {
    let errors_in_chain = |length: usize| {
        let link = |level: usize| (level.to_string(), format!("{{include(\"{}\")}}", level + 1));
        let mut files: Vec<_> = (1..length).map(link).collect();
        files.push((length.to_string(), String::new()));
        let files: Vec<_> = files.iter().map(|(name, text)| (&**name, &**text)).collect();
        load_files(&files).1.to_string()
    };
    assert_eq!(errors_in_chain(64), "");
    assert!(errors_in_chain(65).contains("includes nest more than 64 deep"));
}

#[test]
fn includes_add_up_to_at_most_64_mib() {
    let (main, comment) = ("{include(\"b\")}\n".repeat(65), "/".repeat(1 << 20));
    let errors = load_files(&[("a", &main), ("b", &comment)]).1;
    assert_eq!(errors.to_string(), "a:65:2: the program includes more than 10000 files or 64 MiB");
}

#[test]
fn a_program_reports_its_first_thousand_errors() {
    assert_eq!(errors_of(&"{include(\"gone\")}\n".repeat(1100)).len(), 1000);
}
