package emberbus.spark;

import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.QueryExecution;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.internal.SessionState;

/** What a QueryExecutionListener is told of a query, and an event log is not. */
final class QueryDetails {
  private final Redactor redactor;
  private final ObservedMetrics observed;

  /** Null unless plans are asked for. */
  private final PlanWriter plans;

  /** Null if it is turned off. */
  private final LineageDetails lineage;

  QueryDetails(Settings settings, Redactor redactor, ExitBudget budget, Warnings warnings) {
    this.redactor = redactor;
    observed = new ObservedMetrics(warnings);
    plans = settings.plans ? new PlanWriter(settings.planBytes, budget, warnings) : null;
    lineage = settings.lineage ? new LineageDetails(settings.planBytes, budget, warnings) : null;
  }

  /** The details of a SparkListenerSQLExecutionEnd, as a JSON object. */
  String of(SparkListenerEvent event, PlanText told) {
    SparkListenerSQLExecutionEnd end = (SparkListenerSQLExecutionEnd) event;
    QueryExecution query = end.qe();
    StringJoiner details = new StringJoiner(",", "{", "}");
    if (query == null) {
      return details.toString();
    }
    SessionState session = sessionOf(query);
    SQLConf conf = session.conf();
    Pattern textRule =
        conf.stringRedactionPattern().isDefined()
            ? conf.stringRedactionPattern().get().pattern()
            : null;

    if (end.executionName().isDefined()) {
      details.add("\"funcName\":" + Json.quote(end.executionName().get()));
    }
    details.add("\"durationNs\":" + end.duration());
    boolean failed = end.executionFailure().isDefined();
    if (failed) {
      String error = end.executionFailure().get().toString();
      details.add("\"error\":" + Json.quote(redactor.redactText(error, textRule)));
    } else {
      // A query that failed may have no plan, and asking for its metrics would plan it again.
      observed
          .write(query::observedMetrics, text -> redactor.redactText(text, textRule))
          .ifPresent(json -> details.add("\"observedMetrics\":" + json));
    }
    // Asking for a plan that failed would make Spark try again, and run any command in it.
    boolean isPlanned = !failed || query.tracker().phases().contains("planning");
    if (lineage != null && isPlanned) {
      PlanWriter.Redaction redaction =
          json -> Json.editStrings(json, (place, text) -> redactor.redactText(text, textRule));
      lineage
          .write(query, session, told, redaction)
          .ifPresent(json -> details.add("\"lineage\":" + json));
    }
    if (plans != null) {
      Pattern optionsRule =
          Pattern.compile(conf.getConfString("spark.sql.redaction.options.regex"));
      Map<String, String> written =
          plans.write(query, isPlanned, json -> redactor.redactPlan(json, optionsRule, textRule));
      written.forEach((field, json) -> details.add(Json.quote(field) + ":" + Json.quote(json)));
    }
    return details.toString();
  }

  void close() {
    if (plans != null) {
      plans.close();
    }
    if (lineage != null) {
      lineage.close();
    }
  }

  /** By reflection, as the session's class differs between Spark 3 and 4. */
  private static SessionState sessionOf(QueryExecution query) {
    return (SessionState) Members.get(query, "sparkSession", "sessionState");
  }
}
