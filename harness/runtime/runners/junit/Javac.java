package tiltyard;

import com.sun.source.util.*;
import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** The compiler, in this process. */
final class Javac {
  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

  /** Gives each its tree, as far as it can be read. */
  SourcePositions parse(List<Source> sources) throws IOException {
    var task = (JavacTask) compiler.getTask(null, files, diagnostic -> {}, List.of("-proc:none"), null, sources);
    var trees = task.parse().iterator();
    for (Source source : sources) source.tree = trees.next();
    return Trees.instance(task).getSourcePositions();
  }

  /** The first error of each file that has one. With none, the classes are in `out`. */
  Map<Source, Map<String, Object>> compile(List<Source> sources, Path out, Path earlier) throws IOException {
    Files.createDirectories(out);
    var errors = new LinkedHashMap<Source, Map<String, Object>>();
    if (sources.isEmpty()) return errors;
    var said = new DiagnosticCollector<JavaFileObject>();
    String classpath = System.getProperty("java.class.path") + File.pathSeparator + earlier;
    var options = List.of("-proc:none", "-g", "-nowarn", "-Xmaxerrs", "10000", "-sourcepath", "", "-cp", classpath, "-d", out.toString());
    if (compiler.getTask(null, files, said, options, null, sources).call()) return errors;
    for (var each : said.getDiagnostics()) {
      if (each.getKind() != Diagnostic.Kind.ERROR || !(each.getSource() instanceof Source)) continue;
      Source source = (Source) each.getSource();
      var frames = List.of(Map.of("path", source.path.toString(), "line", each.getLineNumber()));
      errors.putIfAbsent(source, Progress.failure("error", withLine(each, source), frames));
    }
    if (errors.isEmpty()) throw new IOException("javac failed: " + said.getDiagnostics());
    return errors;
  }

  /** As javac prints it: the summary, the line of code, and the rest. */
  private static String withLine(Diagnostic<?> error, Source source) {
    String line = source.getCharContent(true).toString().lines().skip(Math.max(0, error.getLineNumber() - 1)).findFirst().orElse("");
    var parts = new ArrayList<>(List.of(error.getMessage(Locale.ROOT).split("\n", 2)));
    parts.add(1, line);
    return String.join("\n", parts);
  }

  /** Leaves out what does not compile, and then what needed that. Gives those, with their errors. */
  Map<Source, Map<String, Object>> compileWhatCan(List<Source> sources, Path out, Path earlier) throws IOException {
    var all = new LinkedHashMap<Source, Map<String, Object>>();
    for (var rest = new ArrayList<>(sources); ; ) {
      var errors = compile(rest, out, earlier);
      if (errors.isEmpty()) return all;
      all.putAll(errors);
      rest.removeAll(errors.keySet());
    }
  }
}
