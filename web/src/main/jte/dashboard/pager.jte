@import dev.surety.web.Visit
@param Visit visit
@param boolean more
!{var route = visit.route();}
@if(more || route.number() > 1)
  <nav class="pager" aria-label="More of the list">
    @if(route.number() > 1)<a rel="prev" href="${visit.to(route.number(route.number() - 1))}">Previous</a>@endif
    <span class="muted">Page ${route.number()}</span>
    @if(more)<a rel="next" href="${visit.to(route.number(route.number() + 1))}">Next</a>@endif
  </nav>
@endif
