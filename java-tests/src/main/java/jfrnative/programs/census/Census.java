package jfrnative.programs.census;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import jdk.jfr.EventType;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Recording;

/** The workload of scripts/event-census. Its arguments are a folder that holds keys.p12, and the recording's name. */
public final class Census {
  private Census() {}

  public static void main(String[] args) throws Exception {
    Path folder = Path.of(args[0]);
    Files.writeString(folder.resolve("java.home"), System.getProperty("java.home"));

    Recording recording = new Recording();
    for (EventType type : FlightRecorder.getFlightRecorder().getEventTypes()) {
      String period = type.getName().endsWith("Sample") ? "10 ms" : "everyChunk";
      recording.enable(type.getName()).withThreshold(Duration.ZERO).with("period", period);
    }
    recording.enable("jdk.CPUTimeSample").with("throttle", "10 ms");
    // Left to run, so that it sees the VM shut down.
    recording.setDestination(folder.resolve(args[1]));
    recording.setDumpOnExit(true);
    recording.start();

    LibraryWork.run(folder);
    VmWork.run();
    System.exit(0);
  }
}
