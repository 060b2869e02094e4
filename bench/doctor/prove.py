#!/usr/bin/env python3
"""Tries the doctor's advice and its predictions on real Spark.

`advice` runs ailing applications, applies the proposed settings and runs them again. `sizing` runs
applications on four cores, and then on the numbers for which times were predicted. It prints the
tables of docs/doctor.md, and fails if a finding stays, a run is no faster or a prediction is off.

Run it with a Python that has pyspark.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

APPLICATIONS = Path(__file__).with_name("applications.py")
TOLERANCE = 0.15
NOT_ADAPTIVE = {"spark.sql.adaptive.enabled": "false"}
NO_BROADCAST = {"spark.sql.autoBroadcastJoinThreshold": "-1"}
PARTITIONS = "spark.sql.shuffle.partitions"


class Ailment(NamedTuple):
    what: str
    application: str
    rule: str
    cores: int
    settings: dict[str, str]


AILMENTS = [
    Ailment(
        "Two shuffle partitions", "costly_shuffle", "few-tasks", 8, NOT_ADAPTIVE | {PARTITIONS: "2"}
    ),
    Ailment("Costly rows, merged into one task", "costly_shuffle", "few-tasks", 8, {}),
    Ailment("Costly rows in one small file", "costly_file", "few-tasks", 8, {}),
    Ailment("A join with a hot key", "skewed_join", "data-skew", 8, NO_BROADCAST),
    Ailment(
        "Too many shuffle partitions",
        "small_aggregate",
        "tiny-tasks",
        2,
        NOT_ADAPTIVE | {PARTITIONS: "8000"},
    ),
    Ailment(
        "Tiny splits", "small_file", "tiny-tasks", 2, {"spark.sql.files.maxPartitionBytes": "1k"}
    ),
    Ailment(
        "Two rows to a file",
        "export",
        "small-files-written",
        2,
        {"spark.sql.files.maxRecordsPerFile": "2"},
    ),
    Ailment("Broadcasts turned off", "lookup_join", "missed-broadcast", 2, NO_BROADCAST),
    Ailment("A sort that spills", "wide_sort", "spill", 2, NOT_ADAPTIVE | {PARTITIONS: "2"}),
]
SHAPES = {
    "even_steps": "Wide stages in a row",
    "long_tail": "A long tail, a pause and a narrow stage",
    "branches": "Three branches and their join",
}


class Run(NamedTuple):
    rules: set[str]
    diagnosis: Any
    sizing: Any

    @property
    def seconds(self) -> float:
        return float(self.diagnosis["durationMs"]) / 1000


def run(emberbus: str, application: str, cores: int, settings: dict[str, str]) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        logs = Path(folder, "logs")
        logs.mkdir()
        settings = settings | {
            "spark.eventLog.enabled": "true",
            "spark.eventLog.dir": str(logs),
            "spark.ui.enabled": "false",
        }
        options = ["--master", f"local[{cores}]", *(f"--conf={k}={v}" for k, v in settings.items())]
        environment = os.environ | {
            "PYSPARK_SUBMIT_ARGS": shlex.join([*options, "pyspark-shell"]),
            "SPARK_LOCAL_IP": "127.0.0.1",
        }
        command = [sys.executable, str(APPLICATIONS.resolve()), application, folder]
        ended = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        if ended.returncode != 0:
            sys.exit(f"{application} failed:\n{ended.stderr}")
        replay = [emberbus, "replay", str(logs), "-l", "doctor", "--format", "json"]
        records = [json.loads(line) for line in subprocess.check_output(replay).splitlines()]
    last = {it["topic"]: it["data"] for it in records}
    findings = {it["data"]["id"]: it["data"] for it in records if it["topic"] == "finding"}
    return Run({it["rule"] for it in findings.values()}, last["diagnosis"], last["sizing"])


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def try_advice(emberbus: str, ailment: Ailment) -> bool:
    before = run(emberbus, ailment.application, ailment.cores, ailment.settings)
    proposed = {it["key"]: it["proposed"] for it in before.diagnosis["settings"]}
    after = run(emberbus, ailment.application, ailment.cores, ailment.settings | proposed)
    is_cured = ailment.rule in before.rules - after.rules and after.seconds < before.seconds
    row(
        ailment.what + ("" if is_cured else " (NOT CURED)"),
        ", ".join(f"`{rule}`" for rule in sorted(before.rules)),
        ", ".join(f"`{key.rsplit('.')[-1]}={value}`" for key, value in proposed.items()),
        f"{before.seconds:.1f} s",
        f"{after.seconds:.1f} s",
        ", ".join(f"`{rule}`" for rule in sorted(after.rules)) or "None",
    )
    return is_cured


def try_sizing(emberbus: str, application: str) -> bool:
    measured = run(emberbus, application, 4, {})
    predicted = {it["cores"]: it["durationMs"] / 1000 for it in measured.sizing["whatIf"]}
    cells: list[str] = []
    errors: list[float] = []
    for cores in (1, 2, 8, 16):
        seconds = run(emberbus, application, cores, {}).seconds
        errors.append(predicted[cores] / seconds - 1)
        cells.append(f"{predicted[cores]:.1f} / {seconds:.1f} ({errors[-1]:+.0%})")
    row(SHAPES[application], f"{measured.seconds:.1f}", *cells)
    return all(abs(error) <= TOLERANCE for error in errors)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emberbus", type=Path, help="the binary")
    parser.add_argument("--only", choices=["advice", "sizing"])
    parser.add_argument("--applications", nargs="+", help="only these")
    arguments = parser.parse_args()
    emberbus = str(arguments.emberbus.resolve())
    wanted = arguments.applications or [*SHAPES, *(it.application for it in AILMENTS)]
    outcomes = []
    if arguments.only != "sizing":
        row("Application", "Findings", "Proposed", "Before", "After", "Findings after")
        outcomes += [try_advice(emberbus, it) for it in AILMENTS if it.application in wanted]
    if arguments.only != "advice":
        row("Application", "4 cores", "1 core", "2 cores", "8 cores", "16 cores")
        outcomes += [try_sizing(emberbus, it) for it in SHAPES if it in wanted]
    if not all(outcomes):
        sys.exit(f"MISSED: {outcomes.count(False)} of {len(outcomes)}")


if __name__ == "__main__":
    main()
