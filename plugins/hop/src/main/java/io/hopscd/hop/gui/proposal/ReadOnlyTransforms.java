package io.hopscd.hop.gui.proposal;

import io.hopscd.hop.base.Context;
import io.hopscd.hop.base.ScdMeta;
import io.hopscd.hop.base.database.TableUser;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hop.core.exception.HopException;
import org.apache.hop.core.util.Utils;
import org.apache.hop.core.xml.XmlHandler;
import org.apache.hop.pipeline.DatabaseImpact;
import org.apache.hop.pipeline.transform.ITransformMeta;
import org.w3c.dom.Node;

/**
 * Knows which transforms can be run for a look at their rows. Hop cannot say whether a transform
 * writes, so all that are not listed here are taken to.
 */
final class ReadOnlyTransforms {
  private static final Set<String> STOCK =
      Set.of(
          """
          AnalyticQuery Append AvroDecode AvroFileInput BlockingTransform Calculator CheckSum
          CloneRow Coalesce ConcatFields Constant CSVInput CubeInput DataGrid DBJoin DBLookup
          Denormaliser Dummy ExcelInput Fake FieldSplitter FilterRows Formula GetFileNames
          GetVariable getXMLData GoogleSheetsInput GroupBy IfNull JoinRows JsonInput LDAPInput
          LoadFileInput MemoryGroupBy MergeJoin MergeRows MultiwayMergeJoin Normaliser NullIf
          NumberRange ParquetFileInput RandomValue RegexEval RepeatFields ReplaceString
          RowGenerator SalesforceInput SampleRows SASInput SelectValues SetValueConstant
          SetValueField SortedMerge SortedSchemaMerge SortRows SplitFieldToRows3 StreamLookup
          StreamSchema StringCut StringOperations SwitchCase SystemInfo TableInput TextFileInput2
          Unique UniqueRowsByHashSet Validator ValueMapper WriteToLog XMLInputStream YamlInput"""
              .split("\\s+"));

  /** A query can write too, and Hop commits when it disconnects. */
  private static final Pattern WRITING_SQL =
      Pattern.compile(
          "(?i)\\b(insert|update|delete|merge|truncate|drop|create|alter|into|call|exec|execute|nextval|setval)\\b|next\\s+value\\s+for");

  private static final Pattern QUOTED = Pattern.compile("'[^']*'|\"[^\"]*\"");

  private ReadOnlyTransforms() {}

  static boolean includes(Context context) throws HopException {
    ITransformMeta meta = context.transform().getTransform();
    if (meta instanceof ScdMeta) {
      return !(meta instanceof TableUser user) || user.impact() == DatabaseImpact.TYPE_IMPACT_READ;
    }
    if (!STOCK.contains(context.transform().getTransformPluginId())) {
      return false;
    }
    Node settings = XmlHandler.wrapLoadXmlString(meta.getXml());
    String sql = context.resolveLeniently(XmlHandler.getTagValue(settings, "sql"));
    return Utils.isEmpty(XmlHandler.getTagValue(settings, "sql_from_file"))
        && !WRITING_SQL.matcher(QUOTED.matcher(sql).replaceAll("")).find();
  }
}
