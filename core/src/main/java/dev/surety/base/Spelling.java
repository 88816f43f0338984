package dev.surety.base;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import org.apache.commons.text.similarity.LevenshteinDistance;

/// Finds the name that a misspelt one was meant to be.
public final class Spelling {
  private Spelling() {}

  /// `known` must not be empty.
  public static String nearest(String typed, Collection<String> known) {
    var distance = LevenshteinDistance.getDefaultInstance();
    return Collections.min(known, Comparator.comparing(name -> distance.apply(typed, name)));
  }
}
