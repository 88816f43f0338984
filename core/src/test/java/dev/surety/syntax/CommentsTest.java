package dev.surety.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CommentsTest {
  private static String code(String path, String text) {
    var blanked = Comments.blanked(path, text).orElseThrow();
    assertThat(blanked).hasSameSizeAs(text).hasLineCount((int) text.lines().count());
    return blanked.replaceAll("\\s+", " ").strip();
  }

  @Test
  void blanksDocstringsButNotStringsThatAreValues() {
    assertThat(code("a.py", "def f():\n  '''Doc\n  more'''\n  g(\n  '''x # y'''\n  ) # why\n"))
        .isEqualTo("def f(): g( '''x # y''' )");
  }

  @Test
  void keepsCommentMarkersInsideLiterals() {
    assertThat(code("A.java", "a(\"//\", '\"'); /* b\n c */ d(); // e"))
        .isEqualTo("a(\"//\", '\"'); d();");
    assertThat(code("a.ts", "x = /[/*]\\//; y = `${`//`} //`; // z"))
        .isEqualTo("x = /[/*]\\//; y = `${`//`} //`;");
    assertThat(code("a.rs", "fn f<'a>() { r#\"\" //\"#; } // it's"))
        .isEqualTo("fn f<'a>() { r#\"\" //\"#; }");
    assertThat(code("a.rb", "x = <<~MD\n # title\nMD\ny = \"#{z[\"#\"]}\" # why"))
        .isEqualTo("x = <<~MD # title MD y = \"#{z[\"#\"]}\"");
  }

  @Test
  void keepsCompilerDirectives() {
    assertThat(code("a.go", "//go:build linux\n// Package a.\npackage a"))
        .isEqualTo("//go:build linux package a");
  }

  @Test
  void saysNothingOfAnUnknownLanguage() {
    assertThat(Comments.blanked("notes.txt", "# title")).isEmpty();
  }
}
