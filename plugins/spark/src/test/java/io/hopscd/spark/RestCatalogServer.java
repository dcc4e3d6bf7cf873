package io.hopscd.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.rest.CatalogHandlers;
import org.apache.iceberg.rest.RESTCatalogProperties.SnapshotMode;
import org.apache.iceberg.rest.RESTSerializers;
import org.apache.iceberg.rest.requests.CreateTableRequest;
import org.apache.iceberg.rest.requests.UpdateTableRequest;
import org.apache.iceberg.rest.responses.ConfigResponse;
import org.apache.iceberg.rest.responses.ErrorResponse;
import org.apache.iceberg.rest.responses.GetNamespaceResponse;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.JsonAutoDetect;
import org.apache.iceberg.shaded.com.fasterxml.jackson.annotation.PropertyAccessor;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.iceberg.shaded.com.fasterxml.jackson.databind.PropertyNamingStrategies;

/** An Iceberg REST catalog on loopback. Iceberg's own handlers check and apply each request. */
final class RestCatalogServer {
  private final ObjectMapper json =
      new ObjectMapper()
          .setVisibility(PropertyAccessor.FIELD, JsonAutoDetect.Visibility.ANY)
          .setPropertyNamingStrategy(new PropertyNamingStrategies.KebabCaseStrategy());

  private final HadoopCatalog tables;
  private final HttpServer server;

  /** Gets the text of each request that is on its way, before the catalog looks at it. */
  volatile Consumer<String> onTheWay = request -> {};

  RestCatalogServer(Path warehouse) {
    RESTSerializers.registerAll(json);
    Configuration disk = new Configuration();
    disk.set("fs.file.impl", PlainDisk.class.getName());
    tables = new HadoopCatalog(disk, warehouse.toString());
    // Otherwise each small answer waits 40 ms for an acknowledgement.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext("/v1/", this::serve);
    server.setExecutor(Executors.newCachedThreadPool());
    server.start();
  }

  String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void serve(HttpExchange exchange) throws IOException {
    String request = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    int status = 200;
    Object answer;
    try {
      onTheWay.accept(request);
      answer =
          answer(
              exchange.getRequestMethod(), exchange.getRequestURI().getPath().split("/"), request);
    } catch (RuntimeException e) {
      status = status(e);
      answer =
          ErrorResponse.builder()
              .responseCode(status)
              .withType(e.getClass().getSimpleName())
              .withMessage(e.getMessage())
              .build();
    }
    try (exchange) {
      if (answer == null) {
        exchange.sendResponseHeaders(204, -1);
        return;
      }
      byte[] body = json.writeValueAsBytes(answer);
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static int status(RuntimeException error) {
    if (error instanceof NoSuchTableException) {
      return 404;
    }
    if (error instanceof CommitFailedException || error instanceof AlreadyExistsException) {
      return 409;
    }
    return error instanceof ValidationException ? 400 : 500;
  }

  /**
   * A path is /v1/config, or /v1/namespaces/NAME with "tables", a table and "metrics" to follow.
   */
  private synchronized Object answer(String method, String[] path, String request)
      throws IOException {
    if (path[2].equals("config")) {
      return ConfigResponse.builder().build();
    }
    Namespace namespace = Namespace.of(path[3]);
    if (path.length == 4) {
      return GetNamespaceResponse.builder().withNamespace(namespace).build();
    }
    if (path.length == 5) {
      CreateTableRequest create = json.readValue(request, CreateTableRequest.class);
      return create.stageCreate()
          ? CatalogHandlers.stageTableCreate(tables, namespace, create)
          : CatalogHandlers.createTable(tables, namespace, create);
    }
    if (path.length > 6) {
      return null;
    }
    TableIdentifier table = TableIdentifier.of(namespace, path[5]);
    if (method.equals("DELETE")) {
      CatalogHandlers.dropTable(tables, table);
      return null;
    }
    return method.equals("POST")
        ? CatalogHandlers.updateTable(
            tables, table, json.readValue(request, UpdateTableRequest.class))
        : CatalogHandlers.loadTable(tables, table, SnapshotMode.ALL);
  }
}
