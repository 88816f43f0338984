package dev.surety.cluster.flow;

/// A value of any size, compressed. A small one is all here; a large one lies in [PieceWorkflow]s.
///
/// @param content Base64; empty when there are pieces
/// @param id with a piece's number, the id of its workflow
public record Parcel(String content, String id, int pieces) {}
