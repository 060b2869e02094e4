package emberbus.spark;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;

/** What came of one request, in terms of what the sender does next. */
final class Answer {
  enum Verdict {
    ACCEPTED,
    /** Nothing listens at the address. Worth another try, unless the application is ending. */
    ABSENT,
    /** The batch may or may not have arrived, so it must be sent again unchanged. */
    RETRY,
    /** None of the batch was accepted, because of its size or one of its lines. */
    BAD_CONTENT,
    /** No batch will ever be accepted. */
    REFUSED
  }

  private static final int MAX_MESSAGE_CHARS = 500;

  final Verdict verdict;

  /** What happened, for the log. */
  final String reason;

  /** After how much silence the server closes an application, or 0 if it did not say. */
  final long idleTimeoutMillis;

  /** The names of the events that may be left out. */
  final Set<String> unwanted;

  private Answer(Verdict verdict, String reason) {
    this(verdict, reason, 0, Collections.emptySet());
  }

  private Answer(Verdict verdict, String reason, long idleTimeoutMillis, Set<String> unwanted) {
    this.unwanted = unwanted;
    this.verdict = verdict;
    this.reason = reason;
    this.idleTimeoutMillis = idleTimeoutMillis;
  }

  static Answer of(int status, byte[] body) {
    Map<String, String> fields = Json.fields(body);
    if (status == 200 && fields.containsKey("accepted")) {
      String timeout = fields.getOrDefault("idle_timeout_ms", "");
      long millis = timeout.matches("\\d{1,18}") ? Long.parseLong(timeout) : 0;
      return new Answer(Verdict.ACCEPTED, "", millis, Json.stringsAt(body, "unwanted"));
    }
    String message = fields.getOrDefault("message", meaningOf(status));
    String reason =
        "HTTP "
            + status
            + ": "
            + message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
    return new Answer(verdictOf(status), reason);
  }

  static Answer of(Throwable error) {
    boolean absent =
        error instanceof ConnectException
            || error instanceof NoRouteToHostException
            || error instanceof UnknownHostException;
    return new Answer(absent ? Verdict.ABSENT : Verdict.RETRY, error.toString());
  }

  private static Verdict verdictOf(int status) {
    if (status == 400 || status == 413) {
      return Verdict.BAD_CONTENT;
    }
    // A status below 200 is what is left of an answer that broke off.
    boolean passing = status < 200 || status == 408 || status == 429 || status >= 500;
    return passing ? Verdict.RETRY : Verdict.REFUSED;
  }

  private static String meaningOf(int status) {
    if (status == 401 || status == 403) {
      return "the token is missing or wrong; set " + Settings.TOKEN + " or EMBERBUS_TOKEN";
    }
    if (status == 413) {
      return "too large for the server or a proxy before it";
    }
    return verdictOf(status) == Verdict.RETRY
        ? "not available"
        : "not an answer of an Emberbus server; check " + Settings.URL;
  }
}
