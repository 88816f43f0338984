package dev.surety.cluster;

/// What comes back from a worker.
///
/// @param result the unit's result, as JSON
/// @param transcript what the agent printed, without secrets; empty for other units
record Delivery(String result, String transcript) {}
