@import dev.surety.sandbox.Shell
@import dev.surety.ticket.Filing
@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.work.Overview
@import dev.surety.work.Spending
@param Visit visit
@param Overview view
!{var listed = view.waiting().stream().limit(30).toList();}
@template.dashboard.frame(visit = visit, title = "Overview", body = @`
<div id="live">
  <div class="tiles">
    <a class="card" href="#waiting"><strong>${view.waiting().size()}</strong> waiting for a person</a>
    <a class="card" href="#running"><strong>${view.running().size()}</strong> running</a>
    <a class="card" href="#paused"><strong>${view.pauses().stream().map(pause -> pause.backend()).distinct().count()}</strong> paused</a>
    <a class="card" href="${visit.to(Route.Page.AGENTS.route())}"><strong>${Spending.dollars(view.spentTodayUsd())}</strong> spent today (UTC)</a>
  </div>
  <h2 id="waiting">Waiting for a person</h2>
  @for(var waiting : listed)
    !{var attempt = visit.sources().attempts().latest(waiting.ticket()).filter(_ -> !waiting.head().isEmpty());}
    <article class="card">
      <h3><a href="${visit.ticket(waiting.ticket())}">${waiting.title()}</a> <code class="muted">${waiting.ticket()}</code></h3>
      @for(var reason : waiting.reasons())
        <p>${Words.clipped(reason, 600)}</p>
      @endfor
      @if(attempt.isPresent())
        <p><a href="${visit.attempt(attempt.get())}">Read the change</a> <code class="muted">${waiting.branch()}</code></p>
      @endif
      @template.dashboard.command(line = waiting.command())
    </article>
  @else
    @template.dashboard.empty(text = "Nothing waits. A change that needs approval shows here once agents work on the board.", command = "surety work")
  @endfor
  @if(view.waiting().size() > listed.size())
    <p><a href="${visit.to(Route.Page.BOARD.route().with("label", Filing.NEEDS_PERSON))}">${view.waiting().size() - listed.size()} more, on the board</a></p>
  @endif
  <h2 id="running">Running</h2>
  @if(view.running().isEmpty())
    <p class="empty">No agent is running. <code>surety work</code> and <code>surety trial --agent NAME</code> start them.</p>
  @endif
  @template.dashboard.running(visit = visit, runs = view.running())
  <h2 id="paused">Paused back ends</h2>
  @for(var pause : view.pauses())
    <article class="card">
      <h3>${pause.backend()} <span class="tag warn">${pause.cause()}</span></h3>
      <p>${pause.reason()}</p>
      <p class="muted small">Until ${Words.time(pause.until())}</p>
      @template.dashboard.command(line = "surety pause lift " + Shell.quote(pause.backend()))
    </article>
  @else
    <p class="empty">None. <code>surety patrol</code> pauses a back end that misbehaves.</p>
  @endfor
</div>
`)
