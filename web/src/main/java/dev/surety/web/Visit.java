package dev.surety.web;

import dev.surety.work.Attempt;
import java.util.function.Function;

/// One rendering of one page: what it shows, and how it links to the others.
///
/// @param links gives the relative URL of a page
/// @param served whether a server is behind it, so that it can search and stay current
public record Visit(Sources sources, Route route, Function<Route, String> links, boolean served) {
  public String to(Route target) {
    return links.apply(target);
  }

  public String ticket(String id) {
    return to(Route.Page.TICKET.of(id));
  }

  public String attempt(Attempt attempt) {
    return to(Route.Page.ATTEMPT.of(attempt.ticket() + "." + attempt.number()));
  }

  public String commit(String id) {
    return to(Route.Page.COMMIT.of(id));
  }

  public String run(String id) {
    return to(Route.Page.RUN.of(id));
  }

  public String trial(String id) {
    return to(Route.Page.TRIAL.of(id));
  }

  public String recordsAbout(String subject) {
    return to(Route.Page.LEDGER.route().with("subject", subject));
  }
}
