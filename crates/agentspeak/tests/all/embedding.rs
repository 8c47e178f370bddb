//! What a host can do for its agents, and decide for them.

use std::time::Duration;

use agentspeak::{
    ActionError, ActionResult, AgentId, AgentOptions, AgentRef, Call, Compiler, Functor, Hooks,
    Host, IntentionView, Level, Message, NoFiles, Outcome, Plan, Progress, Revision, System, Term,
    Ticket, Trigger, WallClock,
};
use diagnostic::Source;

use crate::{compiled, run};

/// Its actions take time, and given a choice it takes the last.
#[derive(Default)]
struct Contrarian {
    printed: Vec<String>,
    under_way: Vec<Ticket>,
}

impl Host for Contrarian {
    fn print(&mut self, _: AgentRef, _: Level, text: &str) {
        self.printed.push(text.into());
    }

    fn act(&mut self, call: &mut Call<'_>) -> ActionResult {
        self.under_way.push(call.ticket());
        Ok(Outcome::pending())
    }

    fn action_dropped(&mut self, ticket: Ticket) {
        self.under_way.retain(|other| *other != ticket);
    }

    fn internal_action(&mut self, call: &mut Call<'_>) -> ActionResult {
        match call.name().as_str() {
            "my.double" => call.answer(1, 2.0 * call.number(0)?),
            "my.toil" => {
                call.charge(1000);
                Ok(true.into())
            }
            "my.colour" => Ok(Outcome::each(call.term(0)?, ["red", "blue"].map(Term::atom))),
            _ => Err(call.unknown()),
        }
    }

    fn revise(&mut self, revision: &mut Revision<'_>) {
        if revision.added().name() == Some("asleep".into()) {
            revision.remove(Term::atom("awake"));
        }
    }

    fn select_event(&mut self, _: AgentRef, events: &[Trigger]) -> usize {
        events.len() - 1
    }

    fn select_option(&mut self, _: AgentRef, _: &Trigger, plans: &[&Plan]) -> usize {
        plans.len() - 1
    }

    fn select_intention(&mut self, _: AgentRef, ready: &[IntentionView<'_>]) -> usize {
        ready.len() - 1
    }

    fn accept_message(&mut self, _: AgentRef, message: &Message) -> bool {
        message.sender.as_str() != "stranger"
    }
}

struct Scene {
    system: System,
    agent: AgentId,
    host: Contrarian,
}

impl Scene {
    fn new(text: &str, hooks: Hooks) -> Self {
        let host_functions = vec![Functor::new("my.double", 1)];
        let compiler = Compiler { host_functions, ..Compiler::default() };
        let program = compiler.compile(&Source::new("a.asl", text), &NoFiles).unwrap();
        let (mut system, options) =
            (System::default(), AgentOptions { hooks, ..Default::default() });
        let agent = system.add_agent("a", &program, options).unwrap();
        Self { system, agent, host: Contrarian::default() }
    }

    fn plain(text: &str) -> Self {
        Self::new(text, Hooks::default())
    }

