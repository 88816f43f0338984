package dev.surety.cli.evidence.ticket;

import dev.surety.cli.Flag;
import dev.surety.cli.Invocation;
import dev.surety.ticket.evidence.Exhibit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// What someone says they saw, in words or in a file.
final class Notes {
  static final Flag NOTE = Flag.value("note", "TEXT", "What was checked, and what was seen.");
  static final Flag FILE =
      Flag.value("file", "FILE", "A log or picture that shows it, of at most 15 MB.");

  private Notes() {}

  static String read(Invocation call) {
    var file =
        call.value(FILE)
            .map(name ->
                Exhibit.keep(call.directory().resolve(name), call.repository().stateDirectory()));
    return Stream.concat(call.value(NOTE).stream(), file.stream())
        .collect(Collectors.joining("\n"))
        .strip();
  }
}
