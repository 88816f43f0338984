package dev.surety.trial.task;

import org.jspecify.annotations.Nullable;

/// What became of a candidate. Only a valid task has an answer key.
///
/// @param lasting false when the machine was to blame, so that the next trial tries again
public record Validation(Task task, @Nullable AnswerKey key, boolean lasting) {}
