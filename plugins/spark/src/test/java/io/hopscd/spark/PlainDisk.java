package io.hopscd.spark;

import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Without its native library, Hadoop starts a chmod process for every file that it creates. */
public final class PlainDisk extends RawLocalFileSystem {
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public String getScheme() {
    return "file";
  }
}
