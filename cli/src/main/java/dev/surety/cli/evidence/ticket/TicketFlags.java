package dev.surety.cli.evidence.ticket;

import dev.surety.base.Durations;
import dev.surety.base.Spelling;
import dev.surety.base.UserError;
import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.config.EvidenceSettings;
import dev.surety.config.Setting;
import dev.surety.ticket.Board;
import dev.surety.ticket.Fields;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Link;
import dev.surety.ticket.Ticket;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/// The options that set a ticket's fields, under beads' names.
final class TicketFlags {
  static final Flag ACTOR =
      Flag.value(
          "actor",
          "NAME",
          "Who does this. Defaults to $SURETY_ACTOR, $BD_ACTOR, then git's user.name.");
  static final Flag TYPE =
      Flag.value(
              "type",
              "TYPE",
              "task, bug, feature, epic, chore, decision, spike, story or milestone.")
          .withLetter('t');
  static final Flag PRIORITY =
      Flag.value("priority", "N", "0 (most urgent) to 4, or P0 to P4.").withLetter('p');
  static final Flag STATUS =
      Flag.value(
              "status", "STATUS", "open, in_progress, blocked, deferred, closed, pinned or hooked.")
          .withLetter('s');
  static final Flag ASSIGNEE = Flag.value("assignee", "NAME", "Who works on it.").withLetter('a');
  static final Flag PARENT = Flag.value("parent", "ID", "The ticket that it is part of.");
  static final Flag TITLE = Flag.value("title", "TEXT", "The title.");

  private static final Flag DESCRIPTION =
      Flag.value("description", "TEXT", "Why it exists.").withLetter('d');
  private static final Flag BODY_FILE =
      Flag.value("body-file", "FILE", "Read the description from FILE, or standard input for -.");
  private static final Flag DESIGN = Flag.value("design", "TEXT", "Design notes.");
  private static final Flag ACCEPTANCE =
      Flag.value("acceptance", "TEXT", "Acceptance criteria, as plain text.");
  private static final Flag NOTES = Flag.value("notes", "TEXT", "Notes.");
  private static final Flag OWNER = Flag.value("owner", "NAME", "Who answers for it.");
  private static final Flag EXTERNAL =
      Flag.value("external-ref", "TEXT", "Its name in another tracker.");
  private static final Flag SPEC_ID =
      Flag.value("spec-id", "TEXT", "A note of its spec. Only `ticket attach` binds one.");
  private static final Flag ESTIMATE =
      Flag.value("estimate", "MINUTES", "The expected effort.").withLetter('e');
  private static final Flag DUE =
      Flag.value("due", "WHEN", "A date, an RFC 3339 time, or an offset such as +2d.");
  private static final Flag DEFER =
      Flag.value("defer", "WHEN", "Keep it out of the ready list until then.");
  private static final Flag METADATA =
      Flag.value("metadata", "JSON", "An object whose fields are added to its metadata.");

  private TicketFlags() {}

  /// The options of both `create` and `update`, then `more`.
  static List<Flag> fieldFlags(Flag... more) {
    var flags =
        new ArrayList<>(
            List.of(
                TITLE,
                TYPE,
                PRIORITY,
                DESCRIPTION,
                BODY_FILE,
                DESIGN,
                ACCEPTANCE,
                NOTES,
                ASSIGNEE,
                OWNER,
                PARENT,
                EXTERNAL,
                SPEC_ID,
                ESTIMATE,
                DUE,
                DEFER,
                METADATA));
    Collections.addAll(flags, more);
    flags.add(ACTOR);
    return flags;
  }

  static Board board(Invocation call) {
    var store = call.store();
    return new Board(call.repository(), store);
  }

  static String actor(Invocation call) {
    return call.value(ACTOR)
        .filter(name -> !name.isBlank())
        .or(() -> call.host().variable("SURETY_ACTOR"))
        .or(() -> call.host().variable("BD_ACTOR"))
        .or(() ->
            call.repository()
                .git()
                .ask("config", "--get", "user.name")
                .filter(name -> !name.isBlank()))
        .or(() -> call.host().variable("USER"))
        .orElse("unknown");
  }

