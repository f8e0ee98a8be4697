package jfrnative.programs;

import static jfrnative.programs.Mark.mark;
import static jfrnative.programs.Scenarios.check;
import static jfrnative.programs.Scenarios.recorded;
import static jfrnative.programs.Scenarios.rotate;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import jdk.jfr.Configuration;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Name;
import jdk.jfr.Recording;
import jdk.jfr.SettingControl;
import jdk.jfr.SettingDefinition;

/** Settings of every origin. Expects custom.jfc in its working folder. */
public final class Settings {
  public static final class Prefix extends SettingControl {
    private volatile String value = "";

    public Prefix() {}

    @Override
    public String combine(Set<String> values) {
      return values.iterator().next();
    }

    @Override
    public void setValue(String prefix) {
      value = prefix;
    }

    @Override
    public String getValue() {
      return value;
    }
  }

  @Name("test.Request")
  static final class Request extends Event {
    String path;

    @SettingDefinition
    @Name("prefix")
    boolean matches(Prefix prefix) {
      return path.startsWith(prefix.getValue());
    }
  }

  @Name("test.Edge")
  static final class Edge extends Event {}

  public static void main(String[] args) throws Exception {
    recorded("disabledWhileRunning", Settings::disable);
    recorded("threshold", Settings::threshold);
    recorded("stackTraceOff", Settings::withoutStack);
    recorded("customSettingFromJfcFile", Settings::customSetting);
    recorded("hookAtTheEdgesOfEachChunk", Settings::everyChunk);
    recorded("profileConfiguration", Settings::profile);
  }

  private static void disable(Recording recording) {
    recording.start();
    mark("on");
    recording.disable(Mark.class);
    check(!new Mark().isEnabled(), "the event is disabled");
    mark("off");
    recording.enable(Mark.class);
    mark("on again");
  }

  private static void threshold(Recording recording) throws InterruptedException {
    recording.enable(Mark.class).withThreshold(Duration.ofHours(1));
    recording.start();
    timedMark("under an hour");
    recording.enable(Mark.class).withThreshold(Duration.ofMillis(20));
    timedMark("over 20 ms");
  }

  private static void timedMark(String text) throws InterruptedException {
    Mark event = new Mark();
    event.text = text;
    event.begin();
    Thread.sleep(30);
    event.commit();
  }

  private static void withoutStack(Recording recording) {
    recording.enable(Mark.class).withoutStackTrace();
    recording.start();
    mark("without");
    recording.enable(Mark.class).withStackTrace();
    mark("with");
  }

  private static void customSetting(Recording recording) throws Exception {
    recording.setSettings(Configuration.create(Path.of("custom.jfc")).getSettings());
    recording.start();
    for (String path : new String[] {"/api/users", "/static/logo", "/api/orders"}) {
      Request request = new Request();
      request.path = path;
      request.commit();
    }
    mark("disabled by the file");
  }

  private static void everyChunk(Recording recording) {
    FlightRecorder.addPeriodicEvent(Edge.class, () -> new Edge().commit());
    recording.enable(Edge.class).with("period", "everyChunk");
    recording.start();
    rotate();
  }

  private static void profile(Recording recording) throws Exception {
    recording.setName("profiled");
    recording.setSettings(Configuration.getConfiguration("profile").getSettings());
    recording.start();
    mark("profiled");
  }
}
