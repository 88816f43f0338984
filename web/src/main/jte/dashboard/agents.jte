@import dev.surety.base.Plural
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.AgentsView
@import dev.surety.work.Spending
@import java.util.Objects
@param Visit visit
@param AgentsView view
@template.dashboard.frame(visit = visit, title = "Agents", body = @`
  @template.dashboard.access(roster = view.roster())
  <h2>Failures, cost and tokens</h2>
  @for(var use : view.agents())
    !{var total = use.total();}
    <article class="card">
      <h3>${use.agent()} @if(total.openNetwork())<span class="tag warn">open network</span>@endif</h3>
      <p class="muted small">${Plural.of(total.runs(), "run")} · failed ${Words.rate(total.failures(), total.counted())} · ${Plural.of(total.outages(), "outage")}, not counted · cost ${Words.cost(total.costUsd(), total.notionalCost())} · tokens ${Words.count(total.tokens())}</p>
      <div class="charts">
        @template.dashboard.chart(chart = use.chart("Failed runs by day", day -> day.counted() == 0 ? 0 : 100.0 * day.failures() / day.counted(), value -> Math.round(value) + "%"))
        @template.dashboard.chart(chart = use.chart("Cost by day", day -> Objects.requireNonNullElse(day.costUsd(), 0.0), Spending::dollars))
        @template.dashboard.chart(chart = use.chart("Tokens by day", day -> Objects.requireNonNullElse(day.tokens(), 0L), value -> Words.count(Math.round(value))))
      </div>
    </article>
  @else
    @template.dashboard.empty(text = "No agent has run.", command = "surety trial --agent NAME")
  @endfor
  <h2>Canary</h2>
  @for(var history : view.canaries().entrySet())
    !{var latest = history.getValue().getFirst();}
    <details>
      <summary>@template.dashboard.state(name = latest.status().id()) <strong>${history.getKey()}</strong> ${latest.regression().orElse(Objects.toString(latest.version(), ""))} <span class="muted">${Words.time(latest.time())}, ${Plural.of(history.getValue().size(), "result")}</span></summary>
      <div class="wide"><table>
        <thead><tr><th>When</th><th>Version</th><th>Result</th><th>Detail</th></tr></thead>
        <tbody>
        @for(var result : history.getValue())
          <tr>
            <td class="unbroken">@if(result.run() == null)${Words.time(result.time())}@else<a href="${visit.run(result.run())}">${Words.time(result.time())}</a>@endif</td>
            <td>${Objects.toString(result.version(), "unknown")}</td>
            <td>@template.dashboard.state(name = result.status().id())</td>
            <td>${result.detail()}</td>
          </tr>
        @endfor
        </tbody>
      </table></div>
    </details>
  @else
    @template.dashboard.empty(text = "No back end has been checked.", command = "surety canary")
  @endfor
  <h2>A/B memos</h2>
  @for(var comparison : view.comparisons())
    !{var contest = comparison.contest();}
    <article class="card">
      <h3><a href="${visit.ticket(contest.id())}">${String.join(", ", contest.challengers().stream().map(agent -> agent.name()).toList())} against ${contest.incumbent().name()}</a></h3>
      <p class="muted small">${Plural.of(contest.heats().size(), "ticket")} · ${Words.time(contest.started())}</p>
      @if(comparison.memo().isPresent())
        <pre class="prose">${comparison.memo().get().text()}</pre>
      @else
        <p>Not finished.</p>
        @template.dashboard.command(line = "surety ab")
      @endif
    </article>
  @else
    @template.dashboard.empty(text = "No agents have been compared.", command = "surety ab TICKET --challenger NAME")
  @endfor
  @if(!view.runs().isEmpty())
    <h2>Latest runs</h2>
    <div class="wide"><table>
      <thead><tr><th>Started</th><th>Agent</th><th>Role</th><th>Outcome</th><th>For</th><th>Cost</th></tr></thead>
      <tbody>
      @for(var run : view.runs())
        <tr>
          <td class="unbroken"><a href="${visit.run(run.id())}">${Words.time(run.started())}</a></td>
          <td>${run.agent()}</td>
          <td>${run.role().id()}</td>
          <td>@template.dashboard.state(name = run.outcome().id())</td>
          <td>@if(run.ticket() != null)<a href="${visit.ticket(run.ticket())}">${run.ticket()}</a>@elseif(run.trial() != null)a trial@endif</td>
          <td>${Words.cost(run.telemetry().costUsd(), run.telemetry().notionalCost())}</td>
        </tr>
      @endfor
      </tbody>
    </table></div>
  @endif
`)
