package dev.surety.work;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/// The patrol's rounds, as work for the scheduler: one at the start, then one every ten minutes.
public final class Rounds implements Agenda {
  private static final Duration INTERVAL = Duration.ofMinutes(10);

  private final Site site;
  private final Crew crew;
  private volatile Instant due = Instant.MIN;

  public Rounds(Site site, Crew crew) {
    this.site = site;
    this.crew = crew;
  }

  @Override
  public List<Step> steps(Set<String> resting) {
    return site.now().isBefore(due)
        ? List.of()
        : List.of(new Step("patrol", Optional.empty(), this::patrol));
  }

  private void patrol() {
    due = site.now().plus(INTERVAL);
    crew.sweep();
    new Bugs(site).sweep();
    var agents = crew.roles().canaries();
    site.patrol().enrol(agents);
    var _ =
        site.patrol()
            .round(site.spending().dayIsSpent().isEmpty() ? agents : List.of(), crew::runner);
  }
}
