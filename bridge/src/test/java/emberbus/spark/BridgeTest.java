package emberbus.spark;

import static emberbus.spark.EventBufferTest.lost;
import static java.util.Collections.emptyMap;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.spark.SparkConf;
import org.apache.spark.scheduler.JobSucceeded$;
import org.apache.spark.scheduler.SparkListenerApplicationEnd;
import org.apache.spark.scheduler.SparkListenerBlockUpdated;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.scheduler.SparkListenerJobEnd;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.StageInfo;
import org.apache.spark.storage.BlockManagerId;
import org.apache.spark.storage.BlockUpdatedInfo;
import org.apache.spark.storage.RDDBlockId;
import org.apache.spark.storage.StorageLevel;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Spark's own event classes and serialiser, without a SparkContext. */
@Timeout(60)
class BridgeTest {
  private final List<String> log = new CopyOnWriteArrayList<>();
  private final SparkConf conf = new SparkConf(false).set("spark.app.id", "app-1");
  private MockRuntime runtime;

  public static final class Unwritable implements SparkListenerEvent {
    public String getValue() {
      throw new NoClassDefFoundError("hunter2");
    }
  }

  @BeforeEach
  void startRuntime() throws IOException {
    runtime = new MockRuntime();
    conf.set(Settings.URL, runtime.url().toString());
  }

  @AfterEach
  void stopRuntime() {
    runtime.close();
  }

  private Bridge open() throws Settings.Unusable {
    Warnings warnings = new Warnings(log::add);
    return new Bridge(conf, new Settings(conf, emptyMap(), warnings), warnings);
  }

  private static SparkListenerJobStart jobStart(Properties properties) {
    return new SparkListenerJobStart(
        0, 1, scala.collection.immutable.List.<StageInfo>empty(), properties);
  }

  @Test
  void theLineIsRedactedAndSparksEventIsNot() throws Exception {
    Properties properties = new Properties();
    properties.setProperty("db.password", "hunter2");
    Bridge bridge = open();
    conf.set("spark.app.attempt.id", "2");
    bridge.forward(jobStart(properties));
    bridge.close();
    assertTrue(runtime.accepted.get(1).contains("\"db.password\":\"*********(redacted)\""));
    assertEquals("hunter2", properties.getProperty("db.password"));
    assertEquals("2", runtime.requests.get(0).query.get("attempt"));
  }

  @Test
  void whatTheServerDoesNotWantIsLeftOutUntilItDoes() throws Exception {
    runtime.idleTimeoutMillis = 150;
    Bridge bridge = open();
    bridge.forward(jobStart(null));
    List<String> answers = Arrays.asList(",\"unwanted\":[\"SparkListenerBlockUpdated\"]", "");
    for (int block = 0; block < answers.size(); block++) {
      runtime.moreFields = answers.get(block);
      // One request may be under way, and the bridge has heeded the next when it makes a third.
      int heeded = runtime.requests.size() + 3;
      MockRuntime.await(() -> runtime.requests.size() >= heeded);
      BlockManagerId manager = BlockManagerId.apply("1", "host", 1, scala.Option.empty());
      bridge.forward(
          new SparkListenerBlockUpdated(
              new BlockUpdatedInfo(manager, new RDDBlockId(0, block), StorageLevel.NONE(), 0, 0)));
    }
    bridge.close();
    assertEquals(3, runtime.accepted.size());
    assertTrue(runtime.accepted.get(2).contains("rdd_0_1"));
    assertTrue(log.isEmpty());
  }

  @Test
  void withNoActionsAllowedOnlyEventsAndTheTimeAreSent() throws Exception {
    MockRuntime.await(() -> !ActionPollerTest.isPolling());
    Bridge bridge = open();
    bridge.forward(jobStart(null));
    assertFalse(ActionPollerTest.isPolling());
    bridge.close();
    assertTrue(runtime.ended);
    for (MockRuntime.Request request : runtime.requests) {
      assertTrue(request.uri.getPath().endsWith("/events"));
      assertTrue(request.headers.getFirst("Emberbus-Time").matches("\\d{13}"));
      assertFalse(request.headers.containsKey("Emberbus-Actions"));
    }
  }

  @Test
  void allowedActionsAreAnnouncedAndFetchedByTheSameSender() throws Exception {
    conf.set(Settings.ACTIONS, "kill-task,cancel-job");
    Bridge bridge = open();
    bridge.forward(jobStart(null));
    runtime.actions.ask(1, "stop-application", "", "why");
    assertEquals("denied", runtime.actions.awaitResult(1).get("outcome"));
    bridge.close();
    assertTrue(runtime.ended);
    for (MockRuntime.Request request : runtime.requests) {
      assertEquals(runtime.requests.get(0).query.get("sender"), request.query.get("sender"));
      if (request.uri.getPath().endsWith("/events")) {
        assertEquals("cancel-job,kill-task", request.headers.getFirst("Emberbus-Actions"));
      }
    }
    MockRuntime.await(() -> !ActionPollerTest.isPolling());
  }

  @Test
  void anEventThatCannotBeWrittenIsCounted() throws Exception {
    Bridge bridge = open();
    bridge.forward(new Unwritable());
    bridge.close();
    assertEquals(lost(0, 1), runtime.accepted.get(1));
    assertTrue(log.get(0).contains("Unwritable"), log.get(0));
    assertFalse(log.toString().contains("hunter2"));
  }

  @Test
  void whatSparkDropsIsCountedOnce() throws Exception {
    Bridge bridge = open();
    bridge.watch(() -> false, () -> 7);
    bridge.forward(new SparkListenerApplicationEnd(1));
    bridge.close();
    assertEquals(lost(0, 7), runtime.accepted.get(1));
    assertEquals(3, runtime.accepted.size());
  }

  @Test
  void anApplicationWhoseBusIsGoneIsEnded() throws Exception {
    runtime.idleTimeoutMillis = 150;
    Bridge bridge = open();
    new Thread(() -> bridge.forward(jobStart(null))).start();
    MockRuntime.await(() -> runtime.ended);
    assertEquals(2, runtime.accepted.size());
  }

  @Test
  void aContextIsBridgedOnce() {
    EmberbusListener first = new EmberbusListener(conf);
    EmberbusListener second = new EmberbusListener(conf);
    first.onEvent(new SparkListenerApplicationEnd(1));
    second.onEvent(new SparkListenerApplicationEnd(1));
    assertTrue(runtime.ended);
    assertEquals(
        1,
        runtime.requests.stream().map(request -> request.query.get("sender")).distinct().count());
  }

  @Test
  void theListenerWaitsForJobsThatOutliveTheApplication() {
    EmberbusListener listener = new EmberbusListener(conf);
    listener.onEvent(jobStart(null));
    listener.onEvent(new SparkListenerApplicationEnd(2));
    assertFalse(runtime.ended);
    listener.onEvent(new SparkListenerJobEnd(0, 3, JobSucceeded$.MODULE$));
    assertTrue(runtime.ended);
    assertTrue(runtime.accepted.get(3).contains("SparkListenerJobEnd"));
  }
}
