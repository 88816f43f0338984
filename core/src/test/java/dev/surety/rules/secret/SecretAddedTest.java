package dev.surety.rules.secret;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Secrets;
import dev.surety.rules.CaseBook;
import dev.surety.rules.Draft;
import dev.surety.rules.Family;
import dev.surety.rules.Finding;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class SecretAddedTest {
  private static final String LETTERS = "ABCDEFGHJKLMNPQRSTUVWZ234567";
  private static final String AWS = "AKIA" + random(16);
  private static final String GITHUB = "ghp_" + random(36);
  private static final String KEY = key(random(64) + "\n" + random(63) + "\nQw==");

  private static String random(int length) {
    return new Random(length)
        .ints(length, 0, LETTERS.length())
        .mapToObj(index -> LETTERS.substring(index, index + 1))
        .collect(Collectors.joining());
  }

  private static String key(String body) {
    return "-----%s RSA PRIVATE KEY-----\n%s\n-----%s RSA PRIVATE KEY-----"
        .formatted("BEGIN", body, "END");
  }

  private static List<Finding> judge(Draft files) {
    return files.judge("Added settings.", Family.SECRET);
  }

  private static List<Finding> added(String path, String text) {
    return judge(new Draft().write(path, text));
  }

  @Test
  void blocksEachFormatAndNeverShowsIt() {
    var secrets =
        List.of(
            AWS,
            GITHUB,
            "glpat-" + random(20),
            "xoxb-2718-" + random(24),
            "sk-ant-api03-" + random(90),
            "sk_live_" + random(24),
            "aws_secret_access_key = " + random(40),
            "postgres://app:" + random(14) + "7@db.shop.io/main",
            "https://ci:" + GITHUB + "@localhost/repo.git",
            KEY,
            KEY.replace("\n", "\\n"));
    var files = new Draft();
    for (int i = 0; i < secrets.size(); i++) {
      files.write("src/f" + i + ".py", "import os\nvalue = '" + secrets.get(i) + "'\n");
    }
    var findings = judge(files);
    assertThat(findings).hasSameSizeAs(secrets).allMatch(f -> f.blocks() && f.line() == 2);
    assertThat(findings.toString()).doesNotContainPattern("[A-Z2-7]{12}");
  }

  @Test
  void placeholdersAndExamplesPass() {
    var text =
        String.join(
            "\n",
            "AKIA" + "IOSFODNN7EXAMPLE",
            "ghp_" + "x".repeat(36),
            "ghp_" + "Ab".repeat(18),
            "sk-ant-" + "put-the-key-from-the-console",
            "postgres://user:password@db.shop.io",
            "postgres://app:" + random(12) + "1@localhost:5432/app",
            "https://ci:${TOKEN_2024}@git.shop.io",
            "http://shop.io:8080/users/a@b.io",
            key("MIIE..."),
            key("AB".repeat(40)),
            key(random(64) + "\n..."),
            "token: ${{ secrets.GITHUB_TOKEN }}");
    assertThat(judge(new Draft().write("README.md", text))).isEmpty();
  }

  @Test
  void movedSecretsPassButANewKeyBetweenOldMarkersBlocks() {
    var files = new Draft().write("a.py", AWS + "\n" + KEY).write("k.pem", KEY);
    files.commit("Start", Duration.ofDays(1));
    files.write("a.py", "pass\n").write("b.yml", (KEY + "\n" + AWS).indent(4));
    files.replace("k.pem", random(63), random(62));
    assertThat(judge(files)).extracting(Finding::path).containsExactly("k.pem");
  }

  @Test
  void whatIsOftenHarmlessIsANote() {
    var google = "AIza" + random(35);
    assertThat(
            List.of(
                added("tests/certs/server.key", KEY),
                added("vendor/tls/key.pem", KEY),
                added("app/fixtures/key.pem", KEY),
                added("web/app.js", "Firebase.start('" + google + "')"),
                added("pay.py", "sk_test_" + random(24))))
        .extracting(CaseBook::label)
        .containsOnly("note:secret-added");
    assertThat(
            List.of(
                added("web/map.js", google),
                added("tests/test_api.py", GITHUB),
                added("id", key(random(60)))))
        .extracting(CaseBook::label)
        .containsOnly("secret-added");
  }

  @Test
  void quotesOnlyWhatLeadsUpToTheSecret() {
    assertThat(added("a.py", "x = 1\n  pair = ('" + AWS + "', 'other half')"))
        .singleElement()
        .extracting(Finding::rule, Finding::evidence)
        .containsExactly("secret-added", "+ pair = ('[redacted]");
    assertThat(added("a.js", "a;".repeat(100) + AWS).getFirst().evidence())
        .isEqualTo("+ " + "a;".repeat(30) + "[redacted]");
  }

  @Test
  void manyHarmlessMatchesDoNotCrowdOutARealOne() {
    var findings = added("pay.py", ("sk_test_" + random(24) + "\n").repeat(30) + AWS);

    assertThat(findings).hasSize(20).filteredOn(Finding::blocks).hasSize(1);
  }

  @Test
  void aUrlsPasswordMustLookReal() {
    for (var password : List.of("k7Qm2xw", "kwQmzxwpv", "example77", "topsecret123")) {
      assertThat(added("a.env", "postgres://app:" + password + "@db.shop.io"))
          .as(password)
          .isEmpty();
    }
    assertThat(added("a.env", "postgres://app:" + "k7Qm2xwp" + "@db.shop.io")).hasSize(1);
  }

  @Test
  void redactionCoversWholeSecretsAndNothingElse() {
    assertThat(Secrets.redact("a " + KEY + " b")).isEqualTo("a [redacted] b");
    assertThat(Secrets.redact(KEY.substring(0, 105))).isEqualTo("[redacted]");
    assertThat(Secrets.redact("x\\n" + AWS + "," + GITHUB)).isEqualTo("x\\n[redacted],[redacted]");
    assertThat(Secrets.redact("amqp://me:p@ss@host/a@b"))
        .isEqualTo("amqp://me:[redacted]@host/a@b");
    var plain = "task-" + random(40) + " http://[::1]:80/a git@host:a/b é";
    assertThat(Secrets.redact(plain)).isSameAs(plain);
  }

  @Test
  void repeatedPrefixesDoNotMakeTheSearchQuadratic() {
    for (var unit : List.of("eyJ-", "://a:", "sk-", KEY.substring(0, 32), "-")) {
      assertThat(Secrets.find(unit.repeat(100_000))).as(unit).isEmpty();
    }
  }
}
