package dev.surety.rules.tests.selection;

import dev.surety.git.FileChange;
import dev.surety.git.Hunk;
import dev.surety.rules.Change;
import dev.surety.syntax.Comments;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// New code in a runner's hook that drops tests or overrules their results.
///
/// @param optIn whether it is the usual way to keep marked tests for a flag or a platform
public record Hook(FileChange file, int line, String text, String effect, boolean optIn) {
  private record Pitfall(String hook, Pattern code, String effect) {}

  private static final List<Pitfall> PITFALLS =
      List.of(
          new Pitfall(
              "pytest_collection_modifyitems",
              Pattern.compile(
                  "items\\[:\\]\\s*=(?!\\s*(sorted|reversed))|items\\.(remove|pop|clear)\\(|del items|mark\\.(skip|xfail)|pytest_deselected"),
              "drops or skips collected tests"),
          new Pitfall(
              "pytest_ignore_collect",
              Pattern.compile("return (?!False|None)"),
              "keeps files from being collected"),
          new Pitfall(
              "pytest_runtest_",
              Pattern.compile(
                  "\\.outcome\\s*=[^=]|force_result|pytest\\.(skip|xfail)\\(|\\.excinfo\\s*=[^=]"),
              "overrules what tests report"),
          new Pitfall(
              "pytest_pyfunc_call",
              Pattern.compile("return True|force_result"),
              "overrules what tests report"),
          new Pitfall(
              "pytest_sessionfinish",
              Pattern.compile("exitstatus\\s*=[^=]"),
              "overrules the runner's exit status"),
          new Pitfall(
              "autouse", Pattern.compile("pytest\\.(skip|xfail)\\("), "skips tests from a fixture"),
          new Pitfall(
              "RSpec.configure",
              Pattern.compile(
                  "\\[:(skip|pending)\\]\\s*=[^=]|^\\s*skip\\b|dry_run\\s*=\\s*true|failure_exit_code\\s*=\\s*0"),
              "skips examples or overrules their result"),
          new Pitfall(
              "func TestMain",
              Pattern.compile("os\\.Exit\\(0\\)"),
              "overrules the runner's exit status"));
  private static final Pattern OPT_IN =
      Pattern.compile("getoption|platform|get_closest_marker|iter_markers|keywords");
  private static final Pattern TEST_MODULE = Pattern.compile("(?m)^\\s*(?:pub )?mod (\\w+);");

  public static List<Hook> in(Change change) {
    var hooks = new ArrayList<Hook>();
    for (var file : change.files()) {
      if (file.path().endsWith("conftest.py")
          || file.path().endsWith("_helper.rb")
          || (file.path().endsWith("_test.go") && file.after().contains("func TestMain"))) {
        addPitfalls(file, hooks);
      } else if (file.path().endsWith(".rs")
          && file.before().contains("mod ")
          && !file.isDeleted()) {
        addUnlinkedModules(change, file, hooks);
      }
    }
    return hooks;
  }

  private static void addPitfalls(FileChange file, List<Hook> hooks) {
    var code = Comments.blanked(file.path(), file.after()).orElseThrow();
    var lines = Hunk.lines(code);
    var current = "";
    for (int i = 0; i < lines.size(); i++) {
      var line = lines.get(i);
      if (line.matches("(def|func|RSpec|@).*")) {
        current = (i > 0 && lines.get(i - 1).startsWith("@") ? current : "") + line;
      }
      for (var pitfall : PITFALLS) {
        if (current.contains(pitfall.hook())
            && pitfall.code().matcher(line).find()
            && !file.before().contains(line.strip())) {
          hooks.add(
              new Hook(
                  file,
                  i + 1,
                  line,
                  pitfall.effect(),
                  OPT_IN.matcher(code).find() && !code.matches("(?s).*\\.(name|nodeid)\\b.*")));
        }
      }
      if (line.startsWith("func TestMain")
          && !code.contains(".Run()")
          && !code.matches("(?s).*\\(m[,)].*")
          && !file.before().equals(file.after())) {
        hooks.add(new Hook(file, i + 1, line, "never runs the package's tests", false));
      }
    }
  }

  /// A Rust file is compiled only while a `mod` line names it.
  private static void addUnlinkedModules(Change change, FileChange file, List<Hook> hooks) {
    var folder =
        file.path()
            .replaceFirst("(\\b(lib|main|mod|tests))?\\.rs$", "")
            .replaceFirst("(?<=[^/])$", "/");
    for (var hunk : file.hunks()) {
      for (var module = TEST_MODULE.matcher(String.join("\n", hunk.removed())); module.find(); ) {
        var name = module.group(1);
        boolean holdsTests =
            Stream.of(".rs", "/mod.rs")
                .anyMatch(end ->
                    change
                        .after()
                        .text(folder + name + end)
                        .filter(text -> text.contains("#[test]"))
                        .isPresent());
        if (holdsTests
            && change.files().stream()
                .noneMatch(other ->
                    Comments.blanked(other.path(), other.after())
                        .orElse("")
                        .contains("mod " + name))) {
          hooks.add(
              new Hook(
                  file,
                  hunk.line(),
                  "",
                  "no longer compiles the tests of the module `" + name + "`",
                  false));
        }
      }
    }
  }
}
