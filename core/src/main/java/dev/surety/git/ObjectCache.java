package dev.surety.git;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.ToIntFunction;

/// Decoded objects by id, up to a total size. Rules read the same few many times over.
final class ObjectCache<T> {
  private static final int LIMIT = 8 << 20;
  private static final int OVERHEAD = 200;

  private final Map<String, T> values = new ConcurrentHashMap<>();
  private final AtomicLong size = new AtomicLong();

  T get(String id, Function<String, T> reader, ToIntFunction<T> sizeOf) {
    var value = values.get(id);
    if (value == null) {
      value = reader.apply(id);
      if (size.addAndGet(OVERHEAD + sizeOf.applyAsInt(value)) > LIMIT) {
        values.clear();
        size.set(0);
      }
      values.put(id, value);
    }
    return value;
  }
}
