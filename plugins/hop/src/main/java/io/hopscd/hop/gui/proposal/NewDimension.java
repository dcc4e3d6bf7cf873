package io.hopscd.hop.gui.proposal;

import io.hopscd.core.definition.DataTypes;
import io.hopscd.core.value.Field;
import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.database.OpenStore;
import io.hopscd.hop.base.database.TableSettings;
import io.hopscd.hop.base.database.TableUser;
import io.hopscd.hop.metadata.AttributeSettings;
import io.hopscd.hop.metadata.KeySettings;
import io.hopscd.hop.metadata.RenameSettings;
import io.hopscd.hop.metadata.ScdDimension;
import io.hopscd.hop.metadata.TableProposal;
import io.hopscd.jdbc.sql.Table;
import io.hopscd.jdbc.sql.TableName;
import io.hopscd.timeline.HistoryException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hop.core.database.DatabaseMeta;
import org.apache.hop.core.exception.HopException;

/** A whole definition to start from: that of the sources' fields, or that of the table. */
public final class NewDimension {
  private static final Pattern KEY_ENDING =
      Pattern.compile("(^(business|natural))?_?(id|key|bk|uuid|code|no|nr)$");

  private NewDimension() {}

  /** From the fields alone. An empty table in {@code target} is named after the key. */
  public static ScdDimension fromFields(
      Context context, TableSettings target, List<SourceFields> sources) {
    if (sources.isEmpty()) {
      throw new HistoryException(
          "There are no sources to propose from. Draw a hop from each source to this transform first.");
    }
    ScdDimension dimension = new ScdDimension();
    FieldProposal.extend(dimension, sources, context::resolve);
    String key =
        dimension.getKeys().isEmpty()
            ? ""
            : dimension.getKeys().get(dimension.getKeys().size() - 1).getName();
    String stem = KEY_ENDING.matcher(plain(key)).replaceFirst("");
    String table =
        target.getTable().isEmpty()
            ? "dim_" + (stem.length() < 2 ? plain(sources.get(0).name()) : stem)
            : target.getTable();
    dimension.setTarget(new TableSettings(target.getConnection(), target.getSchema(), table));
    dimension.setName(plain(context.resolve(table)).replaceFirst("^dim_(?=.)", ""));
    return dimension;
  }

  /** As {@link #fromFields}, but a table that exists decides on the key and the attributes. */
  public static ScdDimension propose(
      Context context, TableSettings target, List<SourceFields> sources) {
    ScdDimension dimension = fromFields(context, target, sources);
    if (!target.getConnection().isEmpty()
        && new Trial(context, dimension, sources).status() != Trial.TableStatus.MISSING) {
      takeFromTable(context, dimension);
    }
    return dimension;
  }

  /** Replaces the key, the attributes and the conventions by those of the definition's table. */
  public static void takeFromTable(Context context, ScdDimension dimension) {
    List<KeySettings> guessed = dimension.getKeys();
    TableName name = dimension.getTarget().name(context);
    OpenStore.visit(
        context,
        dimension.getTarget(),
        store -> {
          TableProposal.fill(dimension, store, name);
          Table table = store.require(name);
          dimension
              .getKeys()
              .forEach(key -> key.setDataType(DataTypes.name(table.require(key.getName()).type())));
          dimension
              .getAttributes()
              .forEach(
                  each -> each.setDataType(DataTypes.name(table.require(each.getName()).type())));
        });
    List<String> columns =
        Stream.concat(
                dimension.getKeys().stream().map(KeySettings::getName),
                dimension.getAttributes().stream().map(AttributeSettings::getName))
            .toList();
    if (guessed.size() == 1
        && dimension.getKeys().size() == 1
        && Field.indexOf(columns, guessed.get(0).getName()) < 0) {
      // The table has the key under another name, so the fields that delivered it still do.
      String old = guessed.get(0).getName();
      dimension.getRenames().stream()
          .filter(rename -> rename.getColumn().equals(old))
          .forEach(rename -> rename.setColumn(columns.get(0)));
      dimension.getRenames().add(new RenameSettings("", old, columns.get(0)));
    }
    dimension
        .getRenames()
        .removeIf(rename -> Field.indexOf(columns, context.resolve(rename.getColumn())) < 0);
  }

  /** The connection of the nearest SCD transform upstream, or else the project's first. */
  public static String likelyConnection(Context context) throws HopException {
    List<String> all = context.metadata().getSerializer(DatabaseMeta.class).listObjectNames();
    return context
        .nearestUpstream(TableUser.class)
        .map(user -> user.tableSettings(context).getConnection())
        .or(() -> all.stream().sorted().findFirst())
        .orElse("");
  }

  /** Text that is safe in the name of a table or a file. */
  public static String plain(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", "_");
  }
}
