@import dev.surety.sandbox.Shell
@import dev.surety.ticket.Fields
@import dev.surety.web.Marks
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.TicketView
@import java.util.List
@param Visit visit
@param TicketView view
!{var ticket = view.onBoard().orElse(null);}
!{var fields = ticket == null ? Fields.EMPTY : ticket.fields();}
@template.dashboard.frame(visit = visit, title = ticket == null ? view.id() : ticket.title(), body = @`
  <p class="muted">
    @if(ticket == null)
      Not on this clone's board ·
    @else
      @template.dashboard.state(name = ticket.status())
      ${ticket.id()} · P${ticket.priority()} · ${ticket.type()}${ticket.assignee().isEmpty() ? "" : " · " + ticket.assignee()}
      @for(var label : ticket.labels())
        <span class="tag ${Marks.tone(label)}">${label}</span>
      @endfor
      ·
    @endif
    <a href="${visit.recordsAbout(view.id())}">Its records</a>
  </p>
  @for(var name : List.of("description", "design", "acceptance_criteria", "notes", "close_reason"))
    @if(!fields.text(name).isBlank())
      <p class="prose"><span class="muted">${name.equals("description") ? "" : Words.of(name) + ": "}</span>${Words.clipped(fields.text(name), 50_000)}</p>
    @endif
  @endfor
  @if(view.readiness().isPresent())
    @template.dashboard.readiness(visit = visit, view = view, readiness = view.readiness().get())
  @elseif(ticket != null && !ticket.isClosed())
    @template.dashboard.empty(text = "It has no spec, so there are no criteria to hold evidence against.", command = "surety ticket attach " + Shell.quote(view.id()) + " FILE")
  @endif
  @if(!view.attempts().isEmpty())
    <h2>Attempts</h2>
    @for(var attempt : view.attempts().reversed())
      <article class="card">
        <h3><a href="${visit.attempt(attempt)}">Attempt ${attempt.number()}</a> @template.dashboard.state(name = attempt.state().id())</h3>
        <p class="muted small">${attempt.start().agent()} · ${Words.time(attempt.start().time())}</p>
        @for(var reason : attempt.reasons())
          <p>${Words.clipped(reason, 600)}</p>
        @endfor
      </article>
    @endfor
  @endif
  @if(!view.relations().isEmpty())
    <h2>Related tickets</h2>
    <table><tbody>
    @for(var relation : view.relations())
      <tr><td class="muted unbroken">${relation.kind()}</td><td class="prose"><a href="${visit.ticket(relation.ticket().id())}">${relation.ticket().title()}</a></td><td>@template.dashboard.state(name = relation.ticket().status())</td></tr>
    @endfor
    </tbody></table>
  @endif
  @if(view.relationsLeftOut() > 0)
    @template.dashboard.empty(text = view.relationsLeftOut() + " more are not shown.", command = "surety ticket dep list " + Shell.quote(view.id()))
  @endif
  @if(!fields.objects("comments").isEmpty())
    <h2>Comments</h2>
    @for(var comment : fields.objects("comments"))
      <article class="card">
        <p class="muted small">${comment.text("author")} · ${comment.time("created_at").map(Words::time).orElse("")}</p>
        <p class="prose">${Words.clipped(comment.text("text"), 50_000)}</p>
      </article>
    @endfor
  @endif
`)
