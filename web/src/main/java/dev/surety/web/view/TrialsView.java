package dev.surety.web.view;

import dev.surety.trial.Trial;
import dev.surety.trial.Trials;
import dev.surety.web.Route;
import dev.surety.web.Sources;
import java.util.List;

/// A page of the trials, newest first.
public record TrialsView(List<Trial> trials, boolean more) {
  private static final int SIZE = 5;

  public static TrialsView of(Sources sources, Route route) {
    var trials = new Trials(sources.store());
    var ids = trials.ids();
    int offset = route.offset(SIZE);
    return new TrialsView(
        ids.stream().skip(offset).limit(SIZE).flatMap(id -> trials.find(id).stream()).toList(),
        offset + SIZE < ids.size());
  }
}
