package dev.surety.work;

import dev.surety.agent.Runs;
import dev.surety.config.Config;
import dev.surety.config.WorkSettings;
import java.time.Clock;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/// What has been spent, against the budgets.
public record Spending(Runs runs, Config config, Clock clock) {
  public double today() {
    return runs.spentUsdOn(clock.instant());
  }

  /// Why nothing more may be spent today.
  Optional<String> dayIsSpent() {
    return leftToday() > 0
        ? Optional.empty()
        : Optional.of(
            "The daily budget of "
                + dollars(config.get(WorkSettings.DAILY_BUDGET))
                + " is spent. Wait for midnight UTC, or raise work.daily_budget");
  }

  /// Why nothing more may be spent on a ticket.
  public Optional<String> ticketIsSpent(String ticket, Instant since) {
    return leftFor(ticket, since) > 0
        ? Optional.empty()
        : Optional.of(
            "Its budget of "
                + dollars(config.get(WorkSettings.TICKET_BUDGET))
                + " (work.ticket_budget) is spent");
  }

  double left(String ticket, Instant since) {
    return Math.max(0.01, Math.min(leftToday(), leftFor(ticket, since)));
  }

  public static String dollars(double usd) {
    return String.format(Locale.ROOT, "$%.2f", usd);
  }

  private double leftToday() {
    return config.get(WorkSettings.DAILY_BUDGET) - today();
  }

  private double leftFor(String ticket, Instant since) {
    return config.get(WorkSettings.TICKET_BUDGET)
        - runs.spentUsd(Runs.Filter.ALL.ticket(ticket).since(since));
  }
}
