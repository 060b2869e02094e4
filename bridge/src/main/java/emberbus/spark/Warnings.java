package emberbus.spark;

import static java.util.concurrent.TimeUnit.MINUTES;

import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Writes to the driver's log, but of each kind of trouble at most once in ten minutes. */
final class Warnings {
  enum Kind {
    ACTION,
    BACKLOG,
    BUFFER_FULL,
    ENCODING,
    LINEAGE,
    OBSERVED_METRICS,
    PLANS,
    QUERY_DETAILS,
    REFUSED_EVENT,
    SPARK_QUEUE,
    UNREACHABLE
  }

  private static final long QUIET_NANOS = MINUTES.toNanos(10);

  private final Consumer<String> log;
  private final Map<Kind, Long> lastWarned = new EnumMap<>(Kind.class);

  Warnings() {
    this(Warnings::once);
  }

  Warnings(Consumer<String> log) {
    this.log = log;
  }

  /** For trouble that cannot recur, where there is no bridge to keep count. */
  static void once(String message) {
    LoggerFactory.getLogger("emberbus.spark.Bridge").warn("Emberbus: {}", printable(message));
  }

  /** Parts of a message come from the server, and must not forge lines of the log. */
  static String printable(String message) {
    return message.replaceAll("[\\p{Cc}\\p{Cf}]", " ");
  }

  static void cannotStart(Throwable error) {
    once(
        "no events are sent, as the bridge cannot start (" + error + "). It needs Spark 3.5 or 4.");
  }

  /** For trouble that cannot recur. */
  void warn(String message) {
    log.accept(message);
  }

  void warn(Kind kind, String message) {
    if (isDue(kind)) {
      log.accept(message);
    }
  }

  private synchronized boolean isDue(Kind kind) {
    long now = System.nanoTime();
    Long last = lastWarned.get(kind);
    if (last != null && now - last < QUIET_NANOS) {
      return false;
    }
    lastWarned.put(kind, now);
    return true;
  }
}
