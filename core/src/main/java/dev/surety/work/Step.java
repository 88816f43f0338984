package dev.surety.work;

import dev.surety.agent.Agent;
import java.util.Optional;

/// A piece of work that could be done now. It runs under the lock of its ticket, and reads the
/// state afresh, since another scheduler may have moved on. It must change that state or throw
/// [Held].
///
/// @param agent the one that it would run, whose pause or budget keeps it from starting
public record Step(String ticket, Optional<Agent> agent, Runnable work) {}
