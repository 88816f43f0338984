package dev.surety.cli.demo;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// `surety demo`.
public final class DemoCommand implements Command {
  private record Result(String repository, String report, List<Tour.Step> steps) {}

  @Override
  public Usage usage() {
    return new Usage(
        "demo",
        "",
        "See the whole product in a minute, on a sample repository with scripted agents.",
        "surety demo");
  }

  @Override
  public Exit run(Invocation call) {
    var folder = newFolder(call.host());
    var sample = new Sample(call.host(), folder);
    sample.create();
    var site = folder.resolve("report");
    var steps = new Tour(sample, call.wantsJson() ? call.err() : call.out(), call.err()).give(site);
    call.print(
        new Result(sample.root().toString(), site.resolve("index.html").toString(), steps),
        _ -> {});
    return Exit.OK;
  }

  /// It is kept, since the report is in it.
  private static Path newFolder(Host host) {
    var parent = Path.of(host.variable("TMPDIR").orElse(System.getProperty("java.io.tmpdir")));
    try {
      return Files.createTempDirectory(parent, "surety-demo-").toRealPath();
    } catch (IOException e) {
      throw new UserError(
          "Cannot make a folder in " + parent, "Set TMPDIR to a folder that you can write to.", e);
    }
  }
}
