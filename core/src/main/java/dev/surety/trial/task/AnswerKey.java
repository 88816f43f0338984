package dev.surety.trial.task;

import java.util.List;

/// What validation learnt about a task: enough to set it and to grade it on any machine.
///
/// @param testFiles the files to run; empty when only the whole suite will do
/// @param required the tests that the fix makes pass
/// @param unstable tests whose results vary by themselves, which count for nothing
/// @param planted whether a test that must fail can be planted among the task's
/// @param names what the hidden tests call by name, and the parent lacks
public record AnswerKey(
    String commit,
    List<String> testFiles,
    List<Required> required,
    List<String> unstable,
    boolean planted,
    String description,
    List<String> names,
    String redLog,
    String greenLog) {

  public record Required(String id, String file, String name) {}
}
