"""A Spark cluster on this machine: two worker processes with a core each, bound to loopback."""

import os
import sys
from pathlib import Path

import pyspark
from pyspark.sql import SparkSession


def start_cluster(folder: Path) -> SparkSession:
    os.environ.update(
        SPARK_HOME=str(Path(pyspark.__file__).parent),
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="localhost",
        SPARK_SCALA_VERSION="2.13" if pyspark.__version__ >= "4" else "2.12",
        PYSPARK_PYTHON=sys.executable,
    )
    settings = {
        "spark.master": "local-cluster[2,1,2048]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.executor.memory": "2g",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.executorEnv.PYTHONPATH": os.environ.get("PYTHONPATH", ""),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.local.dir": str(folder),
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    return SparkSession.builder.config(map=settings).getOrCreate()
