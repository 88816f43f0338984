@import dev.surety.access.Roster
@import dev.surety.web.Marks
@import java.util.stream.Stream
@param Roster roster
<h2>Access</h2>
@if(!roster.agents().isEmpty())
  <div class="wide"><table>
    <thead><tr><th>Agent</th><th>Verdict</th>@for(var area : roster.areas())<th>In ${area}</th>@endfor<th>${roster.areas().isEmpty() ? "Everywhere" : "Elsewhere"}</th><th>Probation</th></tr></thead>
    <tbody>
    @for(var row : roster.agents())
      <tr>
        <th scope="row">${row.name()}</th>
        <td>@template.dashboard.state(name = row.state().id()) <span class="muted small">${row.approver()}</span></td>
        @for(var cell : Stream.concat(row.cells().values().stream(), Stream.of(row.elsewhere())).toList())
          <td class="${cell.verdict() == null ? "muted" : Marks.tone(cell.clearance().id())}">${cell.label()}</td>
        @endfor
        <td>${row.probation()}</td>
      </tr>
    @endfor
    </tbody>
  </table></div>
@endif
@for(var row : roster.agents())
  @if(!row.reason().isEmpty())<p class="notice">${row.reason()}</p>@endif
@endfor
@if(roster.agents().stream().allMatch(row -> row.grant() == null))
  @template.dashboard.empty(text = "No verdict has been approved. After a trial, approving one decides what the agent may land.", command = "surety access approve NAME")
@endif
