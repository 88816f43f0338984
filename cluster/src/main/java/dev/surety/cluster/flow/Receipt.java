package dev.surety.cluster.flow;

/// How a unit ended.
///
/// @param lost how often it was begun in vain, as on a worker that then died
public record Receipt(Delivery delivery, int lost) {}
