package emberbus.spark;

import static emberbus.spark.Members.get;
import static emberbus.spark.Members.kind;
import static emberbus.spark.Members.list;
import static emberbus.spark.Members.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.catalyst.catalog.CatalogTable;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;
import scala.Option;

/**
 * Writes what lineage needs of a query and its plan's text lacks, within limits of size and time.
 */
final class LineageDetails {
  private static final int MAX_NODES = 10_000;

  private final long maxBytes;
  private final Warnings warnings;
  private final TimedWorker worker;

  LineageDetails(long maxBytes, ExitBudget budget, Warnings warnings) {
    this.maxBytes = maxBytes;
    this.warnings = warnings;
    worker = new TimedWorker("emberbus-lineage", budget);
  }

  /** The query must have been planned. */
  Optional<String> write(
      QueryExecution query, SessionState session, PlanText told, PlanWriter.Redaction redaction) {
    AtomicReference<String> written = new AtomicReference<>();
    Runnable work =
        () -> {
          try {
            String datasets = datasets(query, session);
            StringJoiner all = new StringJoiner(",", "{", "}").add(datasets);
            if (told == PlanText.BRIEF) {
              all.add(
                  "\"plan\":"
                      + Json.quote(query.explainString(ExplainMode.fromString("formatted"))));
            }
            if (told != PlanText.WHOLE) {
              all.add("\"texts\":" + wholeTexts(query, session.conf()));
            }
            String json = all.toString();
            if (!fits(json)) {
              warn("they are larger than " + Settings.PLANS_MAX_SIZE + ". Raise that.");
              json = "{" + datasets + "}";
            }
            written.set(fits(json) ? redaction.apply(json) : null);
          } catch (Throwable error) {
            warn("reading them threw " + error + ". Please report this.");
          }
        };
    if (!worker.run(work)) {
      warn("Spark takes too long to give them.");
    }
    return Optional.ofNullable(written.get());
  }

  void close() {
    worker.close();
  }

  private static String datasets(QueryExecution query, SessionState session) {
    Set<String> sources = new LinkedHashSet<>();
    List<String> targets = new ArrayList<>();
    for (Object node : nodes(query.optimizedPlan())) {
      sources.add(list(node, "children").isEmpty() ? DatasetDetails.ofSource(node) : null);
      targets.add(DatasetDetails.ofTarget(node, command -> deltaTable(command, session)));
    }
    sources.remove(null);
    targets.removeIf(it -> it == null);
    String target = targets.size() == 1 ? ",\"target\":" + targets.get(0) : "";
    return "\"sources\":[" + String.join(",", sources) + "]" + target;
  }

  /** Delta's CTAS is the one write whose plans never hold the table's location. */
  private static CatalogTable deltaTable(Object command, SessionState session) {
    Object name = get(command, "name");
    if (!kind(get(name, "catalog")).equals("DeltaCatalog")) {
      return null;
    }
    String[] namespace = (String[]) get(name, "identifier", "namespace");
    if (namespace.length != 1 || namespace[0].equals("delta")) {
      return null;
    }
    TableIdentifier table =
        new TableIdentifier(text(name, "identifier", "name"), Option.apply(namespace[0]));
    try {
      return session.catalog().getTableMetadata(table);
    } catch (Exception notCreated) {
      return null;
    }
  }

  /** Pairs of a text as the plan has it, and as it is with no list cut. */
  private static String wholeTexts(QueryExecution query, SQLConf conf) {
    List<Object> operators = nodes(query.executedPlan());
    // A command's or a scan's arguments are its options, which may be secret.
    operators.removeIf(it -> list(it, "children").isEmpty() || kind(it).contains("Command"));
    SQLConf uncut = conf.clone();
    uncut.setConfString(SQLConf.MAX_TO_STRING_FIELDS().key(), String.valueOf(Integer.MAX_VALUE));
    List<String> cut = texts(operators, conf);
    List<String> whole = texts(operators, uncut);

    Map<String, String> pairs = new LinkedHashMap<>();
    for (int at = 0; at < cut.size(); at++) {
      if (cut.get(at).contains(PlanText.CUT_MARK)) {
        // One that stands for two different texts tells nothing.
        pairs.merge(cut.get(at), whole.get(at), (one, other) -> one.equals(other) ? one : "");
      }
    }
    pairs.values().removeIf(String::isEmpty);
    StringJoiner json = new StringJoiner(",", "[", "]");
    pairs.forEach((from, to) -> json.add("[" + Json.quote(from) + "," + Json.quote(to) + "]"));
    return json.toString();
  }

  private static List<String> texts(List<Object> operators, SQLConf conf) {
    List<String> texts = new ArrayList<>();
    SQLConf.withExistingConf(
        conf,
        () -> {
          for (Object operator : operators) {
            texts.add(((TreeNode<?>) operator).argString(conf.maxToStringFields()));
            list(operator, "expressions").forEach(it -> texts.add(it.toString()));
          }
          return null;
        });
    return texts;
  }

  /** With those of subqueries, of the queries within commands, and of cached plans. */
  private static List<Object> nodes(Object plan) {
    List<Object> nodes = new ArrayList<>();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Object> pending = new ArrayDeque<>(Collections.singleton(plan));
    while (!pending.isEmpty() && nodes.size() < MAX_NODES) {
      Object node = pending.pop();
      String kind = kind(node);
      // Below a command's result is what an earlier query ran.
      if (!seen.add(node) || kind.startsWith("CommandResult")) {
        continue;
      }
      nodes.add(node);
      pending.addAll(list(node, "children"));
      pending.addAll(list(node, "innerChildren"));
      Object hidden =
          kind.equals("InMemoryRelation")
              ? get(node, "cacheBuilder", "logicalPlan")
              : kind.equals("AdaptiveSparkPlanExec") ? get(node, "initialPlan") : null;
      if (hidden != null) {
        pending.add(hidden);
      }
    }
    return nodes;
  }

  private boolean fits(String json) {
    return json.getBytes(UTF_8).length <= maxBytes;
  }

  private void warn(String cause) {
    warnings.warn(Warnings.Kind.LINEAGE, "details for lineage are left out, as " + cause);
  }
}
