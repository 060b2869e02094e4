"""The applications of bench/doctor/prove.py. They set nothing themselves.

usage: applications.py NAME FOLDER
"""

import sys
import time
from collections.abc import Callable
from pathlib import Path

from pyspark.sql import DataFrame, SparkSession

Application = Callable[[SparkSession, Path], None]
APPLICATIONS: dict[str, Application] = {}


def application(function: Application) -> Application:
    APPLICATIONS[function.__name__] = function
    return function


def run(frame: DataFrame) -> None:
    frame.write.format("noop").mode("overwrite").save()


def slowly(frame: DataFrame, millis: str = "10") -> DataFrame:
    """Each row sleeps, as if it called a service. So two cores can stand for sixteen."""
    return frame.selectExpr("*", f"reflect('java.lang.Thread', 'sleep', bigint({millis})) nap")


def read_numbers(spark: SparkSession, folder: Path, rows: int) -> DataFrame:
    path = folder / "numbers.csv"
    path.write_text("".join(f"{number:09}\n" for number in range(rows)))
    return spark.read.schema("id long").csv(str(path))


@application
def costly_shuffle(spark: SparkSession, _: Path) -> None:
    run(slowly(spark.range(0, 1800, 1, 8).repartition("id")))


@application
def costly_file(spark: SparkSession, folder: Path) -> None:
    run(slowly(read_numbers(spark, folder, 1200)))


@application
def skewed_join(spark: SparkSession, _: Path) -> None:
    noise = "concat_ws('', transform(sequence(1, 64), n -> sha2(string(id * 100 + n), 512)))"
    sales = spark.range(0, 2400, 1, 16).selectExpr("if(id % 2 = 0, 0, id) shop", f"{noise} note")
    run(slowly(sales.join(spark.range(0, 2400, 1, 2).toDF("shop"), "shop")))


@application
def small_aggregate(spark: SparkSession, _: Path) -> None:
    run(spark.range(0, 100_000, 1, 2).selectExpr("id % 1000 shop").groupBy("shop").count())


@application
def small_file(spark: SparkSession, folder: Path) -> None:
    run(read_numbers(spark, folder, 600_000))


@application
def export(spark: SparkSession, folder: Path) -> None:
    spark.range(0, 3000, 1, 2).write.parquet(str(folder / "export"))


@application
def lookup_join(spark: SparkSession, _: Path) -> None:
    sales = spark.range(0, 50_000_000, 1, 8).selectExpr("xxhash64(id) % 1000 shop", "id")
    run(sales.join(spark.range(0, 1000, 1, 1).toDF("shop"), "shop"))


@application
def wide_sort(spark: SparkSession, _: Path) -> None:
    noise = [f"xxhash64(id, {column}) c{column}" for column in range(32)]
    rows = spark.range(0, 5_000_000, 1, 4).selectExpr(*noise)
    run(rows.repartition("c1").sortWithinPartitions("c0"))


@application
def even_steps(spark: SparkSession, _: Path) -> None:
    """Three wide stages in a row."""
    rows = spark.range(0, 480, 1, 4)
    for partitions in (32, 20):
        rows = slowly(rows.repartition(partitions), "70").where("nap is not null").drop("nap")
    run(slowly(rows.repartition(48), "70"))


@application
def long_tail(spark: SparkSession, _: Path) -> None:
    """Tasks of all lengths, work on the driver, and a narrow stage."""
    run(slowly(spark.range(0, 40, 1, 40), "if(id = 25, 5000, 100 + id * 7 % 10 * 120)"))
    time.sleep(3)
    run(slowly(spark.range(0, 3, 1, 3), "2500"))


@application
def branches(spark: SparkSession, _: Path) -> None:
    """Three stages side by side, and their join."""
    shapes = [(2, "40"), (6, "80"), (30, "100")]
    first, second, third = (
        slowly(spark.range(0, 240, 1, tasks), millis)
        .toDF("id", f"nap{tasks}")
        .repartition(12, "id")
        for tasks, millis in shapes
    )
    run(slowly(first.hint("merge").join(second, "id").hint("merge").join(third, "id"), "100"))


if __name__ == "__main__":
    session = SparkSession.builder.appName(sys.argv[1]).getOrCreate()
    APPLICATIONS[sys.argv[1]](session, Path(sys.argv[2]))
    session.stop()
