// Prints the classes and members that a release of Java has. The newest JDK knows those of the earlier ones.
import com.sun.source.util.JavacTask;
import java.util.*;
import java.util.stream.Collectors;
import javax.lang.model.element.*;
import javax.tools.ToolProvider;

class Names {
  static final String PACKAGES =
      "lang math io nio nio.file text time util util.function util.stream util.regex util.random util.concurrent";

  public static void main(String[] args) {
    var task = ToolProvider.getSystemJavaCompiler().getTask(null, null, null, List.of("--release", args[0]), null, null);
    var elements = ((JavacTask) task).getElements();
    elements.getTypeElement("java.lang.Object");
    var owners = new TreeMap<String, Set<String>>();
    for (var name : PACKAGES.split(" ")) {
      var home = elements.getPackageElement("java." + name);
      for (var type : home == null ? List.<Element>of() : home.getEnclosedElements()) {
        if (!type.getModifiers().contains(Modifier.PUBLIC)) continue;
        owners.computeIfAbsent("java", key -> new TreeSet<>()).add("\"" + type.getSimpleName() + "\"");
        var members = owners.computeIfAbsent(type.getSimpleName().toString(), key -> new TreeSet<>());
        for (var member : elements.getAllMembers((TypeElement) type))
          if (member.getModifiers().contains(Modifier.PUBLIC) && member.getKind() != ElementKind.CONSTRUCTOR)
            members.add("\"" + member.getSimpleName() + "\"");
      }
    }
    var pairs = owners.entrySet().stream().map(each -> "\"" + each.getKey() + "\":" + each.getValue());
    System.out.println("{\"version\":\"" + args[0] + "\",\"owners\":{" + pairs.collect(Collectors.joining(",")) + "}}");
  }
}
