package dev.surety.cli;

/// One thing that `surety` does.
public interface Command {
  Usage usage();

  Exit run(Invocation call);
}
