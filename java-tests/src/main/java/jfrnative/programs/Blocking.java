package jfrnative.programs;

import static jfrnative.programs.Scenarios.await;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.inThread;
import static jfrnative.programs.Scenarios.recorded;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import jdk.jfr.Recording;

/** Threads that block, and threads and classes that come and go, in ways that are known beforehand. */
public final class Blocking {
  public static final long HELD_MILLIS = 200;
  public static final long BRIEF_MILLIS = 30;

  public static final class Account {}

  public static final class Payload {}

  private Blocking() {}

  public static void main(String[] arguments) throws Exception {
    recorded("monitors", Blocking::monitors);
    recorded("waits", Blocking::waits);
    recorded("notifiers", Blocking::notifiers);
    recorded("parks", Blocking::parks);
    recorded("sleeps", Blocking::sleeps);
    recorded("threads", Blocking::threads);
    recorded("classes", Blocking::classes);
    Happenings.run();
  }

  private static void monitors(Recording recording) throws Exception {
    recording.enable("jdk.JavaMonitorEnter").withThreshold(Duration.ofMillis(HELD_MILLIS / 2)).withStackTrace();
    recording.start();
    Account account = new Account();
    contend(account, "first");
    // A VM notes the owner in another way once a lock has been fought over.
    inThread("second holder", () -> contend(account, "second"));
  }

  private static void contend(Account account, String name) {
    Thread blocked = new Thread(() -> withdraw(account), name);
    try {
      synchronized (account) {
        blocked.start();
        await("the thread blocks", () -> blocked.getState() == Thread.State.BLOCKED);
        Thread.sleep(HELD_MILLIS + BRIEF_MILLIS);
      }
      blocked.join();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private static void withdraw(Account account) {
    synchronized (account) {
      check(Thread.holdsLock(account), "the lock is held");
    }
  }

  private static void waits(Recording recording) throws Exception {
    recording.enable("jdk.JavaMonitorWait").withoutThreshold().withStackTrace();
    recording.start();
    Account account = new Account();
    synchronized (account) {
      account.wait(BRIEF_MILLIS);
      new Thread(() -> wake(account), "waker").start();
      account.wait(Scenarios.PATIENCE_SECONDS * 1000);
    }
    Scenarios.rotate(); // wakes jdk.jfr's own thread from its wait
  }

  private static void wake(Account account) {
    synchronized (account) {
      account.notify();
    }
  }

  private static void notifiers(Recording recording) throws Exception {
    Account account = new Account();
    Thread unseen = startWaiting(account, "unseen");
    recording.enable("jdk.JavaMonitorWait").withoutThreshold();
    recording.start();
    List<Thread> waiters =
        List.of(unseen, startWaiting(account, "first"), startWaiting(account, "second"), startWaiting(account, "third"));
    inThread("first notifier", () -> wake(account));
    inThread("second notifier", () -> wake(account));
    synchronized (account) {
      account.notifyAll();
    }
    for (Thread waiter : waiters) {
      waiter.join();
    }
  }

  private static Thread startWaiting(Account account, String name) throws Exception {
    Callable<Void> wait = () -> {
      synchronized (account) {
        account.wait(Scenarios.PATIENCE_SECONDS * 1000);
      }
      return null;
    };
    Thread waiter = new Thread(new FutureTask<>(wait), name);
    waiter.start();
    await("the thread waits", () -> waiter.getState() == Thread.State.TIMED_WAITING);
    return waiter;
  }

  private static void parks(Recording recording) {
    // So that the VM has compiled the call before it is recorded.
    for (int i = 0; i < 20_000; i++) {
      LockSupport.unpark(Thread.currentThread());
      LockSupport.park();
    }
    recording.enable("jdk.ThreadPark").withThreshold(Duration.ofMillis(BRIEF_MILLIS / 2)).withStackTrace();
    recording.start();
    LockSupport.parkNanos(new Account(), BRIEF_MILLIS * 1_000_000);
    long deadline = System.currentTimeMillis() + HELD_MILLIS;
    LockSupport.parkUntil(deadline);
    Mark.mark(String.valueOf(deadline));
  }

  private static void sleeps(Recording recording) throws Exception {
    recording.enable("jdk.ThreadSleep").withThreshold(Duration.ofMillis(BRIEF_MILLIS / 2)).withStackTrace();
    recording.start();
    Thread.sleep(BRIEF_MILLIS);
    Thread sleeper = Thread.currentThread();
    Thread interrupter = new Thread(() -> {
      while (sleeper.getState() != Thread.State.TIMED_WAITING) {
        Thread.yield();
      }
      LockSupport.parkNanos(BRIEF_MILLIS * 1_000_000);
      sleeper.interrupt();
    });
    interrupter.start();
    try {
      Thread.sleep(Scenarios.PATIENCE_SECONDS * 1000);
      check(false, "the sleep is interrupted");
    } catch (InterruptedException expected) {
      Mark.mark("interrupted");
    }
    interrupter.join(); // until it returns, interrupt() may close a channel that this thread has begun to use
  }

  private static void threads(Recording recording) throws Exception {
    Account gate = new Account();
    Thread early = new Thread(new ThreadGroup("veterans"), () -> withdraw(gate), "early");
    synchronized (gate) {
      early.start();
      await("the thread runs", () -> early.getState() == Thread.State.BLOCKED);
      recording.enable("jdk.ThreadStart").withStackTrace();
      recording.enable("jdk.ThreadEnd");
      recording.start();
    }
    early.join();
    inThread("late", () -> {});
  }

  private static void classes(Recording recording) throws Exception {
    recording.enable("jdk.ClassLoad").withoutThreshold().withStackTrace();
    recording.enable("jdk.ClassDefine").withStackTrace();
    recording.enable("jdk.ClassUnload");
    recording.start();
    loadAndForget();
    System.gc();
  }

  private static void loadAndForget() throws Exception {
    byte[] bytes;
    try (var stream = Blocking.class.getResourceAsStream("Blocking$Payload.class")) {
      bytes = stream.readAllBytes();
    }
    ClassLoader loader = new ClassLoader("plug-in", null) {
      @Override
      protected Class<?> findClass(String name) {
        return defineClass(name, bytes, 0, bytes.length);
      }
    };
    Class.forName(Blocking.class.getName() + "$Payload", false, loader);
    Class.forName("java.util.Map", false, loader);
  }
}
