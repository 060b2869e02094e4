package emberbus.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Map;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerExecutorMetricsUpdate;
import org.apache.spark.scheduler.SparkListenerSpeculativeTaskSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.SparkListenerTaskGettingResult;
import org.apache.spark.scheduler.SparkListenerTaskStart;
import org.apache.spark.util.JsonProtocol;

/** Turns an event into the line that Spark would log for it, redacted and without its newline. */
final class EventEncoder {
  private static final String OPENING = "{\"Event\":\"";

  /** Known by name, since an application may run without Spark SQL's classes. */
  private static final String QUERY_END =
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd";

  private static final String QUERY_START =
      "org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionStart";

  /** By the ids of the running queries. */
  private final Map<Object, PlanText> planTexts = new BoundedMap<>(1000);

  private final Settings settings;
  private final ExitBudget budget;
  private final Warnings warnings;
  private final Redactor redactor;
  private volatile QueryDetails queryDetails;

  EventEncoder(Settings settings, ExitBudget budget, Warnings warnings) {
    this.settings = settings;
    this.budget = budget;
    this.warnings = warnings;
    redactor = new Redactor(settings.redactionRule, settings.token);
  }

  static boolean isTaskLevel(SparkListenerEvent event) {
    return event instanceof SparkListenerTaskStart
        || event instanceof SparkListenerTaskEnd
        || event instanceof SparkListenerTaskGettingResult
        || event instanceof SparkListenerSpeculativeTaskSubmitted
        || event instanceof SparkListenerExecutorMetricsUpdate
        || event instanceof SparkListenerBlockUpdated;
  }

  static boolean isQueryEnd(SparkListenerEvent event) {
    return event.getClass().getName().equals(QUERY_END);
  }

  byte[] encode(SparkListenerEvent event) throws IOException {
    // An application's own event chooses how it is written, line breaks included.
    String json = JsonProtocol.sparkEventToJsonString(event).replace('\n', ' ').replace('\r', ' ');
    if (!json.startsWith(OPENING)) {
      throw new IOException("the event does not begin with its name");
    }
    String name = json.substring(OPENING.length(), json.indexOf('"', OPENING.length()));
    json =
        isTaskLevel(event) ? redactor.redactTaskLevelEvent(json) : redactor.redactEvent(name, json);
    if (isQueryEnd(event)) {
      json = withQueryDetails(event, json);
    } else if (name.equals(QUERY_START)) {
      planTexts.put(Members.get(event, "executionId"), PlanText.of(event));
    }
    return json.getBytes(UTF_8);
  }

  void close() {
    if (queryDetails != null) {
      queryDetails.close();
    }
  }

  private String withQueryDetails(SparkListenerEvent event, String json) {
    try {
      if (queryDetails == null) {
        queryDetails = new QueryDetails(settings, redactor, budget, warnings);
      }
      PlanText told = planTexts.remove(Members.get(event, "executionId"));
      String details = queryDetails.of(event, told == null ? PlanText.WHOLE : told);
      return json.substring(0, json.length() - 1) + ",\"emberbus\":" + details + "}";
    } catch (RuntimeException | LinkageError error) {
      warnings.warn(
          Warnings.Kind.QUERY_DETAILS,
          "a query is sent without its function name, duration and plans, as reading them threw "
              + error.getClass().getName()
              + ". Please report this with your version of Spark.");
      return json;
    }
  }
}
