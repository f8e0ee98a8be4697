package jfrnative.programs;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.checkEquals;
import static jfrnative.programs.Scenarios.rotate;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;

/** Records through one mishap after another, and exits while threads commit. The argument is a stall's seconds. */
public final class Mishaps {
  /** Precedes a scenario's name on standard error, to tell whose warnings follow. */
  public static final String HEADING = "scenario ";

  public static final int COMMITS_NEAR_OVERFLOW = 300;
  public static final int COMMITTERS = 3;
  public static final long JUMP_SECONDS = TimeUnit.DAYS.toSeconds(1);

  private static int returnedCommits;

  public static void main(String[] args) throws Exception {
    DiskMishaps.run(Integer.parseInt(args[0]));
    scenario("fork", Mishaps::fork);
    scenario("stackOverflow", Mishaps::overflow);
    scenario("clockJumps", Mishaps::moveClock);
    System.err.println(HEADING + "exit");
    Scenarios.scenario("endsCleanly", Mishaps::startCommitting);
    System.exit(Ending.EXIT_CODE);
  }

  static void scenario(String name, Scenarios.RecordingAction action) throws IOException {
    System.err.println(HEADING + name);
    Scenarios.recorded(
        name,
        recording -> {
          recording.enable("jdk.DataLoss");
          recording.start();
          action.run(recording);
        });
  }

  private static void fork(Recording recording) {
    mark("before");
    checkEquals(0, Faults.fork(true));
    checkEquals(0, Faults.fork(false));
    mark("after");
  }

  private static void overflow(Recording recording) throws InterruptedException {
    mark("before");
    Runnable body =
        () -> {
          descend();
          mark("after");
        };
    Thread thread = new Thread(null, body, "overflowing", 256 << 10);
    thread.start();
    thread.join();
  }

  /** Commits with ever more stack to spare, so that the overflow comes at each point of a commit in turn. */
  private static void descend() {
    try {
      descend();
    } catch (StackOverflowError expected) {
      // From here on, the frames below are free.
    }
    if (returnedCommits < COMMITS_NEAR_OVERFLOW) {
      mark("a text that is long enough for the pool");
      returnedCommits++;
    }
  }

  private static void moveClock(Recording recording) {
    mark("before");
    Faults.moveClock(-JUMP_SECONDS);
    mark("back");
    rotate();
    mark("still back");
    Faults.moveClock(2 * JUMP_SECONDS);
    rotate();
    mark("after");
  }

  private static void startCommitting() throws Exception {
    Recording recording = new Recording();
    recording.setDestination(Path.of("exit.jfr"));
    recording.setDumpOnExit(true);
    recording.start();
    CountDownLatch busy = new CountDownLatch(COMMITTERS);
    for (int i = 0; i < COMMITTERS; i++) {
      int worker = i;
      Runnable body =
          () -> {
            for (int number = 0; ; number++) {
              Stress.commit(worker, number, Mishaps.class);
              if (number == 100) {
                busy.countDown();
              } else if (number % 20 == 0) {
                LockSupport.parkNanos(1_000_000); // keeps the recording small
              }
            }
          };
      new Thread(body).start();
    }
    busy.await();
  }
}
