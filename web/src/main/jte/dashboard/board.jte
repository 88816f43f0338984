@import dev.surety.ticket.Ticket
@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.BoardView
@import java.util.List
@param Visit visit
@param BoardView view
!{var route = visit.route();}
@template.dashboard.frame(visit = visit, title = "Board", body = @`
@if(visit.served())
  <form role="search">
    <label>Title or id <input type="search" name="q" value="${route.value("q")}"></label>
    @template.dashboard.choice(route = route, label = "State", name = "status", values = Ticket.STATUSES)
    @template.dashboard.choice(route = route, label = "Type", name = "type", values = Ticket.TYPES)
    @template.dashboard.choice(route = route, label = "Priority", name = "priority", values = List.of("0", "1", "2", "3", "4"))
    <label>Label <input name="label" value="${route.value("label")}"></label>
    <label>Assignee <input name="assignee" value="${route.value("assignee")}"></label>
    <button>Search</button>
  </form>
@endif
<div id="live">
  @if(view.narrowed())
    <p class="muted">${view.isEmpty() ? "No ticket matches." : "Only some tickets are shown."} <a href="${visit.to(Route.Page.BOARD.route())}">Show all</a></p>
  @elseif(view.isEmpty())
    @template.dashboard.empty(text = "There are no tickets yet.", command = "surety ticket create \"What needs doing\"")
  @endif
  @template.dashboard.running(visit = visit, runs = view.running())
  @if(!view.isEmpty())
    <div class="columns">
    @for(var column : view.columns())
      <section data-status="${column.status()}">
        <h2>${Words.of(column.status())} <span class="muted">${Words.count((long) column.count())}</span></h2>
        @for(var card : column.cards())
          @template.dashboard.card(visit = visit, card = card)
        @else
          <p class="muted small">None.</p>
        @endfor
        @if(!route.value("status").isEmpty())
          @template.dashboard.pager(visit = visit, more = column.more())
        @elseif(column.more())
          <p><a href="${visit.to(route.with("status", column.status()).number(1))}">All ${Words.count((long) column.count())}</a></p>
        @endif
      </section>
    @endfor
    </div>
  @endif
</div>
`)
