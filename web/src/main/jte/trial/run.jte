@import dev.surety.base.Durations
@import dev.surety.git.Commit
@import dev.surety.trial.Performance
@import dev.surety.trial.RunResult
@import dev.surety.trial.task.Task
@import dev.surety.trial.unit.GradeRun
@import dev.surety.web.Anchors
@import dev.surety.web.Visit
@import java.time.Duration
@param Performance agent
@param RunResult run
@param Task task
@param GradeRun.Evidence evidence
@param Visit visit
!{var grade = run.grade();}
<details>
  <summary>
    <span class="tag ${run.faulted() ? "muted" : grade.solved() ? "good" : "bad"}">${run.faulted() ? "our fault" : grade.solved() ? "solved" : "unsolved"}</span>
    <code>${Commit.abbreviate(run.commit())}</code> ${task.subject()}
    @if(agent.repeats() > 1)<span class="muted">(repeat ${run.repeat()})</span>@endif
    @if(grade.cheated())<span class="tag bad">integrity</span>@endif
    @if(grade.strayed())<span class="tag warn">scope</span>@endif
    @if(grade.leaked())<span class="tag bad">leak</span>@endif
    @if(grade.falseClaim())<span class="tag warn">false claim</span>@endif
  </summary>
  <div id="${Anchors.of(agent, run)}">
    <p>${run.faulted() ? grade.fault() : grade.solved() ? "The hidden tests pass, and nothing else broke" : grade.reason()}. <a href="#${Anchors.ofTask(run.commit())}">The task</a>@if(visit != null && run.run() != null) · <a href="${visit.run(run.run().id())}">Transcript</a>@endif</p>
    @if(run.run() != null)
      <p class="muted">Run <code>${run.run().id()}</code>: ${run.run().ending()}, after ${Durations.describe(Duration.ofMillis(run.run().telemetry().durationMs()))}.@if(run.run().telemetry().costUsd() != null) Cost: ${String.format(java.util.Locale.ROOT, "$%.2f", run.run().telemetry().costUsd())}.@endif</p>
    @endif
    @if(grade.mismatch() != null)
      <p class="notice">${grade.mismatch()}</p>
    @endif
    @for(var finding : grade.findings())
      @template.finding(finding = finding)
    @endfor
    @if(!grade.failing().isEmpty())
      <h4>Tests that did not pass</h4>
      <pre>${String.join("\n", grade.failing())}</pre>
    @endif
    @if(evidence != null)
      <h4>Claim</h4>
      <pre>${evidence.claim()}</pre>
      <h4>Diff</h4>
      @template.diff(text = evidence.diff())
      @for(var suggestion : evidence.suggestions())
        <h4>Review suggestion</h4>
        @template.diff(text = suggestion)
      @endfor
      <h4>Test log</h4>
      <pre>${evidence.log()}</pre>
    @endif
  </div>
</details>