    /// What the agent prints before it is idle.
    fn hear(&mut self) -> String {
        assert_eq!(self.system.run(&mut self.host, 10_000), Progress::Idle);
        std::mem::take(&mut self.host.printed).join(" ")
    }
}

#[test]
fn an_intention_waits_for_the_outcome_of_its_action() {
    let mut scene = Scene::plain("!g. +!g <- walk; .print(there); jump. -!g[why(W)] <- .print(W).");
    assert_eq!(scene.hear(), "");
    scene.system.inbox(scene.agent).succeed(scene.host.under_way[0]);
    assert_eq!(scene.hear(), "there");
    let error = ActionError::action_failed("").with_annotation(Term::parse("why(tired)").unwrap());
    scene.system.inbox(scene.agent).fail(scene.host.under_way[1], error);
    assert_eq!(scene.hear(), "tired");
}

#[test]
fn an_action_is_dropped_with_its_intention() {
    let mut scene = Scene::plain("!g. +!g <- walk; .print(there). +alarm <- .drop_intention(g).");
    scene.hear();
    let ticket = scene.host.under_way[0];
    scene.system.inbox(scene.agent).add_percept(Term::atom("alarm"));
    scene.hear();
    assert!(scene.host.under_way.is_empty());
    scene.system.inbox(scene.agent).succeed(ticket);
    assert_eq!(scene.hear(), "");
}

#[test]
fn the_hosts_internal_actions_backtrack_and_its_functions_evaluate() {
    let text = "!g. +!g : my.colour(C) & C \\== red <- .print(C, my.double(4) + 1).";
    assert_eq!(Scene::plain(text).hear(), "blue9");
}

#[test]
fn the_hosts_work_counts_against_the_budget() {
    let mut scene = Scene::plain("!g. +!g <- my.toil; .print(done); !g.");
    assert_eq!(scene.system.run(&mut scene.host, 2500), Progress::OutOfBudget);
    assert_eq!(scene.host.printed.len(), 2);
}

#[test]
fn setting_the_percepts_raises_events_only_for_changes() {
    let mut scene = Scene::plain("+see(X) <- .print(new, X). -see(X) <- .print(gone, X).");
    let mut show = |things: [i32; 2]| {
        let percepts = things.map(|thing| Term::literal("see", [thing.into()]));
        scene.system.inbox(scene.agent).set_percepts(percepts.into());
        scene.hear()
    };
    assert_eq!([show([1, 2]), show([2, 3])], ["new1 new2", "gone1 new3"]);
}

#[test]
fn a_host_chooses_only_where_the_agents_hooks_say() {
    let none = Hooks::default();
    for (text, hooks, usual, chosen) in [
        ("!g(1). !g(2). +!g(N) <- .print(N).", Hooks { events: true, ..none }, "1 2", "2 1"),
        ("!g. +!g <- .print(1). +!g <- .print(2).", Hooks { options: true, ..none }, "1", "2"),
        (
            "p(1). p(2). !g. @l[all_unifs] +!g : p(N) <- .print(N).",
            Hooks { options: true, ..none },
            "1",
            "2",
        ),
        (
            "!g(a). !g(b). +!g(X) <- .print(X, 1); .print(X, 2); .print(X, 3).",
            Hooks { intentions: true, ..none },
            "a1 a2 b1 a3 b2 b3",
            "a1 b1 b2 b3 a2 a3",
        ),
        (
            "awake. !g. +!g <- +asleep; .print(.count(awake)).",
            Hooks { revision: true, ..none },
            "1",
            "0",
        ),
    ] {
        assert_eq!(Scene::plain(text).hear(), usual, "{text}");
        assert_eq!(Scene::new(text, hooks).hear(), chosen, "{text}");
    }
}

#[test]
fn a_host_can_turn_messages_away() {
    let hooks = Hooks { messages: true, ..Hooks::default() };
    let mut scene = Scene::new("+hello[source(S)] <- .print(S).", hooks);
    for sender in ["stranger", "friend"] {
        scene.system.inbox(scene.agent).send(sender, "tell", Term::atom("hello"));
    }
    assert_eq!(scene.hear(), "friend");
}

#[test]
fn a_new_program_keeps_the_beliefs() {
    let mut scene = Scene::plain("count(0). !g. +!g <- -+count(7); walk.");
    scene.hear();
    scene
        .system
        .replace_program(scene.agent, &compiled("count(0). !g. +!g : count(N) <- .print(N)."));
    assert_eq!(scene.hear(), "7");
    assert!(scene.host.under_way.is_empty());
}

#[test]
fn a_new_program_brings_its_edited_beliefs() {
    let plan = "!g. +!g <- .findall(X, n(X) | m(X), All); .print(All); -+m(7).";
    let mut scene = Scene::plain(&format!("n(40). m(0). {plan}"));
    assert_eq!(scene.hear(), "[40,0]");
    scene.system.replace_program(scene.agent, &compiled(&format!("n(90). m(0). {plan}")));
    assert_eq!(scene.hear(), "[90,7]");
}

#[test]
fn priorities_count_only_with_their_include() {
    let plans = "!g. @a[priority(-1)] +!g <- .print(low). +!g <- .print(plain).
        @b[priority(2)] +!g <- .print(high). @c[priority(2)] +!g <- .print(later).";
    assert_eq!(run(plans).printed, ["low"]);
    assert_eq!(run(&format!("{plans} {{include(\"$fraglog/priority.asl\")}}")).printed, ["high"]);
}

#[test]
fn the_wall_clock_does_not_run_past_a_timer() {
    let mut scene = Scene::plain("!g(10). !g(50). +!g(T) <- .wait(T); .print(T).");
    scene.hear();
    let mut clock = WallClock::new(&scene.system);
    clock.set(Duration::from_secs(1));
    clock.update(&mut scene.system);
    assert_eq!(scene.hear(), "10");
}
