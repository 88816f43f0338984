package dev.surety.ticket;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.UserError;
import dev.surety.ledger.Clone;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Seeded boards with fields that Surety does not know.
class BeadsPropertyTest {
  private static final List<String> SCALARS =
      List.of(
          "null",
          "true",
          "-0",
          "1.50",
          "1E+400",
          "12345678901234567890123",
          "\"\"",
          "\"é🍵\u2028\"",
          "\"\\u00e9\\n\\\"\\\\\\/\\u0000\"",
          "\"\\ud800\"",
          "\"}],\"");

  @TempDir Path folder;
  private final Random random = new Random(6);
  private final List<String> lines = IntStream.range(0, 150).mapToObj(this::ticket).toList();
  private Clone clone;

  @BeforeEach
  void open() {
    clone = Clone.in(folder);
  }

  @AfterEach
  void close() {
    clone.close();
  }

  @Test
  void anImportComesBackByteForByteAndEditsKeepWhatTheyDoNotTouch() {
    assertThat(load(lines).created()).isEqualTo(lines.size());
    assertThat(export()).isEqualTo(lines);

    var board = new Board(clone.repository(), clone.store());
    for (var line : lines) {
      var given = Fields.parse(line);
      var id = given.text("id");
      var edited =
          random.nextBoolean() ? board.comment(id, "ada", "\"\n\0") : board.close(id, "Done", true);

      assertThat(given.names())
          .allSatisfy(name -> assertThat(edited.fields().raw(name)).isEqualTo(given.raw(name)));
      assertThat(Fields.parse(edited.json()).names()).contains("status", "priority", "issue_type");
    }
    var exported = export();
    assertThat(load(exported).unchanged()).isEqualTo(lines.size());
    assertThat(export()).isEqualTo(exported);
  }

  @Test
  void aLineCutShortAnywhereIsNamedAndNothingIsImported() {
    for (int round = 0; round < 40; round++) {
      var damaged = new ArrayList<>(lines.subList(0, 10));
      int at = random.nextInt(damaged.size());
      damaged.set(at, lines.get(at).substring(0, 1 + random.nextInt(lines.get(at).length() - 1)));

      assertThatThrownBy(() -> load(damaged))
          .isInstanceOf(UserError.class)
          .hasMessageStartingWith("input, line " + (at + 1) + ": ");
      assertThat(export()).isEmpty();
    }
  }

  @Test
  void aTimeTooFarOffToStoreIsABadLine() {
    assertThatThrownBy(() ->
            load(
                List.of(
                    "{\"id\":\"x\",\"title\":\"T\",\"defer_until\":\"+999999-01-01T00:00:00Z\"}")))
        .hasMessageContaining("line 1: defer_until must lie between");
  }

  private String ticket(int number) {
    var fields =
        new ArrayList<>(
            List.of(
                "\"id\":\"t-" + number + "\"",
                "\"title\":\"T\\t" + number + "\"",
                "\"mood\":" + value(3),
                "\"ü \\\"\":" + value(3)));
    if (number > 0 && random.nextBoolean()) {
      fields.add(
          "\"dependencies\":[{\"depends_on_id\":\"t-"
              + random.nextInt(number)
              + "\",\"why\":"
              + value(1)
              + "}]");
    }
    Collections.shuffle(fields, random);
    return "{" + String.join(",", fields) + "}";
  }

  private String value(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(3)) {
      case 0 -> SCALARS.get(random.nextInt(SCALARS.size()));
      case 1 -> "[" + value(depth - 1) + " , " + value(depth - 1) + "]";
      default -> "{\"status\":" + value(depth - 1) + ",\"priority\":{},\"issue_type\":[]}";
    };
  }

  private BeadsFile.Imported load(List<String> file) {
    return new BeadsFile(clone.repository(), clone.store())
        .load(new ByteArrayInputStream(String.join("\n", file).getBytes(UTF_8)), "input", false);
  }

  private List<String> export() {
    var exported = new ArrayList<String>();
    new BeadsFile(clone.repository(), clone.store()).export(exported::add);
    return exported;
  }
}
