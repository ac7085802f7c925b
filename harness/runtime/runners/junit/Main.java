package tiltyard;

import com.sun.source.tree.ClassTree;
import java.lang.reflect.Modifier;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.stream.Collectors;

/** Compiles the submission and then the tests, as Maven and Gradle do, and has JUnit run each class. */
final class Main {
  static final String LOADER = "course";

  private final Progress progress = new Progress();
  private final Javac javac = new Javac();
  /** See `start` in course/runners/junit.ts. */
  private final Map<String, Object> order;
  private final Path mainClasses;
  private final Path testClasses;
  private final boolean isMaven;

  private Main(Path orderFile) throws Exception {
    order = Json.read(Files.readString(orderFile));
    mainClasses = Path.of((String) order.get("temporary"), "main");
    testClasses = mainClasses.resolveSibling("test");
    isMaven = (Boolean) order.get("isMaven");
  }

  public static void main(String[] args) throws Exception {
    var main = new Main(Path.of(args[0]));
    main.run();
    main.progress.done();
  }

  static List<Engine> enginesNamed(List<String> names) throws Exception {
    var engines = new ArrayList<Engine>();
    for (String name : names) engines.add((Engine) Class.forName("tiltyard." + name).getDeclaredConstructor().newInstance());
    return engines;
  }

  @SuppressWarnings("unchecked")
  private List<String> listOf(String name) {
    return (List<String>) order.get(name);
  }

  private List<Source> sourcesOf(String name) throws Exception {
    var sources = new ArrayList<Source>();
    for (String key : listOf(name)) if (Files.exists(progress.root.resolve(key))) sources.add(new Source(progress.root, key));
    if (sources.isEmpty()) return sources;
    var positions = javac.parse(sources);
    if (progress.runsSkipped && name.equals("testSources")) for (Source each : sources) each.unskip(positions);
    return sources;
  }

  private void run() throws Exception {
    // JUnit would load an extension that one of these names.
    for (String key : listOf("services")) Files.deleteIfExists(progress.root.resolve(key));
    List<Source> provided = sourcesOf("provided"), testSources = sourcesOf("testSources"), submitted = sourcesOf("submitted");
    var tests = testSources.stream().filter(each -> listOf("tests").contains(each.key)).collect(Collectors.toList());
    // The first file to have a class keeps it: a file may lie in two places, or beside the starter code's.
    var claimed = new HashSet<String>();
    for (var group : List.of(provided, testSources)) for (Source each : group) claim(each, claimed);
    submitted.removeIf(each -> !claim(each, claimed));
    var mainSources = new ArrayList<>(provided);
    mainSources.addAll(submitted);

    var errors = javac.compile(mainSources, mainClasses, mainClasses);
    var ownError = submitted.stream().filter(errors::containsKey).findFirst().map(errors::get);
    boolean isOutlining = (Boolean) order.get("isOutlining");
    if (ownError.isPresent() && !isOutlining) {
      var failure = new HashMap<>(ownError.get());
      failure.put("isCompileError", true);
      progress.send("broken", "failure", failure);
      return;
    }
    if (!errors.isEmpty()) javac.compileWhatCan(mainSources, mainClasses, mainClasses);
    errors = javac.compileWhatCan(testSources, testClasses, mainClasses);
    if (hidesAssertions(submitted, testSources)) progress.send("suspect");

    ClassLoader loader = loader();
    Thread.currentThread().setContextClassLoader(loader);
    List<Engine> engines = enginesNamed(listOf("engines"));
    for (Source source : tests) {
      progress.send("load", "file", source.key);
      if (!errors.containsKey(source)) runFile(source, loader, engines);
      else if (!isOutlining || !Outline.declare(progress, source, parentsOfTests(testSources), isMaven))
        progress.send("broken", "file", source.key, "failure", errors.get(source));
    }
    EqualsAnything.lookFor(progress, mainClasses, loader);
  }

  private static boolean claim(Source source, Set<String> claimed) {
    boolean hasNew = false;
    for (ClassTree type : source.classes()) hasNew |= claimed.add(source.fullName(type));
    return hasNew || source.classes().isEmpty();
  }

  private static Set<String> parentsOfTests(List<Source> testSources) {
    var names = new HashSet<>(Set.of("TestCase"));
    for (Source source : testSources) for (ClassTree type : source.classes()) names.add(type.getSimpleName().toString());
    return names;
  }

  /** A class of the tests' own package comes before one that they import with a star. */
  private static boolean hidesAssertions(List<Source> submitted, List<Source> testSources) {
    var hidden = new HashSet<String>();
    for (Source test : testSources) {
      String imports = test.tree.getImports().toString();
      String prefix = test.tree.getPackageName() == null ? "" : test.tree.getPackageName() + ".";
      if (imports.contains("import org.junit.*")) hidden.add(prefix + "Assert");
      if (imports.contains("import org.junit.jupiter.api.*")) hidden.add(prefix + "Assertions");
    }
    return submitted.stream().anyMatch(each -> each.classes().stream().map(each::fullName).anyMatch(hidden::contains));
  }

  /** It asks its parent first, so the jars come before anything of a student's. */
  private ClassLoader loader() throws Exception {
    Path root = progress.root;
    var folders = List.of(testClasses, root.resolve("src/test/resources"), mainClasses, root.resolve("src/main/resources"));
    var urls = new ArrayList<URL>();
    for (Path folder : folders) if (Files.isDirectory(folder)) urls.add(folder.toUri().toURL());
    // A test may start another JVM with these.
    String separator = java.io.File.pathSeparator;
    String own = folders.stream().map(Path::toString).collect(Collectors.joining(separator));
    System.setProperty("java.class.path", System.getProperty("java.class.path") + separator + own);
    return new URLClassLoader(LOADER, urls.toArray(new URL[0]), ClassLoader.getSystemClassLoader());
  }

  private void runFile(Source source, ClassLoader loader, List<Engine> engines) {
    try {
      for (ClassTree type : source.classes()) runClass(source.key, Class.forName(source.fullName(type), false, loader), engines);
    } catch (Exception | LinkageError thrown) {
      progress.send("broken", "file", source.key, "failure", Progress.failureOf(thrown));
    }
  }

  /** Gradle runs static nested classes too, and Maven does not. */
  private void runClass(String file, Class<?> type, List<Engine> engines) throws Exception {
    for (Engine engine : engines) engine.run(progress, file, type);
    if (isMaven || Arrays.toString(type.getAnnotations()).contains("org.junit.runner.RunWith")) return;
    for (Class<?> inner : type.getDeclaredClasses()) if (Modifier.isStatic(inner.getModifiers())) runClass(file, inner, engines);
  }
}
