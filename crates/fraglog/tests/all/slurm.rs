//! Tournaments on a real Slurm cluster of one node, which the test starts on loopback.

use std::{
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;

struct Cluster {
    daemons: Vec<Child>,
    folder: TempDir,
}

impl Cluster {
    fn start() -> Cluster {
        let mut cluster = Cluster { daemons: Vec::new(), folder: tempfile::tempdir().unwrap() };
        let root = cluster.folder.path().display().to_string();
        fs::set_permissions(&root, fs::Permissions::from_mode(0o755)).unwrap();
        let listeners = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let [controller, node] = listeners.map(|listener| listener.local_addr().unwrap().port());
        let configuration = format!(
            "ClusterName=test\nSlurmctldHost=localhost(127.0.0.1)\nSlurmctldPort={controller}\nSlurmdPort={node}\n\
             CommunicationParameters=NoInAddrAny,NoCtldInAddrAny\nSlurmUser=root\nAuthInfo=socket={root}/munge.socket\n\
             StateSaveLocation={root}/state\nSlurmdSpoolDir={root}/spool\nSlurmctldPidFile={root}/slurmctld.pid\n\
             SlurmdPidFile={root}/slurmd.pid\nSlurmctldLogFile={root}/slurmctld.log\nSlurmdLogFile={root}/slurmd.log\n\
             ProctrackType=proctrack/pgid\nSelectType=select/cons_tres\nSelectTypeParameters=CR_CPU\nMailProg=/bin/true\n\
             SlurmdParameters=config_overrides\nSchedulerParameters=batch_sched_delay=0,sched_min_interval=0\n\
             NodeName=localhost NodeAddr=127.0.0.1 CPUs=2\nPartitionName=all Nodes=localhost Default=YES State=UP\n"
        );
        fs::write(cluster.path("slurm.conf"), configuration).unwrap();
        cluster.output(&format!("mungekey --keyfile={root}/munge.key"));
        cluster.launch(&format!(
            "munged -F --force --key-file={root}/munge.key --socket={root}/munge.socket --pid-file={root}/munge.pid --seed-file={root}/munge.seed"
        ));
        wait_for("munge", || cluster.path("munge.socket").exists());
        cluster.launch("slurmctld -D");
        cluster.launch("slurmd -D");
        wait_for("an idle node", || {
            cluster.output("sinfo --noheader --format=%T").trim() == "idle"
        });
        let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
        for port in [controller, node] {
            assert!(
                sockets.contains(&format!("0100007F:{port:04X} 00000000:0000 0A")),
                "Slurm listens on loopback"
            );
        }
        cluster
    }

    /// Slurm listens at the address of the host's name, so each daemon is given the name `localhost`.
    fn launch(&mut self, daemon: &str) {
        let mut command = self.command("unshare");
        command.args(["--uts", "sh", "-c", &format!("hostname localhost && exec {daemon}")]);
        self.daemons.push(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("SLURM_CONF", self.path("slurm.conf")).current_dir(self.folder.path());
        command
    }

    fn output(&self, line: &str) -> String {
        let words: Vec<_> = line.split(' ').collect();
        String::from_utf8(self.command(words[0]).args(&words[1..]).output().unwrap().stdout)
            .unwrap()
    }

    fn tournament(&self, arguments: &str) -> Command {
        let mut command = self.command(env!("CARGO_BIN_EXE_fraglog"));
        command.args(["tournament", "--json"]).args(arguments.split(' '));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        for daemon in self.daemons.iter_mut().rev() {
            // Not `kill`, which would orphan slurmctld's helper.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", daemon.id())]).status();
            let _ = daemon.wait();
        }
    }
}

fn wait_for(what: &str, is_there: impl Fn() -> bool) {
    let came = (0..6000).any(|_| {
        thread::sleep(Duration::from_millis(10));
        is_there()
    });
    assert!(came, "no sign of {what}");
}

fn has_a_result(done: &Path) -> bool {
    fs::read_to_string(done).is_ok_and(|text| text.contains("}\n"))
}

#[test]
#[ignore = "needs Slurm, munge and root"]
fn a_job_array_gives_the_same_results_though_a_task_and_the_coordinator_are_killed() {
    let cluster = Cluster::start();
    let arguments = "rookie rookie{aim=[2,4]} --matches 60 --minutes 3";
    let submit = format!(
        "{arguments} --slurm --slurm-tasks 3 --db it's.db --sbatch=--time=5 --csv-matches cluster.csv"
    );
    let mut coordinator = cluster.tournament(&submit).spawn().unwrap();
    let news = BufReader::new(coordinator.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let job = news.strip_prefix("submitted job ").expect(&news).split(':').next().unwrap();
    wait_for("a result", || has_a_result(&cluster.path("it's.db.slurm/batch-1/0.done")));
    cluster.output(&format!("scancel --full --signal=KILL {job}_0"));
    coordinator.kill().unwrap();
    coordinator.wait().unwrap();

    let resumed = cluster.tournament(&submit).output().unwrap();
    let news = String::from_utf8_lossy(&resumed.stderr);
    assert!(resumed.status.success(), "{news}");
    let resubmitted: u32 =
        news.split(' ').nth(3).and_then(|count| count.parse().ok()).expect(&news);
    assert!((1..20).contains(&resubmitted), "only the killed task's rest is played again: {news}");
    let local =
        cluster.tournament(&format!("{arguments} --csv-matches local.csv")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&resumed.stdout), String::from_utf8_lossy(&local.stdout));
    assert_eq!(
        fs::read(cluster.path("cluster.csv")).unwrap(),
        fs::read(cluster.path("local.csv")).unwrap()
    );
    assert!(!cluster.path("it's.db.slurm").exists());

    let test = "rookie rookie{handicap=10} --sprt=0,200 --minutes 1 --matches 400";
    let [there, here] = [format!("{test} --slurm"), test.into()]
        .map(|line| cluster.tournament(&line).output().unwrap());
    assert!(there.status.success() && there.stdout == here.stdout);

    let refused = cluster
        .tournament(&format!("{arguments} --slurm --sbatch=--partition=none"))
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`sbatch` failed"));
}
