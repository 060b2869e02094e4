#!/usr/bin/env python3
"""Sends many applications to one `emberbus serve` at once, and checks that nothing is lost.

Each sender speaks the bridge's protocol, and posts a real event log as fast as the server takes
it. No application ends before all have sent their events, unless memory is limited.
Needs Linux and the zstd command.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

SAMPLE = Path(__file__).resolve().parent.parent / "tests/logs/etl-spark-4.3"
LISTENERS = ["-l", "status", "-l", "doctor", "-l", "lineage", "--format", "json"]
BATCH_BYTES = 256 << 10
PATIENCE_SECONDS = 600

Record = dict[str, Any]


def first_events(log: Path, count: int | None) -> bytes:
    text = subprocess.run(["zstd", "-dcf", log], stdout=subprocess.PIPE, check=True).stdout
    lines = text.splitlines(keepends=True)
    return b"".join(lines[:-1][:count] + lines[-1:])


def split_batches(text: bytes) -> list[bytes]:
    batches = []
    start = 0
    while start < len(text):
        end = text.find(b"\n", start + BATCH_BYTES) + 1 or len(text)
        batches.append(text[start:end])
        start = end
    return batches


def send(address: str, app: str, batches: list[bytes], all_sent: threading.Barrier) -> int:
    """Returns how often the server was full."""
    connection = HTTPConnection(address, timeout=PATIENCE_SECONDS)
    refusals = 0
    # The last batch is empty, so that even a short log keeps its application open at the barrier.
    for number, batch in enumerate([*batches, b""]):
        if not batch:
            all_sent.wait(PATIENCE_SECONDS)
        query = f"sender={app}&batch={number}&end={json.dumps(not batch)}"
        route = f"/api/v1/applications/{app}/events?{query}"
        while True:
            connection.request("POST", route, batch, {"Content-Type": "application/x-ndjson"})
            response = connection.getresponse()
            answer = response.read()
            if response.status != 503:
                break
            refusals += 1
            time.sleep(0.05)
        if response.status != 200:
            all_sent.abort()
            sys.exit(f"{app}: batch {number} got {response.status}: {answer!r}")
    return refusals


def await_address(server: "subprocess.Popen[bytes]", messages: Path) -> str:
    while server.poll() is None:
        rest = messages.read_text().partition("listening on http://")[2]
        if "\n" in rest:
            return rest.split()[0]
        time.sleep(0.05)
    sys.exit(f"the server did not start:\n{messages.read_text()}")


def await_summaries(output: Path, count: int) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    with output.open("rb") as file:
        unfinished = b""
        while count > 0:
            if time.monotonic() > deadline:
                sys.exit(f"{count} applications have no summary")
            time.sleep(0.02)
            lines, _, unfinished = (unfinished + file.read()).rpartition(b"\n")
            count -= lines.count(b'"topic":"summary"')


def peak_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def outcome(records: Iterable[Record]) -> list[Any]:
    """All that must be the same live as in a replay."""
    found = []
    for record in records:
        if record["topic"] in ("job", "stage"):
            found.append(record["data"])
        elif record["topic"] == "summary":
            summary = record["data"]
            dropped = [listener["dropped"] for listener in summary["listeners"]]
            found.append((summary["events"], summary["incomplete"], dropped))
    return found


def check_equal_to_replay(emberbus: Path, log: Path, output: Path, apps: list[str]) -> None:
    replay = subprocess.run(
        [emberbus, "replay", log, *LISTENERS], stdout=subprocess.PIPE, check=True
    )
    expected = outcome(map(json.loads, replay.stdout.splitlines()))
    found: dict[str, list[Any]] = defaultdict(list)
    with output.open("rb") as lines:
        for record in map(json.loads, lines):
            found[record["app"]] += outcome([record])
    wrong = [app for app in apps if found[app] != expected]
    if wrong:
        sys.exit(f"these differ from the replay: {' '.join(wrong)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("emberbus", type=Path, help="the binary, of a release build")
    parser.add_argument("--applications", type=int, default=50)
    parser.add_argument("--log", type=Path, default=SAMPLE, help="one plain or zstd file")
    parser.add_argument("--store", action="store_true", help="serve with --event-log-dir")
    parser.add_argument("--events", type=int, help="send only this many, and the log's last")
    parser.add_argument("--max-memory", help="serve with this limit")
    arguments = parser.parse_args()
    emberbus = arguments.emberbus.resolve()
    apps = [f"app-{number}" for number in range(arguments.applications)]
    text = first_events(arguments.log, arguments.events)
    batches = split_batches(text)

    with tempfile.TemporaryDirectory() as folder:
        output, messages, stored = (Path(folder, it) for it in ("output", "messages", "stored"))
        flags = ["--listen", "127.0.0.1:0", "--max-applications", str(len(apps)), *LISTENERS]
        flags += ["--output", str(output)]
        flags += ["--event-log-dir", str(stored)] if arguments.store else []
        flags += ["--max-memory", arguments.max_memory] if arguments.max_memory else []
        with messages.open("wb") as file:
            server = subprocess.Popen([emberbus, "serve", *flags], stderr=file)
        try:
            address = await_address(server, messages)
            idle = peak_mib(server.pid)
            all_sent = threading.Barrier(1 if arguments.max_memory else len(apps))
            started = time.monotonic()
            with ThreadPoolExecutor(len(apps)) as senders:
                refusals = sum(senders.map(lambda it: send(address, it, batches, all_sent), apps))
            await_summaries(output, len(apps))
            seconds = time.monotonic() - started
            peak = peak_mib(server.pid)
        finally:
            server.terminate()
            server.wait()
        (sent := Path(folder, "sent")).write_bytes(text)
        check_equal_to_replay(emberbus, sent, output, apps)

    events = len(apps) * sum(batch.count(b"\n") for batch in batches)
    megabytes = len(apps) * sum(map(len, batches)) / 1e6
    print(f"{len(apps)} applications at once, each equal to the replay of its log")
    print(f"{events:,} events and {megabytes:,.0f} MB in {seconds:.1f} s:", end=" ")
    print(f"{events / seconds:,.0f} events/s, {megabytes / seconds:.0f} MB/s")
    print(f"batches that found the server full and were sent again: {refusals}")
    print(f"the server's peak memory: {peak:.0f} MiB ({idle:.0f} MiB before the first event)")


if __name__ == "__main__":
    main()
