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
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/// Carries values of any size through Temporal, which refuses a payload over 2 MB and a history
/// over 50 MB.
record Parcels(Temporal temporal) {
  /// Small, since a unit's history repeats its parcel with every attempt.
  private static final int INLINE_LIMIT = 16 << 10;

  /// Under the size at which the server starts to warn.
  private static final int PIECE_SIZE = 500_000;

  Parcel pack(Object value) {
    var bytes = compress(value);
    if (bytes.length <= INLINE_LIMIT) {
      return new Parcel(Base64.getEncoder().encodeToString(bytes), "", 0);
    }
    var parcel =
        new Parcel("", "surety-piece-" + UUID.randomUUID(), Math.ceilDiv(bytes.length, PIECE_SIZE));
    for (int i = 0; i < parcel.pieces(); i++) {
      var id = parcel.id() + "-" + i;
      var piece =
          Arrays.copyOfRange(bytes, i * PIECE_SIZE, Math.min(bytes.length, (i + 1) * PIECE_SIZE));
      var _ = temporal.patiently(() -> keep(id, piece));
    }
    return parcel;
  }

  <T> T unpack(Parcel parcel, Class<T> type) {
    var bytes = new ByteArrayOutputStream();
    bytes.writeBytes(Base64.getDecoder().decode(parcel.content()));
    for (int i = 0; i < parcel.pieces(); i++) {
      var id = parcel.id() + "-" + i;
      bytes.writeBytes(temporal.patiently(() -> piece(id)));
    }
    try (var in = new GZIPInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
      return Json.mapper().readValue(in, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] compress(Object value) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      Json.mapper().writeValue(out, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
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
