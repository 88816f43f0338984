package dev.surety.cli.evidence;

import static dev.surety.cli.Cli.surety;
import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Json;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TicketBoardTest {
  @TempDir Path folder;
  private TestRepository repository;

  @BeforeEach
  void start() {
    repository = new TestRepository(folder);
  }

  @Test
  void createUsesBeadsFlagsAndFieldNames() {
    var id =
        create(
            "Pay \"by\" card\033[2J",
            "-t",
            "bug",
            "-p",
            "P1",
            "-d",
            "Why\nnot",
            "-l",
            "a, b",
            "-e",
            "30",
            "--metadata",
            "{\"n\":\n1.10}",
            "--actor",
            "ada");
    var shown = ticket("show", id, "--json").check().out();

    assertThat(shown)
        .contains(
            "\"status\":\"open\"",
            "\"priority\":1",
            "\"issue_type\":\"bug\"",
            "\"description\":\"Why\\nnot\"",
            "\"labels\":[\"a\",\"b\"]",
            "\"estimated_minutes\":30",
            "\"metadata\":{\"n\":1.10}",
            "\"created_by\":\"ada\"");
    assertThat(ticket("show", id.substring("repo-".length())).check().out())
        .contains("Pay \"by\" card\\u001b[2J", "  Why\n  not");
    assertThat(create("Part", "--parent", id)).isEqualTo(id + ".1");
    assertThat(repository.git("status", "--porcelain")).isEmpty();
  }

  @Test
  void badInputIsNamedAndCreatesNothing() {
    assertThat(ticket("create", "x", "-t", "bgu").exits(1).err()).contains("Did you mean bug?");
    assertThat(ticket("create", "x", "-p", "5").exits(1).err()).contains("from 0 to 4");
    assertThat(ticket("create", "é".repeat(251)).exits(1).err()).contains("500 bytes");
    assertThat(ticket("create", "x", "--deps", "absent").exits(1).err())
        .contains("No ticket has the id absent");
    assertThat(ticket("create", "x", "--defer", "01/02/2030").exits(1).err())
        .contains("2030-01-31");
    assertThat(ids("list", "--all")).isEmpty();
  }

  @Test
  void dependenciesDecideWhatIsReadyAndCyclesAreRefused() {
    var base = create("Base");
    var after = create("After", "--deps", base);
    var before = create("Before", "--deps", "blocks:" + base);
    create("Later", "--defer", "+2d");

    assertThat(ids("ready")).containsExactly(before);
    assertThat(ticket("blocked", "--json").out()).contains("\"blocked_by\":[\"" + base + "\"]");
    assertThat(ticket("dep", "add", before, after).exits(2).err())
        .contains(String.join(" -> ", before, after, base, before));
    assertThat(ticket("dep", "add", base, base).exits(2).err()).contains("cycle");
    ticket("dep", "add", before, after, "-t", "related").check();
    assertThat(ids("dep", "tree", after)).containsExactly(after, base, before, after);
    assertThat(ids("dep", "list", base, "--direction", "up")).containsExactly(after);

    assertThat(ticket("close", base).exits(2).err()).contains("still waits for " + before);
    ticket("close", before, base, "--reason", "Done").check();
    assertThat(ids("ready")).containsExactly(after);
    assertThat(ticket("reopen", base, "--json").out()).doesNotContain("closed_at", "close_reason");
    ticket("dep", "remove", after, base).check();
    assertThat(ids("ready")).containsExactlyInAnyOrder(after, base);
  }

  @Test
  void anEpicWithOpenChildrenClosesOnlyByForce() {
    var epic = create("Epic", "-t", "epic");
    create("Part", "--parent", epic);
    ticket("update", epic, "--status", "closed").exits(2);
    assertThat(ticket("close", epic, "--force", "--json").check().out()).contains("closed_at");
  }

  @Test
  void aTicketIsClaimedOnceAndInOrderOfPriority() {
    create("For another", "-p", "0", "-a", "bo");
    var usual = create("Usual");
    var urgent = create("Urgent", "-p", "1");

    assertThat(ids("ready", "--claim", "--actor", "ada")).containsExactly(urgent);
    assertThat(ticket("update", urgent, "--claim", "--actor", "bo").exits(2).err())
        .contains("assigned to ada");
    assertThat(ids("ready", "--claim", "--actor", "ada")).containsExactly(usual);
    assertThat(ids("ready", "--claim", "--actor", "ada")).isEmpty();
    assertThat(ids("list", "--status", "in_progress", "-a", "ada")).containsExactly(urgent, usual);
  }

  @Test
  void updatesAndFiltersAgree() {
    var one = create("One", "-l", "a");
    var two = create("100% two");
    ticket("update", one, two, "--add-label", "b", "--append-notes", "seen").check();
    ticket("label", "remove", two, "b").check();
    ticket("comment", one, "Looks", "right").check();
    ticket("update", two, "absent", "--title", "Lost").exits(1);

    assertThat(ids("list", "-l", "a,b")).containsExactly(one);
    assertThat(ids("list", "--exclude-label", "b")).containsExactly(two);
    assertThat(ids("list", "--title-contains", "%")).containsExactly(two);
    assertThat(ticket("list", "-n", "1").err()).contains("1 more ticket left out");
    assertThat(ticket("show", one, "--json").out())
        .contains("\"text\":\"Looks right\"", "\"comment_count\":1", "\"notes\":\"seen\"");
  }

  private String create(String... arguments) {
    return ticket(
            Stream.concat(Stream.of("create", "--silent"), Stream.of(arguments))
                .toArray(String[]::new))
        .check()
        .out()
        .strip();
  }

  private List<String> ids(String... arguments) {
    var listed =
        ticket(Stream.concat(Stream.of(arguments), Stream.of("--json")).toArray(String[]::new))
            .check()
            .out();
    return Json.tree(listed).valueStream().map(ticket -> ticket.path("id").asString()).toList();
  }

  private Transcript ticket(String... arguments) {
    return surety(
        repository,
        Stream.concat(Stream.of("ticket"), Stream.of(arguments)).toArray(String[]::new));
  }
}
