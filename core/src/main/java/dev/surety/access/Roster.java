package dev.surety.access;

import dev.surety.trial.verdict.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The table of agents by area.
public record Roster(List<String> areas, List<Row> agents) {
  /// One agent.
  ///
  /// @param approver empty without a grant
  /// @param cells by area
  /// @param elsewhere for paths in no area
  /// @param probation how many requests have been graded, such as "3 of 10"; empty unless hired
  /// @param reason why the verdict is not simply in force, and what to do; otherwise empty
  public record Row(
      String name,
      State state,
      @Nullable Grant grant,
      String approver,
      Map<String, Cell> cells,
      Cell elsewhere,
      String probation,
      String reason) {

    static Row of(Mandate mandate, List<String> areas, int probationRequests) {
      var grant = mandate.grant();
      var elsewhere = mandate.in(Optional.empty());
      return new Row(
          grant.agent(),
          mandate.state(),
          grant,
          mandate.approver(),
          cells(
              areas,
              area ->
                  new Cell(
                      grant.verdictIn(area),
                      grant.area(area).filter(Grant.Area::extended).isPresent(),
                      mandate.in(Optional.of(area)).clearance())),
          new Cell(grant.overall().verdict(), false, elsewhere.clearance()),
          grant.hiredAnywhere() ? mandate.reviews().size() + " of " + probationRequests : "",
          mandate.reservation().map(Ruling::line).orElse(""));
    }

    static Row untried(String name, List<String> areas, Clearance clearance) {
      var cell = new Cell(null, false, clearance);
      return new Row(name, State.UNTRIED, null, "", cells(areas, _ -> cell), cell, "", "");
    }

    private static Map<String, Cell> cells(List<String> areas, Function<String, Cell> cell) {
      var cells = new LinkedHashMap<String, Cell>();
      areas.forEach(area -> cells.put(area, cell.apply(area)));
      return cells;
    }
  }

  /// One agent in one area.
  ///
  /// @param verdict as approved; null for an untried agent
  /// @param clearance today, which a stale verdict, a flag or a demotion may lower
  public record Cell(@Nullable Verdict verdict, boolean extended, Clearance clearance) {
    public String label() {
      var grounds = verdict == null ? "untried" : verdict + (extended ? ", extended" : "");
      return (clearance == Clearance.REFUSED ? "refused" : clearance.words())
          + " ("
          + grounds
          + ")";
    }
  }
}
