package dev.surety.sandbox;

import dev.surety.process.Program;

/// A program ready to start under a sandbox. Closing ends whatever it left running.
public record Confined(Program program, Runnable cleanUp) implements AutoCloseable {
  @Override
  public void close() {
    cleanUp.run();
  }
}
