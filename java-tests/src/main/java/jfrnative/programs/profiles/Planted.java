package jfrnative.programs.profiles;

import java.time.Duration;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;

/** A slow program with one hot method and one contended lock, under the JDK's own settings. */
final class Planted {
  static final class Ledger {}

  private static final Ledger LEDGER = new Ledger();

  private Planted() {}

  static void run(Recording recording) throws Exception {
    recording.setSettings(Configuration.getConfiguration("profile").getSettings());
    recording.start();
    Thread[] clerks = new Thread[4];
    for (int i = 0; i < clerks.length; i++) {
      clerks[i] = new Thread(Planted::post, "clerk-" + i);
      clerks[i].start();
    }
    for (Thread clerk : clerks) {
      clerk.join();
    }
    System.gc();
  }

  private static void post() {
    synchronized (LEDGER) {
      Work.split(Duration.ofMillis(500));
      Work.allocate(20 << 20);
    }
  }
}
