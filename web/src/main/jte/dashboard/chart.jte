@import dev.surety.web.view.Chart
@param Chart chart
@if(chart.peak() > 0)
<figure>
  <figcaption class="ends small"><span>${chart.title()}</span> <span class="muted">highest ${chart.label().apply(chart.peak())}</span></figcaption>
  <svg role="img" aria-label="${chart.describe()}" viewBox="0 0 ${chart.values().size() * 10} 100" preserveAspectRatio="none">
    @for(int day = 0; day < chart.values().size(); day++)
      @if(chart.height(day) > 0)
        <rect x="${day * 10 + 1}" y="${100 - chart.height(day)}" width="8" height="${chart.height(day)}"><title>${chart.describe(day)}</title></rect>
      @endif
    @endfor
  </svg>
  <div class="ends small muted"><span>${chart.day(0).toString()}</span><span>${chart.last().toString()}</span></div>
</figure>
@endif
