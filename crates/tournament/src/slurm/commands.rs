//! `sbatch`, `squeue` and `scancel`.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use super::{Cluster, at};
use crate::Error;
use crate::identity::digest;

/// Users' text reaches it only as arguments, so nothing needs quoting.
const SCRIPT: &str = "#!/bin/sh\ncd \"$1\" && shift && exec \"$@\"\n";
/// A busy controller times out now and then.
const TRIES: u32 = 5;
const RETRY_AFTER: Duration = Duration::from_secs(5);

/// The jobs of one tournament, known by a name that comes from its folder.
pub(super) struct Queue {
    name: String,
}

impl Queue {
    pub(super) fn of(folder: &Path) -> Self {
        Self { name: format!("fraglog-{}", digest(&folder.to_string_lossy())) }
    }

    /// Returns the job's id.
    pub(super) fn submit(
        &self,
        cluster: &Cluster,
        batch: &Path,
        tasks: u64,
    ) -> Result<String, Error> {
        let script = batch.join("task.sh");
        at(&script, std::fs::write(&script, SCRIPT))?;
        let mut sbatch = Command::new("sbatch");
        // Later options win, so the user may change the cores but not what the coordinator relies on.
        sbatch.arg(format!("--cpus-per-task={}", cluster.cores)).args(&cluster.options);
        sbatch.args([
            "--parsable",
            "--output=%a.log",
            "--job-name",
            &self.name,
            &format!("--array=0-{}", tasks - 1),
        ]);
        sbatch.arg("--chdir").arg(batch).arg(script);
        sbatch.arg(at(Path::new("."), std::env::current_dir())?).args(&cluster.command).arg(batch);
        Ok(output_of(&mut sbatch, 1)?.trim().into())
    }

    pub(super) fn is_busy(&self) -> Result<bool, Error> {
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--all", "--format=%i", "--name", &self.name]);
        // These are filters that a user may have set for their own listings.
        for variable in
            ["SQUEUE_STATES", "SQUEUE_PARTITION", "SQUEUE_ACCOUNT", "SQUEUE_QOS", "SQUEUE_USERS"]
        {
            squeue.env_remove(variable);
        }
        Ok(!output_of(&mut squeue, TRIES)?.trim().is_empty())
    }

    pub(super) fn cancel(&self) -> Result<(), Error> {
        output_of(Command::new("scancel").args(["--name", &self.name]), TRIES).map(drop)
    }
}

fn output_of(command: &mut Command, tries: u32) -> Result<String, Error> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output().map_err(|cause| {
        Error::Slurm(format!(
            "cannot run `{program}`: {cause}; --slurm works on a cluster's login node"
        ))
    })?;
    if output.status.success() {
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    } else if tries > 1 {
        std::thread::sleep(RETRY_AFTER);
        output_of(command, tries - 1)
    } else {
        Err(Error::Slurm(format!(
            "`{program}` failed: {}",
            String::from_utf8_lossy(&output.stderr).trim()
        )))
    }
}
