package dev.surety.sandbox;

import java.util.List;

/// What a confined program may connect to.
public sealed interface Network {
  Network LOOPBACK = new Loopback();
  Network OPEN = new Open();

  /// Only what the program itself serves.
  record Loopback() implements Network {}

  /// The listed hosts, through a filtering proxy. `*.example.org` stands for the subdomains.
  record Hosts(List<String> names) implements Network {
    public Hosts {
      names = List.copyOf(names);
    }
  }

  record Open() implements Network {}
}
