@import dev.surety.git.Commit
@import dev.surety.sandbox.Shell
@import dev.surety.ticket.evidence.Readiness
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.TicketView
@param Visit visit
@param TicketView view
@param Readiness readiness
!{var spec = readiness.spec().orElseThrow();}
!{var commit = Commit.abbreviate(readiness.commit());}
<h2>${readiness.isDone() ? "Nothing is lacking" : "What done still lacks"}</h2>
<p class="muted">
  On commit <a href="${visit.commit(readiness.commit())}"><code>${commit}</code></a>.
  @if(view.elsewhere().isPresent())
    The latest evidence is <a href="${visit.to(visit.route().with("at", "evidence"))}">on <code>${Commit.abbreviate(view.elsewhere().get())}</code></a>.
  @endif
</p>
@for(var gap : readiness.gaps())
  <article class="card">
    <p><span class="tag warn">${Words.of(gap.stage().name())}</span> ${gap.message()}</p>
    @template.dashboard.remedy(text = gap.remedy())
  </article>
@else
  @if(view.onBoard().filter(ticket -> !ticket.isClosed()).isPresent())
    @template.dashboard.command(line = "surety ticket done " + Shell.quote(view.id()) + " --commit " + commit)
  @endif
@endfor
<h2>Criteria and evidence</h2>
@for(var check : spec.checks())
  !{var seen = readiness.observations().get(check.id());}
  <details>
    <summary>@template.dashboard.state(name = seen == null ? "no evidence" : seen.result().id()) <strong>${check.id()}</strong> ${check.text()}</summary>
    <div>
      <p class="muted">Verify by <code>${check.target()}</code></p>
      <pre>${seen == null ? "Nothing is recorded for this text of the spec on " + commit + "." : seen.log().isBlank() ? "No output." : seen.log()}</pre>
    </div>
  </details>
@endfor
<h2>Reviews</h2>
@for(var entry : readiness.reviews())
  <details>
    <summary>@template.dashboard.state(name = entry.state()) <strong>${entry.review().role()}</strong>: ${entry.review().verdict()}, by ${entry.reviewer().toString()} <span class="muted">(${entry.standing().label()})</span></summary>
    <div>
      <p class="muted">Of the text <code>${Commit.abbreviate(entry.review().hash())}</code>. Source: ${entry.review().source()}</p>
      @if(!entry.review().report().isBlank())<pre class="prose">${entry.review().report()}</pre>@endif
    </div>
  </details>
@else
  <p class="empty">None counts. <code>surety spec review</code> records one.</p>
@endfor
@if(!readiness.selfAttested().isEmpty())
  <p class="muted">Self-attested: ${String.join("; ", readiness.selfAttested())}.</p>
@endif
<details>
  <summary>The attached spec <code class="muted">${Commit.abbreviate(spec.hash())}</code></summary>
  <div><pre class="prose">${spec.text()}</pre></div>
</details>
