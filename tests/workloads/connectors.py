"""Kafka, two databases and Hive, and plans that Spark cuts. Each step has a description.

usage: connectors.py KAFKA_SERVER
"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F  # noqa: N812

KAFKA = {"kafka.bootstrap.servers": sys.argv[1]}
builder = SparkSession.builder.appName("connectors").config("spark.sql.shuffle.partitions", "1")
spark = builder.enableHiveSupport().getOrCreate()
step = spark.sparkContext.setJobDescription


def database(name):
    url = f"jdbc:h2:mem:{name};DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE;USER=me;PASSWORD=hunter2"
    return {"url": url, "driver": "org.h2.Driver"}


def run_stream(writer, name):
    writer = writer.queryName(name).option("checkpointLocation", f"state/{name}")
    writer.trigger(availableNow=True).start().awaitTermination()


def to_kafka(rows, topic):
    rows.write.format("kafka").options(topic=topic, **KAFKA).save()


step("orders")
spark.range(0, 6, 1, 1).selectExpr("id", "id % 2 shop", "id * 3 amount").write.parquet("orders")
orders = spark.read.parquet("orders")

step("to_database")
orders.write.format("jdbc").options(dbtable="orders", **database("eu")).save()
step("between_databases")
rows = spark.read.format("jdbc").options(dbtable="orders", **database("eu")).load()
rows.write.format("jdbc").options(dbtable="orders", **database("us")).save()
step("by_query")
query = "SELECT shop, -- (1) each\n  sum(amount) total\nFROM orders\n\nWHERE id > 0 GROUP BY shop"
spark.read.format("jdbc").options(query=query, **database("us")).load().write.parquet("totals")

step("to_topic")
to_kafka(orders.groupBy("shop").agg(F.sum("amount").cast("string").alias("value")), "web")
step("between_topics")
web = spark.read.format("kafka").options(subscribe="web", **KAFKA).load()
to_kafka(web.selectExpr("upper(string(value)) value"), "app")
source = spark.readStream.format("kafka").options(startingOffsets="earliest", **KAFKA)
relay = source.option("subscribePattern", "web|app").load().select("value")
run_stream(relay.writeStream.format("kafka").options(topic="merged", **KAFKA), "relay")
source = spark.readStream.format("kafka").options(startingOffsets="earliest", **KAFKA)
shouts = source.option("subscribe", "merged").load().selectExpr("string(value) text")
in_batches = shouts.writeStream.foreachBatch(lambda rows, _: to_kafka(rows.toDF("value"), "copy"))
run_stream(in_batches, "copy")

step("hive")
spark.sql("CREATE TABLE sales (amount bigint) PARTITIONED BY (day int) STORED AS TEXTFILE")
spark.sql("INSERT INTO sales PARTITION (day = 1) VALUES (5)")
step("from_hive")
spark.sql("SELECT amount FROM sales WHERE day = 1").write.parquet("day")

step("rollup")
levels = [F.grouping("shop").alias("all_shops"), F.grouping_id().alias("level")]
rollup = orders.rollup("shop", "id").agg(*levels)
rollup.selectExpr("*", "rank() over (partition by level order by 1) place").write.parquet("levels")
step("windows")
sums = [f"sum(amount + {n}) over (partition by shop) s{n}" for n in range(30)]
padded = f"concat({', '.join(f'string(id + {n})' for n in range(30))}, shop) text"
orders.selectExpr(*sums, padded).write.parquet("windows")

step("brief")
spark.conf.set("spark.sql.ui.explainMode", "simple")
orders.groupBy("shop").agg(F.max("amount").alias("most")).write.parquet("brief")
spark.conf.unset("spark.sql.ui.explainMode")

step("checkpoints")
first = orders.where("shop = 0").select("id", "amount").localCheckpoint()
first.where("amount > 0").localCheckpoint()
step("self_join")
first.join(first.toDF("id", "other"), "id").select("other").write.parquet("pairs")
spark.stop()
