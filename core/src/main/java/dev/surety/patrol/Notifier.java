package dev.surety.patrol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Json;
import dev.surety.base.UserError;
import dev.surety.config.Config;
import dev.surety.config.WorkSettings;
import dev.surety.forge.Webhook;
import dev.surety.git.Repository;
import dev.surety.process.Program;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/// Sends alerts to the log, and to the configured command and webhook. A failure to send stops
/// nothing: it is logged.
public record Notifier(Repository repository, Config config, Consumer<String> log) {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  public void send(Alert alert) {
    log.accept(alert.text());
    var command = config.get(WorkSettings.NOTIFY_COMMAND);
    if (!command.isEmpty()) {
      attempt(() -> run(command, alert));
    }
    config.get(WorkSettings.NOTIFY_WEBHOOK).ifPresent(url -> attempt(() -> post(url, alert)));
  }

  private void run(List<String> command, Alert alert) {
    var finished =
        Program.of(repository.host(), command)
            .in(repository.root())
            .withVariable("SURETY_MESSAGE", alert.text().replace('\0', ' '))
            .withDeadline(PATIENCE)
            .run((Json.write(alert) + "\n").getBytes(UTF_8));
    if (!finished.succeeded()) {
      var ending =
          finished.timedOut()
              ? " did not finish in time"
              : " ended with status " + finished.exitCode();
      throw new UserError(command.getFirst() + ending, "Check notify.command.");
    }
  }

  private void post(String setting, Alert alert) {
    var host = repository.host();
    var url =
        setting.startsWith("$")
            ? host.variable(setting.substring(2, setting.length() - 1)).orElse("")
            : setting;
    // Chat services read angle brackets as mentions and links.
    var plain = alert.text().replace('<', '‹').replace('>', '›');
    Webhook.post(host, url, Json.write(new Alert(alert.event(), alert.ticket(), plain)));
  }

  private void attempt(Runnable sending) {
    try {
      sending.run();
    } catch (UserError e) {
      log.accept("A notification was not sent: " + e.getMessage() + ". " + e.hint());
    }
  }
}
