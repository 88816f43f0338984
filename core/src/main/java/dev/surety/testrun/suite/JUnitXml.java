package dev.surety.testrun.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.testrun.Status;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/// Reads the `testcase` elements of a JUnit XML report, at any depth. Header counts mislead, and
/// are never read.
final class JUnitXml {
  /// @param suites the names of the suites around it, outermost first
  /// @param reason the `message` of what failed or skipped it
  record Case(
      List<String> suites,
      String file,
      String className,
      String name,
      Status status,
      String reason,
      String detail) {}

  private static final int DEEPEST = 100;
  private static final int LONGEST_DETAIL = 1 << 20;

  private JUnitXml() {}

  /// Nothing if the report is not well-formed, as when its writer was killed.
  static Optional<List<Case>> read(InputStream report, Consumer<String> complaint) {
    var factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
    factory.setProperty("jdk.xml.maxElementDepth", DEEPEST);
    try (report) {
      // The parser's own decoder prints to standard error when it meets a stray byte.
      var text = new BufferedReader(new InputStreamReader(report, UTF_8));
      text.mark(1);
      if (text.read() != 0xFEFF) {
        text.reset();
      }
      var xml = factory.createXMLStreamReader(text);
      var cases = new ArrayList<Case>();
      var suites = new ArrayList<String>();
      var files = new ArrayList<String>();
      while (xml.hasNext()) {
        xml.next();
        if (xml.isStartElement() && xml.getLocalName().equals("testsuite")) {
          suites.add(attribute(xml, "name"));
          files.add(attribute(xml, "file"));
        } else if (xml.isEndElement() && xml.getLocalName().equals("testsuite")) {
          suites.removeLast();
          files.removeLast();
        } else if (xml.isStartElement() && xml.getLocalName().equals("testcase")) {
          cases.add(readCase(xml, List.copyOf(suites), files.isEmpty() ? "" : files.getLast()));
        }
      }
      return Optional.of(cases);
    } catch (XMLStreamException | IOException e) {
      complaint.accept(
          "is not well-formed XML in UTF-8: " + String.valueOf(e.getMessage()).replace('\n', ' '));
      return Optional.empty();
    }
  }

  private static Case readCase(XMLStreamReader xml, List<String> suites, String suiteFile)
      throws XMLStreamException {
    var file = Objects.requireNonNullElse(xml.getAttributeValue(null, "file"), suiteFile);
    var className = attribute(xml, "classname");
    var name = attribute(xml, "name");
    var status = Status.PASSED;
    var reason = "";
    var detail = new StringBuilder();
    boolean inVerdict = false;
    for (int depth = 1; depth > 0; ) {
      xml.next();
      if (xml.isStartElement() && ++depth == 2) {
        var shown =
            switch (xml.getLocalName()) {
              case "failure", "error" -> Status.FAILED;
              case "skipped" -> Status.SKIPPED;
              default -> Status.PASSED;
            };
        inVerdict = shown.compareTo(status) > 0;
        if (inVerdict) {
          status = shown;
          reason = attribute(xml, "message");
        }
      } else if (xml.isEndElement()) {
        depth--;
      } else if (xml.isCharacters() && inVerdict && depth > 1 && detail.length() < LONGEST_DETAIL) {
        detail.append(xml.getText());
      }
    }
    return new Case(suites, file, className, name, status, reason, detail.toString());
  }

  private static String attribute(XMLStreamReader xml, String name) {
    return Objects.requireNonNullElse(xml.getAttributeValue(null, name), "");
  }
}
