package io.hopscd.spark;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.spark.TaskContext;

/** Notes which files are read, and can fail each task's first attempt halfway. */
public final class WatchedFiles extends HadoopFileIO {
  static final Set<String> READ = ConcurrentHashMap.newKeySet();
  static final AtomicInteger FAILURES = new AtomicInteger();
  static volatile boolean failsFirstAttempts;

  @Override
  public InputFile newInputFile(String path) {
    READ.add(path);
    return super.newInputFile(path);
  }

  @Override
  public InputFile newInputFile(String path, long length) {
    READ.add(path);
    return super.newInputFile(path, length);
  }

  /** A task opens its journal file first. */
  @Override
  public OutputFile newOutputFile(String path) {
    TaskContext task = TaskContext.get();
    if (failsFirstAttempts
        && task != null
        && task.attemptNumber() == 0
        && !path.contains(Journal.SUFFIX)) {
      FAILURES.incrementAndGet();
      throw new IllegalStateException("The disk is gone.");
    }
    return super.newOutputFile(path);
  }
}
