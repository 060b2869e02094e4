package emberbus.spark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** The thread that takes batches from the buffer, numbers them, and sends each until it arrives. */
final class Sender {
  private static final long LINGER_MILLIS = 200;
  private static final long MAX_HEARTBEAT_MILLIS = 10_000;
  private static final long MIN_PAUSE_MILLIS = 50;
  private static final long MAX_PAUSE_MILLIS = 2_000;

  /** A connection that went stale fails once, which is not worth a warning. */
  private static final int FAILURES_BEFORE_WARNING = 4;

  /** Nothing more can be sent. The message gives the cause and the fix. */
  private static final class GaveUp extends Exception {
    private static final long serialVersionUID = 1;

    GaveUp(String message) {
      super(message);
    }
  }

  private final Endpoint endpoint;
  private final EventBuffer buffer;
  private final Line logStart;
  private final Runnable whenQuiet;
  private final Warnings warnings;
  private final Thread thread = Daemons.named("emberbus-sender").newThread(this::run);

  private long nextBatch;
  private long heartbeatMillis = MAX_HEARTBEAT_MILLIS;
  private volatile boolean abandoned;
  private volatile Set<String> unwanted = Collections.emptySet();

  private Sender(
      Endpoint endpoint,
      EventBuffer buffer,
      String sparkVersion,
      Runnable whenQuiet,
      Warnings warnings) {
    this.endpoint = endpoint;
    this.buffer = buffer;
    this.logStart = Line.logStart(sparkVersion);
    this.whenQuiet = whenQuiet;
    this.warnings = warnings;
  }

  /** {@code whenQuiet} runs on the sender's thread after each heartbeat. */
  static Sender start(
      Endpoint endpoint,
      EventBuffer buffer,
      String sparkVersion,
      Runnable whenQuiet,
      Warnings warnings) {
    Sender sender = new Sender(endpoint, buffer, sparkVersion, whenQuiet, warnings);
    sender.thread.start();
    return sender;
  }

  /** Whether the server's last answer said that no listener takes the events of this name. */
  boolean isUnwanted(String event) {
    return unwanted.contains(event);
  }

  /** Sends what is left and ends the application. Returns within {@code millis} in any case. */
  void finish(long millis) {
    buffer.close();
    try {
      thread.join(millis);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    if (thread.isAlive()) {
      abandoned = true;
      thread.interrupt();
      endpoint.close();
      warnings.warn(
          String.format(
              "the application ends with %d events unconfirmed, as %s did not take them within"
                  + " %d ms. Check that the runtime is healthy and keeps up.",
              buffer.undelivered(), endpoint, millis));
    }
  }

  private void run() {
    try {
      sendAll();
      if (buffer.undelivered() > 0) {
        warnings.warn(
            buffer.undelivered()
                + " events were lost, and listeners were told so. Earlier warnings give the cause.");
      }
    } catch (GaveUp reason) {
      if (!abandoned) {
        warnings.warn(reason.getMessage());
      }
    } catch (InterruptedException interrupted) {
      if (!abandoned) {
        warnings.warn(
            "no more events are sent, as the application interrupted " + thread.getName());
      }
    } finally {
      buffer.discard();
      endpoint.close();
    }
  }

  private void sendAll() throws GaveUp, InterruptedException {
    boolean ended = false;
    while (!ended) {
      List<Line> lines = buffer.take(heartbeatMillis, LINGER_MILLIS);
      boolean last = buffer.isDrained();
      if (lines.isEmpty() && !last) {
        heed(endpoint.heartbeat());
        whenQuiet.run();
      } else {
        ended = deliver(lines, last);
      }
    }
  }

  /**
   * Sends the lines, in halves if they are refused, so that only the events at fault are lost.
   * Returns whether that ended the application.
   */
  private boolean deliver(List<Line> lines, boolean end) throws GaveUp, InterruptedException {
    Answer answer = sendUntilAnswered(lines, end);
    if (answer.verdict == Answer.Verdict.ACCEPTED) {
      nextBatch++;
      buffer.release(lines, true);
      return end;
    }
    if (lines.size() > 1) {
      int middle = lines.size() / 2;
      deliver(lines.subList(0, middle), false);
      deliver(lines.subList(middle, lines.size()), false);
    } else if (lines.isEmpty() || lines.get(0).kind == Line.Kind.NOTICE) {
      throw refusal(answer);
    } else {
      buffer.release(lines, false);
      warnings.warn(
          Warnings.Kind.REFUSED_EVENT,
          "an event is lost, as " + endpoint + " refused it (" + answer.reason + ").");
    }
    return false;
  }

  /** Returns an answer that accepts the batch or objects to its content. */
  private Answer sendUntilAnswered(List<Line> lines, boolean end)
      throws GaveUp, InterruptedException {
    List<Line> batch = new ArrayList<>(lines);
    if (nextBatch == 0) {
      batch.add(0, logStart);
    }
    long pause = MIN_PAUSE_MILLIS;
    for (long failures = 1; !abandoned; failures++) {
      boolean ending = buffer.isClosed();
      Answer answer = heed(endpoint.send(nextBatch, batch, end));
      if (answer.verdict == Answer.Verdict.ACCEPTED
          || answer.verdict == Answer.Verdict.BAD_CONTENT) {
        return answer;
      }
      if (ending && answer.verdict == Answer.Verdict.ABSENT) {
        throw new GaveUp(
            "the application ends with "
                + buffer.undelivered()
                + " events not delivered, as "
                + unreachable(answer));
      }
      if (ending) {
        Thread.sleep(MIN_PAUSE_MILLIS);
      } else {
        if (failures >= FAILURES_BEFORE_WARNING) {
          warnings.warn(
              Warnings.Kind.UNREACHABLE, "events wait in the buffer, as " + unreachable(answer));
        }
        buffer.awaitClose(pause);
        pause = Math.min(2 * pause, MAX_PAUSE_MILLIS);
      }
    }
    throw new InterruptedException();
  }

  /** Acts on what an answer says about the application as a whole. */
  private Answer heed(Answer answer) throws GaveUp {
    if (answer.verdict == Answer.Verdict.REFUSED) {
      throw refusal(answer);
    }
    unwanted = answer.unwanted;
    if (answer.idleTimeoutMillis > 0) {
      long third = answer.idleTimeoutMillis / 3;
      heartbeatMillis = Math.max(MIN_PAUSE_MILLIS, Math.min(third, MAX_HEARTBEAT_MILLIS));
    }
    return answer;
  }

  private GaveUp refusal(Answer answer) {
    return new GaveUp(
        "no more events are sent, as " + endpoint + " refuses them (" + answer.reason + ").");
  }

  private String unreachable(Answer answer) {
    return String.format(
        "%s does not take them (%s). Check that `emberbus serve` runs there, or correct %s.",
        endpoint, answer.reason, Settings.URL);
  }
}
