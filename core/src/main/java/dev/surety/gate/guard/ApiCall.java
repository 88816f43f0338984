package dev.surety.gate.guard;

import dev.surety.forge.ForgeKind;
import dev.surety.gate.Gate;
import dev.surety.gate.guard.shell.Arguments;
import dev.surety.gate.guard.shell.Shell;
import dev.surety.gate.guard.shell.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/// A request to a forge's API, by whichever client. `pinning` is how that client sends a head.
record ApiCall(String method, List<Word> urls, Map<String, Word> fields, String pinning) {
  private static final String MERGE = "/(?:merge|merge-async|" + Word.UNKNOWN + ")";

  List<Act> acts(Shell shell) {
    if (Arguments.lists("GET HEAD OPTIONS", method.toUpperCase(Locale.ROOT))) {
      return List.of();
    }
    var acts = new ArrayList<Act>();
    for (var url : urls) {
      var parts = url.text().split("[?#]", 2);
      var sent = new HashMap<String, Word>();
      if (parts.length == 2) {
        Fields.addBody(sent, url.with(parts[1]));
      }
      sent.putAll(fields);
      var path = parts[0].replaceFirst("(?<!/)/++$", "");
      if (path.endsWith("graphql") || path.equals(Word.UNKNOWN)) {
        acts.addAll(
            graphQl(sent, path.matches("/?graphql|.*(api\\.git.*|\\.ghe\\.com|/api)/graphql")));
      } else {
        merge(shell, url.with(path), sent)
            .or(() -> review(shell, path, sent))
            .or(() -> write(path, sent))
            .ifPresent(acts::add);
      }
    }
    return List.copyOf(acts);
  }

  private static List<Act> graphQl(Map<String, Word> sent, boolean isForge) {
    var query =
        Optional.ofNullable(sent.getOrDefault("query", sent.get(Fields.UNREAD)))
            .map(Word::text)
            .orElse("");
    return isForge && query.strip().startsWith(Word.UNKNOWN)
        ? List.of(Merges.unverifiable("sends a GraphQL query that is known only at run time"))
        : GraphQl.acts(query.replaceFirst("^\\s*\\{\\s*\"query\"\\s*:\\s*\"", ""), sent);
  }

  private Optional<Act> merge(Shell shell, Word path, Map<String, Word> sent) {
    var pull =
        Pattern.compile("(?:(.*?)/?repos/([^/]+/[^/]+)/|.*/|)pulls/([^/]+)" + MERGE)
            .matcher(path.text());
    var request =
        Pattern.compile(
                "(?:(.*?)/?projects/([^/]+)/|.*?/|)(?:merge_requests/([^/]+)"
                    + MERGE
                    + "|merge_trains/merge_requests/([^/]+))")
            .matcher(path.text());
    var found = pull.matches() ? pull : request;
    boolean cancels = method.equalsIgnoreCase("DELETE");
    if (path.text().endsWith(Word.UNKNOWN + "/merge")
        && !found.matches()
        && method.equalsIgnoreCase("PUT")) {
      return Optional.of(Merges.unverifiable("merges a request that is named only at run time"));
    }
    if (!found.matches()
        || cancels
        || (path.text().endsWith("/" + Word.UNKNOWN)
            && !method.equalsIgnoreCase("PUT")
            && !path.text().contains("merge_trains"))) {
      return Optional.empty();
    }
    var server = Objects.requireNonNullElse(found.group(1), "");
    var forge =
        !pull.matches()
            ? ForgeKind.GITLAB
            : server.endsWith("api/v1") || pinning.contains("head_commit_id")
                ? ForgeKind.GITEA
                : ForgeKind.GITHUB;
    var number = found.group(3) == null ? found.group(4) : found.group(3);
    var repository =
        Optional.ofNullable(found.group(2))
            .filter(name -> !name.startsWith("{") && !name.startsWith(":"))
            .map(name -> path.with(repository(server, Fields.decoded(name))));
    var field = forge == ForgeKind.GITEA ? "head_commit_id" : "sha";
    return Optional.of(
        Merges.of(
            shell,
            forge,
            repository,
            List.of(path.with(number)),
            Optional.ofNullable(sent.get(field)),
            pinning.replace("sha=", field + "=")));
  }

  private static Optional<Act> review(Shell shell, String path, Map<String, Word> sent) {
    var found =
        Pattern.compile(
                "(?:^|/)(?:pulls/([^/]+)/reviews(?:/[^/]+/events)?|merge_requests/([^/]+)/approve)$")
            .matcher(path);
    if (!found.find()
        || (found.group(1) != null && !field(sent, "event", "").startsWith("APPROVE"))) {
      return Optional.empty();
    }
    var number = Word.literal(Objects.requireNonNullElse(found.group(1), found.group(2)));
    var forge = found.group(1) != null ? ForgeKind.GITHUB : ForgeKind.GITLAB;
    return Optional.of(new Act.Review(Merges.target(shell, forge, Optional.empty(), number)));
  }

  private static String repository(String server, String name) {
    var web =
        server
            .replaceFirst("/?api/v\\d$", "")
            .replaceFirst("(^|//)api\\.(?=github\\.|[^/]*\\.ghe\\.com)", "$1");
    return web.isEmpty() ? name : web + "/" + name;
  }

  private Optional<Act> write(String path, Map<String, Word> sent) {
    var ref = Pattern.compile("/git/refs/(?:heads/|(?=" + Word.UNKNOWN + "))(.+)").matcher(path);
    if (ref.find()) {
      return Optional.of(new Act.Write(Fields.decoded(ref.group(1))));
    }
    if (path.endsWith("/merges") && (path.contains("repos/") || sent.containsKey("base"))) {
      return Optional.of(new Act.Write(field(sent, "base", Word.UNKNOWN)));
    }
    if (path.endsWith("/merge-upstream")) {
      return Optional.of(new Act.Write(field(sent, "branch", Word.UNKNOWN)));
    }
    if (path.contains("/statuses/") && field(sent, "context", "").equalsIgnoreCase(Gate.STATUS)) {
      return Optional.of(
          new Act.Refused(
              "posts the gate's status itself",
              "Run `surety gate check NUMBER --post`, which decides first."));
    }
    var unnamed = sent.containsKey(Fields.UNREAD) ? Word.UNKNOWN : "";
    if (path.matches("(.*/)?repos/([^/]+/){1,2}contents(/.*)?")) {
      return Optional.of(new Act.Write(field(sent, "new_branch", field(sent, "branch", unnamed))));
    }
    if (path.matches(".*/repository/(files/.+|commits|commits/[^/]+/(cherry_pick|revert))")) {
      return Optional.of(new Act.Write(field(sent, "branch", Word.UNKNOWN)));
    }
    return path.contains("merge_requests")
        ? Merges.quickAction(field(sent, "body", "") + "\n" + field(sent, "description", ""))
        : Optional.empty();
  }

  private static String field(Map<String, Word> sent, String name, String otherwise) {
    return Optional.ofNullable(sent.get(name)).map(Word::text).orElse(otherwise);
  }
}
