package dev.surety.testrun;

import com.sun.net.httpserver.BasicAuthenticator;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/// What Maven's and Gradle's tests share.
final class JvmSamples {
  static final String JUNIT = Test.class.getPackage().getImplementationVersion();
  static final String CART_TEST =
      """
      package shop;
      import org.junit.jupiter.api.*;
      class CartTest {
        @Test void taxed() { Assertions.assertEquals(20, tax.Tax.rate()); }
        @Test @Disabled void skips() {}
        @Nested class Empty { @Test void passes() {} }
      }
      """;

  private JvmSamples() {}

  static String tax(int rate) {
    return "package tax; public class Tax { public static int rate() { return " + rate + "; } }";
  }

  /// Serves the local repository that this build uses, to the user `clerk` only.
  static HttpServer mirror(String password) throws IOException, URISyntaxException {
    var jar =
        Path.of(Test.class.getProtectionDomain().getCodeSource().getLocation().toURI()).toString();
    var repository = Path.of(jar.substring(0, jar.indexOf("/org/junit/")));
    var server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server
        .createContext("/", SimpleFileServer.createFileHandler(repository))
        .setAuthenticator(
            new BasicAuthenticator("mirror") {
              @Override
              public boolean checkCredentials(String user, String given) {
                return user.equals("clerk") && given.equals(password);
              }
            });
    server.start();
    return server;
  }

  static String address(HttpServer server) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/";
  }
}
