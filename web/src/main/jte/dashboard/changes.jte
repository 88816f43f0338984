@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.ChangeView
@import dev.surety.web.view.ChangesView
@param Visit visit
@param ChangesView view
@template.dashboard.frame(visit = visit, title = "Changes", body = @`
  <h2>Latest attempts</h2>
  @if(view.attempts().isEmpty())
    @template.dashboard.empty(text = "No agent has made an attempt at a ticket.", command = "surety work")
  @else
    <div class="wide"><table>
      <thead><tr><th>Change</th><th>State</th><th class="optional">Agent</th><th>Findings</th><th class="optional">Started</th></tr></thead>
      <tbody>
      @for(var row : view.attempts())
        !{var attempt = row.attempt();}
        <tr>
          <td class="prose"><a href="${visit.attempt(attempt)}">${row.title()}</a> <span class="muted small">attempt ${attempt.number()}</span></td>
          <td>@template.dashboard.state(name = attempt.state().id())</td>
          <td class="optional">${attempt.start().agent()}</td>
          <td><code>${String.join(", ", ChangeView.findingsOn(attempt).stream().map(finding -> finding.rule()).distinct().toList())}</code></td>
          <td class="muted unbroken optional">${Words.time(attempt.start().time())}</td>
        </tr>
      @endfor
      </tbody>
    </table></div>
  @endif
  <h2>Latest commits</h2>
  @if(view.commits().isEmpty())
    @template.dashboard.empty(text = "The repository has no commit.", command = "git commit")
  @else
    <p class="muted">Each opens as <code>surety verify</code> reads it, with its message as the claim.</p>
    <div class="wide"><table><tbody>
    @for(var commit : view.commits())
      <tr>
        <td class="unbroken"><code>${commit.shortId()}</code></td>
        <td class="prose"><a href="${visit.commit(commit.id())}">${Words.clipped(commit.subject(), 200)}</a></td>
        <td class="optional">${commit.author()}</td>
        <td class="muted unbroken optional">${Words.time(commit.time())}</td>
      </tr>
    @endfor
    </tbody></table></div>
  @endif
`)
