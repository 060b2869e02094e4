#!/usr/bin/env python3
"""Replays 1,000 logs on one core and on two, and compares the time and the peak memory."""

import argparse
import filecmp
import os
import shutil
import tempfile
import time
from pathlib import Path

from compare import EMBERBUS, SMALL_LOG, check_same, output_of, peak_mib, show

ROUNDS = 3


def write_fleet(folder: Path, count: int) -> Path:
    folder.mkdir()
    for number in range(count):
        shutil.copy(SMALL_LOG, folder / f"app-{number}")
    return folder


def seconds(logs: Path, cores: list[int], output: Path, binary: Path = EMBERBUS) -> float:
    pinned = ("taskset", "--cpu-list", ",".join(map(str, cores)))
    start = time.perf_counter()
    output_of(*pinned, binary, "replay", logs, "--format", "json", "--output", output)
    return time.perf_counter() - start


def compare_with(other: Path, logs: Path, core: int, output: Path) -> None:
    output_of(other, "replay", SMALL_LOG)
    rounds = [
        [seconds(logs, [core], output, it) for it in (EMBERBUS, other)] for _ in range(ROUNDS)
    ]
    ours, theirs = (min(times) for times in zip(*rounds))
    figure = f"{ours:.2f} s, the other {theirs:.2f} s: {theirs / ours:.2f} times as fast"
    show("100 logs on one core", figure)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", type=Path, help="another binary to time beside this one")
    against = parser.parse_args().against
    cores = sorted(os.sched_getaffinity(0))[:2]
    check_same("the number of cores", len(cores), 2)
    output_of("cargo", "build", "--release", "--locked", "-p", "emberbus", "-p", "emberbus-bench")
    output_of(EMBERBUS, "replay", SMALL_LOG)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        few, many, most = (write_fleet(folder / str(count), count) for count in (100, 1000, 3000))

        alone, together = folder / "alone", folder / "together"
        if against:
            compare_with(against.resolve(), few, cores[0], alone)
        rounds = [
            (seconds(many, cores[:1], alone), seconds(many, cores, together)) for _ in range(ROUNDS)
        ]
        check_same("the outputs' likeness", filecmp.cmp(alone, together, shallow=False), True)
        one, two = (min(times) for times in zip(*rounds))
        figure = f"{two:.1f} s, on one core {one:.1f} s: {one / two:.2f} times as fast"
        show("1,000 logs on two cores", figure)

        # A hundred logs can be over before the allocator has reached its steady state.
        low, middle, high = (peak_mib(logs) for logs in (few, many, most))
        figure = f"{middle:.0f} MiB; for 100 logs {low:.0f} MiB, for 3,000 {high:.0f} MiB"
        show("their peak memory", figure)


if __name__ == "__main__":
    main()
