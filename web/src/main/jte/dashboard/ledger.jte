@import dev.surety.base.Plural
@import dev.surety.git.Commit
@import dev.surety.web.Route
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.LedgerView
@param Visit visit
@param LedgerView view
!{var route = visit.route();}
@template.dashboard.frame(visit = visit, title = "Ledger", body = @`
  @for(var broken : view.breaks())
    <div class="notice"><p><span class="tag bad">broken</span> ${broken.message()}. Its records are not honoured, nor shown here.</p>@template.dashboard.remedy(text = broken.remedy())</div>
  @endfor
  <p class="muted">${view.hasSigners() ? "Signers are configured: a person's record counts only with their signature." : "No signers are configured, so every person's name is self-attested."}</p>
  @if(view.gate().isPresent())
    <h2>Chains</h2>
    @for(var chain : view.chains())
      <p>@template.dashboard.state(name = view.isBroken(chain) ? "broken" : "whole") <code>${chain.chain()}</code> ${Plural.of(chain.length(), "record")}, ending in <code>${Commit.abbreviate(chain.head())}</code></p>
    @else
      <p class="empty">None yet. This clone's chain starts with its first record.</p>
    @endfor
    @template.dashboard.gate(visit = visit, report = view.gate().get())
  @endif
  <h2>Records</h2>
  @if(visit.served())
    <form role="search">
      <label>Subject <input name="subject" value="${route.value("subject")}"></label>
      <label>Kind <input name="kind" value="${route.value("kind")}"></label>
      <button>Filter</button>
    </form>
  @endif
  @if(view.gate().isEmpty())
    <p class="muted">Only some records are shown. <a href="${visit.to(Route.Page.LEDGER.route())}">Show all</a></p>
  @endif
  @for(var row : view.records())
    !{var entry = row.entry();}
    <details>
      <summary><span class="muted small">${Words.time(entry.time())}</span> <strong>${entry.kind()}</strong> <code>${entry.subject().matches("[0-9a-f]{64}") ? Commit.abbreviate(entry.subject()) : entry.subject()}</code> by ${entry.actor().toString()} @template.dashboard.state(name = row.trust())</summary>
      <div>
        <p class="muted small">Record ${entry.seq()} of chain ${entry.chain()}</p>
        <pre class="prose">${row.body()}</pre>
        @template.dashboard.command(line = "surety ledger show " + entry.id())
      </div>
    </details>
  @else
    @template.dashboard.empty(text = "No records. Reviews, evidence, approvals and gate decisions add them, and other clones' come by a sync.", command = "surety ledger sync")
  @endfor
  @template.dashboard.pager(visit = visit, more = view.more())
`)
