import java.util.BitSet;
import jdk.jfr.Category;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;

/** Counts primes, and records each search as an event. It uses only the standard jdk.jfr API. */
public final class Primes {
  @Name("demo.Search")
  @Label("Prime Search")
  @Category("Demo")
  static final class Search extends Event {
    @Label("Limit")
    int limit;

    @Label("Primes Found")
    int found;
  }

  public static void main(String[] args) {
    for (int limit = 10_000; limit <= 1_000_000; limit *= 10) {
      System.out.println(search(limit) + " primes below " + limit);
    }
  }

  private static int search(int limit) {
    Search event = new Search();
    event.begin();
    event.limit = limit;
    event.found = sieve(limit).cardinality();
    event.commit();
    return event.found;
  }

  private static BitSet sieve(int limit) {
    BitSet primes = new BitSet(limit);
    primes.set(2, limit);
    for (int prime = 2; prime * prime < limit; prime = primes.nextSetBit(prime + 1)) {
      for (int multiple = prime * prime; multiple < limit; multiple += prime) {
        primes.clear(multiple);
      }
    }
    return primes;
  }
}
