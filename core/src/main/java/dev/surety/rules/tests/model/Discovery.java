package dev.surety.rules.tests.model;

import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import dev.surety.syntax.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// The reasons, beyond names and annotations, for which a runner passes over a test.
final class Discovery {
  private static final Pattern BUILD_TAG = Pattern.compile("(?m)^// ?(?:go:build|\\+build) (.*)");
  private static final Pattern PLATFORM_TAG =
      Pattern.compile(
          "![\\w.]+|\\b(go1[.\\d]*|linux|darwin|windows|unix|\\w+bsd|amd64|arm64|cgo|race)\\b");

  private Discovery() {}

  static List<Mark> ofFile(Source source) {
    if (source.language() != Language.GO) {
      return List.of();
    }
    var marks = new ArrayList<Mark>();
    var text = source.text();
    var tag = BUILD_TAG.matcher(text).region(0, Math.max(0, text.indexOf("\npackage ")));
    if (tag.find()) {
      var unset = PLATFORM_TAG.matcher(tag.group(1)).replaceAll("");
      boolean platform =
          tag.group(1).contains("||") ? !unset.equals(tag.group(1)) : !unset.matches(".*\\w.*");
      marks.add(
          platform
              ? new Mark(
                  Mark.Effect.CONDITIONAL, source.root(), "is now built only for " + tag.group(1))
              : Mark.hidden(source.root(), "the file is built only with the tag " + tag.group(1)));
    }
    return List.copyOf(marks);
  }

  static Optional<Mark> ofType(Node type, List<Node> annotations) {
    var name = type.field("name").map(Node::text).orElse("");
    var text = type.source().text();
    boolean inherited =
        text.indexOf(name) != text.lastIndexOf(name) || name.matches(".*(Mixin|Base).*");
    return switch (type.source().language()) {
      case PYTHON ->
          name.startsWith("Test")
                  || inherited
                  || type.field("superclasses")
                      .filter(bases -> !bases.text().matches("\\((object)?\\)"))
                      .isPresent()
              ? Optional.empty()
              : Optional.of(Mark.hidden(type, "its class is neither named Test… nor a TestCase"));
      case JAVA ->
          type.parent().filter(parent -> parent.type().equals("class_body")).isPresent()
                  && !hasModifier(type, "static")
                  && !hasModifier(type, "abstract")
                  && annotations.stream()
                      .noneMatch(annotation -> annotation.text().endsWith("Nested"))
              ? Optional.of(Mark.hidden(type, "its inner class lacks @Nested"))
              : Optional.empty();
      default -> Optional.empty();
    };
  }

  static Optional<Mark> ofFunction(Node function, boolean isTest) {
    var language = function.source().language();
    if (!isTest) {
      boolean annotated = language == Language.JAVA || language == Language.RUST;
      return Optional.of(
          Mark.hidden(
              function, annotated ? "it lacks a test annotation" : "its name is not a test's"));
    }
    return hasModifier(function, "private") || hasModifier(function, "static")
        ? Optional.of(Mark.hidden(function, "it is private or static"))
        : Optional.empty();
  }

  /// What pytest's `pytestmark` and `__test__` do to a test.
  static List<Mark> ofAssignment(Node binding, Node value, TestCase test) {
    var target = Bindings.target(binding).map(Node::text).orElse("");
    var marks = new ArrayList<Mark>();
    if (target.equals("pytestmark")) {
      for (var mark : value.kind() == Kind.LIST ? value.parts() : List.of(value)) {
        Mark.declaredBy(mark, mark.text().replaceAll("\\s", ""), test.file().conventions())
            .ifPresent(marks::add);
      }
    } else if ((target.equals("__test__") || target.equals(test.name() + ".__test__"))
        && value.text().equals("False")) {
      marks.add(Mark.hidden(binding, "`__test__` is false"));
    }
    return marks;
  }

  static boolean isJUnit3(Node function, String name) {
    return function.source().language() == Language.JAVA
        && name.startsWith("test")
        && function.source().text().contains("junit.framework");
  }

  /// In Python and Ruby a second function of the same name replaces the first.
  static void markShadowed(List<TestCase> cases) {
    var seen = new HashMap<List<String>, TestCase>();
    for (var test : cases) {
      var language = test.node().source().language();
      if (test.node().kind() == Kind.FUNCTION
          && test.isTest()
          && !test.fullName().contains("")
          && (language == Language.PYTHON || language == Language.RUBY)) {
        var earlier = seen.put(test.fullName(), test);
        if (earlier != null) {
          earlier.group().marks.add(Mark.hidden(test.node(), "a later function has the same name"));
        }
      }
    }
  }

  private static boolean hasModifier(Node node, String modifier) {
    return node.parts().stream()
        .filter(part -> part.type().equals("modifiers"))
        .flatMap(modifiers -> modifiers.children().stream())
        .anyMatch(child -> child.type().equals(modifier));
  }
}
