package dev.surety.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.surety.base.Host;
import dev.surety.base.Scratch;
import dev.surety.git.Commit;
import dev.surety.git.Repository;
import dev.surety.git.Tree;
import dev.surety.testkit.TestRepository;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.DeflaterOutputStream;

/// One real repository for all the cases of a JVM. Its objects are written from Java, so that a
/// case starts no process.
final class ObjectStore {
  private static final Set<String> WRITTEN = new HashSet<>();
  private static final Repository REPOSITORY = create();

  private ObjectStore() {}

  static Commit commit(
      Map<String, String> files,
      Optional<Commit> parent,
      String message,
      String authorEmail,
      Instant time) {
    var person = "Dev <" + authorEmail + "> " + time.getEpochSecond() + " +0000\n";
    var object =
        "tree "
            + folder(files)
            + "\n"
            + parent.map(commit -> "parent " + commit.id() + "\n").orElse("")
            + "author "
            + person
            + "committer "
            + person
            + "\n"
            + message
            + "\n";
    return REPOSITORY.commit(write("commit", object.getBytes(UTF_8)));
  }

  static Tree tree(Map<String, String> files) {
    return REPOSITORY.tree(folder(files));
  }

  private static String folder(Map<String, String> files) {
    // Git sorts a folder as if its name ended with a slash.
    var entries = new TreeMap<String, Map<String, String>>();
    files.forEach((path, text) -> {
      int end = path.contains("/") ? path.indexOf('/') + 1 : path.length();
      entries
          .computeIfAbsent(path.substring(0, end), _ -> new HashMap<>())
          .put(path.substring(end), text);
    });
    var object = new ByteArrayOutputStream();
    entries.forEach((name, inside) -> {
      boolean isFolder = name.endsWith("/");
      object.writeBytes(
          ((isFolder ? "40000 " : "100644 ") + name.replace("/", "") + "\0").getBytes(UTF_8));
      object.writeBytes(
          HexFormat.of()
              .parseHex(isFolder ? folder(inside) : write("blob", inside.get("").getBytes(UTF_8))));
    });
    return write("tree", object.toByteArray());
  }

  private static synchronized String write(String type, byte[] content) {
    try {
      var header = (type + " " + content.length + "\0").getBytes(UTF_8);
      var digest = MessageDigest.getInstance("SHA-1");
      digest.update(header);
      var id = HexFormat.of().formatHex(digest.digest(content));
      if (WRITTEN.add(id)) {
        var folder =
            Files.createDirectories(
                REPOSITORY.commonDirectory().resolve("objects", id.substring(0, 2)));
        try (var out =
            new DeflaterOutputStream(Files.newOutputStream(folder.resolve(id.substring(2))))) {
          out.write(header);
          out.write(content);
        }
      }
      return id;
    } catch (IOException | NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Repository create() {
    try {
      var folder = Files.createTempDirectory("surety-cases");
      Runtime.getRuntime().addShutdownHook(new Thread(() -> Scratch.delete(folder)));
      var files = new TestRepository(folder);
      return Repository.open(new Host(files.environment(), Clock.systemUTC()), files.root());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
