//! `emberbus replay`.

mod backtest;
mod fleet;
mod follow;
mod inputs;
mod ordered;
mod outcomes;
mod period;
mod player;
mod problems;
mod profile;
mod shares;
mod watch;

use std::num::NonZero;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};

use self::backtest::Backtest;
use self::fleet::Parallelism;
use self::follow::Interrupt;
use self::inputs::Input;
use self::outcomes::Outcomes;
use self::period::Period;
use self::player::Player;
use crate::console::Progress;
use crate::exit::Exit;
use crate::options::Flags;
use crate::{console, engine};

const AFTER_HELP: &str = "\
Examples:
  emberbus replay /var/log/spark-events/app-20260101120000-0001
  emberbus replay logs.zip -l status -l cost.wasm --set cost.rate=0.04 --format json
  emberbus replay app-20260101120000-0001 -l doctor --fail-on warning
  emberbus replay s3://logs/spark-events/ --since 7d -l doctor
  emberbus replay /var/log/spark-events -l guard --set guard.max-job-time=30m
  emberbus replay app-20260101120000-0001 -l cost.py --watch
  emberbus replay --follow /var/log/spark-events --format json

Exit codes, by precedence:
  2  Usage
  1  Could not run, an input could not be read, or an output could not be written
  4  A finding reached the severity of --fail-on
  3  Finished, but a line was damaged, an event or a record was dropped, or a listener failed
  0  Clean";

/// Run Spark event logs through listeners
#[derive(Debug, Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Replay {
    /// Event logs, or folders or zips of them: local, or at an s3://, gs:// or abfss:// URL. Or a
    /// History Server's URL, or `-` for standard input
    #[arg(value_name = "PATH", required = true, value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,

    /// Read one application's log while Spark writes it, until the application ends
    #[arg(long)]
    follow: bool,

    /// Run again whenever a listener or the configuration file is saved, until Ctrl-C
    #[arg(long, conflicts_with = "follow")]
    watch: bool,

    #[command(flatten)]
    period: Period,

    /// How many logs to play at once [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = jobs)]
    jobs: Option<NonZero<u16>>,

    #[command(flatten)]
    flags: Flags,

    /// Show what each listener used, beside its limits, on standard error
    #[arg(long)]
    profile: bool,

    /// Private to the wheel's `emberbus.spark`
    #[arg(long, hide = true)]
    share: Option<shares::Role>,
}

impl Replay {
    pub(crate) fn run(self) -> Result<Exit> {
        self.period.check()?;
        let mut options = self.flags.resolve()?;
        if let Some(role) = self.share {
            return role.run(&options, self.period, self.jobs);
        }
        if self.watch {
            return watch::run(self.paths, &options);
        }
        let followed = (self.follow.then(|| follow::choose(&self.paths))).transpose()?;
        let mut inputs = Input::list(match &followed {
            Some(followed) => vec![followed.path().to_owned()],
            None => self.paths,
        })?;
        options.check_outputs(|file| inputs.iter().any(|input| input.includes(file)))?;
        if followed.is_none() && inputs.iter().all(Input::is_missing) {
            // There will be only errors, and a mistyped path must not cost the last results.
            options.discard_outputs();
        }
        (options.outputs.iter_mut()).for_each(|output| output.is_following = self.follow);
        let history = engine::history(&options)?;
        let (mut builder, fail_on) = engine::builder(&options, false, history.as_ref())?;
        let backtest = Backtest::new(&options);
        if let Some(backtest) = &backtest {
            builder = backtest.observe(builder);
        }
        let engine = if self.profile {
            builder.timed()
        } else {
            builder
        }
        .build()?;

        let interrupt = Interrupt::default();
        if let Some(followed) = followed {
            interrupt.catch_signals(&engine)?;
            let log = follow::wait(followed, &interrupt, &engine)?;
            inputs = log.map(Input::of_log).into_iter().collect();
        }
        let logs = inputs.iter().map(Input::count).sum();
        let bytes = inputs.iter().map(Input::size).sum();
        if logs > 1 {
            console::name_applications();
        }
        // A bar would cut into records that appear as they come.
        let streams_to_terminal =
            (engine.sinks().iter()).any(|it| it.is_terminal() && it.report_layout().is_none());
        let progress = Progress::new(logs, bytes).filter(|_| !streams_to_terminal);
        let parallelism = Parallelism::new(logs, self.jobs);
        let player = Player {
            period: self.period,
            interrupt: &interrupt,
            progress: progress.as_ref(),
            decoders: parallelism.decoders,
            is_profiled: self.profile,
            notice_level: problems::notice_level(logs),
        };
        let mut outcomes = Outcomes::new(player.notice_level);
        fleet::play(inputs, parallelism, &player, &engine, &mut outcomes)?;
        drop(progress);

        for sink in engine.sinks() {
            if let Some(table) = sink
                .report_layout()
                .and_then(|it| outcomes.ranking.render(it))
            {
                sink.send(&table);
            }
            if let Some((backtest, layout)) = backtest.as_ref().zip(sink.report_layout()) {
                sink.send(&backtest.render(layout));
            }
        }
        let closed = engine::close(engine, history.as_ref());
        outcomes.close();
        outcomes.worsen(closed?);
        outcomes.worsen(fail_on.map_or(Exit::Clean, |it| it.exit()));
        Ok(outcomes.exit)
    }
}

fn jobs(text: &str) -> Result<NonZero<u16>, &'static str> {
    text.parse().or(Err("give a whole number from 1 to 65535"))
}
