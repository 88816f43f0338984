package dev.surety.cluster;

import dev.surety.base.Json;
import dev.surety.cluster.flow.Parcel;
import dev.surety.cluster.flow.PieceWorkflow;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.UUID;
import java.util.zip.DeflaterInputStream;
import java.util.zip.InflaterOutputStream;

/// Carries values of any size through Temporal, which refuses a payload over 2 MB and a history
/// over 50 MB.
record Parcels(Temporal temporal) {
  /// Small, since a unit's history repeats its parcel with every attempt.
  private static final int INLINE_LIMIT = 16 << 10;

  /// Under the size at which the server starts to warn.
  private static final int PIECE_SIZE = 500_000;

  Parcel pack(Object value) {
    return packAll(new ByteArrayInputStream(Json.mapper().writeValueAsBytes(value)));
  }

  Parcel packFile(Path file) {
    try (var in = Files.newInputStream(file)) {
      return packAll(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  <T> T unpack(Parcel parcel, Class<T> type) {
    var json = new ByteArrayOutputStream();
    unpackTo(parcel, json);
    return Json.mapper().readValue(json.toByteArray(), type);
  }

  /// Holds one piece in memory at a time.
  void unpackTo(Parcel parcel, OutputStream sink) {
    try (var out = new InflaterOutputStream(sink)) {
      out.write(Base64.getDecoder().decode(parcel.content()));
      for (int i = 0; i < parcel.pieces(); i++) {
        var id = parcel.id() + "-" + i;
        out.write(temporal.patiently(() -> piece(id)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Parcel packAll(InputStream source) {
    try (var in = new DeflaterInputStream(source)) {
      var next = in.readNBytes(PIECE_SIZE);
      if (next.length <= INLINE_LIMIT) {
        return new Parcel(Base64.getEncoder().encodeToString(next), "", 0);
      }
      var name = "surety-piece-" + UUID.randomUUID();
      int pieces = 0;
      for (; next.length > 0; next = in.readNBytes(PIECE_SIZE)) {
        var id = name + "-" + pieces++;
        var piece = next;
        var _ = temporal.patiently(() -> keep(id, piece));
      }
      return new Parcel("", name, pieces);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean keep(String id, byte[] piece) {
    var options =
        Temporal.workflow(id)
            .setWorkflowIdReusePolicy(
                WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE);
    var workflow = temporal.client().newWorkflowStub(PieceWorkflow.class, options.build());
    try {
      WorkflowClient.start(workflow::keep, piece);
      return true;
    } catch (WorkflowExecutionAlreadyStarted _) {
      return false;
    }
  }

  private byte[] piece(String id) {
    var started = temporal.history(id, "").getFirst().getWorkflowExecutionStartedEventAttributes();
    return temporal.firstOf(started.getInput(), byte[].class);
  }
}
