package io.hopscd.it.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dependencies between the packages of all plugin modules point one way. */
class PackageCyclesTest {
  /** The sources are read, since classes keep no trace of the constants that they use. */
  private static final Pattern PACKAGE =
      Pattern.compile("io\\.hopscd(\\.[a-z][a-z0-9]*)+(?=;|\\.[A-Z])");

  private final Map<String, Set<String>> uses = new TreeMap<>();

  @Test
  void noPackageDependsOnItself() throws IOException {
    try (Stream<Path> files = Files.walk(Path.of(System.getProperty("hopscd.root"), "plugins"))) {
      for (Path file : files.filter(PackageCyclesTest::isMainSource).toList()) {
        List<String> named =
            PACKAGE.matcher(Files.readString(file)).results().map(MatchResult::group).toList();
        Set<String> used = uses.computeIfAbsent(named.get(0), own -> new TreeSet<>());
        used.addAll(named);
        used.remove(named.get(0));
      }
    }
    assertThat(uses).containsKeys("io.hopscd.core.value", "io.hopscd.hop.base", "io.hopscd.spark");
    Set<String> cleared = new HashSet<>();
    uses.keySet().forEach(name -> visit(name, List.of(), cleared));
  }

  private static boolean isMainSource(Path file) {
    return file.toString().replace('\\', '/').matches(".*/src/main/java/.*\\.java");
  }

  private void visit(String name, List<String> path, Set<String> cleared) {
    assertThat(path).as("a cycle of packages leads back to %s", name).doesNotContain(name);
    if (!cleared.contains(name)) {
      List<String> longer = Stream.concat(path.stream(), Stream.of(name)).toList();
      uses.getOrDefault(name, Set.of()).forEach(next -> visit(next, longer, cleared));
      cleared.add(name);
    }
  }
}
