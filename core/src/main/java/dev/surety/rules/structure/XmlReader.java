package dev.surety.rules.structure;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.Optional;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/// Builds nodes from XML. No DTD or external entity is ever read.
final class XmlReader {
  private XmlReader() {}

  static Optional<Node> read(String text) {
    var factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty("jdk.xml.maxElementDepth", Documents.MAX_DEPTH);
    try {
      var reader = factory.createXMLStreamReader(new StringReader(text));
      while (reader.hasNext()) {
        if (reader.next() == XMLStreamConstants.START_ELEMENT) {
          return Optional.of(element(reader));
        }
      }
      return Optional.empty();
    } catch (XMLStreamException _) {
      return Optional.empty();
    }
  }

  private static Node element(XMLStreamReader reader) throws XMLStreamException {
    var name = reader.getLocalName();
    int line = reader.getLocation().getLineNumber();
    var children = new ArrayList<Node>();
    for (int i = 0; i < reader.getAttributeCount(); i++) {
      children.add(
          Node.scalar("@" + reader.getAttributeLocalName(i), reader.getAttributeValue(i), line));
    }
    var text = new StringBuilder();
    var kind = Node.Kind.SCALAR;
    while (reader.next() != XMLStreamConstants.END_ELEMENT) {
      if (reader.isStartElement()) {
        children.add(element(reader));
        kind = Node.Kind.TABLE;
      } else if (reader.isCharacters()) {
        text.append(reader.getText());
      }
    }
    return new Node(kind, name, text.toString().strip(), children, line);
  }
}
