@import dev.surety.base.Plural
@import dev.surety.trial.Wording
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.ChangeView
@param Visit visit
@param ChangeView view
!{var attempt = view.attempt().orElse(null);}
@template.dashboard.frame(visit = visit, title = Words.clipped(view.title(), 200), body = @`
  <p class="muted">
    @if(attempt != null)
      @template.dashboard.state(name = attempt.state().id())
      Attempt ${attempt.number()} at <a href="${visit.ticket(attempt.ticket())}">${attempt.ticket()}</a>, by ${attempt.start().agent()}
      @if(!attempt.work().run().isEmpty()) · <a href="${visit.run(attempt.work().run())}">Transcript</a>@endif
    @endif
    <code>${view.range()}</code>
  </p>
  @if(view.command(visit.sources()).orElse(null) instanceof String command)
    @template.dashboard.command(line = command)
  @endif
  <div class="beside">
    <section>
      <h2>The claim</h2>
      <pre class="prose">${view.claim().isBlank() ? "Nothing was claimed." : Words.clipped(view.claim(), 50_000)}</pre>
      <h2>Findings</h2>
      @for(var finding : view.findings())
        !{var anchor = view.anchor(finding);}
        @if(anchor.isPresent())
          <p>@template.dashboard.state(name = finding.severity().id()) <a href="#${anchor.get()}">${finding.rule()}</a> <code class="muted">${Wording.place(finding)}</code></p>
        @else
          @template.finding(finding = finding)
          <p class="muted small">${finding.remedy()}</p>
        @endif
      @else
        <p class="muted">None.</p>
      @endfor
      @if(attempt != null)
        @if(!attempt.reasons().isEmpty() && view.findings().stream().noneMatch(finding -> finding.blocks()))
          <h2>Why it is ${attempt.state().id()}</h2>
          @for(var reason : attempt.reasons())<p>${reason}</p>@endfor
        @endif
        @if(!attempt.followUps().isEmpty())<h2>Judges</h2>@endif
        @for(var followUp : attempt.followUps())
          <p>@template.dashboard.state(name = followUp.verdict().id()) <a href="${visit.ticket(followUp.ticket())}">${followUp.kind().id()}</a>${followUp.agent().isEmpty() ? "" : ", by " + followUp.agent()}</p>
          @if(followUp.findings().isEmpty())
            @for(var reason : followUp.reasons())<p class="muted small">${reason}</p>@endfor
          @endif
        @endfor
      @endif
    </section>
    <section>
      <h2>The diff</h2>
      @for(var file : view.files())
        @template.dashboard.file(file = file, findings = view.findings())
      @else
        <p class="empty">${!view.range().isEmpty() ? "No file was changed." : attempt.work().head().isEmpty() ? "There is no commit." : "Git has pruned this commit."}</p>
      @endfor
      @if(view.filesLeftOut() > 0)
        @template.dashboard.empty(text = "Not shown: " + Plural.of(view.filesLeftOut(), "more file") + ".", command = (view.range().contains("..") ? "git diff " : "git show ") + view.range())
      @endif
    </section>
  </div>
  @for(var undoing : view.undoings())
    <h2>Beside the commit that it undoes</h2>
    <div class="pair">
      <section>
        <p><a href="${visit.commit(undoing.commit().id())}"><code>${undoing.commit().shortId()}</code> ${undoing.commit().subject()}</a><br><span class="muted small">${undoing.commit().author()}, ${Words.time(undoing.commit().time())}</span></p>
        @template.dashboard.file(file = undoing.theirs(), findings = view.findings())
      </section>
      <section>
        <p>This change<br><code class="muted">${view.range()}</code></p>
        @template.dashboard.file(file = undoing.ours(), findings = view.findings())
      </section>
    </div>
  @endfor
`)
