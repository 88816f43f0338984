package dev.surety.cli.test;

import dev.surety.cli.Invocation;
import java.util.List;

/// One area's lines in `surety doctor`. All are listed in [DoctorCommand].
public interface Checkup {
  List<Diagnosis> examine(Invocation call);
}
