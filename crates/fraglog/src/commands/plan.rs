//! `fraglog plan`: planning without a match, and the plan server.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use planner::{Backend, Limits, Server, Solver};
use qsmodels::{Detail, Domain, GroundDomain, Planning, Situation, SituationSolver, Style};

use super::Misuse;
use crate::game::planning::{PlanningOptions, address};

const MAX_LINE_BYTES: u64 = 1 << 20;

/// Answer planning situations, solve .lp files, or be the plan server
#[derive(clap::Args)]
pub struct Plan {
    /// Files of situations, a JSON object on each line (`-` is standard input), or .lp files
    /// that make one program
    #[arg(value_name = "FILE", required_unless_present_any = ["listen", "print"])]
    files: Vec<PathBuf>,
    /// Print each plan step by step, with its fluents and emergency rules
    #[arg(long)]
    explain: bool,
    /// The domain that answers situations: a shipped name or an .lp file
    #[arg(long, default_value = "situations")]
    domain: String,
    /// The solver's conflicts for each request
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(1..))]
    conflicts: u32,
    /// The solver's time for each request, grounding included
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().time.as_secs(), value_parser = clap::value_parser!(u64).range(1..=86_400))]
    time_limit: u64,
    /// The solver's memory
    #[arg(long, value_name = "MIB", default_value_t = Limits::default().memory_mib)]
    memory_limit: usize,
    /// Be the plan server at HOST:PORT. A port alone is on loopback
    #[arg(long, value_name = "ADDR", value_parser = address, num_args = 0..=1, default_missing_value = "3010", conflicts_with_all = ["files", "planner"])]
    listen: Option<String>,
    /// Print a shipped .lp file, to read it or to start from it
    #[arg(long, value_name = "NAME", value_parser = qsmodels::library_names(), exclusive = true)]
    print: Option<String>,
    #[command(flatten)]
    planning: PlanningOptions,
}

/// One line of output for a situation.
#[derive(serde::Serialize)]
struct Answer<'a> {
    id: &'a serde_json::Value,
    plan: Option<Vec<String>>,
    micros: u128,
}

impl Plan {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let limits =
            Limits { time: Duration::from_secs(self.time_limit), memory_mib: self.memory_limit };
        if let Some(name) = &self.print {
            io::stdout().write_all(qsmodels::library(name)?.text().as_bytes())?;
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(address) = &self.listen {
            let server = Server::bind(address, Backend::default(), limits)
                .with_context(|| format!("cannot listen at {address}"))?;
            eprintln!("plan server listening at {}", server.address()?);
            server.run();
        }
        let solver = Solver::new(self.planning.setup().backend, limits);
        let is_program = |file: &PathBuf| Domain::is_file(file);
        if self.files.iter().all(is_program) {
            self.solve_program(solver)
        } else if self.files.iter().any(is_program) {
            bail!(Misuse(
                "give either situations or .lp files; a domain for situations goes after --domain"
                    .into()
            ))
        } else {
            self.answer_situations(solver)
        }
    }

