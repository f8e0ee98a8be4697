package jfrnative.readers;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.common.util.TypedPreference;
import org.openjdk.jmc.flightrecorder.JfrLoaderToolkit;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.RuleRegistry;
import org.openjdk.jmc.flightrecorder.rules.jdk.latency.MethodProfilingRule;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit;

/** Mission Control's automated analysis. */
public final class Rules {
  /** A hot method must stand out within a window, which is usually longer than a whole test. */
  private static final IPreferenceValueProvider PREFERENCES =
      new IPreferenceValueProvider() {
        @Override
        @SuppressWarnings("unchecked")
        public <T> T getPreferenceValue(TypedPreference<T> preference) {
          boolean isWindow = preference == MethodProfilingRule.WINDOW_SIZE;
          return isWindow ? (T) UnitLookup.SECOND.quantity(1) : preference.getDefaultValue();
        }
      };

  private Rules() {}

  /** The result of every rule, by the rule's class. Throws if one fails. */
  public static Map<Class<?>, IResult> evaluate(Path file) throws Exception {
    IItemCollection events = JfrLoaderToolkit.loadEvents(file.toFile());
    Map<Class<?>, IResult> results = new HashMap<>();
    for (var entry : RulesToolkit.evaluateParallel(RuleRegistry.getRules(), events, PREFERENCES, 1).entrySet()) {
      results.put(entry.getKey().getClass(), entry.getValue().get());
    }
    return results;
  }
}
