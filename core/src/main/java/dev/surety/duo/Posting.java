package dev.surety.duo;

import dev.surety.store.Store;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// A task that stands in the shadow, and the session that works on it.
///
/// @param unit the key of the trial's unit
/// @param start the commit from which the flow works
/// @param request the number of the merge request that Surety opened, or 0
/// @param key the planted key, which `keyFile` holds
/// @param session null until the start request has a clear answer
record Posting(
    String unit,
    String branch,
    String start,
    int request,
    String keyFile,
    String key,
    Instant began,
    Flows.@Nullable Session session) {

  static Memo<Posting> memo(Store store) {
    return Memo.in(store, "posting", Posting.class);
  }

  Posting takenUpBy(Flows.Session started) {
    return new Posting(unit, branch, start, request, keyFile, key, began, started);
  }
}
