@import dev.surety.base.UserError
@import dev.surety.web.Visit
@param Visit visit
@param UserError view
@template.dashboard.frame(visit = visit, title = "Not shown", body = @`
  <p class="notice">${view.getMessage()}</p>
  <p>${view.hint()}</p>
`)
