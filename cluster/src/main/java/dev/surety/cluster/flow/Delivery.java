package dev.surety.cluster.flow;

import org.jspecify.annotations.Nullable;

/// What comes back from a worker.
///
/// @param result the unit's result, as JSON
/// @param transcript what the agent printed, without secrets; null for other units
public record Delivery(Parcel result, @Nullable Parcel transcript) {}
