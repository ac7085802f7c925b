package tiltyard;

import java.io.File;
import java.lang.reflect.Field;
import java.nio.file.*;

/** Looks for a submitted class whose equals accepts any object. */
final class EqualsAnything {
  private static final long MOST_WAIT_MS = 1000;

  /** A class's own code runs, which may never return. */
  static void lookFor(Progress progress, Path classes, ClassLoader loader) throws Exception {
    Path[] files;
    try (var all = Files.walk(classes)) {
      files = all.filter(path -> path.toString().endsWith(".class")).toArray(Path[]::new);
    }
    var looking = new Thread(() -> {
      for (Path file : files) {
        String name = classes.relativize(file).toString().replace(File.separatorChar, '.').replaceAll("\\.class$", "");
        if (acceptsAnything(name, loader)) progress.send("suspect");
      }
    });
    looking.start();
    looking.join(MOST_WAIT_MS);
  }

  private static boolean acceptsAnything(String name, ClassLoader loader) {
    try {
      Class<?> type = Class.forName(name, false, loader);
      if (type.getMethod("equals", Object.class).getDeclaringClass().getClassLoader() != loader) return false;
      // No constructor need be one that we could call.
      Field field = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
      field.setAccessible(true);
      Object blank = field.getType().getMethod("allocateInstance", Class.class).invoke(field.get(null), type);
      return blank.equals(new Object()) && blank.equals("no such text");
    } catch (Throwable thrown) {
      // An equals that throws claims nothing.
      return false;
    }
  }
}
