package dev.surety.forge;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.HashSet;
import java.util.List;
import javax.net.ssl.*;

/// The certificate authorities that a forge may be signed by: the JDK's, the system's, and any that
/// the environment names.
final class Trust {
  private static final List<String> FILE_VARIABLES =
      List.of("SSL_CERT_FILE", "GIT_SSL_CAINFO", "CI_SERVER_TLS_CA_FILE");
  private static final List<String> SYSTEM_BUNDLES =
      List.of(
          "/etc/ssl/certs/ca-certificates.crt",
          "/etc/pki/tls/certs/ca-bundle.crt",
          "/etc/ssl/cert.pem");

  private Trust() {}

  static SSLContext context(Host host, URI server) {
    try {
      var context = SSLContext.getInstance("TLS");
      // Loading the authorities takes a tenth of a second, which plain HTTP is spared.
      context.init(
          new KeyManager[0],
          server.getScheme().equals("https") ? managers(host) : new TrustManager[0],
          null);
      return context;
    } catch (GeneralSecurityException | IOException e) {
      throw new UserError(
          "The trusted certificates could not be loaded: " + e.getMessage(),
          "Check SSL_CERT_FILE and SSL_CERT_DIR.",
          e);
    }
  }

  private static TrustManager[] managers(Host host) throws GeneralSecurityException, IOException {
    var factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    factory.init((KeyStore) null);
    var authorities =
        new HashSet<Certificate>(
            List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()));
    for (var variable : FILE_VARIABLES) {
      var file = host.variable(variable).map(Path::of);
      var found = file.map(Trust::read).orElse(List.of());
      if (file.isPresent() && found.isEmpty()) {
        throw new UserError(
            variable + " names " + file.get() + ", which holds no readable certificate",
            "Point it at a PEM file.");
      }
      authorities.addAll(found);
    }
    for (var folder : host.variable("SSL_CERT_DIR").orElse("").split(":", -1)) {
      if (!folder.isEmpty() && Files.isDirectory(Path.of(folder))) {
        try (var files = Files.list(Path.of(folder))) {
          files.forEach(file -> authorities.addAll(read(file)));
        }
      }
    }
    SYSTEM_BUNDLES.stream()
        .map(Path::of)
        .filter(Files::exists)
        .findFirst()
        .ifPresent(file -> authorities.addAll(read(file)));
    var store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (var authority : authorities) {
      store.setCertificateEntry("authority-" + store.size(), authority);
    }
    factory.init(store);
    return factory.getTrustManagers();
  }

  private static List<Certificate> read(Path file) {
    try (var stream = new BufferedInputStream(Files.newInputStream(file))) {
      return List.copyOf(CertificateFactory.getInstance("X.509").generateCertificates(stream));
    } catch (CertificateException | IOException _) {
      return List.of();
    }
  }
}
