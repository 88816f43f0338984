package dev.surety.process;

/// How a program ended, and what it wrote.
public record Finished(int exitCode, boolean timedOut, Output stdout, Output stderr) {
  public boolean succeeded() {
    return exitCode == 0 && !timedOut;
  }
}