  /// The change that the options ask for. Input is read here, before any transaction starts.
  static UnaryOperator<Fields> edit(Invocation call) {
    var texts = new LinkedHashMap<String, Optional<String>>();
    texts.put("title", call.value(TITLE));
    texts.put(
        "description",
        call.value(BODY_FILE).map(file -> call.read(file, 4)).or(() -> call.value(DESCRIPTION)));
    texts.put("design", call.value(DESIGN));
    texts.put("acceptance_criteria", call.value(ACCEPTANCE));
    texts.put("notes", call.value(NOTES));
    texts.put("status", call.value(STATUS).map(status -> status(call, status)));
    texts.put("issue_type", call.value(TYPE).map(type -> type(call, type)));
    texts.put("assignee", call.value(ASSIGNEE));
    texts.put("owner", call.value(OWNER));
    texts.put("external_ref", call.value(EXTERNAL));
    texts.put("spec_id", call.value(SPEC_ID));
    texts.put("due_at", time(call, DUE));
    texts.put("defer_until", time(call, DEFER));
    var numbers = new LinkedHashMap<String, Optional<Integer>>();
    numbers.put("priority", priority(call, PRIORITY));
    numbers.put("estimated_minutes", call.count(ESTIMATE));
    var metadata =
        call.value(METADATA).map(json -> Fields.parse(json.replace('\n', ' ').replace('\r', ' ')));
    return before -> {
      var fields = before;
      for (var text : texts.entrySet()) {
        fields =
            text.getValue().isEmpty() ? fields : fields.with(text.getKey(), text.getValue().get());
      }
      for (var number : numbers.entrySet()) {
        fields =
            number.getValue().isEmpty()
                ? fields
                : fields.with(number.getKey(), number.getValue().get());
      }
      return metadata.isEmpty()
          ? fields
          : fields.with("metadata", fields.object("metadata").and(metadata.get()));
    };
  }

  /// The values of a flag that may be repeated, or list several with commas.
  static List<String> list(Invocation call, Flag flag) {
    return call.values(flag).stream()
        .flatMap(value -> Stream.of(value.split(",", -1)))
        .map(String::strip)
        .filter(value -> !value.isEmpty())
        .toList();
  }

  static Optional<Integer> priority(Invocation call, Flag flag) {
    return call.parsed(
        flag,
        "from 0 to 4",
        text ->
            Optional.of(text)
                .filter(typed -> typed.matches("[pP]?[0-4]"))
                .map(typed -> typed.charAt(typed.length() - 1) - '0'));
  }

  static String status(Invocation call, String status) {
    return known(
        call,
        status,
        Ticket.STATUSES,
        EvidenceSettings.STATUSES,
        Filter.ALL.status(List.of(status)));
  }

  static String type(Invocation call, String type) {
    return known(call, type, Ticket.TYPES, EvidenceSettings.TYPES, Filter.ALL.type(List.of(type)));
  }

  static String linkType(String type) {
    var spelt = type.replace('_', '-');
    if (!Link.TYPES.contains(spelt)) {
      throw new UserError(
          "Unknown dependency type " + type,
          "Did you mean " + Spelling.nearest(spelt, Link.TYPES) + "?");
    }
    return spelt;
  }

  /// A word that imported tickets already use is as good as a configured one.
  private static String known(
      Invocation call,
      String word,
      List<String> usual,
      Setting<List<String>> setting,
      Filter using) {
    if (usual.contains(word)
        || call.config().get(setting).contains(word)
        || board(call).count(using) > 0) {
      return word;
    }
    throw new UserError(
        "\"" + word + "\" is not one of " + String.join(", ", usual),
        "Did you mean "
            + Spelling.nearest(word, usual)
            + "? To add your own, set "
            + setting.key()
            + " in surety.toml.");
  }

  private static Optional<String> time(Invocation call, Flag flag) {
    return call.parsed(
        flag,
        "a date such as 2030-01-31, an RFC 3339 time, or an offset such as +2d",
        text ->
            text.isEmpty()
                ? Optional.of("")
                : instant(text, call.host().clock()).map(Instant::toString));
  }

  private static Optional<Instant> instant(String text, Clock clock) {
    var offset = Durations.parse(text.equals("tomorrow") ? "1d" : text.replaceFirst("^\\+", ""));
    try {
      return Optional.of(
          offset
              .map(clock.instant()::plus)
              .orElseGet(() ->
                  text.contains("T")
                      ? OffsetDateTime.parse(text).toInstant()
                      : LocalDate.parse(text).atStartOfDay(ZoneId.systemDefault()).toInstant()));
    } catch (DateTimeParseException _) {
      return Optional.empty();
    }
  }
}
