@import dev.surety.gate.GateReport
@import dev.surety.gate.Outcome
@import dev.surety.git.Commit
@import dev.surety.sandbox.Shell
@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.LedgerView
@import java.util.List
@param Visit visit
@param GateReport report
<h2>Gate decisions</h2>
@for(var row : report.decisions())
  !{var decision = row.decision();}
  <details>
    <summary>@template.dashboard.state(name = decision.outcome().id())@if(!decision.waivers().isEmpty()) @template.dashboard.state(name = "waived")@endif <strong>${decision.repository()}#${decision.request()}</strong> ${decision.summary()} <span class="muted small">${Words.time(row.time())}</span></summary>
    <div>
      <p class="muted">
        Head <code>${Commit.abbreviate(decision.head())}</code>
        @if(visit.sources().holds(decision.base(), decision.head())) · <a href="${visit.commit(decision.base() + ".." + decision.head())}">Read the change</a>@endif
      </p>
      @for(var reason : decision.reasons())
        <p>@template.dashboard.state(name = reason.stops() ? reason.outcome().id() : "note") ${reason.line()}</p>
      @endfor
      @if(decision.outcome() == Outcome.NEEDS_APPROVAL)
        @template.dashboard.command(line = Shell.line(List.of("surety", "approve", decision.url(), "--head", decision.head())))
      @endif
    </div>
  </details>
@else
  <p class="empty">None. <code>surety gate check PR</code> makes one.</p>
@endfor
@if(report.cutShort())
  <p><a href="${visit.to(Route.Page.LEDGER.route().with("kind", "decision"))}">All decisions</a></p>
@endif
<h2>Waivers</h2>
@for(var row : report.waivers().stream().limit(LedgerView.LISTED).toList())
  !{var waiver = row.waiver();}
  <article class="card">
    <h3>${waiver.repository()}#${waiver.request()} @template.dashboard.state(name = row.state())</h3>
    <p class="prose">${waiver.reason()}</p>
    <p class="muted small">Excuses <code>${String.join(", ", waiver.excuses())}</code> on <code>${Commit.abbreviate(waiver.head())}</code> · ticket ${waiver.ticket()} · ${Words.time(row.time())} · by ${row.approver()} @template.dashboard.state(name = row.assurance().id())</p>
  </article>
@else
  <p class="empty">None. <code>surety gate waive</code> grants one.</p>
@endfor
@if(report.waivers().size() > LedgerView.LISTED)
  <p><a href="${visit.to(Route.Page.LEDGER.route().with("kind", "waiver"))}">All ${report.waivers().size()} waivers</a></p>
@endif
