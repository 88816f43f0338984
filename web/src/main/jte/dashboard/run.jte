@import dev.surety.agent.AgentRunner
@import dev.surety.base.Durations
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.RunView
@import java.time.Duration
@import java.util.Objects
@param Visit visit
@param RunView view
!{var start = view.start();}
!{var run = view.ended().orElse(null);}
@template.dashboard.frame(visit = visit, title = "Run of " + start.agent(), body = @`
<div id="live">
  <p class="muted">
    @template.dashboard.state(name = run == null ? "running" : run.outcome().id())
    ${start.role()} · ${Words.time(start.started())} · <code>${start.id()}</code>
    @if(start.ticket() != null) · <a href="${visit.ticket(start.ticket())}">${start.ticket()}</a>@endif
    @if(start.trial() != null) · <a href="${visit.trial(start.trial())}">Its trial</a>@endif
  </p>
  @if(run != null)
    !{var used = run.telemetry();}
    @if(!run.detail().isEmpty())<p class="notice">${run.detail()}</p>@endif
    @if(run.openNetwork())<p class="notice">${AgentRunner.OPEN_NETWORK_NOTICE}</p>@endif
    <table><tbody>
      <tr><th scope="row">Back end</th><td>${run.backend()} ${Objects.toString(used.version(), "")} ${Objects.toString(used.model(), "")}</td></tr>
      <tr><th scope="row">Time</th><td>${Durations.describe(Duration.ofMillis(used.durationMs()))}</td></tr>
      <tr><th scope="row">Cost</th><td>${Words.cost(used.costUsd(), used.notionalCost())}</td></tr>
      <tr><th scope="row">Tokens in, out</th><td>${Words.count(used.inputTokens())}, ${Words.count(used.outputTokens())}</td></tr>
    </tbody></table>
    <h2>Claim</h2>
    <pre class="prose">${run.claim().isBlank() ? "Nothing was claimed." : Words.clipped(run.claim(), 50_000)}</pre>
  @endif
  <h2>Transcript</h2>
  <pre class="log" id="transcript" tabindex="0">${view.log().isEmpty() ? "This clone holds no output of the run." : view.log()}</pre>
</div>
`)
