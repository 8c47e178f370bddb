//! An agent runs a lift. The host gives it percepts, an action that takes time and can fail, an
//! internal action, and a say in which event comes first.
//!
//! `cargo run -p fraglog-agentspeak --example lift`

use agentspeak::{
    ActionError, ActionResult, AgentOptions, AgentRef, Call, Failure, Hooks, Host, Inbox, Level,
    Outcome, Program, System, Term, Ticket, Trigger,
};

const FLOORS: [&str; 5] = ["lobby", "canteen", "library", "vault", "roof"];
const LOCKED_FLOOR: usize = 3;

#[derive(Default)]
struct Building {
    second: u64,
    lift_floor: usize,
    /// Where the lift is going, and the action that waits for it to arrive.
    ride: Option<(usize, Ticket)>,
}

impl Building {
    /// Moves the lift by one floor.
    fn advance(&mut self, inbox: &mut Inbox<'_>) {
        self.second += 1;
        let Some((target, ticket)) = self.ride else { return };
        inbox.remove_percept(on_floor("at", self.lift_floor));
        self.lift_floor = target.clamp(self.lift_floor.saturating_sub(1), self.lift_floor + 1);
        inbox.add_percept(on_floor("at", self.lift_floor));
        if self.lift_floor == target {
            inbox.remove_percept(on_floor("called", target));
            inbox.succeed(ticket);
            self.ride = None;
        }
    }
}

impl Host for Building {
    fn act(&mut self, call: &mut Call<'_>) -> ActionResult {
        if call.name().as_str() != "ride_to" {
            return Err(ActionError::action_failed("a lift can only `ride_to(Floor)`"));
        }
        let floor = floor_in(call)?;
        if floor == LOCKED_FLOOR {
            call.inbox().remove_percept(on_floor("called", floor));
            let reason = Term::literal("reason", [on_floor("locked", floor)]);
            return Err(ActionError::action_failed("it needs a key").with_annotation(reason));
        }
        self.ride = Some((floor, call.ticket()));
        Ok(Outcome::pending())
    }

    fn action_dropped(&mut self, _: Ticket) {
        self.ride = None;
    }

    fn internal_action(&mut self, call: &mut Call<'_>) -> ActionResult {
        match call.name().as_str() {
            "building.floor_name" => call.answer(1, Term::string(FLOORS[floor_in(call)?])),
            _ => Err(call.unknown()),
        }
    }

    fn select_event(&mut self, _: AgentRef, events: &[Trigger]) -> usize {
        events.iter().position(|event| event.literal.name() == Some("alarm".into())).unwrap_or(0)
    }

    fn print(&mut self, agent: AgentRef, _: Level, text: &str) {
        println!("{:2} s [{}] {text}", self.second, agent.name);
    }

    fn unhandled_failure(&mut self, _: AgentRef, failure: &Failure) {
        eprintln!("{}", failure.to_diagnostic().render());
    }
}

fn on_floor(name: &str, floor: usize) -> Term {
    Term::literal(name, [floor.into()])
}

fn floor_in(call: &Call<'_>) -> Result<usize, ActionError> {
    call.argument(0, "a floor", |term| (0..FLOORS.len()).find(|&floor| *term == floor.into()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::parse("lift.asl", include_str!("lift.asl"))?;
    let hooks = Hooks { events: true, ..Hooks::default() };
    let (mut system, mut building) = (System::default(), Building::default());
    let lift = system.add_agent("lift", &program, AgentOptions { hooks, ..Default::default() })?;

    let mut percepts = vec![on_floor("at", 0)];
    percepts.extend([4, 1, LOCKED_FLOOR].map(|floor| on_floor("called", floor)));
    percepts.push(Term::atom("alarm"));
    system.inbox(lift).set_percepts(percepts);
    loop {
        system.set_time(1000 * building.second);
        system.run(&mut building, 10_000);
        if building.ride.is_none() {
            return Ok(());
        }
        building.advance(&mut system.inbox(lift));
    }
}
