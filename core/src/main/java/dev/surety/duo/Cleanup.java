package dev.surety.duo;

import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import java.util.Optional;

/// Empties or deletes the shadow, and forgets any run that was left in it.
public record Cleanup(Repository repository, Store store, Config config) {
  /// Nothing if there is no shadow. Waits for a run that is under way.
  public Optional<Shadow.Swept> sweep(boolean deleteProject) {
    var memo = Posting.memo(store);
    return memo.exclusively(() -> {
      var shadow = Shadow.find(repository, config);
      var swept = shadow.map(Shadow::sweep);
      memo.erase();
      shadow.filter(_ -> deleteProject).ifPresent(Shadow::delete);
      return swept;
    });
  }
}
