package dev.surety.ticket;

import dev.surety.git.Repository;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/// Hands out ids. They are random, since the ledger names tickets and every clone has its own
/// board.
final class TicketIds {
  private static final int LENGTH = 6;

  private TicketIds() {}

  static String next(TicketTable table, Repository repository, Optional<String> parent) {
    if (parent.isPresent()) {
      return parent.get() + "." + (table.lastChildNumber(parent.get()) + 1);
    }
    var prefix =
        table
            .newestId()
            .filter(id -> id.indexOf('-') > 0)
            .map(id -> id.substring(0, id.lastIndexOf('-')))
            .orElseGet(() -> folderName(repository));
    var id = new StringBuilder(prefix).append('-');
    for (int i = 0; i < LENGTH; i++) {
      id.append(Character.forDigit(ThreadLocalRandom.current().nextInt(36), 36));
    }
    return table.get(id.toString()).isEmpty() ? id.toString() : next(table, repository, parent);
  }

  private static String folderName(Repository repository) {
    var path =
        repository
            .commonDirectory()
            .toString()
            .replaceFirst("/?\\.git$", "")
            .toLowerCase(Locale.ROOT);
    var name = path.substring(path.lastIndexOf('/') + 1).replaceAll("[^a-z0-9]", "");
    return name.isEmpty() ? "ticket" : name.substring(0, Math.min(12, name.length()));
  }
}
