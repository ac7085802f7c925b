package tiltyard;

import java.lang.reflect.Modifier;
import java.util.*;
import org.junit.runner.*;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.*;

final class Junit4 implements Engine {
  @Override
  public String version() {
    return junit.runner.Version.id();
  }

  private static boolean hasTests(Class<?> type) {
    RunWith runWith = type.getAnnotation(RunWith.class);
    // A suite only repeats other classes.
    if (runWith != null) return runWith.value() != org.junit.runners.Suite.class;
    for (Class<?> each = type; each != null; each = each.getSuperclass())
      for (var method : each.getDeclaredMethods()) if (method.isAnnotationPresent(org.junit.Test.class)) return true;
    return junit.framework.TestCase.class.isAssignableFrom(type);
  }

  private static List<Description> testsUnder(Description description) {
    var tests = new ArrayList<Description>(description.getMethodName() == null ? List.of() : List.of(description));
    for (Description child : description.getChildren()) tests.addAll(testsUnder(child));
    return tests;
  }

  @Override
  public void run(Progress progress, String file, Class<?> type) throws Exception {
    if (Modifier.isAbstract(type.getModifiers()) || !hasTests(type)) return;
    Runner runner = Request.aClass(type).getRunner();
    var waiting = new HashMap<Description, Map<String, Object>>();
    var notifier = new RunNotifier();
    if (runner instanceof org.junit.internal.runners.ErrorReportingRunner) {
      notifier.addListener(new RunListener() {
        @Override
        public void testFailure(Failure failure) {
          progress.send("broken", "file", file, "failure", Progress.failureOf(failure.getException()));
        }
      });
      runner.run(notifier);
      return;
    }
    if (type.isAnnotationPresent(org.junit.Ignore.class)) progress.declare(progress.name(file, Engine.titlesOf(type.getName())), true);
    for (Description each : testsUnder(runner.getDescription())) {
      List<String> titles = Engine.titlesOf(each.getClassName());
      titles.add(each.getMethodName());
      var test = progress.name(file, titles);
      boolean isIgnored = each.getAnnotation(org.junit.Ignore.class) != null;
      progress.declare(test, isIgnored);
      if (!isIgnored && !progress.isOmitted(file) && !progress.isOmitted(test)) waiting.put(each, test);
    }
    if (waiting.isEmpty()) return;
    new Filter() {
      @Override
      public boolean shouldRun(Description description) {
        return testsUnder(description).stream().anyMatch(waiting::containsKey);
      }

      @Override
      public String describe() {
        return "the plan";
      }
    }.apply(runner);
    notifier.addListener(new Listener(progress, new HashMap<>(waiting)));
    runner.run(notifier);
  }

  private static final class Listener extends RunListener {
    private final Progress progress;
    private final Map<Description, Map<String, Object>> waiting;

    Listener(Progress progress, Map<Description, Map<String, Object>> waiting) {
      this.progress = progress;
      this.waiting = waiting;
    }

    /** What becomes of a class, as in its @BeforeClass, becomes of its tests that have yet to run. */
    private boolean end(Description description, String status, Throwable thrown) {
      boolean hasEnded = false;
      for (Description each : testsUnder(description)) {
        if (!waiting.containsKey(each)) continue;
        if (description.isSuite()) testStarted(each);
        progress.end(waiting.remove(each), status, thrown);
        hasEnded = true;
      }
      return hasEnded;
    }

    private Failure failure;
    private boolean isSkipped;

    @Override
    public void testStarted(Description description) {
      failure = null;
      isSkipped = false;
      if (waiting.containsKey(description)) progress.start(waiting.get(description));
    }

    @Override
    public void testFailure(Failure given) {
      if (given.getDescription().isTest()) failure = failure == null ? given : failure;
      else if (!end(given.getDescription(), "failed", given.getException())) progress.send("stray", "what", "error");
    }

    @Override
    public void testAssumptionFailure(Failure given) {
      if (given.getDescription().isTest()) isSkipped = true;
      else end(given.getDescription(), "skipped", null);
    }

    @Override
    public void testFinished(Description description) {
      if (failure != null) end(description, "failed", failure.getException());
      else end(description, isSkipped ? "skipped" : "passed", null);
    }
  }
}
