package dev.surety.web;

import dev.surety.base.UserError;
import dev.surety.trial.Trials;
import dev.surety.web.view.AgentsView;
import dev.surety.web.view.BoardView;
import dev.surety.web.view.ChangeView;
import dev.surety.web.view.ChangesView;
import dev.surety.web.view.LedgerView;
import dev.surety.web.view.RunView;
import dev.surety.web.view.TicketView;
import dev.surety.web.view.TrialsView;
import dev.surety.work.Overview;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;

/// A page whose data has been read, ready to be written.
///
/// @param template takes the parameters `visit` and `view`
record Document(int status, String template, Visit visit, Object view) {
  /// A failure is a page too, so that one damaged record does not take the others with it.
  static Document of(Visit visit) {
    try {
      var page = visit.route().page();
      var template =
          page == Route.Page.ATTEMPT || page == Route.Page.COMMIT
              ? "change"
              : page == Route.Page.OMITTED ? "problem" : page.id();
      return view(visit.sources(), visit.route())
          .map(view -> new Document(200, "dashboard/" + template + ".jte", visit, view))
          .orElseGet(() -> missing(visit));
    } catch (UserError e) {
      return problem(500, visit, e);
    }
  }

  static Document missing(Visit visit) {
    return problem(
        404,
        visit,
        new UserError(
            "There is no such page", "What it showed may have been removed. Go on from the menu."));
  }

  void write(Writer out) {
    Pages.render(template, Map.of("visit", visit, "view", view), out);
  }

  private static Optional<?> view(Sources sources, Route route) {
    return switch (route.page()) {
      case INDEX -> Optional.of(Overview.of(sources.repository(), sources.store()));
      case BOARD -> Optional.of(BoardView.of(sources, route));
      case CHANGES -> Optional.of(ChangesView.of(sources));
      case TRIALS -> Optional.of(TrialsView.of(sources, route));
      case AGENTS -> Optional.of(AgentsView.of(sources));
      case LEDGER -> Optional.of(LedgerView.of(sources, route));
      case TICKET -> TicketView.of(sources, route);
      case ATTEMPT -> ChangeView.ofAttempt(sources, route.key());
      case COMMIT -> ChangeView.ofCommits(sources, route.key());
      case TRIAL -> new Trials(sources.store()).find(route.key());
      case RUN -> RunView.of(sources, route.key());
      case OMITTED ->
          Optional.of(
              new UserError(
                  "This report leaves that page out",
                  "Run `surety report` with a higher --limit, or `surety serve`, which has every page."));
    };
  }

  private static Document problem(int status, Visit visit, UserError error) {
    return new Document(status, "dashboard/problem.jte", visit, error);
  }
}
