package dev.surety.rules;

import java.util.List;

/// Reads a change and yields findings. A rule has no side effects, and runs nothing.
public interface Rule extends RulePage {
  List<Finding> check(Change change);
}
