package dev.surety.gate.guard;

import dev.surety.forge.ForgeKind;
import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Call;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/// `gh`, `glab`, and Gitea's and Forgejo's `tea` and `fj`.
final class ForgeClients {
  private static final String REPOSITORY = "-R --repo";
  private static final String GH_VALUED =
      REPOSITORY + " -A --author-email -b --body -F --body-file -t --subject --match-head-commit";
  private static final String GLAB_VALUED =
      REPOSITORY + " -m --message --squash-message --sha --description -t --title";

  private ForgeClients() {}

  static List<Act> read(Shell shell, Call call, String client) {
    var valued = client.equals("glab") ? GLAB_VALUED : GH_VALUED + " --hostname --style --login";
    var arguments = Arguments.of(call.arguments(), valued);
    var topic = arguments.operand(0);
    if (topic.equals("api")) {
      return api(shell, call, client).acts(shell);
    }
    if (arguments.has("-h --help")) {
      return List.of();
    }
    if (topic.equals("alias")) {
      return alias(shell, call, arguments);
    }
    // With no destination it updates only the clone.
    if (topic.equals("repo") && arguments.operand(1).equals("sync")) {
      var sync = Arguments.of(call.arguments(), "-b --branch -s --source");
      return sync.operand(2).isEmpty()
          ? List.of()
          : List.of(new Act.Write(sync.value("-b --branch").map(Word::text).orElse("")));
    }
    boolean aboutRequests = Arguments.lists("pr mr pulls pull", topic);
    var action = arguments.operand(1);
    if ((aboutRequests && action.contains(Word.UNKNOWN))
        || (topic.contains(Word.UNKNOWN)
            && (action.isEmpty() || action.equals("merge") || action.contains(Word.UNKNOWN)))) {
      return List.of(
          Merges.unverifiable("runs a " + client + " command that is chosen only at run time"));
    }
    if (!aboutRequests) {
      return List.of();
    }
    var act =
        switch (client) {
          case "gh" -> gitHub(shell, arguments);
          case "glab" -> gitLab(shell, call, arguments);
          default ->
              Optional.of(
                      Merges.unverifiable("merges with " + client + ", which cannot pin a head"))
                  .filter(_ -> action.equals("merge") || action.equals("m"));
        };
    return act.stream().toList();
  }

  private static Optional<Act> gitHub(Shell shell, Arguments arguments) {
    if (arguments.operand(1).equals("merge") && !arguments.has("--disable-auto")) {
      return Optional.of(merge(shell, ForgeKind.GITHUB, arguments, "--match-head-commit"));
    }
    return arguments.operand(1).equals("review") && arguments.has("--approve -a")
        ? Optional.of(review(shell, ForgeKind.GITHUB, arguments))
        : Optional.empty();
  }

  private static Optional<Act> gitLab(Shell shell, Call call, Arguments arguments) {
    return switch (arguments.operand(1)) {
      case "merge", "accept" -> Optional.of(merge(shell, ForgeKind.GITLAB, arguments, "--sha"));
      case "approve" -> Optional.of(review(shell, ForgeKind.GITLAB, arguments));
      case "create", "new", "update", "note", "comment" -> {
        var texts =
            Arguments.of(call.arguments(), GLAB_VALUED + " -d")
                .values("-m --message -d --description");
        yield arguments.has("--auto-merge")
            ? Optional.of(
                Merges.unverifiable("asks GitLab to merge later, whatever the head is by then"))
            : Merges.quickAction(Word.joined(texts, "\n").text());
      }
      default -> Optional.empty();
    };
  }

  private static Act merge(Shell shell, ForgeKind forge, Arguments arguments, String pin) {
    return Merges.of(
        shell,
        forge,
        arguments.value(REPOSITORY),
        arguments.operandsFrom(2),
        arguments.value(pin),
        pin + " ");
  }

  private static Act review(Shell shell, ForgeKind forge, Arguments arguments) {
    return new Act.Review(
        Merges.target(
            shell, forge, arguments.value(REPOSITORY), Word.literal(arguments.operand(2))));
  }

  /// An alias is judged where it is made, since its later use shows nothing.
  private static List<Act> alias(Shell shell, Call call, Arguments arguments) {
    var expansion = arguments.operand(2).isEmpty() ? "" : arguments.operand(3);
    if (arguments.operand(1).equals("import")) {
      var file = arguments.operands().size() > 2 ? arguments.operand(2) : "-";
      var aliases = shell.workplace().read(file, call.input());
      return aliases.contains(Word.UNKNOWN) || Screen.mayMerge(aliases)
          ? List.of(Merges.unverifiable("imports aliases that may merge"))
          : List.of();
    }
    if (arguments.operand(1).equals("set")) {
      var text = expansion.equals("-") ? call.input().strip() : expansion;
      boolean isScript = text.startsWith("!") || arguments.has("-s --shell");
      var script = isScript ? text.replaceFirst("^!", "") : call.program() + " " + text + " \"$@\"";
      shell.withParameters(List.of(), () -> shell.run(new Word(script, true), ""));
    }
    return List.of();
  }

  private static ApiCall api(Shell shell, Call call, String client) {
    var arguments =
        Arguments.of(
            call.arguments(),
            REPOSITORY
                + " -X --method -f --raw-field -F --field -H --header --input --hostname -q --jq -t --template -p --preview --cache");
    var fields = new HashMap<String, Word>();
    arguments.values("-f --raw-field").forEach(field -> Fields.addPair(fields, field));
    for (var field : arguments.values("-F --field")) {
      var parts = field.text().split("=@", 2);
      Fields.addPair(
          fields,
          parts.length == 2
              ? field.with(parts[0] + "=" + shell.workplace().read(parts[1], call.input()))
              : field);
    }
    var body = arguments.value("--input");
    body.ifPresent(file ->
        Fields.addBody(fields, new Word(shell.workplace().read(file.text(), call.input()), true)));
    var method =
        arguments
            .value("-X --method")
            .map(Word::text)
            .orElse(fields.isEmpty() && body.isEmpty() ? "GET" : "POST");
    var endpoints = arguments.has("-h --help") ? List.<Word>of() : arguments.operandsFrom(1);
    if (endpoints.stream().anyMatch(endpoint -> endpoint.text().equals(Word.UNKNOWN))
        && method.equalsIgnoreCase("PUT")) {
      endpoints = List.of(Word.literal("pulls/" + Word.UNKNOWN + "/merge"));
    }
    arguments
        .value("--hostname")
        .ifPresent(
            host -> shell.assign(client.equals("glab") ? "GITLAB_HOST" : "GH_HOST", host.text()));
    return new ApiCall(
        method, endpoints, fields, client.equals("tea") ? "-f head_commit_id=" : "-f sha=");
  }
}
