package dev.surety.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.surety.base.Host;
import dev.surety.base.UserError;
import dev.surety.testkit.Tools;
import dev.surety.testkit.Transcript;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerInterceptor;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.StreamObserver;
import io.temporal.api.workflowservice.v1.DescribeNamespaceRequest;
import io.temporal.api.workflowservice.v1.DescribeNamespaceResponse;
import io.temporal.api.workflowservice.v1.GetSystemInfoRequest;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Temporal's settings, against a server on loopback that demands a client certificate and a key.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TemporalTest {
  private static final String KEY = "made-up-key";

  private Path folder;
  private Server server;

  @BeforeAll
  void start(@TempDir Path shared) throws IOException {
    folder = shared;
    for (var name : List.of("server", "client")) {
      openssl(
          "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=@ -addext subjectAltName=DNS:@.test -keyout @.key -out @.pem"
              .replace("@", name));
    }
    openssl("ec -in client.key -out traditional.key");
    var credentials =
        TlsServerCredentials.newBuilder()
            .keyManager(
                folder.resolve("server.pem").toFile(), folder.resolve("server.key").toFile())
            .trustManager(folder.resolve("client.pem").toFile())
            .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
            .build();
    server =
        NettyServerBuilder.forAddress(
                new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), credentials)
            .addService(new Namespaces())
            .intercept(new KeyCheck())
            .build()
            .start();
  }

  @AfterAll
  void stop() {
    Optional.ofNullable(server).ifPresent(Server::shutdownNow);
  }

  @Test
  void variablesGiveTheCertificatesAndTheKey() {
    assertThat(connect(variables())).isEqualTo("team");
  }

  @Test
  void soDoesAProfile() throws IOException {
    var profile =
        """
        [profile.work]
        namespace = "team"
        api_key = "%s"
        [profile.work.tls]
        server_ca_cert_path = "%2$s/server.pem"
        server_name = "server.test"
        client_cert_path = "%2$s/client.pem"
        client_key_path = "%2$s/client.key"
        """
            .formatted(KEY, folder);
    var file = Files.writeString(folder.resolve("temporal.toml"), profile);
    assertThat(connect(Map.of("TEMPORAL_CONFIG_FILE", file.toString(), "TEMPORAL_PROFILE", "work")))
        .isEqualTo("team");
  }

  @ParameterizedTest
  @CsvSource({
    "TEMPORAL_API_KEY, wrong-key, TEMPORAL_API_KEY",
    "TEMPORAL_TLS_SERVER_NAME, other.test, TEMPORAL_TLS",
    "TEMPORAL_TLS_SERVER_CA_CERT_PATH, @/client.pem, TEMPORAL_TLS",
    "TEMPORAL_TLS_CLIENT_KEY_PATH, @/absent.key, absent.key",
    "TEMPORAL_TLS_CLIENT_KEY_PATH, @/traditional.key, openssl pkcs8"
  })
  void aWrongSettingIsRefusedWithWhatToCheck(String name, String value, String advice) {
    var variables = variables();
    variables.put(name, value.replace("@", folder.toString()));
    assertThatThrownBy(() -> connect(variables))
        .isInstanceOfSatisfying(
            UserError.class,
            error ->
                assertThat(error.getMessage() + error.hint())
                    .contains(advice)
                    .doesNotContain(KEY, "wrong-key"));
  }

  private Map<String, String> variables() {
    return new HashMap<>(
        Map.of(
            "TEMPORAL_CONFIG_FILE", folder + "/none.toml",
            "TEMPORAL_NAMESPACE", "team",
            "TEMPORAL_API_KEY", KEY,
            "TEMPORAL_TLS_SERVER_CA_CERT_PATH", folder + "/server.pem",
            "TEMPORAL_TLS_SERVER_NAME", "server.test",
            "TEMPORAL_TLS_CLIENT_CERT_PATH", folder + "/client.pem",
            "TEMPORAL_TLS_CLIENT_KEY_PATH", folder + "/client.key"));
  }

  private String connect(Map<String, String> variables) {
    try (var temporal =
        Temporal.connect(
            new Host(variables, Clock.systemUTC()), "127.0.0.1:" + server.getPort(), _ -> {})) {
      return temporal.namespace();
    }
  }

  private void openssl(String arguments) {
    Transcript.of(
            folder,
            System.getenv(),
            "sh",
            "-c",
            "\"$0\" " + arguments,
            Tools.require("openssl").toString())
        .check();
  }

  private static final class Namespaces extends WorkflowServiceGrpc.WorkflowServiceImplBase {
    @Override
    public void getSystemInfo(
        GetSystemInfoRequest request, StreamObserver<GetSystemInfoResponse> answer) {
      answer.onNext(GetSystemInfoResponse.getDefaultInstance());
      answer.onCompleted();
    }

    @Override
    public void describeNamespace(
        DescribeNamespaceRequest request, StreamObserver<DescribeNamespaceResponse> answer) {
      answer.onNext(DescribeNamespaceResponse.getDefaultInstance());
      answer.onCompleted();
    }
  }

  private static final class KeyCheck implements ServerInterceptor {
    @Override
    public <Q, A> ServerCall.Listener<Q> interceptCall(
        ServerCall<Q, A> call, Metadata headers, ServerCallHandler<Q, A> next) {
      if (("Bearer " + KEY)
          .equals(
              headers.get(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER)))) {
        return next.startCall(call, headers);
      }
      call.close(io.grpc.Status.UNAUTHENTICATED, new Metadata());
      return new ServerCall.Listener<>() {};
    }
  }
}
