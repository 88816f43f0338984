@import dev.surety.git.Commit
@import dev.surety.web.Anchors
@import dev.surety.web.Visit
@import dev.surety.web.Words
@import dev.surety.web.view.TrialsView
@param Visit visit
@param TrialsView view
@template.dashboard.frame(visit = visit, title = "Trials", body = @`
  @for(var trial : view.trials())
    !{var page = visit.trial(trial.id());}
    <h2><a href="${page}">Trial at ${Commit.abbreviate(trial.head())}</a> <span class="muted small">${Words.time(trial.started())}</span></h2>
    @template.trial.overview(trial = trial, page = page)
    @for(var area : trial.agents().stream().flatMap(agent -> agent.areas().stream()).map(each -> each.name()).distinct().sorted().toList())
      @template.trial.rates(heading = "In " + area, policy = trial.policy(), rows = @`
        @for(var agent : trial.agents())
          @for(var own : agent.areas().stream().filter(each -> each.name().equals(area)).toList())
            @template.trial.rate(name = agent.name() + ", " + agent.form().id() + " form", anchor = Anchors.of(agent, area), runs = Anchors.of(agent, area), standing = own.standing(), policy = trial.policy(), page = page)
          @endfor
        @endfor
      `)
    @endfor
  @else
    @template.dashboard.empty(text = "No trial has been held. One shows how an agent would have done on this repository's past fixes.", command = "surety trial --agent NAME")
  @endfor
  @template.dashboard.pager(visit = visit, more = view.more())
`)
