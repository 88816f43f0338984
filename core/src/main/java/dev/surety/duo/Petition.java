package dev.surety.duo;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.surety.base.Sha256;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.DuoSettings;
import dev.surety.forge.ForgeError;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/// Puts a text before a person inside GitLab, through the clerk's or the tailor's flow, and learns
/// their answer. A session belongs to the token's user, so that user is the one who answers.
public final class Petition {
  /// In both flows only the step behind the person's approval has this tool.
  private static final String RECORDING_TOOL = "create_issue_note";

  public enum State {
    WAITING,
    APPROVED,
    DECLINED;

    @JsonValue
    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /// Where the question stands. `session` is the address at which it is put.
  public record Answer(State state, String person, String session) {}

  /// @param shown the hash of the issue's description
  /// @param session null until the start request has a clear answer
  record Filed(int issue, String shown, String person, Flows.@Nullable Session session) {}

  private final Repository repository;
  private final Config config;
  private final Shadow shadow;
  private final Flows flows;
  private final String flow;
  private final String text;
  private final Memo<Filed> memo;

  /// The same text finds the same session again; any other is a new question.
  public Petition(Repository repository, Store store, Config config, String flow, String text) {
    this.repository = repository;
    this.config = config;
    this.flow = flow;
    this.text = text;
    shadow = Shadow.open(repository, config);
    flows = new Flows(shadow);
    memo =
        Memo.in(
            store,
            "petition-" + Sha256.of(shadow.id() + flow + text).substring(0, 16),
            Filed.class);
  }

  /// Starts the flow unless it has been, and waits at most `limit` for it to end.
  public Answer ask(String title, Duration limit, Consumer<String> waiting) {
    var filed = memo.exclusively(() -> memo.read().orElseGet(() -> file(title)));
    var session = filed.session();
    if (session == null) {
      throw new UserError(
          "An earlier start request got no clear answer, so its flow may be running",
          "Stop it at " + flows.sessionsUrl() + ", then ask again with --afresh.");
    }
    var url = flows.sessionsUrl() + "/" + session.id();
    waiting.accept(url);
    var status =
        new Poll(config.get(DuoSettings.POLL))
            .until(
                limit,
                () ->
                    Optional.of(flows.status(session))
                        .filter(Set.of("finished", "failed", "stopped")::contains));
    return new Answer(
        status.map(ended -> read(filed, session, ended, url)).orElse(State.WAITING),
        filed.person(),
        url);
  }

  /// Lets the same text be asked anew.
  public void forget() {
    memo.erase();
  }

  private State read(Filed filed, Flows.Session session, String status, String url) {
    var trace = Trace.read(flows.trace(session));
    if (status.equals("failed") || (status.equals("finished") && trace.tools() == null)) {
      throw new UserError(
          "The session " + url + " " + status + " without a readable answer",
          "Ask again with --afresh, or use `surety access`.");
    }
    if (!trace.succeeded().contains(RECORDING_TOOL)) {
      return State.DECLINED;
    }
    if (!hash(shadow.get("/issues/" + filed.issue())).equals(filed.shown())) {
      throw new UserError(
          "The issue that was approved in " + url + " has been edited", "Ask again with --afresh.");
    }
    return State.APPROVED;
  }

  private Filed file(String title) {
    var user = shadow.api().get("/user");
    var person =
        Stream.of("email", "username")
            .map(field -> user.path(field).asString(""))
            .filter(name -> !name.isEmpty())
            .findFirst();
    if (user.path("bot").asBoolean(false) || person.isEmpty()) {
      throw new UserError(
          "Only a person can approve, and this token is not a person's",
          "Set GITLAB_TOKEN to a token of your own.");
    }
    var _ = flows.naming(flow);
    if (!shadow.isFurnished()) {
      shadow.furnish(Toolchain.of(repository.tree("HEAD"), config).files(List.of()));
    }
    var issue =
        shadow.fileIssue(title, "Surety asks for a decision on this:", text, Shadow.APPROVAL_LABEL);
    int number = issue.path("iid").asInt(0);
    // Newer servers give a work item's address, which the flows' tools do not read.
    var request =
        flows.request(flow, shadow.project().url() + "/-/issues/" + number, shadow.defaultBranch());
    request.putAll(Map.of("issue_id", number, "allow_agent_to_request_user", true));
    memo.write(new Filed(number, hash(issue), person.get(), null));
    try {
      var filed = new Filed(number, hash(issue), person.get(), flows.start(flow, request));
      memo.write(filed);
      return filed;
    } catch (ForgeError e) {
      if (Flows.startedNothing(e)) {
        memo.erase();
      }
      throw e;
    }
  }

  private static String hash(JsonNode issue) {
    return Sha256.of(issue.path("description").asString(""));
  }
}
