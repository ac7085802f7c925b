package tiltyard;

import java.util.*;

/** Prints the versions of the engines that it is given, and then those of the classes on its input that are installed. */
final class Probe {
  public static void main(String[] engines) throws Exception {
    var versions = new ArrayList<String>();
    for (Engine engine : Main.enginesNamed(List.of(engines))) versions.add(engine.version());
    System.out.println(String.join(" and ", versions));
    for (var names = new Scanner(System.in, "UTF-8"); names.hasNext(); ) {
      String name = names.next();
      if (ClassLoader.getSystemResource(name.replace('.', '/') + ".class") != null) System.out.println(name);
    }
  }
}
