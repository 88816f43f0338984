@import dev.surety.web.Marks
@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.BoardView
@param Visit visit
@param BoardView.Card card
!{var ticket = card.ticket();}
<article class="card">
  <h3><a href="${visit.ticket(ticket.id())}">${ticket.title()}</a></h3>
  <p class="muted small">${ticket.id()} · P${ticket.priority()} · ${ticket.type()}${ticket.assignee().isEmpty() ? "" : " · " + ticket.assignee()}</p>
  @if(card.attempt().isPresent() || !card.labels().isEmpty())
    <p class="small">
      @if(card.attempt().isPresent())
        @template.dashboard.state(name = card.attempt().get().state().id())
        <a href="${visit.attempt(card.attempt().get())}">attempt ${card.attempt().get().number()}</a>
      @endif
      @for(var label : card.labels().stream().filter(each -> card.attempt().stream().noneMatch(latest -> latest.state().id().equals(each))).toList())
        <span class="tag ${Marks.tone(label)}">${label}</span>
      @endfor
    </p>
  @endif
  @if(!card.grouped().isEmpty())
    <ul class="grouped small">
      @for(var child : card.grouped().stream().limit(BoardView.GROUPED).toList())
        <li><a href="${visit.ticket(child.id())}">${child.title()}</a> <span class="muted">${Words.of(child.status())}</span></li>
      @endfor
      @if(card.grouped().size() > BoardView.GROUPED)
        <li><a href="${visit.to(Route.Page.BOARD.route().with("parent", ticket.id()))}">and more</a></li>
      @endif
    </ul>
  @endif
</article>
