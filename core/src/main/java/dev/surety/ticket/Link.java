package dev.surety.ticket;

import java.util.List;

/// A dependency: `ticket` waits for, belongs to or refers to `target`.
public record Link(String ticket, String target, String type) {
  public static final String BLOCKS = "blocks";
  public static final String PARENT = "parent-child";

  /// The types that affect what is ready, and so may not form a cycle.
  static final List<String> BLOCKING = List.of(BLOCKS, PARENT, "conditional-blocks", "waits-for");

  public static final List<String> TYPES =
      List.of(
          BLOCKS,
          PARENT,
          "conditional-blocks",
          "waits-for",
          "related",
          "relates-to",
          "discovered-from",
          "replies-to",
          "duplicates",
          "supersedes",
          "caused-by",
          "validates",
          "tracks",
          "until",
          "authored-by",
          "assigned-to",
          "approved-by",
          "attests",
          "delegated-from");

  public Link {
    type = type.isEmpty() ? BLOCKS : type.replace('_', '-');
  }

  static List<Link> of(String ticket, Fields fields) {
    return fields.objects("dependencies").stream().map(edge -> read(ticket, edge)).toList();
  }

  static Link read(String ticket, Fields edge) {
    if (edge.text("depends_on_id").isEmpty()
        || !List.of("", ticket).contains(edge.text("issue_id"))) {
      throw Fields.invalid(
          "each dependency needs a depends_on_id, and " + ticket + " as its issue_id");
    }
    return new Link(ticket, edge.text("depends_on_id"), edge.text("type"));
  }
}
