package dev.surety.work;

import dev.surety.agent.Role;
import dev.surety.base.Resources;
import dev.surety.base.Secrets;
import dev.surety.base.UserError;
import dev.surety.git.Commit;
import dev.surety.git.Tree;
import dev.surety.ticket.Filing;
import dev.surety.ticket.Ticket;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;

/// What an agent is told. Whatever another agent wrote stands between markers that it could not
/// have known.
public final class Brief {
  /// About 75,000 tokens.
  public static final int SECTION_LIMIT = 250_000;

  private final String marker = UUID.randomUUID().toString();
  private final StringBuilder text = new StringBuilder();

  public Brief(String instructions) {
    say(instructions);
  }

  /// Starts with the role's instructions: the base's own, or else those that Surety ships.
  static Brief of(Role role, Tree base) {
    return new Brief(
        replacement(role.id(), base)
            .orElseGet(() -> Resources.text(Brief.class, role.id() + ".txt")));
  }

  public static Optional<String> replacement(String role, Tree base) {
    var path = ".surety/roles/" + role + ".md";
    var text = base.text(path);
    if (text.isEmpty() && base.has(path)) {
      throw new UserError(
          path + " is not UTF-8 text of at most 4 MB", "Save it as UTF-8, and commit it.");
    }
    return text;
  }

  /// All that a ticket says, less Surety's own comments.
  public static String describe(Ticket ticket) {
    var fields = ticket.fields();
    var parts = new ArrayList<>(List.of(ticket.title(), fields.text("description")));
    for (var name : List.of("design", "acceptance_criteria", "notes")) {
      parts.add(
          fields.text(name).isBlank() ? "" : name.replace('_', ' ') + ": " + fields.text(name));
    }
    fields.objects("comments").stream()
        .filter(comment -> !comment.text("author").equals(Filing.SURETY))
        .forEach(comment -> parts.add("comment: " + comment.text("text")));
    return parts.stream().filter(part -> !part.isBlank()).collect(Collectors.joining("\n\n"));
  }

  /// Adds the ticket, and its spec if it has one.
  public Brief about(Ticket ticket, Site site, Commit base) {
    data("TICKET", describe(ticket));
    site.evidence(ticket, base)
        .dossier(ticket.id())
        .ifPresent(dossier -> data("SPEC", dossier.spec().text()));
    return this;
  }

  public Brief say(String words) {
    text.append(words.strip()).append("\n\n");
    return this;
  }

  /// Adds a section, unless it is empty. Secrets are removed, since the text goes to a vendor.
  public Brief data(String name, String body) {
    var clean = Secrets.redact(body).stripTrailing();
    var shown =
        clean.length() > SECTION_LIMIT ? clean.substring(0, SECTION_LIMIT) + "\n[cut here]" : clean;
    return shown.isEmpty()
        ? this
        : say("BEGIN " + name + " " + marker + "\n" + shown + "\nEND " + name + " " + marker);
  }

  /// Whether an answer repeats the data, so that any verdict in it may be the author's own.
  public boolean isEchoedIn(String answer) {
    return answer.contains(marker);
  }

  public String text() {
    return text.toString();
  }
}
