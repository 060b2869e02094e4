package emberbus.spark;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.package$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerEvent;

/**
 * One SparkContext's way to the runtime. A thread of Spark's bus encodes events into a buffer, and
 * a {@link Sender} empties it. If actions are allowed, an {@link ActionPoller} fetches them.
 * Neither {@link #forward} nor {@link #close} ever throws.
 */
final class Bridge {
  /** Each context has a SparkConf of its own, and those compare by identity. */
  private static final Set<SparkConf> BRIDGED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final SparkConf conf;
  private final Settings settings;
  private final Warnings warnings;
  private final ExitBudget budget;
  private final EventEncoder encoder;
  private final EventBuffer buffer;
  private final RunningWork running = new RunningWork();

  private volatile BooleanSupplier stopping = () -> false;
  private volatile LongSupplier droppedBySpark = () -> 0;
  private volatile long dropsCounted;
  private volatile Sender sender;

  /** Null unless actions are allowed. */
  private volatile ActionPoller poller;

  Bridge(SparkConf conf, Settings settings, Warnings warnings) {
    this.conf = conf;
    this.settings = settings;
    this.warnings = warnings;
    budget = new ExitBudget(() -> stopping.getAsBoolean(), System::nanoTime);
    encoder = new EventEncoder(settings, budget, warnings);
    buffer = new EventBuffer(settings.bufferBytes, warnings);
  }

  /** Returns null if the context has a bridge already, or if the settings turn it off. */
  static Bridge open(SparkConf conf) {
    if (!BRIDGED.add(conf)) {
      return null;
    }
    Warnings warnings = new Warnings();
    try {
      return new Bridge(conf, new Settings(conf, System.getenv(), warnings), warnings);
    } catch (Settings.Unusable error) {
      Warnings.once("no events are sent, as " + error.getMessage());
      return null;
    }
  }

  /** Follows whether the context is stopping, and what it drops from the queue of that name. */
  void watch(SparkContext context, String queue) {
    String metric = "queue." + queue + ".numDroppedEvents";
    watch(
        context::isStopped,
        context.listenerBus().metrics().metricRegistry().counter(metric)::getCount);
  }

  void watch(BooleanSupplier stopping, LongSupplier droppedBySpark) {
    this.stopping = stopping;
    this.droppedBySpark = droppedBySpark;
  }

  /** Lets actions reach the jobs and stages that began before the bridge. */
  void catchUp(SparkContext context) {
    if (!settings.actions.isEmpty()) {
      running.catchUp(context);
    }
  }

  boolean sparkDroppedEvents() {
    return dropsCounted > 0;
  }

  void forward(SparkListenerEvent event) {
    if (buffer.isClosed() || (sender == null && !start())) {
      return;
    }
    boolean taskLevel = EventEncoder.isTaskLevel(event);
    if (taskLevel && sender.isUnwanted(event.getClass().getSimpleName())) {
      return;
    }
    budget.beginWork();
    try {
      countDrops();
      if (poller != null) {
        running.observe(event);
      }
      if (event instanceof SparkListenerApplicationEnd) {
        buffer.addPastLimit(encoder.encode(event));
      } else if (budget.allowsEvent(taskLevel)) {
        buffer.add(encoder.encode(event), taskLevel);
      } else {
        buffer.countLost(taskLevel, 1);
        warnings.warn(
            Warnings.Kind.BACKLOG,
            "the events still queued are dropped so that the application can end."
                + " The driver needs more CPU to keep up with them.");
      }
    } catch (Throwable error) {
      buffer.countLost(taskLevel, 1);
      // The error's message may quote the event, which is not redacted yet.
      warnings.warn(
          Warnings.Kind.ENCODING,
          String.format(
              "a %s is lost, as writing it as JSON threw %s."
                  + " If the event is your own, mark the fields at fault @JsonIgnore.",
              event.getClass().getName(), error.getClass().getName()));
    } finally {
      budget.endWork();
    }
  }

  /** Sends what is left and ends the application, for as long as the exit budget allows. */
  void close() {
    try {
      encoder.close();
      if (sender != null) {
        countDrops();
        long millis = budget.flushMillis();
        sender.finish(millis - finishActions(millis / 3));
      }
    } catch (Throwable error) {
      Warnings.once("the last events may be lost (" + error + "). Please report this.");
    }
  }

  /** Comes first, as the server takes no result after the end. Returns the milliseconds spent. */
  private long finishActions(long millis) {
    if (poller == null) {
      return 0;
    }
    long began = System.nanoTime();
    poller.finish(millis);
    return Math.min(millis, NANOSECONDS.toMillis(System.nanoTime() - began));
  }

  /** Waits for the first event because a plugin starts before the application has an id. */
  private boolean start() {
    Thread bus = Thread.currentThread();
    return start(() -> !bus.isAlive());
  }

  /** Starts sending, until {@link #close} or until {@code busEnded} says that no event can come. */
  boolean start(BooleanSupplier busEnded) {
    try {
      Endpoint endpoint =
          new Endpoint(
              settings.url,
              settings.token,
              conf.get("spark.app.id"),
              conf.get("spark.app.attempt.id", null),
              Endpoint.TIMEOUT_MILLIS,
              settings.actions);
      String version = package$.MODULE$.SPARK_VERSION();
      sender = Sender.start(endpoint, buffer, version, () -> endIfDead(busEnded), warnings);
      if (!settings.actions.isEmpty()) {
        SparkDriver driver = new SparkDriver(conf, running);
        poller =
            ActionPoller.start(
                endpoint.actions(), settings.actions, driver, buffer::isClosed, warnings);
      }
      return true;
    } catch (Throwable error) {
      buffer.discard();
      Warnings.cannotStart(error);
      return false;
    }
  }

  /** Spark may drop even ApplicationEnd. Heartbeats must not keep a dead application open. */
  private void endIfDead(BooleanSupplier busEnded) {
    if (busEnded.getAsBoolean()) {
      countDrops();
      encoder.close();
      buffer.close();
    }
  }

  private synchronized void countDrops() {
    long dropped = droppedBySpark.getAsLong();
    if (dropped > dropsCounted) {
      // Spark does not say what they were, so assume the worse kind.
      buffer.countLost(false, dropped - dropsCounted);
      dropsCounted = dropped;
      warnings.warn(
          Warnings.Kind.SPARK_QUEUE,
          "Spark dropped events from a full queue."
              + " Raise spark.scheduler.listenerbus.eventqueue.capacity.");
    }
  }
}
