"""Small applications for the doctor, for Spark 3.5: ailing ones, and their healthy counterparts.

usage: healthy_and_not.py APP_NAME EVENT_DIR [key=value ...]

It fetches Iceberg with `mvn`. The logs are in tests/doctor.
"""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as F  # noqa: N812

ROOT = Path(tempfile.gettempdir()) / "data"
ICEBERG = "org.apache.iceberg:iceberg-spark-runtime-3.5_2.12:1.9.2"
SETTINGS = {
    "spark.eventLog.enabled": "true",
    "spark.ui.enabled": "false",
    "spark.driver.host": "localhost",
    "spark.driver.extraClassPath": f"{ROOT}/jars/*",
    "spark.sql.shuffle.partitions": "2",
    "spark.sql.adaptive.coalescePartitions.enabled": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.catalog.lake": "org.apache.iceberg.spark.SparkCatalog",
    "spark.sql.catalog.lake.type": "hadoop",
    "spark.sql.catalog.lake.warehouse": f"{ROOT}/lake",
}
BATCHES = 9

_, events, *settings = sys.argv[1:]
Path(events).mkdir(exist_ok=True)
fetch = ["dependency:copy", f"-Dartifact={ICEBERG}", f"-DoutputDirectory={ROOT}/jars"]
subprocess.run(["mvn", "--quiet", "--batch-mode", *fetch], check=True)


def application(body):
    builder = SparkSession.builder.master("local[2]").appName(body.__name__.replace("_", "-"))
    given = dict(it.split("=", 1) for it in settings) | {"spark.eventLog.dir": events}
    spark = builder.config(map=SETTINGS | given).getOrCreate()
    body(spark)
    spark.stop()


def run(frame):
    frame.write.format("noop").mode("overwrite").save()


def write_numbers(folder, files, rows=30_000):
    (ROOT / folder).mkdir()
    for number in range(files):
        with gzip.open(ROOT / folder / f"{number}.csv.gz", "wt") as file:
            file.writelines(f"{number * rows + it},{it * 7919 % 1000}\n" for it in range(rows))
    return str(ROOT / folder)


def stream(spark, name, rows_of, transform, mode="append"):
    """Runs a batch for each number. `rows_of` gives its ids and their seconds."""
    inbox = ROOT / name
    inbox.mkdir()
    source = spark.readStream.schema("id long, second long").json(str(inbox))
    rows = transform(source.selectExpr("id", "timestamp_seconds(1767225600 + second) time"))
    writer = rows.writeStream.queryName(name).format("noop").outputMode(mode)
    query = writer.option("checkpointLocation", f"{inbox}-state").start()
    for batch in range(BATCHES):
        lines = (json.dumps({"id": id_, "second": second}) for id_, second in rows_of(batch))
        (ROOT / "next").write_text("\n".join(lines))
        (ROOT / "next").rename(inbox / f"{batch}.json")
        query.processAllAvailable()
    query.stop()


def in_order(batch):
    return [(batch * 20 + it, batch * 60 + it) for it in range(20)]


def by_minute(rows):
    return rows.withWatermark("time", "10 seconds").groupBy(F.window("time", "1 minute")).count()


@application
def warm_up(spark):
    rows = spark.read.schema("id long, n int").csv(write_numbers("warm", 2))
    run(rows.withColumn("place", F.row_number().over(Window.partitionBy("n").orderBy("id"))))


@application
def healthy_batch(spark):
    rows = spark.read.schema("id long, n int").csv(write_numbers("parts", 8)).cache()
    run(rows.withColumn("place", F.row_number().over(Window.partitionBy("n").orderBy("id"))))
    run(rows.groupBy("n").count())
    run(rows.join(spark.range(0, 1000, 1, 2).toDF("n"), "n"))


@application
def healthy_streams(spark):
    stream(spark, "windows", in_order, by_minute)
    stream(spark, "totals", in_order, lambda it: it.groupBy(it.id % 30).count(), "update")


@application
def ailing_streams(spark):
    stream(spark, "unique", in_order, lambda it: it.dropDuplicates(["id"]))
    stream(spark, "late", lambda batch: [*in_order(batch), (0, 0)], by_minute)
    stream(spark, "future", lambda batch: in_order(batch if batch != 1 else 10**6), by_minute)


@application
def ailing_batch(spark):
    describe = spark.sparkContext.setJobDescription
    describe("gzip without SQL")
    spark.sparkContext.textFile(write_numbers("one", 1, 400_000) + "/0.csv.gz").count()
    describe("iceberg")
    rows = spark.range(0, 6000, 1, 60).selectExpr("id", "id % 7 shop")
    rows.writeTo("lake.shop.sales").create()
    for column in ("id", "id % 3", "id % 5"):
        run(spark.table("lake.shop.sales").selectExpr(column, "shop"))
    describe("range join")
    left, right = (spark.range(0, 20_000, 1, 2).toDF(name) for name in "ab")
    run(left.join(right, F.expr("a between b * 3 and b * 3 + 1")))
    describe("union and join")
    keys = spark.range(0, 20_000, 1, 2).selectExpr("id % 2 key")
    run(keys.union(keys).join(F.broadcast(spark.range(4000).selectExpr("id % 2 key")), "key"))
