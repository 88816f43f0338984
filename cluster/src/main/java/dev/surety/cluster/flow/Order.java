package dev.surety.cluster.flow;

/// A unit on its way to a worker.
///
/// @param trial the run id of the [TrialWorkflow]
/// @param queue the task queue of the workers that can do it
/// @param heartbeatMillis how long a worker may be silent
/// @param paid whether each try costs money
public record Order(String trial, String queue, long heartbeatMillis, boolean paid, Parcel unit) {}
