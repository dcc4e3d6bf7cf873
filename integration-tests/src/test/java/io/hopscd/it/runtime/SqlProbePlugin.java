package io.hopscd.it.runtime;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jboss.jandex.IndexWriter;
import org.jboss.jandex.Indexer;

/** Packs {@link SqlProbe} as a plugin, so that a forked Hop can load it. */
final class SqlProbePlugin {
  private SqlProbePlugin() {}

  static void installIn(Path pluginFolder) throws IOException {
    Path jar = Files.createDirectories(pluginFolder.resolve("probe")).resolve("probe.jar");
    Indexer indexer = new Indexer();
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> type : List.of(SqlProbeMeta.class, SqlProbe.class, SqlProbe.Data.class)) {
        String name = type.getName().replace('.', '/') + ".class";
        zip.putNextEntry(new ZipEntry(name));
        try (InputStream bytes = type.getClassLoader().getResourceAsStream(name)) {
          bytes.transferTo(zip);
        }
        indexer.indexClass(type);
      }
      zip.putNextEntry(new ZipEntry("META-INF/jandex.idx"));
      new IndexWriter(zip).write(indexer.complete());
    }
  }
}
