package dev.surety.ticket;

import dev.surety.base.Sha256;
import dev.surety.base.TextInput;
import dev.surety.base.UserError;
import dev.surety.git.Repository;
import dev.surety.ledger.Ledger;
import dev.surety.ledger.Refusal;
import dev.surety.store.Store;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/// Import and export in beads' JSONL, a line at a time.
public final class BeadsFile {
  /// `keptNewer` are the tickets that had changed on the board since the file's copy of them.
  public record Imported(
      int created, int updated, int unchanged, List<String> keptNewer, int otherLines) {}

  private enum Effect {
    CREATED,
    UPDATED,
    UNCHANGED,
    OTHER
  }

  private static final int LINE_LIMIT = 8 << 20;
  private static final int FILE_LIMIT = 1 << 30;
  private static final List<String> TEXTS =
      List.of(
          "description",
          "design",
          "acceptance_criteria",
          "notes",
          "close_reason",
          "owner",
          "created_by");

  private final Repository repository;
  private final Store store;
  private final TicketTable table;

  public BeadsFile(Repository repository, Store store) {
    this.repository = repository;
    this.store = store;
    table = new TicketTable(store);
  }

  public void export(Consumer<String> line) {
    table.forEachLine(line);
  }

  /// Updates by id, all or nothing. `overwrite` also replaces tickets that are newer on the board.
  public Imported load(InputStream input, String name, boolean overwrite) {
    return store.transaction(() -> new Import(name, overwrite).run(input));
  }

  private final class Import {
    private final String name;
    private final boolean overwrite;
    private final Map<String, Optional<String>> closingReasons =
        Closure.reasons(new Ledger(repository, store));
    private final Map<String, Integer> lines = new LinkedHashMap<>();
    private final Map<Effect, Integer> counts = new EnumMap<>(Effect.class);
    private final List<String> keptNewer = new ArrayList<>();
    private int number = 1;

    Import(String name, boolean overwrite) {
      this.name = name;
      this.overwrite = overwrite;
    }

    Imported run(InputStream input) {
      try {
        readLines(input);
      } catch (IOException e) {
        throw new UserError(
            "Cannot read " + name + ": " + e.getMessage(),
            "Check the path and its permissions.",
            e);
      } catch (Refusal e) {
        throw e;
      } catch (UserError e) {
        throw new UserError(at(number) + e.getMessage(), e.hint(), e);
      }
      var cycle = Cycles.find(table, lines.keySet());
      if (cycle.isPresent()) {
        int last =
            cycle.get().stream().mapToInt(id -> lines.getOrDefault(id, 0)).max().orElseThrow();
        throw new Refusal(
            at(last) + "the dependencies make a cycle: " + Cycles.describe(cycle.get()),
            "Remove one of them. Nothing was imported.");
      }
      return new Imported(
          counts.getOrDefault(Effect.CREATED, 0),
          counts.getOrDefault(Effect.UPDATED, 0),
          counts.getOrDefault(Effect.UNCHANGED, 0),
          keptNewer,
          counts.getOrDefault(Effect.OTHER, 0));
    }

    private void readLines(InputStream input) throws IOException {
      var line = new ByteArrayOutputStream();
      var chunk = new byte[64 << 10];
      long size = 0;
      for (int length; (length = input.read(chunk)) >= 0; ) {
        if ((size += length) > FILE_LIMIT) {
          throw Fields.invalid("the file is larger than the limit of 1 GB");
        }
        int start = 0;
        for (int i = 0; i < length; i++) {
          if (chunk[i] == '\n') {
            line.write(chunk, start, i - start);
            take(line);
            start = i + 1;
          }
        }
        line.write(chunk, start, length - start);
        if (line.size() > LINE_LIMIT) {
          throw Fields.invalid("the line is longer than the limit of 8 MB");
        }
      }
      take(line);
    }

    private void take(ByteArrayOutputStream bytes) {
      var line = TextInput.decode(bytes.toByteArray(), "the line").strip();
      if (line.startsWith("[")) {
        throw Fields.invalid(
            "expected one JSON object a line, as `bd export` writes, not an array");
      }
      if (!line.isEmpty()) {
        take(Fields.parse(line));
      }
      bytes.reset();
      number++;
    }

    private void take(Fields fields) {
      var kind = fields.text("_type");
      if (!kind.isEmpty() && !kind.equals("issue")) {
        table.saveExtra(
            kind + " " + fields.raw("key").orElseGet(() -> Sha256.of(fields.json())),
            fields.json());
        counts.merge(Effect.OTHER, 1, Integer::sum);
        return;
      }
      var ticket = Ticket.of(fields);
      TEXTS.forEach(fields::text);
      fields
          .objects("comments")
          .forEach(comment -> List.of("author", "text", "created_at").forEach(comment::text));
      var earlier = lines.put(ticket.id(), number);
      if (earlier != null) {
        throw Fields.invalid(ticket.id() + " is also on line " + earlier);
      }
      var updated = fields.time("updated_at");
      var present = table.get(ticket.id());
      if (present.equals(Optional.of(ticket))) {
        counts.merge(Effect.UNCHANGED, 1, Integer::sum);
      } else if (!overwrite
          && present
              .flatMap(ours -> ours.fields().time("updated_at"))
              .flatMap(ours -> updated.filter(ours::isAfter))
              .isPresent()) {
        keptNewer.add(ticket.id());
      } else if (bypassesSpec(ticket)) {
        throw Closure.bypassed(at(number), ticket.id());
      } else {
        table.save(fields);
        counts.merge(present.isEmpty() ? Effect.CREATED : Effect.UPDATED, 1, Integer::sum);
      }
    }

    /// A ticket with a spec may arrive closed only in the way that the ledger says it was.
    private boolean bypassesSpec(Ticket ticket) {
      var recorded = closingReasons.get(ticket.id());
      return ticket.isClosed()
          && recorded != null
          && !recorded.equals(Optional.of(ticket.fields().text("close_reason")));
    }

    private String at(int line) {
      return name + ", line " + line + ": ";
    }
  }
}
