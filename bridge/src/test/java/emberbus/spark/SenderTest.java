package emberbus.spark;

import static emberbus.spark.EventBufferTest.lost;
import static emberbus.spark.MockRuntime.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Arrays.asList;
import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SenderTest {
  private static final String LOG_START =
      "{\"Event\":\"SparkListenerLogStart\",\"Spark Version\":\"9.9\","
          + "\"emberbus\":{\"lineage\":{}}}";

  /** Longer than a test may take, so a test fails if the sender waits it out. */
  private static final int FOR_EVER = 600_000;

  private final List<String> log = new CopyOnWriteArrayList<>();
  private final Warnings warnings = new Warnings(log::add);
  private final EventBuffer buffer = new EventBuffer(32 << 20, warnings);
  private MockRuntime runtime;

  @BeforeEach
  void startRuntime() throws IOException {
    runtime = new MockRuntime();
  }

  @AfterEach
  void theProtocolWasKeptAndNoThreadIsLeft() throws InterruptedException {
    await(
        () ->
            Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("emberbus-")));
    runtime.close();
    assertEquals(emptyList(), runtime.violations);
  }

  private Sender start(URI url) throws IOException {
    return Sender.start(
        new Endpoint(url, "", "app", null, FOR_EVER, emptySet()),
        buffer,
        "9.9",
        () -> {},
        warnings);
  }

  private void add(String... events) {
    for (String event : events) {
      buffer.add(event.getBytes(UTF_8), event.startsWith("t"));
    }
  }

  private void assertWarnedOnce(String text) {
    assertEquals(1, log.size(), log.toString());
    assertTrue(log.get(0).contains(text), log.get(0));
  }

  @Test
  void eventsArriveWhileTheApplicationRunsAndThenItEnds() throws Exception {
    Sender sender = start(runtime.url());
    add("t1", "é😀");
    await(() -> runtime.accepted.size() == 3);
    assertFalse(runtime.ended);
    sender.finish(FOR_EVER);
    assertEquals(asList(LOG_START, "t1", "é😀"), runtime.accepted);
    assertTrue(runtime.ended);
    assertEquals(emptyList(), log);
  }

  @Test
  void brokenConnectionsAndBusyServersNeitherLoseNorRepeat() throws Exception {
    int[] script = {
      MockRuntime.ACCEPT_AND_HANG_UP,
      503,
      200,
      MockRuntime.HANG_UP,
      429,
      200,
      MockRuntime.ACCEPT_AND_CUT_ANSWER,
      200,
      408,
      500,
      200
    };
    AtomicInteger turn = new AtomicInteger();
    runtime.behaviour = request -> script[turn.getAndIncrement() % script.length];
    List<String> expected = new ArrayList<>(asList(LOG_START));
    Sender sender = start(runtime.url());
    while (turn.get() <= script.length) {
      expected.add("t" + expected.size());
      add(expected.get(expected.size() - 1));
      Thread.sleep(5);
    }
    sender.finish(FOR_EVER);
    assertEquals(expected, runtime.accepted);
    assertTrue(runtime.ended);
    assertEquals(emptyList(), log);
  }

  @Test
  void aLastingOutageIsWarnedOfOnce() throws Exception {
    runtime.behaviour = request -> runtime.requests.size() < 6 ? 503 : 200;
    add("o1");
    Sender sender = start(runtime.url());
    await(() -> !log.isEmpty());
    sender.finish(FOR_EVER);
    assertEquals(asList(LOG_START, "o1"), runtime.accepted);
    assertWarnedOnce("HTTP 503: the server's reason");
  }

  @Test
  void aBatchThatIsTooLargeIsSplit() throws Exception {
    runtime.behaviour = request -> request.lines.size() > 2 ? 413 : 200;
    add("t1", "t2", "o1", "t3", "o2");
    start(runtime.url()).finish(FOR_EVER);
    assertEquals(asList(LOG_START, "t1", "t2", "o1", "t3", "o2"), runtime.accepted);
    assertTrue(runtime.ended);
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 413})
  void onlyTheEventAtFaultIsLost(int status) throws Exception {
    runtime.behaviour = request -> request.lines.contains("bad") ? status : 200;
    add("bad", "t1", "o1");
    start(runtime.url()).finish(FOR_EVER);
    assertEquals(asList(LOG_START, "t1", "o1", lost(0, 1)), runtime.accepted);
    assertTrue(runtime.ended);
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 307, 401, 403, 404, 409})
  void aRefusalStopsTheBridge(int status) throws Exception {
    runtime.behaviour = request -> status;
    add("o1");
    Sender sender = start(runtime.url());
    await(buffer::isClosed);
    sender.finish(FOR_EVER);
    assertEquals(1, runtime.requests.size());
    assertWarnedOnce("HTTP " + status);
  }

  @Test
  void aServerThatObjectsToEverythingIsNotAskedForEver() throws Exception {
    runtime.behaviour = request -> 400;
    add("o1", "o2");
    start(runtime.url()).finish(FOR_EVER);
    assertTrue(log.get(log.size() - 1).startsWith("no more events are sent"), log.toString());
  }

  @Test
  void aQuietApplicationSendsHeartbeats() throws Exception {
    runtime.idleTimeoutMillis = 150;
    add("o1");
    Sender sender = start(runtime.url());
    await(() -> runtime.requests.size() > 8);
    sender.finish(FOR_EVER);
    MockRuntime.Request heartbeat = runtime.requests.get(1);
    assertNull(heartbeat.query.get("batch"));
    assertEquals(emptyList(), heartbeat.lines);
    assertEquals(runtime.requests.get(0).query.get("sender"), heartbeat.query.get("sender"));
  }

  @Test
  void anAbsentRuntimeIsNotWaitedFor() throws Exception {
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress("127.0.0.1", 0));
      add("o1", "t1");
      start(URI.create("http://127.0.0.1:" + notListening.getLocalPort())).finish(FOR_EVER);
    }
    assertWarnedOnce("ends with 2 events not delivered");
  }

  @Test
  void aHungRuntimeIsLeftBehind() throws Exception {
    runtime.behaviour = request -> MockRuntime.NEVER_ANSWER;
    add("o1");
    Sender sender = start(runtime.url());
    await(() -> !runtime.requests.isEmpty());
    sender.finish(100);
    assertWarnedOnce("ends with 1 events unconfirmed");
  }
}
