package io.hopscd.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.sql.SparkSession;

/**
 * The one Spark session of all tests, on loopback, with a Hadoop catalog named lake and a REST
 * catalog named rest.
 */
final class LocalSpark {
  static final Path FOLDER = newFolder();
  static final Path WAREHOUSE = FOLDER.resolve("ware house");
  static final RestCatalogServer REST = new RestCatalogServer(WAREHOUSE);
  private static final AtomicInteger TABLES = new AtomicInteger();

  /** Two partitions even for a few rows, and a second attempt for a task that fails. */
  static final SparkSession SPARK =
      SparkSession.builder()
          .master("local[2,2]")
          .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
          .config("spark.sql.catalog.lake.type", "hadoop")
          .config("spark.sql.catalog.lake.warehouse", WAREHOUSE.toString())
          .config("spark.sql.catalog.lake.io-impl", WatchedFiles.class.getName())
          .config("spark.sql.catalog.rest", "org.apache.iceberg.spark.SparkCatalog")
          .config("spark.sql.catalog.rest.type", "rest")
          .config("spark.sql.catalog.rest.uri", REST.uri())
          .config("spark.sql.catalog.rest.io-impl", WatchedFiles.class.getName())
          .config("spark.sql.warehouse.dir", FOLDER.resolve("spark").toString())
          .config("spark.sql.shuffle.partitions", 2)
          .config("spark.hadoop.fs.file.impl", PlainDisk.class.getName())
          .config("spark.sql.artifact.isolation.enabled", false)
          .config("spark.sql.codegen.cache.maxEntries", 2000)
          .config("spark.sql.constraintPropagation.enabled", false)
          .config("spark.sql.ui.explainMode", "simple")
          .config("spark.sql.adaptive.enabled", false)
          .config("spark.sql.codegen.wholeStage", false)
          .config("spark.sql.datetime.java8API.enabled", true)
          .getOrCreate();

  private LocalSpark() {}

  static String newTable() {
    return "lake.dim_" + TABLES.incrementAndGet();
  }

  static String newRestTable() {
    return "rest.sales.dim_" + TABLES.incrementAndGet();
  }

  private static Path newFolder() {
    try {
      Path folder = Files.createTempDirectory("hop-scd-spark");
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
