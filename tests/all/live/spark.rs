//! An installed PySpark, and the applications in `tests/workloads`.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, iter};

use serde_json::{Value, json};

use crate::cli::scratch::{Run, Scratch};
use crate::support;

pub(crate) const SPARK_3: &str = "EMBERBUS_TEST_SPARK_3";
pub(crate) const SPARK_4: &str = "EMBERBUS_TEST_SPARK_4";

/// What `sums` in `work.py` returns.
pub(super) const SUMS: [u32; 3] = [166_833, 166_167, 166_500];

const DEFAULTS: &str = "\
spark.master local[2]
spark.ui.enabled false
spark.ui.showConsoleProgress false
spark.eventLog.enabled true
spark.eventLog.dir own-logs
";

static TURN: Mutex<()> = Mutex::new(());

pub(crate) fn workload(name: &str) -> PathBuf {
    support::root().join("tests/workloads").join(name)
}

/// Holding one is the right to run Spark, which would overrun the machine if tests did it at once.
pub(crate) struct Spark {
    pub(crate) python: PathBuf,
    _turn: MutexGuard<'static, ()>,
}

impl Spark {
    /// `None` means that the test is skipped.
    pub(crate) fn named_by(variable: &str) -> Option<Self> {
        let Some(python) = env::var_os(variable) else {
            support::skip(&format!("{variable} names no Python that has pyspark"));
            return None;
        };
        Some(Self {
            python: python.into(),
            _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner),
        })
    }

    pub(super) fn submit(&self) -> PathBuf {
        self.python.with_file_name("spark-submit")
    }

    /// Has a command find this Spark, work in `scratch`, and write Spark's own logs to `own-logs`.
    pub(crate) fn set_up(&self, command: &mut Command, scratch: &Scratch, more_defaults: &str) {
        fs::create_dir_all(scratch.path("own-logs")).unwrap();
        let defaults = format!("{DEFAULTS}{more_defaults}");
        scratch.write("conf/spark-defaults.conf", defaults);
        command
            .current_dir(scratch.path(""))
            .env("SPARK_HOME", self.home())
            .env("SPARK_CONF_DIR", scratch.path("conf"))
            .env("SPARK_LOCAL_IP", "127.0.0.1")
            // Short runs are over before the optimising compiler pays.
            .env("SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1")
            .env("PYSPARK_PYTHON", &self.python)
            .env("PYTHONPATH", workload(""))
            .env("PYTHONDONTWRITEBYTECODE", "1");
    }

    /// Builds `Own.java` into `own.jar`.
    pub(super) fn build_own_jar(&self, scratch: &Scratch) {
        let mut compile = Command::new("javac");
        compile.args(["-proc:none", "-d", "classes", "-cp"]);
        compile.args([self.home().join("jars/*"), workload("Own.java")]);
        let mut pack = Command::new("jar");
        pack.args(["cf", "own.jar", "-C", "classes", "."]);
        for mut step in [compile, pack] {
            Run::from(step.current_dir(scratch.path("")).output().unwrap()).exits(0);
        }
    }

    pub(crate) fn home(&self) -> PathBuf {
        let find = "import importlib.util as u; print(u.find_spec('pyspark').origin)";
        let found = Command::new(&self.python).args(["-c", find]).output();
        let found = Run::from(found.unwrap()).exits(0).stdout;
        Path::new(found.trim_end()).parent().unwrap().to_owned()
    }
}

/// The next answer among the lines that a workload has printed.
pub(super) fn answer(mut lines: impl Iterator<Item = impl AsRef<str>>) -> Option<Value> {
    lines.find_map(|line| serde_json::from_str(line.as_ref().strip_prefix("answer: ")?).ok())
}

/// A running `steered.py`, which has the bridge as a plugin.
pub(crate) struct Steered {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
    messages: PathBuf,
}

impl Steered {
    pub(crate) fn start(spark: &Spark, scratch: &Scratch) -> Self {
        let jar = scratch.run("bridge").exits(0).stdout;
        let defaults = format!("spark.jars {jar}spark.plugins emberbus.spark.EmberbusPlugin\n");
        let messages = scratch.path("spark.err");
        let mut command = Command::new(&spark.python);
        spark.set_up(&mut command, scratch, &defaults);
        let mut process = command
            .arg(workload("steered.py"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(File::create(&messages).unwrap())
            .spawn()
            .unwrap();
        let output = BufReader::new(process.stdout.take().unwrap()).lines();
        Self {
            process,
            output,
            messages,
        }
    }

    /// Starts a session that sends to `address`, and returns its application's id.
    pub(crate) fn open(&mut self, address: &str, settings: &[(&str, &str)]) -> String {
        let url = format!("http://{address}");
        let settings = iter::once(("spark.emberbus.url", &*url)).chain(settings.iter().copied());
        let id = self.step(Value::from_iter(settings));
        id.as_str().unwrap().to_owned()
    }

    #[track_caller]
    pub(crate) fn gets_the_right_sums(&mut self) {
        assert_eq!(self.step("sums"), json!(SUMS));
    }

    #[track_caller]
    pub(crate) fn step(&mut self, step: impl Into<Value>) -> Value {
        let step = step.into();
        writeln!(self.process.stdin.as_mut().unwrap(), "{step}").unwrap();
        answer(self.output.by_ref().map(Result::unwrap)).unwrap_or_else(|| {
            let messages = fs::read_to_string(&self.messages).unwrap();
            panic!("the application ended at {step}:\n{messages}")
        })
    }

    /// Returns once the JVM has gone too: it is the last to hold standard output.
    pub(crate) fn end(&mut self) -> ExitStatus {
        let status = self.process.wait().unwrap();
        self.output.by_ref().for_each(drop);
        status
    }
}

impl Drop for Steered {
    fn drop(&mut self) {
        // The JVM follows when its input closes.
        drop(self.process.kill().and_then(|()| self.process.wait()));
    }
}
