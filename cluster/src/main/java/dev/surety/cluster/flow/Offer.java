package dev.surety.cluster.flow;

import java.util.List;

/// What a worker can do for a trial.
///
/// @param slots how many units it does at once; 0 if it can do none
/// @param refusals why it leaves some or all of the work to others
public record Offer(String worker, int slots, List<String> refusals) {}
