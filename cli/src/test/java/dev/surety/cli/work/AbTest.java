package dev.surety.cli.work;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class AbTest {
  /// Prefers the side whose claim says "thorough", or with `first` whichever is shown first.
  private static final String JUDGE =
      """
      prompt=$(cat)
      case $prompt in *[Mm]aker* | *[Rr]ival* | *Co-Authored*) exit 1 ;; esac
      side=B
      case $1$prompt in first* | *thorough*"BEGIN CLAIM OF B"*) side=A ;; esac
      echo "{\\"dimensions\\": {\\"depth\\": \\"$side\\"}, \\"winner\\": \\"$side\\"}"
      """;

  private static final String REPORTS =
      """
      do: echo '{"cost_usd": 0.5}' > $SURETY_USAGE; echo 'Maker had a look.'
      vie: echo '{"cost_usd": 0.25}' > $SURETY_USAGE; printf 'Rival had a thorough look.\\nCo-Authored-By: someone'
      """;

  @TempDir Path folder;
  private Team team;

  @BeforeEach
  void addAChallengerAndTwoJudges() {
    team = new Team(folder, "");
    var script = folder.resolve("agents/judge.sh");
    var judges =
        "[agents.fair]\ncommand = [\"sh\", \"%s\"]\n[agents.biased]\ncommand = [\"sh\", \"%s\", \"first\"]\n"
            .formatted(script, script);
    team.repository
        .write("../agents/judge.sh", JUDGE)
        .write(
            "surety.toml",
            team.repository.read("surety.toml")
                + team.agent("rival", "vie")
                + "model = \"qwen3\"\n"
                + judges
                + "[ab]\ndimensions = \"depth\"\n")
        .commit("Add a challenger");
  }

  @Test
  void aJudgeWhoAlwaysPrefersTheFirstAnswerYieldsNoWinner() {
    var standing = compare("biased", spikes()).at("/memo/challengers/0");

    assertThat(standing.path("pairs").toString()).isEqualTo("{\"wins\":0,\"losses\":0,\"ties\":4}");
    assertThat(standing.at("/dimensions/depth/ties").asInt()).isEqualTo(4);
    assertThat(standing.path("winner").isNull()).isTrue();
    assertThat(standing.path("go").asBoolean()).isFalse();
  }

  @Test
  void aBetterChallengerGetsAGoFromAJudgeWhoSeesNoNames() {
    var tickets = spikes();
    var result = compare("fair", tickets);

    var memo = team.show(result.path("id").asString());
    assertThat(memo.isClosed()).isTrue();
    assertThat(memo.links()).hasSize(4);
    assertThat(memo.fields().text("description"))
        .startsWith("GO: rival against maker")
        .contains(
            "won 4, lost 0",
            "51–100%",
            "cost ratio: 0.50",
            "rival ran outside its own vendor's CLI");
    assertThat(team.show(tickets.getFirst()).fields().objects("comments").getFirst().text("text"))
        .contains("thorough");
    assertThat(team.surety("ab").check().out()).startsWith("GO: rival");
  }

  @Test
  void oneSideOfAWritePairLandsAndARejectedOrFailedSideLoses() {
    var won =
        team.ticket(
            "Add tax",
            Team.adds("tax") + "vie: echo 20 > vat.txt; echo 'Added a thor''ough vat.txt.'");
    var broke =
        team.ticket(
            "Add fee",
            Team.adds("fee")
                + "vie: echo cost > shop.txt; echo 'Made a thor''ough edit to shop.txt.'");
    var failed = team.ticket("Add tip", "do: exit 1\nvie: exit 1");

    var standing = compare("fair", List.of(won, broke, failed)).at("/memo/challengers/0");

    assertThat(standing.path("pairs").toString()).isEqualTo("{\"wins\":1,\"losses\":1,\"ties\":1}");
    assertThat(standing.path("faults").toString()).isEqualTo("{\"failed_runs\":1,\"rejected\":1}");
    assertThat(team.repository.git("diff", "--name-only", "main", "surety/landed").lines())
        .containsExactly("fee.txt", "vat.txt");
    assertThat(team.attempts(won).getLast().followUps()).hasSize(3);
    assertThat(team.labelled("verify")).hasSize(4);
    assertThat(team.show(failed).status()).isEqualTo("open");
  }

  @Test
  void aTicketThatIsTakenRefusesTheWholeComparison() {
    var free = team.adding("tax");
    var taken = team.adding("fee");
    team.surety("ticket", "update", taken, "-a", "ana").check();

    assertThat(team.surety("ab", free, taken, "--challenger", "rival").err())
        .contains("assigned to ana");
    assertThat(team.labelled("ab")).isEmpty();
    assertThat(team.show(free).status()).isEqualTo("open");
  }

  private List<String> spikes() {
    // The judge is shown the ticket too, so what each side will say is spelt in pieces.
    var script =
        REPORTS
            .replace("Maker", "Ma''ker")
            .replace("Rival", "Ri''val")
            .replace("thorough", "thor''ough")
            .replace("Co-", "Co''-");
    return IntStream.range(0, 4)
        .mapToObj(i -> team.ticket("spike", "Question " + i, script))
        .toList();
  }

  private JsonNode compare(String judge, List<String> tickets) {
    return team.json(
        Stream.concat(Stream.of("ab", "--challenger", "rival", "--judge", judge), tickets.stream())
            .toArray(String[]::new));
  }
}
