import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.hopscd.spark.DefinitionFile;
import io.hopscd.spark.SparkDimension;
import io.hopscd.timeline.HistoryException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPath;
import javax.xml.xpath.XPathFactory;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.w3c.dom.Document;

/**
 * The customer sample on Spark, as run.sh starts it. DuckDB turns each CSV file into Parquet with
 * the query that dimension-load.hpl has for it, so both accept and refuse the same files.
 */
public final class LoadCustomers {
  private static final List<String> SOURCES = List.of("crm", "billing", "support");

  private final Path samples;
  private final Path scratch;
  private final Connection duckDb;

  private LoadCustomers(Path samples, Path scratch, Connection duckDb) {
    this.samples = samples;
    this.scratch = scratch;
    this.duckDb = duckDb;
  }

  /** The arguments are the samples' folder, INPUT, WAREHOUSE and EXPORT.csv. */
  public static void main(String[] arguments) throws Exception {
    Path scratch = Files.createTempDirectory("hop-scd-spark");
    Runtime.getRuntime()
        .addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(scratch.toFile())));
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
      new LoadCustomers(Path.of(arguments[0]), scratch, duckDb)
          .run(absolute(arguments[1]), absolute(arguments[2]), absolute(arguments[3]));
    } catch (HistoryException | SQLException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    } catch (IOException e) {
      System.err.println("Cannot use a file or folder: " + e);
      System.exit(1);
    }
  }

  private static Path absolute(String path) {
    return Path.of(path).toAbsolutePath();
  }

  private void run(Path input, Path warehouse, Path export) throws Exception {
    if (Files.isDirectory(export)) {
      throw new HistoryException(export + " is a folder. Name a file for the export.");
    }
    Files.createDirectories(export.getParent());
    readFiles(input);
    Path folder = Files.createDirectories(warehouse).toRealPath();
    try (FileChannel turn = FileChannel.open(folder.resolve(".lock"), CREATE, WRITE);
        SparkSession spark = start(folder)) {
      // On a local disk, Iceberg's Hadoop catalog cannot keep two processes apart.
      turn.lock();
      Map<String, Dataset<Row>> sources = new HashMap<>();
      SOURCES.forEach(name -> sources.put(name, spark.read().parquet(parquet(name).toString())));
      DefinitionFile definition =
          DefinitionFile.read(samples.resolve("metadata/scd-dimension/customer.json"), Map.of());
      SparkDimension customers = new SparkDimension(spark, definition, "lake.dim_customer");
      System.out.println(customers.load(sources));
      customers.liveVersions().write().parquet(parquet("live").toString());
      export(export);
    }
  }

  private SparkSession start(Path warehouse) {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.sql.catalog.lake", "org.apache.iceberg.spark.SparkCatalog")
        .config("spark.sql.catalog.lake.type", "hadoop")
        .config("spark.sql.catalog.lake.warehouse", warehouse.toString())
        .config("spark.sql.shuffle.partitions", Runtime.getRuntime().availableProcessors())
        .config("spark.sql.warehouse.dir", scratch.toString())
        .getOrCreate();
  }

  private Path parquet(String name) {
    return scratch.resolve(name + ".parquet");
  }

  private void readFiles(Path input) throws Exception {
    execute("SET temp_directory = " + literal(scratch.resolve("spill")));
    execute(
        new ObjectMapper()
            .readTree(samples.resolve("metadata/rdbms/files.json").toFile())
            .findValue("SQL_CONNECT")
            .asText());
    Document pipeline =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(samples.resolve("customers/dimension-load.hpl").toFile());
    XPath path = XPathFactory.newDefaultInstance().newXPath();
    for (String source : SOURCES) {
      String query = path.evaluate("//transform[name='" + source + "']/query", pipeline);
      try (PreparedStatement copy =
          duckDb.prepareStatement("COPY (" + query + ") TO " + literal(parquet(source)))) {
        copy.setString(1, System.getenv().getOrDefault("DATE_FORMAT", "ISO"));
        copy.setString(2, input.toString());
        copy.execute();
      } catch (SQLException e) {
        throw new SQLException("Source '" + source + "': " + e.getMessage(), e);
      }
    }
  }

  private void export(Path file) throws SQLException, IOException {
    Path written = scratch.resolve("export.csv");
    execute(
        "COPY (FROM read_parquet(%s) ORDER BY business_key, from_ts) TO %s (HEADER)"
            .formatted(literal(parquet("live").resolve("*.parquet")), literal(written)));
    Files.move(written, file, REPLACE_EXISTING);
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = duckDb.createStatement()) {
      statement.execute(sql);
    }
  }

  private static String literal(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }
}
