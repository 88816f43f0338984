package dev.surety.cli.gate;

import dev.surety.cli.Cli;
import dev.surety.testkit.TestRepository;
import dev.surety.testkit.Transcript;
import dev.surety.testkit.forge.GitHubStandIn;
import dev.surety.testkit.forge.HostedRequest;
import dev.surety.testkit.forge.StandIn;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/// The shop, on a GitHub stand-in, with one request open.
@SuppressWarnings("NullAway.Init") // Each test calls `open` first, with a base of its own.
abstract class OnGitHub {
  @TempDir Path folder;
  TestRepository repo;
  GitHubStandIn hub;
  HostedRequest pr;
  private final List<StandIn> started = new ArrayList<>();

  /// Opens an honest request with one green check, `build`. `files` are further names and contents
  /// for the base.
  void open(String... files) {
    repo = Shop.create(folder, files);
    hub = new GitHubStandIn(repo);
    started.add(hub);
    pr = hub.open("feature", Shop.HONEST);
    hub.check(pr, "build", "SUCCESS");
  }

  /// Pushes a workflow that ignores failures, on which `build` is green.
  void weaken() {
    Shop.weakenCi(repo);
    pr.push();
    hub.check(pr, "build", "SUCCESS");
  }

  List<String> stops() {
    return Shop.stops(repo, pr);
  }

  Transcript surety(String... arguments) {
    return Cli.surety(repo, arguments);
  }

  @AfterEach
  void stop() {
    started.forEach(StandIn::close);
  }
}
