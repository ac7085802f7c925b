package tiltyard;

import static java.nio.charset.StandardCharsets.*;

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.IOException;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** One file of the course's folder, which compiles wherever it lies and whatever it is called. */
final class Source extends SimpleJavaFileObject {
  final String key;
  final Path path;
  CompilationUnitTree tree;
  private final StringBuilder text;

  Source(Path root, String key) throws IOException {
    super(root.resolve(key).toUri(), Kind.SOURCE);
    this.key = key;
    path = root.resolve(key);
    byte[] bytes = Files.readAllBytes(path);
    boolean isWide = bytes.length > 1 && bytes[0] + bytes[1] == (byte) 0xff + (byte) 0xfe;
    text = new StringBuilder(new String(bytes, isWide ? UTF_16 : UTF_8).replace("\ufeff", ""));
  }

  @Override
  public CharSequence getCharContent(boolean ignoresErrors) {
    return text.toString();
  }

  @Override
  public boolean isNameCompatible(String name, Kind kind) {
    return name.contains("-") ? super.isNameCompatible(name, kind) : kind == Kind.SOURCE;
  }

  static String simpleName(AnnotationTree annotation) {
    return annotation.getAnnotationType().toString().replaceAll(".*\\.", "");
  }

  List<ClassTree> classes() {
    var classes = new ArrayList<ClassTree>();
    for (Tree each : tree.getTypeDecls()) if (each instanceof ClassTree) classes.add((ClassTree) each);
    return classes;
  }

  String fullName(ClassTree type) {
    return (tree.getPackageName() == null ? "" : tree.getPackageName() + ".") + type.getSimpleName();
  }

  /** JUnit 4 has no setting that runs what is ignored. */
  void unskip(SourcePositions positions) {
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitAnnotation(AnnotationTree annotation, Void nothing) {
        if (!List.of("Ignore", "Disabled").contains(simpleName(annotation))) return null;
        for (long at = positions.getStartPosition(tree, annotation); at < positions.getEndPosition(tree, annotation); at++)
          if (text.charAt((int) at) != '\n') text.setCharAt((int) at, ' ');
        return null;
      }
    }.scan(tree, null);
  }
}
