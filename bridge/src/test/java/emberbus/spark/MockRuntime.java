package emberbus.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.zip.GZIPInputStream;

/** The server's side of the protocol on loopback, with faults on demand. */
final class MockRuntime implements AutoCloseable {
  static final int HANG_UP = -1;
  static final int ACCEPT_AND_HANG_UP = -2;
  static final int ACCEPT_AND_CUT_ANSWER = -3;
  static final int NEVER_ANSWER = -4;

  static final class Request {
    URI uri;
    Headers headers;
    final Map<String, String> query = new HashMap<>();
    final List<String> lines = new ArrayList<>();
  }

  final List<Request> requests = new CopyOnWriteArrayList<>();
  final List<String> accepted = new CopyOnWriteArrayList<>();
  final List<String> violations = new CopyOnWriteArrayList<>();
  final MockActions actions = new MockActions();
  volatile boolean ended;
  volatile long idleTimeoutMillis = 300_000;
  volatile String moreFields = "";

  /** Gives the status for a request, or one of the faults above. */
  volatile ToIntFunction<Request> behaviour = request -> 200;

  private final List<List<String>> batches = new ArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  MockRuntime() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  static void await(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(5);
    }
  }

  URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    Request request = read(exchange);
    int status = behaviour.applyAsInt(request);
    requests.add(request);
    if (status == 200 || status == ACCEPT_AND_HANG_UP || status == ACCEPT_AND_CUT_ANSWER) {
      accept(request);
    }
    if (status == NEVER_ANSWER) {
      return;
    }
    if (status == ACCEPT_AND_CUT_ANSWER) {
      exchange.sendResponseHeaders(200, 100);
      exchange.getResponseBody().write("{\"acc".getBytes(UTF_8));
      exchange.getResponseBody().flush();
    }
    if (status < 0) {
      throw new IOException("makes the server close the connection");
    }
    String answer =
        status == 200
            ? "{\"accepted\":1,\"idle_timeout_ms\":" + idleTimeoutMillis + moreFields + "}"
            : "{\"error\":\"no\",\"message\":\"the server's reason\"}";
    if (status == 200 && request.uri.getPath().endsWith("/actions")) {
      answer = actions.exchange(request.lines.get(0));
    }
    exchange.getResponseHeaders().add("Location", url() + "/elsewhere?a=b");
    exchange.sendResponseHeaders(status, answer.length());
    exchange.getResponseBody().write(answer.getBytes(UTF_8));
    exchange.close();
  }

  private synchronized void accept(Request request) {
    if (!request.query.containsKey("batch")) {
      return;
    }
    int number = Integer.parseInt(request.query.get("batch"));
    if (number == batches.size() && !ended) {
      batches.add(request.lines);
      accepted.addAll(request.lines);
      ended = request.query.get("end").equals("true");
    } else if (number >= batches.size() || !batches.get(number).equals(request.lines)) {
      violations.add("batch " + number + " is out of turn, or changed when it was repeated");
    }
  }

  private static Request read(HttpExchange exchange) throws IOException {
    Request request = new Request();
    request.uri = exchange.getRequestURI();
    request.headers = exchange.getRequestHeaders();
    for (String pair : request.uri.getRawQuery().split("&")) {
      request.query.put(pair.split("=")[0], pair.split("=")[1]);
    }
    InputStream body = exchange.getRequestBody();
    if ("gzip".equals(request.headers.getFirst("Content-Encoding"))) {
      body = new GZIPInputStream(body);
    }
    new Scanner(body, "UTF-8").useDelimiter("\n").forEachRemaining(request.lines::add);
    return request;
  }
}
