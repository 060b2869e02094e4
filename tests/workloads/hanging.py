"""A task hangs and a stream stalls, until the doctor has said so in findings.jsonl."""

import tempfile
import time
from pathlib import Path

from pyspark.sql import SparkSession

FINDINGS = Path("findings.jsonl").resolve()


def wait_for(rule):
    deadline = time.monotonic() + 200
    while not FINDINGS.exists() or rule not in FINDINGS.read_text():
        assert time.monotonic() < deadline, f"no {rule} came"
        time.sleep(0.1)


def hang_if_last(number):
    if number == 15:
        wait_for("hung-task")


def stall_if_third(_, number):
    if number == 2:
        wait_for("stream-stalled")


spark = SparkSession.builder.master("local[2]").appName("hanging").getOrCreate()
spark.sparkContext.parallelize(range(16), 16).foreach(hang_if_last)

with tempfile.TemporaryDirectory() as folder:
    rows = spark.readStream.format("rate-micro-batch").option("rowsPerBatch", 1).load()
    writer = rows.writeStream.queryName("ticks").option("checkpointLocation", folder)
    query = writer.foreachBatch(stall_if_third).start()
    while query.isActive and len(query.recentProgress) < 3:
        time.sleep(0.1)
    assert query.exception() is None
    query.stop()
spark.stop()
