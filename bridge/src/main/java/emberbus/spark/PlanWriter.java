package emberbus.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.QueryExecution;
import scala.Option;
import scala.Product;
import scala.collection.Iterator;
import scala.collection.Seq;

/** Writes a query's plans as JSON, within limits of size and time. */
final class PlanWriter {
  /** No node's JSON is shorter: it holds a class name and a count of children. */
  private static final int MIN_NODE_BYTES = 80;

  /** Masks the secrets in a plan's JSON. */
  interface Redaction {
    String apply(String json) throws IOException;
  }

  private final long maxBytes;
  private final Warnings warnings;
  private final TimedWorker worker;

  PlanWriter(long maxBytes, ExitBudget budget, Warnings warnings) {
    this.maxBytes = maxBytes;
    this.warnings = warnings;
    worker = new TimedWorker("emberbus-plans", budget);
  }

  /** The plans that fit and were ready in time, by the name of their field. */
  Map<String, String> write(QueryExecution query, boolean isPlanned, Redaction redaction) {
    Map<String, Supplier<TreeNode<?>>> plans = new TreeMap<>();
    plans.put("logicalPlan", query::logical);
    if (isPlanned) {
      plans.put("analyzedPlan", query::analyzed);
      plans.put("executedPlan", query::executedPlan);
    }
    return write(plans, redaction);
  }

  Map<String, String> write(Map<String, Supplier<TreeNode<?>>> plans, Redaction redaction) {
    Map<String, String> written = new ConcurrentHashMap<>();
    Runnable work =
        () ->
            plans.forEach(
                (field, plan) -> written.compute(field, (key, none) -> toJson(plan, redaction)));
    if (!worker.run(work)) {
      warnings.warn(
          Warnings.Kind.PLANS,
          "plans are left out, as Spark takes too long to write them. Lower "
              + Settings.PLANS_MAX_SIZE
              + " to skip the largest.");
    }
    return new TreeMap<>(written);
  }

  void close() {
    worker.close();
  }

  /** Null if the plan is left out. */
  private String toJson(Supplier<TreeNode<?>> source, Redaction redaction) {
    String reason;
    try {
      TreeNode<?> plan = source.get();
      if (hasAtMostNodes(plan, maxBytes / MIN_NODE_BYTES)) {
        String json = redaction.apply(plan.toJSON());
        if (json.getBytes(UTF_8).length <= maxBytes) {
          return json;
        }
      }
      reason = "it is larger than " + Settings.PLANS_MAX_SIZE + ". Raise that to have it sent.";
    } catch (Throwable error) {
      reason = "writing it as JSON threw " + error.getClass().getName() + ". Its query is sent.";
    }
    warnings.warn(Warnings.Kind.PLANS, "a plan is left out, as " + reason);
    return null;
  }

  /** Counts operators and expressions, which is far cheaper than writing them. */
  private static boolean hasAtMostNodes(TreeNode<?> plan, long limit) {
    long nodes = 1;
    Deque<Iterator<?>> open = new ArrayDeque<>();
    open.push(((Product) plan).productIterator());
    while (!open.isEmpty() && nodes <= limit) {
      if (!open.peek().hasNext()) {
        open.pop();
        continue;
      }
      Object part = open.peek().next();
      if (part instanceof TreeNode) {
        nodes++;
        open.push(((Product) part).productIterator());
      } else if (part instanceof Option) {
        open.push(((Option<?>) part).iterator());
      } else if (part instanceof Seq && holdsNodes((Seq<?>) part)) {
        open.push(((Seq<?>) part).iterator());
      }
    }
    return nodes <= limit;
  }

  /** Other sequences, such as the rows of a local relation, are long and are not written. */
  private static boolean holdsNodes(Seq<?> sequence) {
    Iterator<?> items = sequence.iterator();
    return items.hasNext() && items.next() instanceof TreeNode;
  }
}
