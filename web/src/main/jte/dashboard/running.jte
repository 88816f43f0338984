@import dev.surety.agent.Runs
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.RunView
@import java.util.List
@param Visit visit
@param List<Runs.Underway> runs
<div class="cards">
@for(var run : runs)
  !{var log = RunView.tail(visit.sources().runs(), run.id(), 2000);}
  <article class="card">
    <h3><a href="${visit.run(run.id())}">${run.agent()}</a> <span class="tag muted">running</span></h3>
    <p class="muted small">
      As ${run.role()}, since ${Words.time(run.started())}
      @if(run.ticket() != null) · <a href="${visit.ticket(run.ticket())}">${run.ticket()}</a>@endif
      @if(run.trial() != null) · trial ${run.trial()}@endif
    </p>
    <pre class="log" id="log-${run.id()}" tabindex="0">${log.isEmpty() ? "No output yet." : log}</pre>
  </article>
@endfor
</div>
