package emberbus.spark;

import static emberbus.spark.Members.get;
import static emberbus.spark.Members.kind;
import static emberbus.spark.Members.list;
import static emberbus.spark.Members.options;
import static emberbus.spark.Members.text;

import java.net.URI;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What the driver knows of one dataset that a logical plan reads or writes. */
final class DatasetDetails {
  private static final String SERVERS = "kafka.bootstrap.servers";

  /** The listener takes more paths than this for the folder that holds them all. */
  private static final int MAX_PATHS = 1000;

  /** Each value is JSON. */
  private final Map<String, String> fields = new LinkedHashMap<>();

  private DatasetDetails() {}

  /** Null if nothing is known of the leaf. */
  static String ofSource(Object leaf) {
    DatasetDetails source = new DatasetDetails();
    source.addRelation(leaf);
    if (source.fields.isEmpty()) {
      return null;
    }
    source.put("ids", list(leaf, "output"), attribute -> text(attribute, "exprId", "id"));
    return source.toJson();
  }

  /** Null if the command is no write that is known. */
  static String ofTarget(Object command, Function<Object, CatalogTable> createdTable) {
    DatasetDetails target = new DatasetDetails();
    String kind = kind(command);
    Object write = get(command, "batchWrite", "writeSupport");
    if (kind(write).equals("KafkaStreamingWrite")) {
      target.put("kafka", options(write, "producerParams").get("bootstrap.servers"));
      target.put("topics", text(write, "topic"));
    } else if (kind.equals("SaveIntoDataSourceCommand")) {
      Map<String, String> options = options(command, "options");
      target.addDatabase(options.get("url"), options.get("dbtable"));
    } else if (kind.equals("InsertIntoDataSourceCommand")) {
      target.addRelation(get(command, "logicalRelation"));
    } else if (kind.equals("InsertIntoHiveTable")) {
      target.addCatalogTable(get(command, "table"));
    } else if (kind.equals("WriteToDataSourceV2")) {
      target.addRelation(get(command, "relation"));
    } else if (kind.endsWith("TableAsSelect")) {
      target.addCatalogTable(createdTable.apply(command));
    } else if (get(command, "isByName") != null) {
      Object changed = get(command, "originalTable");
      target.addRelation(changed != null ? changed : get(command, "table"));
    }
    if (!target.fields.containsKey("schema") && kind.equals("InsertIntoHadoopFsRelationCommand")) {
      target.addSchema(get(command, "query", "schema"), list(command, "outputColumnNames"));
    }
    return target.fields.isEmpty() ? null : target.toJson();
  }

  private void addRelation(Object node) {
    Object relation = get(node, "relation");
    Object stream = get(node, "stream");
    if (kind(stream).startsWith("Kafka")) {
      put("kafka", options(stream, "options").get(SERVERS));
      put("topics", stream.toString());
      addSchema(get(node, "schema"));
    } else if (kind(node).equals("HiveTableRelation")) {
      addCatalogTable(get(node, "tableMeta"));
    } else if (kind(node).equals("LogicalRelation")) {
      addVersion1(relation, get(node, "catalogTable"));
    } else if (kind(node).contains("DataSourceV2")) {
      Object table = get(relation != null ? relation : node, "table");
      addVersion2(table != null ? table : get(node, "scan", "table"));
    }
  }

  private void addVersion1(Object relation, Object catalogTable) {
    String kind = kind(relation);
    if (kind.equals("JDBCRelation")) {
      addDatabase(text(relation, "jdbcOptions", "url"), null);
    } else if (kind.equals("KafkaRelation")) {
      put("kafka", options(relation, "sourceOptions").get(SERVERS));
      put("topics", text(relation, "strategy"));
    } else if (kind.contains("BigQueryRelation")) {
      put("bigquery", text(relation, "getTableName"));
    } else if (catalogTable != null) {
      addCatalogTable(catalogTable);
    } else {
      addPaths(list(relation, "location", "rootPaths"));
    }
    addSchema(get(relation, "schema"));
  }

  private void addVersion2(Object wrapped) {
    Object table = kind(wrapped).equals("RowLevelOperationTable") ? get(wrapped, "table") : wrapped;
    String kind = kind(table);
    if (kind.equals("JDBCTable")) {
      addDatabase(text(table, "jdbcOptions", "url"), text(table, "jdbcOptions", "tableOrQuery"));
    } else if (kind.equals("DeltaTableV2")) {
      addPath(get(table, "path"));
    } else if (kind.endsWith("SparkTable")) {
      put("table", text(table, "name"));
      addPath(get(table, "table", "location"));
    } else if (kind.contains("BigQuery")) {
      put("bigquery", text(table, "name"));
    } else {
      addPaths(list(table, "fileIndex", "rootPaths"));
    }
    if (!fields.isEmpty()) {
      addSchema(get(table, "schema"));
    }
  }

  private void addCatalogTable(Object table) {
    put("table", text(table, "identifier", "unquotedString"));
    Object location = get(table, "storage", "locationUri");
    // Hadoop's paths are not escaped as URIs are.
    addPath(location == null ? null : new Path((URI) location));
    addSchema(get(table, "schema"));
  }

  private void addDatabase(String url, String table) {
    String safe = url == null ? null : JdbcUrl.withoutCredentials(url);
    if (safe != null) {
      put("jdbc", safe);
      put("table", table);
    }
  }

  private void addPath(Object path) {
    if (path != null) {
      addPaths(Collections.singletonList(path));
    }
  }

  private void addPaths(List<Object> paths) {
    if (!paths.isEmpty() && paths.size() <= MAX_PATHS) {
      // Keys may stand before a bucket's name. In Azure it is the container that stands there.
      put(
          "paths",
          paths,
          path -> Json.quote(path.toString().replaceFirst("//[^/@]*:[^/]*@", "//")));
    }
  }

  private void addSchema(Object schema) {
    addSchema(schema, Collections.emptyList());
  }

  /** {@code names} replace the schema's own, if there are any. */
  private void addSchema(Object schema, List<Object> names) {
    if (!(schema instanceof StructType) || ((StructType) schema).isEmpty()) {
      return;
    }
    StructField[] columns = ((StructType) schema).fields();
    StringJoiner json = new StringJoiner(",", "[", "]");
    for (int at = 0; at < columns.length; at++) {
      String name = names.size() == columns.length ? (String) names.get(at) : columns[at].name();
      String type = columns[at].dataType().catalogString();
      json.add("[" + Json.quote(name) + "," + Json.quote(type) + "]");
    }
    fields.put("schema", json.toString());
  }

  private void put(String key, String text) {
    if (text != null) {
      fields.put(key, Json.quote(text));
    }
  }

  private void put(String key, List<Object> items, Function<Object, String> toJson) {
    fields.put(key, items.stream().map(toJson).collect(Collectors.joining(",", "[", "]")));
  }

  private String toJson() {
    StringJoiner json = new StringJoiner(",", "{", "}");
    fields.forEach((key, value) -> json.add(Json.quote(key) + ":" + value));
    return json.toString();
  }
}
