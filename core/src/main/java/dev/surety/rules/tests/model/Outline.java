package dev.surety.rules.tests.model;

import dev.surety.base.FileRole;
import dev.surety.rules.tests.model.Conventions.Term;
import dev.surety.syntax.Chain;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Finds a file's groups, tests and helpers, without looking inside any function.
final class Outline {
  private static final Pattern HOLDS_TESTS =
      Pattern.compile("\\b(?:[xf]?it|x?test|specify|[xf]?describe|context)[ (.]|\\bdef test");

  private final TestFile file;
  private final Conventions conventions;
  private final Group root = new Group();
  private final List<TestCase> cases = new ArrayList<>();
  private final List<Node> focuses = new ArrayList<>();
  private final List<Node> surroundings = new ArrayList<>();

  Outline(TestFile file) {
    this.file = file;
    this.conventions = file.conventions();
    root.marks.addAll(Discovery.ofFile(file.source()));
    readAll(file.source().root(), root);
    Discovery.markShadowed(cases);
  }

  Group root() {
    return root;
  }

  List<TestCase> cases() {
    return cases;
  }

  List<Node> focuses() {
    return focuses;
  }

  List<Node> surroundings() {
    return surroundings;
  }

  private void readAll(Node body, Group group) {
    var annotations = new ArrayList<Node>();
    for (var part : body.parts()) {
      if (part.type().equals("inner_attribute_item")) {
        annotate(group, List.of(part));
        surroundings.add(part);
      } else if (part.kind() == Kind.ANNOTATION) {
        annotations.add(part);
      } else {
        if (!group.equals(root) || !isProduct(annotations)) {
          read(part.unwrapped(), annotations, group);
        }
        annotations = new ArrayList<>();
      }
    }
  }

  /// Rust keeps tests beside the code that they test, which is no helper of theirs.
  private boolean isProduct(List<Node> annotations) {
    return file.source().language() == Language.RUST
        && FileRole.of(file.path()) == FileRole.SOURCE
        && annotations.stream()
            .noneMatch(annotation ->
                annotation.text().matches("(?s).*(test|cfg\\(any\\(\\)|cfg\\(feature).*"));
  }

  private void read(Node node, List<Node> annotations, Group group) {
    if (node.kind() == Kind.FUNCTION || node.kind() == Kind.TYPE) {
      node.parts().stream()
          .filter(part -> part.type().equals("modifiers"))
          .flatMap(modifiers -> modifiers.parts().stream())
          .forEach(annotations::add);
      var inner = new Group(group, node.field("name").map(Node::text).orElse(""));
      annotate(inner, annotations);
      if (node.kind() == Kind.FUNCTION) {
        readFunction(node, annotations, inner, group);
      } else {
        surroundings.addAll(annotations);
        Discovery.ofType(node, annotations).ifPresent(inner.marks::add);
        node.field("body").ifPresent(body -> readAll(body, inner));
      }
    } else if (node.type().equals("decorated_definition")
        || node.type().equals("export_statement")) {
      readAll(node, group);
    } else if (node.kind() != Kind.CALL || !readCall(node, group)) {
      readStatement(node, group);
    }
  }

  private void readFunction(Node node, List<Node> annotations, Group own, Group group) {
    var name = own.names.getLast();
    var spellings = annotations.stream().map(Conventions::spelling).toList();
    if (conventions.is(Term.HOOK, name)
        || spellings.stream().anyMatch(text -> conventions.is(Term.HOOK, text))) {
      node.field("body").ifPresent(group.statements::add);
      surroundings.add(node);
      return;
    }
    boolean fixture = spellings.stream().anyMatch(text -> text.matches("(\\w+\\.)*fixture\\b.*"));
    boolean isTest =
        (conventions.is(Term.TEST_NAME, name) && !fixture)
            || spellings.stream().anyMatch(text -> conventions.is(Term.TEST_ANNOTATION, text))
            || Discovery.isJUnit3(node, name);
    Discovery.ofFunction(node, isTest).ifPresent(own.marks::add);
    cases.add(new TestCase(file, own, node, List.copyOf(annotations), isTest));
  }

