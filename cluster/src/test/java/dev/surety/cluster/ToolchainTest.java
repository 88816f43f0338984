package dev.surety.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.surety.base.Host;
import dev.surety.config.Config;
import dev.surety.git.Repository;
import dev.surety.testkit.TestRepository;
import java.nio.file.Path;
import java.time.Clock;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolchainTest {
  @ParameterizedTest
  @CsvSource({
    "command = 'A=1 no-such-runner {report}', no-such-runner",
    "command = '/no/such/runner', /no/such/runner",
    "command = 'cd sub && ./run', ''",
    "command = './run {files}', ''",
    "'command = \"no-such-runner\"\nsetup = \"make tools\"', ''"
  })
  void missesOnlyAProgramThatNothingWillProvide(
      String settings, String missing, @TempDir Path folder) {
    var checkout = new TestRepository(folder).write("run", "");
    checkout.commit("Start");
    var host = new Host(checkout.environment(), Clock.systemUTC());
    try (var repository = Repository.open(host, checkout.root())) {
      var config = Config.parse("[test]\n" + settings, "settings");
      assertThat(
              String.join(
                  " ", Toolchain.missing(repository.tree(repository.commit("HEAD")), config)))
          .isEqualTo(missing);
    }
  }
}
