package emberbus.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

/** One line of a batch, without its newline. */
final class Line {
  enum Kind {
    TASK_EVENT,
    OTHER_EVENT,
    /** Written by the bridge, and not counted against the buffer. */
    NOTICE
  }

  /** About what the JVM spends on a line beside its text. */
  static final int OVERHEAD_BYTES = 64;

  final byte[] json;
  final Kind kind;

  /** Its place among the events. */
  final long sequence;

  Line(byte[] json, Kind kind, long sequence) {
    this.json = json;
    this.kind = kind;
    this.sequence = sequence;
  }

  /** It says that the ends of queries may have details for lineage. */
  static Line logStart(String sparkVersion) {
    return notice(
        "{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":"
            + Json.quote(sparkVersion)
            + ",\"emberbus\":{\"lineage\":{}}}");
  }

  static Line eventsLost(long taskEvents, long otherEvents) {
    return notice(
        "{\"Event\":\"emberbus.EventsLost\",\"taskEvents\":"
            + taskEvents
            + ",\"otherEvents\":"
            + otherEvents
            + "}");
  }

  private static Line notice(String json) {
    return new Line(json.getBytes(UTF_8), Kind.NOTICE, -1);
  }

  long cost() {
    return json.length + OVERHEAD_BYTES;
  }
}
