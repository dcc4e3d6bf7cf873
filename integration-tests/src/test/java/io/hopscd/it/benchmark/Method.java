package io.hopscd.it.benchmark;

import io.hopscd.it.rig.TestDatabase;

/** One way to load the workload into the table dim. */
interface Method {
  String label();

  /** What is not timed, on a database without the table. */
  default void prepare(TestDatabase database) {}

  /** The time includes connecting. */
  void load(TestDatabase database, Workload.Wave wave) throws Exception;

  /** For the methods that are given a table with its primary key and index. */
  static void createIndexedDimension(TestDatabase database) {
    Workload.createDimension(database);
    database.execute(Workload.indexes("dim", "sk"));
  }
}
