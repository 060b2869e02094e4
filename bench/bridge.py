#!/usr/bin/env python3
"""Times an application under `emberbus run` against the same with Spark's event log on instead.

Run it with a Python that has pyspark. It fails if either side has missed a task.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

WORKLOAD = Path(__file__).resolve().parent.parent / "tests/workloads/many_tasks.py"
STATUS = ["--listener", "status", "--format", "json", "--output", "results.jsonl"]


class Seconds(NamedTuple):
    whole: float
    # From the first query until the session has stopped.
    working: float
    driver_cpu: float
    # Parts of that: the threads of Spark's queues and of the bridge, and the JIT compiler's.
    queues_cpu: float
    jit_cpu: float
    runtime_cpu: float


def run(wrapper: list[str], settings: list[str], tasks: int, folder: Path) -> Seconds:
    settings = ["spark.ui.enabled=false", "spark.ui.showConsoleProgress=false", *settings]
    options = ["--master", "local[*]", *(f"--conf={setting}" for setting in settings)]
    environment = {
        **os.environ,
        "PYSPARK_SUBMIT_ARGS": " ".join([*options, "pyspark-shell"]),
        "PYTHONDONTWRITEBYTECODE": "1",
        "SPARK_LOCAL_IP": "127.0.0.1",
    }
    command = [*wrapper, sys.executable, str(WORKLOAD), str(tasks)]
    started = time.monotonic()
    ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    whole = time.monotonic() - started
    if ended.returncode != 0:
        sys.exit(f"the application failed:\n{ended.stderr}")
    return Seconds(whole, *json.loads(ended.stdout.split("answer:")[1].splitlines()[0]))


def check_complete(side: str, tasks: int, folder: Path) -> None:
    records = [json.loads(line) for line in (folder / "results.jsonl").read_text().splitlines()]
    jobs = {it["data"]["jobId"]: it["data"] for it in records if it["topic"] == "job"}
    seen = sum(job["numCompletedTasks"] for job in jobs.values())
    summaries = [it["data"] for it in records if it["topic"] == "summary"]
    if seen != tasks or [summary["incomplete"] for summary in summaries] != [False]:
        sys.exit(f"the {side} has {seen:,} of {tasks:,} tasks: {summaries}")


def with_event_log(emberbus: str, tasks: int, folder: Path) -> Seconds:
    (folder / "logs").mkdir()
    seconds = run([], ["spark.eventLog.enabled=true", "spark.eventLog.dir=logs"], tasks, folder)
    subprocess.run([emberbus, "replay", "logs", *STATUS], cwd=folder, check=True)
    return seconds


def with_bridge(emberbus: str, tasks: int, folder: Path) -> Seconds:
    return run([emberbus, "run", *STATUS, "--"], ["spark.eventLog.enabled=false"], tasks, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emberbus", type=Path, help="the binary, of a release build")
    parser.add_argument("--tasks", type=int, default=20_000)
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    emberbus = str(arguments.emberbus.resolve())
    # The first use compiles `status` and writes the jar.
    subprocess.run([emberbus, "run", "--quiet", "--", "true"], check=True)

    sides = [("event log", with_event_log), ("bridge", with_bridge)]
    times: dict[str, list[Seconds]] = {side: [] for side, _ in sides}
    for _ in range(arguments.rounds):
        for side, measure in sides:
            with tempfile.TemporaryDirectory() as folder:
                seconds = measure(emberbus, arguments.tasks, Path(folder))
                check_complete(side, arguments.tasks, Path(folder))
            times[side].append(seconds)
            print(f"{side:9}", *(f"{k} {v:.2f} s" for k, v in seconds._asdict().items()), sep="  ")
        sides.reverse()

    print(f"every run has all {arguments.tasks:,} tasks; medians of {arguments.rounds}:")
    for part in Seconds._fields:
        logged, bridged = ([getattr(it, part) for it in runs] for runs in times.values())
        base, cost = statistics.median(logged), statistics.median(bridged)
        print(f"{part:11}  event log {base:.2f} s, bridge {cost:.2f} s", end="")
        if min(logged) > 0:
            rounds = [ours / theirs for ours, theirs in zip(bridged, logged)]
            print(
                f", ratio {cost / base:.3f} (from {min(rounds):.3f} to {max(rounds):.3f})", end=""
            )
        print()


if __name__ == "__main__":
    main()
