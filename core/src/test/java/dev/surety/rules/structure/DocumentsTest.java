package dev.surety.rules.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class DocumentsTest {
  @Test
  void yamlResolvesMergesAndKeepsLines() {
    var root =
        Documents.yaml(
                """
                .base: &base {a: 1, b: 2}
                on:
                  b: 3
                  <<: *base
                  c: !reference [.base, a]
                """)
            .orElseThrow();
    assertThat(root.get("on", "a").text()).isEqualTo("1");
    assertThat(root.get("on", "b")).isEqualTo(Node.scalar("b", "3", 3));
    assertThat(root.get("on", "c").text()).isEqualTo("!reference");
    assertThat(root.get("on", "absent", "deeper").exists()).isFalse();
  }

  @Test
  void yamlThatExpandsWithoutBoundIsRefused() {
    var text = new StringBuilder("a0: &a0 [x, x]\n");
    for (int i = 1; i < 40; i++) {
      text.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertThat(Documents.yaml(text.toString())).isEmpty();
    assertThat(Documents.yaml("[".repeat(5000))).isEmpty();
  }

  @Test
  void everyFormatGivesValuesWithLines() {
    assertThat(read("a.json", "\uFEFF{\"a\":\n {\"b\": 8}}")).isEqualTo(Node.scalar("b", "8", 2));
    assertThat(read("a.toml", "[a]\r\nb = 8\r\n")).isEqualTo(Node.scalar("b", "8", 2));
    assertThat(read("a.xml", "<r><a>\n<b> 8 </b></a></r>")).isEqualTo(Node.scalar("b", "8", 2));
    assertThat(read("a.cfg", "[a]\nb =\n  x\n  # no\n  y\nc: 1"))
        .isEqualTo(Node.scalar("b", "\nx\n\ny", 2));
  }

  @Test
  void brokenTextYieldsNothing() {
    for (var name : List.of("a.json", "a.toml", "a.xml", "a.yml")) {
      assertThat(Documents.read(name, "{\"a\": [1, ")).as(name).isEmpty();
    }
  }

  private static Node read(String name, String text) {
    return Documents.read(name, text).orElseThrow().get("a", "b");
  }
}
