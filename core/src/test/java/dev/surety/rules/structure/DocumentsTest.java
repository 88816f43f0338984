package dev.surety.rules.structure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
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
    var thousand = "- &a [" + "x,".repeat(1000) + "]\n";
    assertThat(Documents.yaml("- x\n".repeat(1000) + thousand + "- *a\n".repeat(400))).isPresent();
    assertThat(Documents.yaml(thousand + "- *a\n".repeat(600))).isEmpty();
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

  @Test
  void nestingIsBoundedInEveryFormat() {
    for (int depth : List.of(100, 101)) {
      var lists = "[".repeat(depth) + "1" + "]".repeat(depth);
      var aliased =
          "- &a "
              + "[".repeat(50)
              + "1"
              + "]".repeat(49)
              + ", 2]\n- "
              + "[".repeat(depth - 51)
              + "*a"
              + "]".repeat(depth - 51);
      assertThat(
              List.of(
                  Documents.json(lists),
                  Documents.yaml(lists),
                  Documents.yaml(aliased),
                  Documents.toml("a" + ".a".repeat(depth - 1) + " = 1"),
                  Documents.xml("<a>".repeat(depth) + "</a>".repeat(depth))))
          .extracting(Optional::isPresent)
          .containsOnly(depth == 100);
    }
  }

  @Test
  void yamlTakesTheLastDocumentWithContentAndMergesLists() {
    var root =
        Documents.yaml(
                "a: 0\n---\nx: &x {a: 1}\ny: &y {a: 2, b: TRUE}\nz: {<<: [*x, *y]}\nw:\n  - one\n  - two\n---\n")
            .orElseThrow();

    assertThat(root.get("z").texts()).containsExactly("1", "TRUE");
    assertThat(root.get("z").children()).extracting(Node::isTrue).containsExactly(false, true);
    assertThat(root.get("w").scalars()).extracting(Node::line).containsExactly(7, 8);
    assertThat(root.get("a").or(root.get("x").or(root)).name()).isEqualTo("x");
    assertThat(Documents.yaml("a: *unknown")).isEmpty();
  }

  @Test
  void tomlListItemsHaveTheLineOfTheirKey() {
    var root = Documents.toml("top = 1\n[\"a\"]\n'b' = [\n 1,\n 2]\n").orElseThrow();

    assertThat(root.descendants()).extracting(Node::line).containsExactly(1, 2, 3, 3, 3);
  }

  @Test
  void xmlAttributesAreChildrenAndEntitiesAreNotRead() {
    assertThat(
            Documents.xml("<?xml version='1.0'?><r id='7'><a>x<!-- no --></a></r>").orElseThrow())
        .isEqualTo(
            Node.table("r", List.of(Node.scalar("@id", "7", 1), Node.scalar("a", "x", 1)), 1));
    assertThat(Documents.xml("<!DOCTYPE r [<!ENTITY e 'x'>]><r>&e;</r>")).isEmpty();
  }

  @Test
  void iniKeepsSectionsApartAndSplitsAtTheFirstSign() {
    var root = Documents.ini("top=a:b\n[s]\n; no = 1\n= 2\n  url: a=b\n  next = 1\n[t]\nlast = 3");

    assertThat(root.children())
        .containsExactly(
            Node.table("", List.of(Node.scalar("top", "a:b", 1)), 1),
            Node.table("s", List.of(Node.scalar("url", "a=b", 5), Node.scalar("next", "1", 6)), 2),
            Node.table("t", List.of(Node.scalar("last", "3", 8)), 7));
  }

  @Test
  void blankTextIsAnEmptyTable() {
    assertThat(Documents.json(" \n")).contains(Node.table("", List.of(), 1));
  }

  private static Node read(String name, String text) {
    return Documents.read(name, text).orElseThrow().get("a", "b");
  }
}
