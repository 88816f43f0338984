package dev.surety.rules;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CodeTest {
  private static boolean differs(String path, String before, String after) {
    return Code.differs(
        Draft.of(Map.of(path, before), Map.of(path, after)).change("").files().getFirst());
  }

  @Test
  void commentsAndLayoutAreNoDifference() {
    assertThat(differs("A.java", "int a=1;", "// One\n  int a =\n 1;")).isFalse();
    assertThat(differs("a.c", "int a;", "int a; /* one */")).isFalse();
    assertThat(differs("a.yml", "a: 1\n", "  # One\n\na: 1\n")).isFalse();
    assertThat(differs("a.js", "f('a b');", "  f('a b');")).isFalse();
  }

  @Test
  void spaceCountsInStringsAndWhereItIsSyntax() {
    assertThat(differs("a.js", "f('a b')", "f('a  b')")).isTrue();
    assertThat(differs("a.js", "f(\"a b\")", "f(\"a  b\")")).isTrue();
    for (var path : List.of("a.py", "a.yml", "a.yaml", "Makefile")) {
      assertThat(differs(path, "a:\n  b\n", "a:\nb\n")).as(path).isTrue();
      assertThat(differs(path, "a:\n  b\n", "a:\n  b \n")).as(path).isFalse();
    }
  }

  @Test
  void unknownCommentFormsAndBinaryFilesDiffer() {
    assertThat(differs("a.txt", "a\n", "# Title\na\n")).isTrue();
    assertThat(differs("a.sh", "#!/bin/sh\n", "#!/bin/bash\n")).isTrue();
    assertThat(differs("a.bin", "\0a", "\0b")).isTrue();
  }

  @Test
  void aMovedOrNewFileDiffers() {
    var moved = Draft.of(Map.of("a.py", "a = 1\n")).move("a.py", "b.py");
    var added = Draft.of(Map.of()).write("__init__.py", "");

    assertThat(moved.change("").files()).singleElement().matches(Code::differs);
    assertThat(added.change("").files()).singleElement().matches(Code::differs);
  }
}