    fn solve_program(&self, mut solver: Solver) -> anyhow::Result<ExitCode> {
        let domain = Domain::from_files(&self.files)?.with(&self.planning.constants)?;
        let explain = |error| domain.explain(error);
        let ground =
            GroundDomain::new(&mut solver, domain.clone(), None, self.detail()).map_err(explain)?;
        if !ground.warnings().is_empty() {
            eprintln!("{}", ground.warnings().render());
        }
        self.save("request", || ground.stand_alone(&solver, &[]))?;
        let (planning, _) =
            ground.plan(&mut solver, Vec::new(), self.conflicts).map_err(explain)?;
        let Some(plan) = self.best(planning)? else {
            let has_description = domain.style() == Style::Description;
            let hint =
                if has_description { "; `fraglog check` finds undeclared names" } else { "" };
            bail!("no plan: `{}` has no answer set{hint}", domain.name());
        };
        let mut output = io::stdout().lock();
        if self.explain {
            write!(output, "{plan}")?;
        } else {
            let lines = if plan.steps.is_empty() { &plan.others } else { &plan.steps };
            if lines.is_empty() {
                eprintln!("`{}` has an answer set, which shows nothing", domain.name());
            }
            lines.iter().try_for_each(|line| writeln!(output, "{line}"))?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// A bad situation is reported and the others are still answered.
    fn answer_situations(&self, solver: Solver) -> anyhow::Result<ExitCode> {
        if self.planning.constants.iter().any(|(name, _)| name == "horizon") {
            bail!(Misuse("each situation has its own `horizon`, so --const cannot set it".into()));
        }
        let domain = Domain::open(&self.domain)?.with(&self.planning.constants)?;
        let mut solver = SituationSolver::new(solver, domain.clone(), self.detail());
        let (mut status, mut count) = (ExitCode::SUCCESS, 0);
        for file in &self.files {
            let mut input = open(file)?;
            for number in 1.. {
                let place = || format!("{}:{number}", file.display());
                let Some(line) = read_line(&mut input).with_context(place)? else { break };
                match line.as_deref() {
                    Ok("") => continue,
                    Ok("{" | "[") => {
                        bail!("{}: each situation must be one JSON object on one line", place())
                    }
                    Ok(line) if count == 0 && !line.trim_start().starts_with(['{', '[']) => bail!(
                        "{}: a situation is a JSON object, and a program must be in an .lp file",
                        place()
                    ),
                    _ => count += 1,
                }
                let problem = match line.and_then(|line| Situation::from_json(&line)) {
                    Ok(situation) => self.answer(&mut solver, &domain, &situation, count)?,
                    Err(problem) => Some(problem),
                };
                if let Some(problem) = problem {
                    eprintln!("error: {}: {problem}", place());
                    status = ExitCode::FAILURE;
                }
            }
        }
        if count == 0 {
            eprintln!("warning: there are no situations to answer");
        }
        Ok(status)
    }

    /// Prints the answer, or returns why this situation has none. An error ends the run.
    fn answer(
        &self,
        solver: &mut SituationSolver,
        domain: &Domain,
        situation: &Situation,
        count: usize,
    ) -> anyhow::Result<Option<String>> {
        let mut request = solver.prepare(situation).map_err(|error| domain.explain(error))?;
        self.save(&format!("request-{count}"), || request.stand_alone())?;
        let began = Instant::now();
        let plan = match request
            .plan(self.conflicts)
            .map_err(Into::into)
            .and_then(|planning| self.best(planning))
        {
            Ok(plan) => plan,
            Err(problem) => return Ok(Some(problem.to_string())),
        };
        let steps = plan.as_ref().map(|plan| plan.steps.iter().map(ToString::to_string).collect());
        let answer = Answer { id: &situation.id, plan: steps, micros: began.elapsed().as_micros() };
        let text = match (self.explain, plan) {
            (false, _) => serde_json::to_string(&answer)?,
            (true, Some(plan)) => format!("situation {}\n{plan}", situation.id),
            (true, None) => format!(
                "situation {}\nno plan reaches the goal in {} steps\n",
                situation.id, situation.horizon
            ),
        };
        writeln!(io::stdout(), "{text}")?;
        Ok(None)
    }

    fn best(&self, planning: Planning) -> anyhow::Result<Option<qsmodels::Plan>> {
        if matches!(planning, Planning::OutOfBudget { .. }) {
            bail!("the search did not end within {} conflicts; raise --conflicts", self.conflicts);
        }
        Ok(planning.into_plan())
    }

    fn detail(&self) -> Detail {
        if self.explain { Detail::States } else { Detail::Steps }
    }

    fn save(&self, name: &str, text: impl FnOnce() -> String) -> anyhow::Result<()> {
        let Some(folder) = &self.planning.save_requests else { return Ok(()) };
        let file = folder.join(format!("{name}.lp"));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&file, text()))
            .with_context(|| format!("cannot write `{}`", file.display()))
    }
}

fn open(file: &Path) -> anyhow::Result<Box<dyn BufRead>> {
    if file == Path::new("-") {
        return Ok(Box::new(io::stdin().lock()));
    }
    let opened = File::open(file).with_context(|| format!("cannot read `{}`", file.display()))?;
    Ok(Box::new(BufReader::new(opened)))
}

/// The next line, or why it is passed over. `None` at the end.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<Result<String, String>>> {
    let mut line = Vec::new();
    let length = input.take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? as u64;
    if length == MAX_LINE_BYTES && line.last() != Some(&b'\n') {
        input.skip_until(b'\n')?;
        return Ok(Some(Err(format!("the line is longer than {} MiB", MAX_LINE_BYTES >> 20))));
    }
    let line = String::from_utf8_lossy(&line);
    Ok((length > 0).then(|| Ok(line.trim_start_matches('\u{feff}').trim_end().into())))
}
