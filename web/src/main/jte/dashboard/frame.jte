@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@param Visit visit
@param String title
@param gg.jte.Content body
@template.layout(title = title, served = visit.served(), body = body, header = @`
<a class="skip" href="#content">Skip to the content</a>
<header><div>
  <strong>Surety <span class="muted">/ ${visit.sources().project()}</span></strong>
  <nav aria-label="Pages">
    @for(var page : Route.Page.menu())
      <a href="${visit.to(page.route())}" aria-current="${page == visit.route().page().section() ? "page" : null}">${page.title()}</a>
    @endfor
  </nav>
  <span id="signal" class="muted small" role="status">${visit.served() ? "" : "As of " + Words.time(visit.sources().now())}</span>
</div></header>
`)
