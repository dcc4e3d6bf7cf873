package io.hopscd.spark;

import io.hopscd.core.value.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.FanoutDataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Writes rows to new data files of a table. They are no part of it until a commit names them. */
final class DataFiles {
  private final Table table;
  private final int[] places;
  private final List<UnaryOperator<Object>> conversions = new ArrayList<>();
  private final Record record;
  private final PartitionSpec spec;
  private final PartitionKey partition;
  private final InternalRecordWrapper wrapper;
  private final FanoutDataWriter<Record> writer;

  DataFiles(Table table, List<Field> fields) {
    this.table = table;
    Schema schema = table.schema();
    List<String> names = schema.columns().stream().map(Types.NestedField::name).toList();
    places = fields.stream().mapToInt(field -> Field.indexOf(names, field.name())).toArray();
    for (int place : places) {
      conversions.add(ColumnTypes.toRecord(schema.columns().get(place).type()));
    }
    record = GenericRecord.create(schema);
    spec = table.spec();
    partition = new PartitionKey(spec, schema);
    wrapper = new InternalRecordWrapper(schema.asStruct());
    writer =
        new FanoutDataWriter<>(
            new GenericFileWriterFactory.Builder(table).dataFileFormat(FileFormat.PARQUET).build(),
            // Its names have a random part, so two attempts at a task never share a file.
            OutputFileFactory.builderFor(table, TaskContext.getPartitionId(), 0)
                .format(FileFormat.PARQUET)
                .build(),
            table.io(),
            PropertyUtil.propertyAsLong(
                table.properties(),
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
                TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT));
  }

  void write(@Nullable Object[] row) {
    for (int i = 0; i < places.length; i++) {
      Object value = row[i];
      record.set(places[i], value == null ? null : conversions.get(i).apply(value));
    }
    partition.partition(wrapper.wrap(record));
    writer.write(record, spec, partition);
  }

  List<DataFile> complete() {
    try {
      writer.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.copyOf(writer.result().dataFiles());
  }

  void abort(Exception cause) {
    try {
      delete(table, complete());
    } catch (RuntimeException e) {
      cause.addSuppressed(e);
    }
  }

  static void delete(Table table, List<DataFile> files) {
    files.forEach(file -> table.io().deleteFile(file.location()));
  }
}
