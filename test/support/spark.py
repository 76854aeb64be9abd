"""One local Spark session for many scripts. Each line of standard input is a request, answered by a line of output."""

import json
import sys

from pyspark.sql import SparkSession

folder = sys.argv[1]
settings = {
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.memory": "1g",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=200m -XX:+UseSerialGC -Xms1g",
    "spark.local.dir": folder,
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
    "spark.sql.warehouse.dir": f"{folder}/warehouse",
    # The inputs are tiny, so planning and compiling would take all the time.
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.constraintPropagation.enabled": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    # Without its native library, Hadoop starts a chmod process for each file that it makes. So it is to make few.
    "spark.hadoop.fs.file.impl": "org.apache.hadoop.fs.RawLocalFileSystem",
    "spark.hadoop.mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    # A script must give the same rows in any time zone.
    "spark.sql.session.timeZone": "America/St_Johns",
}
spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()

for line in sys.stdin:
    try:
        results = []
        for statement in json.loads(line):
            frame = spark.sql(statement)
            if statement.startswith(("SELECT", "DESCRIBE")):
                results.append([list(row) for row in frame.collect()])
        reply = {"results": results}
    except Exception as error:
        reply = {"error": str(error)[:2000]}
    print(json.dumps(reply, default=str), flush=True)