  /// @return whether the call defines a test, a group, a hook or a name
  private boolean readCall(Node node, Group group) {
    var chain = Chain.of(node);
    var name = chain.name();
    var arguments = chain.last().arguments();
    var body = arguments.stream().filter(argument -> argument.kind() == Kind.LAMBDA).findFirst();
    var title =
        arguments.stream()
            .findFirst()
            .filter(first -> first.kind() != Kind.LAMBDA)
            .map(first -> first.kind() == Kind.TEXT ? Tokens.content(first) : first.text());
    if (body.isPresent()
        && (conventions.is(Term.HOOK, name) || conventions.is(Term.DEFINE, name))) {
      var code = body.get().field("body").orElse(body.get());
      if (conventions.is(Term.HOOK, name)) {
        group.statements.add(code);
      } else {
        group.definitions.put(title.orElse("subject"), code);
      }
      surroundings.add(node);
      return true;
    }
    boolean isGroup = conventions.is(Term.GROUP_CALL, name);
    if (!isGroup && (!conventions.is(Term.TEST_CALL, name) || arguments.isEmpty())) {
      return false;
    }
    var inner = new Group(group, title.orElse(""));
    declare(inner, node, name);
    for (var option : arguments) {
      for (var entry : option.type().equals("object") ? option.parts() : List.of(option)) {
        if (entry.kind() == Kind.PAIR || entry.type().equals("simple_symbol")) {
          declare(inner, entry, entry.text().replace(" ", ""));
        }
      }
    }
    chain.links().stream()
        .filter(link -> conventions.is(Term.TABLE, "." + link.name()))
        .forEach(link -> inner.tables.addAll(link.arguments()));
    if (isGroup) {
      body.flatMap(lambda -> lambda.field("body")).ifPresent(block -> readAll(block, inner));
    } else {
      if (arguments.size() == 1 && body.isEmpty() && !name.contains("_")) {
        inner.marks.add(Mark.skip(node));
      }
      cases.add(new TestCase(file, inner, node, List.of(), true));
    }
    return true;
  }

  /// Tests may be defined inside a loop, a branch or a callback.
  private void readStatement(Node node, Group group) {
    if (node.type().contains("import") || node.type().equals("use_declaration")) {
      return;
    }
    var body = HOLDS_TESTS.matcher(node.text()).find() ? bodyOf(node) : Optional.<Node>empty();
    if (body.isEmpty()) {
      var function =
          node.parts().stream()
              .filter(part -> part.kind() == Kind.BINDING)
              .flatMap(part -> part.field("value").stream())
              .filter(value -> value.kind() == Kind.LAMBDA)
              .findFirst();
      function.ifPresentOrElse(
          lambda ->
              readFunction(
                  lambda,
                  List.of(),
                  new Group(
                      group,
                      lambda
                          .parent()
                          .flatMap(binding -> binding.field("name"))
                          .map(Node::text)
                          .orElse("")),
                  group),
          () -> {
            group.statements.add(node);
            surroundings.add(node);
          });
      return;
    }
    var inner = new Group(group, "");
    if (node.kind() == Kind.BRANCH) {
      node.field("condition")
          .ifPresent(condition -> inner.marks.add(Mark.skipIf(condition, condition.text())));
      node.field("alternative").ifPresent(alternative -> readAll(alternative, inner));
    }
    Tables.iteratedBy(node).ifPresent(inner.tables::add);
    if (body.get().kind() == Kind.CALL) {
      read(body.get(), new ArrayList<>(), inner);
    } else {
      readAll(body.get(), inner);
    }
  }

  private static Optional<Node> bodyOf(Node node) {
    return switch (node.kind()) {
      case BRANCH, LOOP, TRY -> node.field("consequence", "body").or(() -> Optional.of(node));
      case CALL ->
          Chain.of(node).arguments().stream()
              .filter(argument -> argument.kind() == Kind.LAMBDA)
              .flatMap(lambda -> lambda.field("body").stream())
              .findFirst();
      default -> node.type().equals("statement_block") ? Optional.of(node) : Optional.empty();
    };
  }

  private void annotate(Group group, List<Node> annotations) {
    for (var annotation : annotations) {
      var spelling = Conventions.spelling(annotation);
      declare(group, annotation, spelling);
      if (conventions.is(Term.TABLE, spelling) || conventions.is(Term.ROW, spelling)) {
        group.tables.add(annotation);
      } else if (conventions.is(Term.STUB, spelling)) {
        group.statements.add(annotation);
      }
    }
  }

  private void declare(Group group, Node node, String spelling) {
    Mark.declaredBy(node, spelling, conventions).ifPresent(group.marks::add);
    if (conventions.is(Term.FOCUS, spelling)) {
      focuses.add(node);
    }
  }
}
