package dev.surety.testrun;

import dev.surety.base.Resources;
import dev.surety.config.TestSettings;
import dev.surety.sandbox.Shell;
import dev.surety.testrun.suite.Job;
import dev.surety.testrun.suite.Provision;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;

/// Starts `[test] services` in the run's own shell, so that they share its sandbox and its end.
final class Services {
  /// How the shell ends when a service does not come up.
  static final int FAILURE = 97;

  static final String FAILURE_TEXT = "surety: a service did not start";

  private Services() {}

  static void equip(Surroundings surroundings, Job job, Provision provision) {
    var services = surroundings.config().get(TestSettings.SERVICES);
    if (!services.isEmpty()) {
      var script = job.write("services.sh", Resources.text(Services.class, "services.sh"));
      provision.runFirst(". " + Shell.quote(script));
    }
    for (var service : services) {
      var start =
          service.start().matches("postgres(ql)?")
              ? postgres(surroundings, job, provision)
              : Shell.line(List.of("start_service", service.start(), service.ready()));
      provision.showProgramsIn(service.start());
      var complaint = Shell.quote(FAILURE_TEXT + ": " + service.start());
      provision.runFirst("%s || { echo %s; exit %d; }".formatted(start, complaint, FAILURE));
    }
  }

  /// The user and the database can be named as for PostgreSQL's container image.
  private static String postgres(Surroundings surroundings, Job job, Provision provision) {
    var user = surroundings.variables().getOrDefault("POSTGRES_USER", "postgres");
    var database = surroundings.variables().getOrDefault("POSTGRES_DB", user);
    int port = surroundings.sandbox().name().equals("bubblewrap") ? 5432 : freePort();
    provision.set("PGHOST", "127.0.0.1");
    provision.set("PGPORT", port);
    provision.set("PGUSER", user);
    provision.set("PGDATABASE", database);
    provision.set(
        "DATABASE_URL", "postgresql://%s@127.0.0.1:%d/%s".formatted(user, port, database));
    return "start_postgres " + Shell.quote(job.scratch().resolve("postgres"));
  }

  private static int freePort() {
    try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
