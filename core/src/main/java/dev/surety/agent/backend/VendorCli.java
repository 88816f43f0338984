package dev.surety.agent.backend;

import java.util.List;

/// A vendor's own CLI, which npm installs.
abstract class VendorCli implements Backend {
  private final String id;
  private final String npmPackage;
  private final String signIn;
  private final List<String> usualTools;

  VendorCli(String id, String npmPackage, String signIn, List<String> usualTools) {
    this.id = id;
    this.npmPackage = npmPackage;
    this.signIn = signIn;
    this.usualTools = usualTools;
  }

  @Override
  public final String id() {
    return id;
  }

  @Override
  public final String installation() {
    return "npm install -g " + npmPackage;
  }

  @Override
  public final String signIn() {
    return signIn;
  }

  @Override
  public final List<String> usualTools() {
    return usualTools;
  }
}
