package dev.surety.cli.work;

import dev.surety.base.Host;
import dev.surety.base.Json;
import dev.surety.cli.Cli;
import dev.surety.git.Repository;
import dev.surety.store.Store;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import dev.surety.ticket.Board;
import dev.surety.ticket.Filter;
import dev.surety.ticket.Ticket;
import dev.surety.work.Attempt;
import dev.surety.work.Attempts;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/// A small project with scripted agents. The builder runs the `do:` lines of its ticket as shell,
/// and each judge those that start with its role, so a ticket says how everyone will behave.
public final class Team {
  private static final String ACCEPT = "{\"verdict\": \"accept\", \"findings\": []}";

  private static final String AGENT =
      """
      prompt=$(cat)
      script=$(printf '%s\\n' "$prompt" | sed -n "s/^$1: //p")
      reject() {
        printf '{"verdict": "reject", "findings": [{"path": "%s", "quote": "%s", "message": "%s"}]}' "$1" "$2" "$3"
        exit
      }
      eval "$script"
      case $SURETY_ROLE in builder | scout | canary) ;; *) echo 'ACCEPT' ;; esac
      """
          .replace("ACCEPT", ACCEPT);

  /// Each file of `checks/` is a test, which is skipped if it ends with status 77.
  private static final String RUNNER =
      """
      status=0
      {
        echo '<testsuite>'
        for check in checks/*; do
          sh "$check" >&2
          case $? in 0) end= ;; 77) end='<skipped/>' ;; *) end='<failure/>' status=1 ;; esac
          echo "<testcase name='${check#*/}'>$end</testcase>"
        done
        echo '</testsuite>'
      } >"$1"
      exit $status
      """;

  public final TestRepository repository;
  public final Path folder;

  /// `settings` follow a `[work]` heading.
  public Team(Path folder, String settings) {
    Tools.require("bwrap");
    this.folder = folder;
    repository = new TestRepository(folder);
    repository.write("../agents/agent.sh", AGENT);
    repository
        .write("run-checks", RUNNER)
        .write("checks/price", "grep -q price shop.txt\n")
        .write("shop.txt", "price 10\n");
    repository.write(
        "surety.toml",
        "test.command = \"sh run-checks {report}\"\n"
            + "roles = { builder = \"maker\", reviewer = \"critic\", guardian = \"warden\", scout = \"maker\" }\n"
            + agent("maker", "do")
            + agent("critic", "review")
            + agent("warden", "verify")
            + "[work]\n"
            + settings
            + "\n");
    repository.commit("Start the shop", Duration.ofDays(60));
  }

  public String agent(String name, String cue) {
    return "[agents.%s]\ncommand = [\"sh\", \"%s\", \"%s\"]\nretries = 0\n"
        .formatted(name, folder.resolve("agents/agent.sh"), cue);
  }

  public Transcript surety(String... arguments) {
    return Cli.surety(repository, arguments);
  }

  public JsonNode json(String... arguments) {
    return Json.tree(
        surety(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
            .check()
            .out());
  }

  public JsonNode work() {
    return json("work");
  }

  public JsonNode workAt(Clock clock) {
    return Json.tree(Cli.at(clock, repository, "work", "--json").check().out());
  }

  public String ticket(String title, String script) {
    return ticket("task", title, script);
  }

  public String ticket(String type, String title, String script) {
    return json("ticket", "create", title, "-t", type, "-d", script).path("id").asString();
  }

  /// A ticket that is done by adding one file.
  public String adding(String name) {
    return ticket("Add " + name, adds(name));
  }

  public static String adds(String name) {
    return "do: echo " + name + " > " + name + ".txt; echo 'Added " + name + ".txt.'\n";
  }

  public Ticket show(String id) {
    return read((git, store) -> new Board(git, store).require(id));
  }

  public List<Ticket> labelled(String label) {
    return read((git, store) -> new Board(git, store).list(Filter.ALL.label(List.of(label))));
  }

  public List<Attempt> attempts(String id) {
    return read((_, store) -> new Attempts(store).of(id));
  }

  public List<String> states(String id) {
    return attempts(id).stream().map(attempt -> attempt.state().id()).toList();
  }

  /// The subjects of what has landed and is not on `main`, oldest first.
  public List<String> landed() {
    return repository
        .git("log", "--reverse", "--no-merges", "--format=%s", "main..surety/landed")
        .lines()
        .toList();
  }

  public <T> T read(BiFunction<Repository, Store, T> reader) {
    try (var git =
            Repository.open(
                new Host(repository.environment(), Clock.systemUTC()), repository.root());
        var store = Store.open(git.stateDirectory())) {
      return reader.apply(git, store);
    }
  }
}
