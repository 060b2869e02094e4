#!/usr/bin/env python3
"""Print how the listener `lineage` differs from OpenLineage's own Spark listener on a workload.

usage: PYTHON_WITH_PYSPARK_3.5 scripts/compare-openlineage.py EMBERBUS WORKLOAD.py FOLDER

It runs the workload once under `emberbus run`, with OpenLineage's listener in the same driver.
FOLDER keeps the run, and is used again if it holds one. Needs Java and Maven.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ARTIFACT = "io.openlineage:openlineage-spark_2.12:1.53.0"
WHOLE_DATASET = "(all rows)"

Json = dict[str, Any]


@dataclass
class Target:
    """All that a listener's events say about one written dataset, each fact as a line of text."""

    outcomes: set[str] = field(default_factory=set)
    inputs: set[str] = field(default_factory=set)
    symlinks: set[str] = field(default_factory=set)
    rows: set[str] = field(default_factory=set)
    columns: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))


def run_workload(emberbus: str, workload: Path, folder: Path) -> None:
    copy = ["dependency:copy", f"-Dartifact={ARTIFACT}", f"-DoutputDirectory={folder}/jars"]
    subprocess.run(["mvn", "--batch-mode", "--quiet", *copy], check=True)
    settings = [
        # The lakehouse workload keeps its own jars in the second.
        f"spark.driver.extraClassPath={folder}/jars/*:{folder}/lake/jars/*",
        "spark.extraListeners=io.openlineage.spark.agent.OpenLineageSparkListener",
        "spark.openlineage.transport.type=file",
        f"spark.openlineage.transport.location={folder}/openlineage.jsonl",
        # Otherwise it repeats each join, filter, grouping and sort column under every column.
        "spark.openlineage.columnLineage.datasetLineageEnabled=true",
    ]
    live = [emberbus, "run", "-l", "lineage", "--format", "json", "--output", "ours.jsonl", "--"]
    subprocess.run(
        [*live, sys.executable, workload, workload.stem, folder / "events", *settings],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)},
        stdout=sys.stderr,
        check=True,
    )


def json_lines(text: str, folder: Path) -> list[Json]:
    return [json.loads(line) for line in text.replace(f"{folder}/", "/tmp/").split("\n") if line]


def name(dataset: Json) -> str:
    return f"{dataset['namespace']}:{dataset['name']}"


def sources(fields: list[Json]) -> set[str]:
    return {
        f"{name(source)}.{source['field']} {how['subtype']}"
        for source in fields
        for how in source["transformations"]
    }


def add_output(target: Target, output: Json) -> None:
    facets = output.get("facets", {}) | output.get("outputFacets", {})
    target.symlinks |= {name(link) for link in facets.get("symlinks", {}).get("identifiers", [])}
    if "rowCount" in facets.get("outputStatistics", {}):
        target.rows.add(str(facets["outputStatistics"]["rowCount"]))
    for column in facets.get("schema", {}).get("fields", []):
        target.columns.setdefault(column["name"], set())
    lineage = facets.get("columnLineage", {})
    for column, entry in lineage.get("fields", {}).items():
        target.columns[column] |= sources(entry["inputFields"])
        if "unknown" in entry:
            target.columns[column].add("unknown")
    target.columns[WHOLE_DATASET] |= sources(lineage.get("dataset", []))


def targets(events: list[Json]) -> dict[str, Target]:
    """A run's facts are spread over its events, and a write's over nested runs, so merge them."""
    runs = defaultdict(list)
    for event in events:
        runs[event["run"]["runId"]].append(event)
    found: dict[str, Target] = defaultdict(Target)
    for run in runs.values():
        for output in (output for event in run for output in event.get("outputs", [])):
            target = found[name(output)]
            target.outcomes |= {event["eventType"] for event in run} & {"COMPLETE", "FAIL"}
            target.inputs |= {name(input) for event in run for input in event.get("inputs", [])}
            add_output(target, output)
    return found


def compare(label: str, ours: set[str], theirs: set[str]) -> bool:
    """Print the difference, and return whether there is none."""
    for side, facts in (("ours", ours - theirs), ("theirs", theirs - ours)):
        if facts:
            print(f"{label}: only {side}: {', '.join(sorted(facts))}")
    return ours == theirs


def without_role(fact: str) -> str:
    return fact.rsplit(" ", 1)[0]


def compare_targets(ours: dict[str, Target], theirs: dict[str, Target]) -> None:
    compare("targets", set(ours), set(theirs))
    same: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for target in sorted(ours.keys() & theirs.keys()):
        our, their = ours[target], theirs[target]
        pairs = [
            (aspect, aspect, getattr(our, aspect), getattr(their, aspect))
            for aspect in ("outcomes", "inputs", "symlinks", "rows")
        ]
        for column in sorted(our.columns.keys() | their.columns.keys()):
            aspect = "indirect sources" if column == WHOLE_DATASET else "columns"
            pairs.append((aspect, column, our.columns[column], their.columns[column]))
        for aspect, label, our_facts, their_facts in pairs:
            same[aspect] += compare(f"{target} {label}", our_facts, their_facts)
            total[aspect] += 1
            # A source that we have under another subtype is not missing.
            if aspect in ("inputs", "columns"):
                missing = {without_role(it) for it in their_facts} - {
                    without_role(it) for it in our_facts
                }
                if missing:
                    print(f"MISSING {target} {label}: {', '.join(sorted(missing))}")
                same[f"{aspect}, none missing"] += not missing
                total[f"{aspect}, none missing"] += 1
    for aspect, count in total.items():
        print(f"same {aspect}: {same[aspect]} of {count}")


def main() -> None:
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    emberbus, workload, folder = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]).resolve()
    if not (folder / "openlineage.jsonl").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run_workload(str(Path(emberbus).resolve()), workload.resolve(), folder)
    records = json_lines((folder / "ours.jsonl").read_text(encoding="utf-8"), folder)
    sides = {
        "ours": [record["data"] for record in records if record["topic"] == "openlineage"],
        "theirs": json_lines((folder / "openlineage.jsonl").read_text(encoding="utf-8"), folder),
    }
    found = {}
    for side, events in sides.items():
        found[side] = targets(events)
        runs = {event["run"]["runId"] for event in events}
        print(f"{side}: {len(events)} events, {len(runs)} runs, {len(found[side])} targets")
    compare_targets(found["ours"], found["theirs"])


if __name__ == "__main__":
    main()
