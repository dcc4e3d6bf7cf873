package io.hopscd.jdbc.survey;

import static java.util.Objects.requireNonNull;

import io.hopscd.core.version.Role;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The names that people and other loaders give to a dimension's bookkeeping columns. */
public final class ColumnNames {
  private static final Map<Role, Pattern> USUAL = new EnumMap<>(Role.class);

  private static final String IDENTIFIER = "(id|key|bk|nk|uuid|code|no|nr|number)";

  static {
    usual(Role.START, "(.*_)?(from|start|begin|eff|effective|es)_?(ts|dt|date|time|timestamp|at)?");
    usual(
        Role.END, "(.*_)?(to|until|end|exp|expiry|expiration|ee)_?(ts|dt|date|time|timestamp|at)?");
    usual(Role.FIRST_CHANGE, "first_changed?(_ts|_at)?|dbt_updated_at");
    usual(Role.LAST_CHANGE, "last_changed(_ts|_at)?");
    usual(Role.SOURCE, "record_source");
    usual(
        Role.SURROGATE_KEY,
        "dbt_scd_id|(.*_)?(sk|tk|sid|skey|sur_key|surrogate_key|technical_key)");
    usual(Role.DURABLE_KEY, "(.*_)?durable_(key|id|sk)");
    usual(Role.VERSION, "(scd_|row_|record_)?version(_no|_nr|_number)?|rv");
    usual(
        Role.CURRENT,
        "(is_|scd_)?(current|latest|last_version)(_flag|_ind|_row|_version)?|active_flag|af");
    usual(Role.DELETED, "(dbt_)?is_deleted");
    usual(Role.INSERTED_AT, "(date_)?inserted(_at|_ts)?|insert_(date|ts)");
    usual(Role.UPDATED_AT, "date_updated|updated_ts|update_(date|ts)");
    usual(Role.INSERTED_BY_LOAD, "(inserted|created)_by_load(_id)?");
  }

  private ColumnNames() {}

  private static void usual(Role role, String pattern) {
    USUAL.put(role, Pattern.compile(pattern, Pattern.CASE_INSENSITIVE));
  }

  static Set<Role> roles() {
    return USUAL.keySet();
  }

  /** Like {@code customer_id} or {@code customerNo} in {@code dim_customers}. */
  static boolean namesEntity(String column, String table) {
    String entity =
        table.toLowerCase(Locale.ROOT).replaceAll("^(dim|d)_|s?(_(dim|history|snapshot))?$", "");
    return column
        .toLowerCase(Locale.ROOT)
        .matches("(business|natural)_?key|" + Pattern.quote(entity) + "s?_?" + IDENTIFIER);
  }

  static boolean namesIdentifier(String column) {
    return column.toLowerCase(Locale.ROOT).matches("(.*_)?" + IDENTIFIER);
  }

  public static boolean suggests(String column, Role role) {
    return requireNonNull(USUAL.get(role)).matcher(column).matches();
  }
}
