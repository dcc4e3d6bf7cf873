package io.hopscd.spark;

import static io.hopscd.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Submits the jar to a standalone master with two workers, all on loopback, and kills a worker in
 * each of two loads. It runs only by name: see docs/spark.adoc.
 */
class StandaloneRun {
  private static final long CHANGES = 200_000;
  private static final Path ROOT = Path.of(System.getProperty("hopscd.root")).normalize();
  private static final String TABLE = "lake.standalone";

  @TempDir(cleanup = org.junit.jupiter.api.io.CleanupMode.ON_SUCCESS)
  Path home;

  private final List<Process> started = new ArrayList<>();
  private String master;

  @org.junit.jupiter.api.AfterEach
  void stopAll() {
    started.forEach(StandaloneRun::kill);
  }

  @Test
  void loadsSurviveTheLossOfAWorker() throws Exception {
    Workload first = new Workload(SPARK, home.resolve("first"), CHANGES);
    Workload second = Workload.increment(SPARK, home.resolve("second"), CHANGES);
    Files.writeString(home.resolve("dimension.json"), Workload.DEFINITION.json());
    install();
    start(
        "master",
        "org.apache.spark.deploy.master.Master",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--webui-port",
        "0");
    master = awaitLog("master", "Starting Spark master at (spark://\\S+)");
    startWorker("steady");

    loadAndKillAWorker("first", first);
    Dataset<Row> keys = versions().select("sk", "k", "from_ts").localCheckpoint();
    loadAndKillAWorker("second", second);

    assertThat(Workload.fingerprint(versions()))
        .isEqualTo(Workload.fingerprint(Workload.byWindowFunctions(first, second)));
    assertThat(versions().select("sk").distinct().count()).isEqualTo(versions().count());
    assertThat(keys.except(versions().select("sk", "k", "from_ts")).count()).isZero();
    assertThat(SPARK.table(TABLE + Journal.SUFFIX).count()).isEqualTo(CHANGES + CHANGES / 100);
  }

  private static Dataset<Row> versions() {
    return new SparkDimension(SPARK, Workload.DEFINITION, TABLE).liveVersions();
  }

  /** Spark's and Iceberg's jars, laid out as a worker expects them. */
  private void install() throws IOException {
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (String jar :
        Files.readString(ROOT.resolve("plugins/spark/target/classpath.txt"))
            .split(File.pathSeparator)) {
      Files.createSymbolicLink(jars.resolve(Path.of(jar).getFileName()), Path.of(jar));
    }
  }

  private Process startWorker(String name) throws Exception {
    Process worker =
        start(
            name,
            "org.apache.spark.deploy.worker.Worker",
            "--host",
            "127.0.0.1",
            "--webui-port",
            "0",
            "--cores",
            "1",
            "--memory",
            "1g",
            "--work-dir",
            home.resolve(name + "-work").toString(),
            master);
    awaitLog(name, "(Successfully registered)");
    return worker;
  }

  private void loadAndKillAWorker(String name, Workload workload) throws Exception {
    Process doomed = startWorker(name + "-doomed");
    List<String> submit =
        new ArrayList<>(
            List.of(
                "--master",
                master,
                "--conf",
                "spark.sql.catalog.lake=org.apache.iceberg.spark.SparkCatalog",
                "--conf",
                "spark.sql.catalog.lake.type=hadoop",
                "--conf",
                "spark.sql.catalog.lake.warehouse=" + LocalSpark.WAREHOUSE,
                "--conf",
                "spark.sql.shuffle.partitions=16",
                "--conf",
                "spark.sql.adaptive.coalescePartitions.enabled=false",
                "--conf",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                // Else the other worker would go on reading the dead one's disk.
                "--conf",
                "spark.shuffle.readHostLocalDisk=false",
                "--conf",
                "spark.shuffle.io.maxRetries=0",
                "--conf",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1",
                "--total-executor-cores",
                "2",
                ROOT.resolve("plugins/spark/target/hop-scd-spark.jar").toString(),
                "--definition",
                "dimension.json",
                "--table",
                TABLE));
    Workload.SOURCES.forEach(
        source -> submit.addAll(List.of("--source", source + "=parquet:" + workload.path(source))));
    Process driver =
        start(name, "org.apache.spark.deploy.SparkSubmit", submit.toArray(String[]::new));

    // By then some tasks have written their files, and the others need the worker's shuffle data.
    String stage =
        awaitLog(name, "Submitting 16 missing tasks from ResultStage (\\d+) .*Load.java");
    awaitLog(name, "Finished task .* in stage " + stage + "\\.0 .*(\\(4/16\\))");
    kill(doomed);

    assertThat(driver.waitFor(10, TimeUnit.MINUTES)).isTrue();
    assertThat(driver.exitValue()).as("exit code; see %s", log(name)).isZero();
    awaitLog(name, "(?s)(Lost executor).*Resubmitting");
    System.out.println(awaitLog(name, "(\\d+ changes read.*)"));
  }

  private Process start(String name, String mainClass, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + ROOT.resolve("samples/spark/java-options.txt"),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-Dspark.master.rest.enabled=false",
                "-Dspark.ui.killEnabled=false",
                "-cp",
                home.resolve("jars") + "/*",
                mainClass));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log(name).toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                home.resolve(name + "-local").toString()));
    Process process = builder.start();
    started.add(process);
    return process;
  }

  private Path log(String name) {
    return home.resolve(name + ".log");
  }

  private String awaitLog(String name, String pattern) throws Exception {
    for (int tries = 0; tries < 6000; tries++) {
      Matcher found =
          Pattern.compile(pattern)
              .matcher(new String(Files.readAllBytes(log(name)), StandardCharsets.UTF_8));
      if (found.find()) {
        return found.group(1);
      }
      Thread.sleep(50);
    }
    throw new AssertionError(log(name) + " never said " + pattern);
  }

  /** With its executors, as when a machine goes down. */
  private static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
  }
}
