package dev.surety.rules.tests.model;

import dev.surety.syntax.Chain.Link;
import dev.surety.syntax.Kind;
import dev.surety.syntax.Language;
import dev.surety.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/// Reads SuperTest's checks of a response: `request(app).get('/').expect(200, 'ok', done)`.
final class Responses {
  private Responses() {}

  /// Nothing when the chain has another form.
  static List<Assertion> read(List<Link> links, Scope scope) {
    var assertions = new ArrayList<Assertion>();
    Code request = null;
    for (int i = 1; i < links.size(); i++) {
      var link = links.get(i);
      if (link.name().equals("expect")
          && links.get(i - 1).called()
          && link.node().source().language() != Language.RUST) {
        request = request == null ? Code.of(links.get(i - 1).node(), scope) : request;
        var values = link.arguments().stream().filter(argument -> !isCallback(argument)).toList();
        if (values.size() == 2 && values.getFirst().kind() == Kind.TEXT) {
          var header = '"' + Tokens.content(values.getFirst()).toLowerCase(Locale.ROOT);
          assertions.add(expect(request, header, values.getLast(), scope));
        } else {
          for (var value : values) {
            assertions.add(
                expect(request, value.kind() == Kind.NUMBER ? "status" : "body", value, scope));
          }
        }
      }
    }
    return assertions;
  }

  private static boolean isCallback(Node argument) {
    return argument.kind() == Kind.LAMBDA
        || Set.of("done", "cb", "callback").contains(argument.text());
  }

  private static Assertion expect(Code request, String part, Node value, Scope scope) {
    var relation =
        value.kind() == Kind.CALL
            ? Relation.UNKNOWN
            : value.type().equals("regex") ? Relation.PARTLY : Relation.EQUAL;
    return Assertion.of(
        relation, request.followedBy(new Code(List.of(part))), Code.of(value, scope));
  }
}
