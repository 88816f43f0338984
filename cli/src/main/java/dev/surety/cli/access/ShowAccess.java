package dev.surety.cli.access;

import dev.surety.access.Roster;
import dev.surety.cli.Command;
import dev.surety.cli.Exit;
import dev.surety.cli.Invocation;
import dev.surety.cli.Style;
import dev.surety.cli.Terminal;
import dev.surety.cli.Usage;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/// `surety access show`.
final class ShowAccess implements Command {
  @Override
  public Usage usage() {
    return new Usage(
        "access show", "", "Show what each agent's changes may do, by area.", "surety access show");
  }

  @Override
  public Exit run(Invocation call) {

    var roster = Subject.permissions(call).roster();
    call.print(roster, out -> write(roster, out));
    return Exit.OK;
  }

  private static void write(Roster roster, Terminal out) {
    var agents = roster.agents();
    if (agents.isEmpty()) {
      out.line("No agent is configured or approved. Start with `surety trial --agent NAME`.");
      return;
    }
    var rows = new ArrayList<List<String>>();
    rows.add(row("Area", agents, Roster.Row::name));
    roster
        .areas()
        .forEach(area ->
            rows.add(
                row(
                    area,
                    agents,
                    agent -> Objects.requireNonNull(agent.cells().get(area)).label())));
    rows.add(
        row(
            roster.areas().isEmpty() ? "(all paths)" : "(no area)",
            agents,
            agent -> agent.elsewhere().label()));
    rows.add(List.of());
    rows.add(row("State", agents, agent -> agent.state().id()));
    rows.add(
        row("Approved by", agents, agent -> agent.approver().isEmpty() ? "-" : agent.approver()));
    rows.add(
        row("Probation", agents, agent -> agent.probation().isEmpty() ? "-" : agent.probation()));
    out.table(rows);
    agents.stream()
        .map(Roster.Row::reason)
        .filter(reason -> !reason.isEmpty())
        .forEach(reason -> out.write(Style.YELLOW, Terminal.oneLine(reason)).line(""));
  }

  private static List<String> row(
      String title, List<Roster.Row> agents, Function<Roster.Row, String> cell) {
    return Stream.concat(Stream.of(title), agents.stream().map(cell)).toList();
  }
}
