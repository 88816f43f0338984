package dev.surety.testrun;

import dev.surety.sandbox.Confinement;
import java.util.List;
import java.util.Map;

/// What a program needs in order to run the tests in a prepared directory.
///
/// @param confinement to be joined with the program's own
/// @param command a shell line that runs all the tests from that directory
/// @param added the paths that set-up adds there, which are no part of anyone's change
public record Prepared(
    Map<String, String> variables, Confinement confinement, String command, List<String> added) {}
