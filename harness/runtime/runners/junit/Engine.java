package tiltyard;

import java.util.*;

/** One generation of JUnit. Each is compiled only for a course that uses it. */
interface Engine {
  String version() throws Exception;

  /** Declares the class's tests, if it has any of this kind, and runs those that the plan wants. */
  void run(Progress progress, String file, Class<?> type) throws Exception;

  /** Without its package, and after the classes that it is nested in. */
  static List<String> titlesOf(String className) {
    return new ArrayList<>(List.of(className.replaceAll(".*\\.", "").split("\\$")));
  }
}
