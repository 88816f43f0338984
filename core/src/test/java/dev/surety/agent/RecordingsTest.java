package dev.surety.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.surety.agent.backend.Assignment;
import dev.surety.agent.backend.Backends;
import dev.surety.agent.backend.OutputReading;
import dev.surety.config.Config;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Replays output of the real CLIs. Each answer of the server they ran against cost 100 uncached
/// input tokens, 50 read from the cache, 30 written to it and 20 of output. Gemini has no cache
/// writes, and had 5 more of thinking.
class RecordingsTest {
  private static final Path RECORDINGS = Path.of("src/test/resources/dev/surety/agent/recordings");

  private static OutputReading read(String cli, String output) {
    var agent = Agents.resolve(Config.DEFAULTS, cli);
    var reading =
        Backends.of(agent).reading(new Assignment(agent, true, "", "", RECORDINGS, RECORDINGS, 1));
    output.lines().forEach(line -> reading.line(line, 7));
    return reading;
  }

  private static String recorded(String name) throws IOException {
    var file = RECORDINGS.resolve(name);
    return Files.exists(file) ? Files.readString(file) : "";
  }

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "recordings/expected.csv", numLinesToSkip = 1)
  void getsItsOutcomeAndTelemetry(
      String name,
      int exit,
      Outcome outcome,
      boolean parsed,
      long answers,
      Double cost,
      Long turns,
      Long retries,
      String model,
      String stopReason,
      String toolCalls)
      throws IOException {
    var cli = name.substring(0, name.indexOf('/'));
    var reading = read(cli, recorded(name + ".jsonl"));
    var ending = reading.end(exit, recorded(name + ".stderr"));
    var used = reading.telemetry();

    assertThat(tuple(ending.outcome(), ending.parsed())).isEqualTo(tuple(outcome, parsed));
    assertThat(ending.detail().isEmpty()).isEqualTo(outcome == Outcome.FINISHED);
    var expected =
        cli.equals("gemini")
            ? new TokenCounts(150 * answers, 25 * answers, 50 * answers, null)
            : new TokenCounts(180 * answers, 20 * answers, 50 * answers, 30 * answers);
    assertThat(
            new TokenCounts(
                used.inputTokens(),
                used.outputTokens(),
                used.cacheReadTokens(),
                used.cacheWriteTokens()))
        .isEqualTo(answers == 0 ? TokenCounts.UNKNOWN : expected);
    assertThat(Optional.ofNullable(used.costUsd()).map(usd -> Math.round(usd * 1e7) / 1e7))
        .isEqualTo(Optional.ofNullable(cost));
    assertThat(tuple(used.turns(), used.retries(), used.model(), used.stopReason()))
        .isEqualTo(tuple(turns, retries, model, stopReason));
    assertThat(used.toolCalls() == null ? null : used.toolCalls().toString().replace(",", ""))
        .isEqualTo(toolCalls);
    assertThat(used.firstToolMs())
        .isEqualTo(toolCalls != null && toolCalls.contains("=") ? Long.valueOf(7) : null);
  }

  @Test
  void everyRecordingIsInTheTable() throws IOException {
    var table = recorded("expected.csv");
    try (var files = Files.walk(RECORDINGS)) {
      assertThat(
              files
                  .map(file -> RECORDINGS.relativize(file).toString())
                  .filter(name -> name.endsWith(".jsonl")))
          .isNotEmpty()
          .allMatch(name -> table.contains("\n" + name.replace(".jsonl", ",")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode"})
  void theClaimIsTheLastMessageAndNoiseIsPassedOver(String cli) throws IOException {
    var reading =
        read(
            cli,
            "Update available!\n{broken\n{\"type\": [1]}\n"
                + recorded(cli + "/success.jsonl").replace("\n", "\r\n"));

    assertThat(reading.end(0, "").outcome()).isEqualTo(Outcome.FINISHED);
    assertThat(reading.claim()).isEqualTo("Created canary.txt.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"claude", "codex", "gemini", "opencode"})
  void outputThatStopsEarlyOrChangedItsShapeIsNotParsed(String cli) throws IOException {
    var lines = recorded(cli + "/success.jsonl").lines().toList();
    var cut = read(cli, String.join("\n", lines.subList(0, lines.size() - 1))).end(0, "");
    var renamed =
        read(cli, String.join("\n", lines).replaceAll("(?i)tokens\"", "units\"")).end(0, "");

    assertThat(tuple(cut.outcome(), cut.parsed(), renamed.parsed()))
        .isEqualTo(tuple(Outcome.FAILED, false, false));
  }

  @Test
  void aSubscriptionsUsageLimitIsAQuotaAndNoRateLimit() throws IOException {
    var limit =
        "{\"type\":\"rate_limit_event\",\"rate_limit_info\":{\"status\":\"rejected\",\"resetsAt\":1800000000}}\n";
    var claude = read("claude", limit + recorded("claude/http-429.jsonl"));
    var codex =
        read(
            "codex",
            recorded("codex/quota.jsonl")
                .replace("Quota exceeded.", "You've hit your usage limit."));

    assertThat(claude.end(1, "").outcome()).isEqualTo(Outcome.QUOTA);
    assertThat(claude.resumeAt()).contains(Instant.ofEpochSecond(1_800_000_000));
    assertThat(codex.end(1, "").outcome()).isEqualTo(Outcome.QUOTA);
  }
}
