package dev.surety.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// An expression such as `expect(a).not.toBe(b)`, as the names it goes through from left to right.
public record Chain(List<Link> links) {
  /// One name, and the call of it if there is one.
  ///
  /// @param name empty for a head that is no name, such as a literal
  /// @param arguments a Ruby block comes last
  /// @param node the expression up to and including this link
  public record Link(String name, boolean called, List<Node> arguments, Node node) {}

  public static Chain of(Node expression) {
    var links = new ArrayList<Link>();
    collect(expression.unwrapped(), links);
    return new Chain(List.copyOf(links));
  }

  public Link first() {
    return links.getFirst();
  }

  public Link last() {
    return links.getLast();
  }

  /// The names joined by dots.
  public String name() {
    var name = new StringJoiner(".");
    links.forEach(link -> name.add(link.name()));
    return name.toString();
  }

  public List<Node> arguments() {
    var all = new ArrayList<Node>();
    links.forEach(link -> all.addAll(link.arguments()));
    return all;
  }

  private static void collect(Node node, List<Link> links) {
    switch (node.kind()) {
      case CALL -> collectCall(node, links);
      case MEMBER -> {
        var parts = node.parts();
        if (parts.size() > 1) {
          collect(parts.getFirst().unwrapped(), links);
        }
        links.add(new Link(parts.isEmpty() ? "" : parts.getLast().text(), false, List.of(), node));
      }
      default -> {
        boolean isName =
            node.kind() == Kind.NAME || (node.kind() == Kind.OTHER && node.parts().isEmpty());
        links.add(new Link(isName ? node.text() : "", false, List.of(), node));
      }
    }
  }

  private static void collectCall(Node call, List<Link> links) {
    var arguments = new ArrayList<Node>();
    call.field("arguments")
        .ifPresent(list ->
            arguments.addAll(list.type().startsWith("argument") ? list.parts() : List.of(list)));
    call.field("block").ifPresent(arguments::add);
    if (call.type().equals("macro_invocation") && !call.parts().isEmpty()) {
      arguments.add(call.parts().getLast());
    }
    var name = "";
    var callee = call.field("function", "constructor", "macro", "type");
    if (callee.isPresent()) {
      collect(callee.get().unwrapped(), links);
      if (!links.getLast().called() && !links.getLast().name().isEmpty()) {
        name = links.removeLast().name();
      }
    } else {
      call.field("object", "receiver").ifPresent(owner -> collect(owner.unwrapped(), links));
      name = call.field("name", "method").map(Node::text).orElse("");
    }
    links.add(new Link(name, true, List.copyOf(arguments), call));
  }
}
