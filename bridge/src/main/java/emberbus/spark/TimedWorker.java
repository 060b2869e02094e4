package emberbus.spark;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Runs work on plans, which can take seconds and cannot be interrupted, where the bus can leave it.
 */
final class TimedWorker {
  private static final long PATIENCE_NANOS = SECONDS.toNanos(5);
  private static final long POLL_MILLIS = 20;

  private final ExitBudget budget;
  private final ExecutorService thread;
  private CountDownLatch lastWork = new CountDownLatch(0);

  TimedWorker(String name, ExitBudget budget) {
    this.budget = budget;
    thread = Executors.newSingleThreadExecutor(Daemons.named(name));
  }

  /** Returns whether it ended in time. It does not start while earlier work still runs. */
  boolean run(Runnable work) {
    if (lastWork.getCount() > 0 || !budget.allowsPlans()) {
      return false;
    }
    CountDownLatch done = new CountDownLatch(1);
    thread.execute(
        () -> {
          try {
            work.run();
          } finally {
            done.countDown();
          }
        });
    lastWork = done;
    return await(done);
  }

  void close() {
    thread.shutdown();
  }

  private boolean await(CountDownLatch done) {
    long start = System.nanoTime();
    try {
      while (budget.allowsPlans() && System.nanoTime() - start < PATIENCE_NANOS) {
        if (done.await(POLL_MILLIS, MILLISECONDS)) {
          return true;
        }
      }
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
    return false;
  }
}
