"""Many short tasks that run in the JVM alone, so that events come as fast as Spark can make them.

usage: many_tasks.py TASKS

Its answer is the seconds of `Seconds` in bench/bridge.py, from `working` on. Needs Linux.
"""

import os
import sys
import time
from pathlib import Path

import work
from pyspark.sql import SparkSession

TASKS_PER_QUERY = 1000
ROWS_PER_TASK = 10_000


def cpu_seconds(folders, *names):
    """Of those processes or threads in /proc whose names begin so."""
    ticks = 0
    for folder in folders:
        name, _, rest = (folder / "stat").read_text().partition("(")[2].rpartition(")")
        if name.startswith(names):
            ticks += sum(map(int, rest.split()[11:13]))
    return ticks / os.sysconf("SC_CLK_TCK")


spark = SparkSession.builder.getOrCreate()
started = time.monotonic()
for left in range(int(sys.argv[1]), 0, -TASKS_PER_QUERY):
    tasks = min(left, TASKS_PER_QUERY)
    rows = spark.range(0, tasks * ROWS_PER_TASK, 1, tasks).selectExpr("xxhash64(id) AS hash")
    rows.write.format("noop").mode("overwrite").save()
driver = Path(f"/proc/{spark.sparkContext._gateway.proc.pid}")
used = [
    cpu_seconds([driver], ""),
    cpu_seconds(driver.glob("task/*"), "spark-listener", "emberbus"),
    cpu_seconds(driver.glob("task/*"), "C1 Compiler", "C2 Compiler"),
    cpu_seconds([Path(f"/proc/{os.getppid()}")], "emberbus"),
]
spark.stop()
work.answer([time.monotonic() - started, *used])
