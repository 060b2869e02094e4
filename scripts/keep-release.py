#!/usr/bin/env python3
"""Keeps what users would build and store with this release, for the tests of all later ones.

Usage: scripts/with-wasm-rust scripts/keep-release.py BINARY tests/released/VERSION
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LANGUAGES = ["rust", "python", "js", "go", "c", "scala", "java"]
# The others are built from their folders.
SOURCES = {"scala": "scala/Executors.scala", "java": "java/Executors.java"}
LOG = ROOT / "tests/logs/etl-spark-4.3"
RUNS = [ROOT / "tests/history/runs" / name for name in ("usual", "dashboard")]
BATCH = 100
QUESTIONS = ["history list", "history list --by job", "history lineage /tmp/data/orders"]

CONFIG = """\
format = "json"
html = "report.html"
dead-letters = "bad.log"
fail-on = "error"

[[output]]
to = "-"

[[output]]
to = "times.jsonl"
format = "json"
select = ["*.task-time"]
"""

LISTENER = """
[[listener]]
name = "{language}"
source = "{language}.wasm"
queue = "examples"
limits = {{ fuel = 5_000_000_000, memory = "512MiB" }}
"""


def output_of(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.check_output(command, cwd=folder, text=True)


def build(binary: Path, language: str, scratch: Path) -> Path:
    component = scratch / f"{language}.wasm"
    source = f"guest-examples/{SOURCES.get(language, language)}"
    output_of(binary, "build", source, "-o", component)
    built = component.read_bytes()
    for folder in (Path.home() / ".cache", ROOT):
        if bytes(folder) + b"/" in built:
            sys.exit(f"the {language} component names {folder}; have its toolchain leave that out")
    return component


def store(binary: Path, scratch: Path) -> None:
    """One application that has ended, and one that was running when the server stopped."""
    lines = output_of("zstd", "--decompress", "--stdout", LOG).splitlines(keepends=True)
    batches = ["".join(lines[at : at + BATCH]) for at in range(0, len(lines), BATCH)]
    flags = "serve --listen 127.0.0.1:0 --event-log-dir stored -l rust.wasm --output served"
    command = [str(binary), *flags.split()]
    with subprocess.Popen(command, cwd=scratch, stderr=subprocess.PIPE, text=True) as server:
        try:
            said = (re.search(r"listening on (\S+)", line) for line in server.stderr or [])
            url = next(found[1] for found in said if found)
            for app, count in [("ended", len(batches)), ("running", 3)]:
                for number, batch in enumerate(batches[:count]):
                    route = f"{url}/api/v1/applications/{app}/events?sender=s&batch={number}"
                    urllib.request.urlopen(route, batch.encode()).close()
        finally:
            server.terminate()
            server.communicate()


def remember(binary: Path, scratch: Path) -> dict[str, list[object]]:
    """Makes a history of two runs, and returns what some commands answer from it."""

    def ask(command: str) -> list[object]:
        flags = f"{command} --history history.db --format json".split()
        return [json.loads(it) for it in output_of(binary, *flags, folder=scratch).splitlines()]

    for run in RUNS:
        shutil.copy(run, scratch)
        ask(f"replay {run.name}")
    return {command: ask(command) for command in QUESTIONS}


def usage(binary: Path, words: list[str]) -> list[str]:
    """Every command with every flag, a line each."""
    text = output_of(binary, *words, "-h")
    flags = re.findall(r"^ {2,6}(?:(-\w), )?(--[\w-]+)", text, re.MULTILINE)
    lines = [" ".join([*words, flag]) for pair in flags for flag in pair if flag]
    commands = text.partition("Commands:\n")[2].partition("\n\n")[0]
    for command in re.findall(r"^  (?!help)(\w+)", commands, re.MULTILINE):
        lines += usage(binary, [*words, command])
    return lines


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    binary, kept = (Path(word).resolve() for word in sys.argv[1:])
    if kept.exists():
        sys.exit(f"{kept} is there, and a release never changes; name a new folder")
    remaps = [f"--remap-path-prefix={folder}=." for folder in (Path.home(), ROOT)]
    os.environ["RUSTFLAGS"] = " ".join(remaps)

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        components = [build(binary, language, scratch) for language in LANGUAGES]
        store(binary, scratch)
        config = CONFIG + "".join(LISTENER.format(language=language) for language in LANGUAGES)
        (scratch / "emberbus.toml").write_text(config)
        replay = ["replay", "stored", "--config", "emberbus.toml"]
        results = output_of(binary, *replay, folder=scratch)
        answers = remember(binary, scratch)
        shutil.copytree(scratch / "stored", kept / "stored")
        files = [*components, scratch / "history.db"]
        output_of("zstd", "--quiet", "-19", "--long=25", "--output-dir-flat", kept, *files)

    (kept / "emberbus.toml").write_text(config)
    (kept / "results.jsonl").write_text(results)
    (kept / "history.json").write_text(json.dumps(answers, indent=1) + "\n")
    (kept / "usage.txt").write_text("\n".join(usage(binary, [])) + "\n")


if __name__ == "__main__":
    main()
