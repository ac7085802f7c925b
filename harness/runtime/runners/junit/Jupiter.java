package tiltyard;

import java.util.*;
import org.junit.jupiter.api.extension.*;
import org.junit.platform.engine.*;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.*;
import org.junit.platform.launcher.core.*;

final class Jupiter implements Engine {
  /** The run of one class, for the extension, which JUnit makes by itself. */
  private static Listener current;
  private Launcher launcher;

  @Override
  public String version() throws Exception {
    Class.forName("org.junit.jupiter.engine.JupiterTestEngine");
    return Objects.toString(org.junit.jupiter.api.Test.class.getPackage().getImplementationVersion(), "5");
  }

  private static LauncherDiscoveryRequestBuilder request(Class<?> type) {
    return LauncherDiscoveryRequestBuilder.request()
        .selectors(DiscoverySelectors.selectClass(type))
        .filters(EngineFilter.includeEngines("junit-jupiter"))
        .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
        .configurationParameter("junit.jupiter.extensions.autodetection.enabled", "true");
  }

  @Override
  public void run(Progress progress, String file, Class<?> type) {
    if (launcher == null) launcher = LauncherFactory.create();
    current = new Listener(progress, file, launcher.discover(request(type).build()));
    if (progress.isOmitted(file)) return;
    PostDiscoveryFilter wanted = each -> FilterResult.includedIf(!current.isOmitted(each.getUniqueId().toString()));
    launcher.execute(request(type).filters(wanted).build(), current);
    if (current.blockage != null) progress.send("broken", "file", file, "failure", Progress.failureOf(current.blockage));
  }

  /** Leaves out tests that are made only as their class runs. */
  public static final class Omissions implements ExecutionCondition, InvocationInterceptor {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
      boolean isOmitted = current.isOmitted(context.getUniqueId());
      return isOmitted ? ConditionEvaluationResult.disabled("omitted") : ConditionEvaluationResult.enabled("wanted");
    }

    @SuppressWarnings("deprecation")
    public void interceptDynamicTest(Invocation<Void> invocation, ExtensionContext context) throws Throwable {
      if (current.isOmitted(context.getUniqueId())) throw new org.opentest4j.TestAbortedException();
      invocation.proceed();
    }
  }

  private static final class Listener implements TestExecutionListener {
    /** What kept tests from being made, so that there are none to blame. */
    Throwable blockage;
    private final Progress progress;
    private final String file;
    private final TestPlan plan;
    private final Map<String, Map<String, Object>> names = new HashMap<>();
    private final Set<String> started = new HashSet<>();

    Listener(Progress progress, String file, TestPlan plan) {
      this.progress = progress;
      this.file = file;
      this.plan = plan;
      for (TestIdentifier root : plan.getRoots()) plan.getDescendants(root).forEach(this::dynamicTestRegistered);
    }

    /** By classes, methods and numbers. A display name may hold a value that comes from the submission. */
    private Map<String, Object> nameOf(TestIdentifier test) {
      var titles = new ArrayList<String>();
      for (UniqueId.Segment step : UniqueId.parse(test.getUniqueId()).getSegments()) {
        if (step.getType().endsWith("class")) titles.addAll(Engine.titlesOf(step.getValue()));
        else if (!step.getType().equals("engine")) titles.add(step.getValue().replaceAll("\\(.*", ""));
      }
      return names.computeIfAbsent(test.getUniqueId(), id -> progress.name(file, titles));
    }

    boolean isOmitted(String id) {
      return names.containsKey(id) && progress.isOmitted(names.get(id));
    }

    private boolean isWanted(TestIdentifier each) {
      return each.isTest() && !isOmitted(each.getUniqueId());
    }

    private List<TestIdentifier> withDescendants(TestIdentifier top) {
      var all = new ArrayList<>(List.of(top));
      all.addAll(plan.getDescendants(top));
      return all;
    }

    private static boolean makesTests(TestIdentifier each) {
      return each.isContainer() && each.getUniqueId().matches(".*/\\[(test-template|test-factory|dynamic-container):[^/]*");
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier each) {
      if (each.isTest()) progress.declare(nameOf(each), false);
    }

    @Override
    public void executionSkipped(TestIdentifier top, String reason) {
      for (TestIdentifier each : withDescendants(top)) if (isWanted(each) || makesTests(each)) progress.declare(nameOf(each), true);
    }

    @Override
    public void executionStarted(TestIdentifier each) {
      started.add(each.getUniqueId());
      if (isWanted(each)) progress.start(nameOf(each));
    }

    @Override
    public void executionFinished(TestIdentifier top, TestExecutionResult result) {
      Throwable thrown = result.getThrowable().orElse(null);
      String status = thrown == null ? "passed" : result.getStatus() == TestExecutionResult.Status.ABORTED ? "skipped" : "failed";
      if (isWanted(top)) progress.end(nameOf(top), status, thrown);
      if (top.isTest() || thrown == null) return;
      // What becomes of a class, as in its @BeforeAll, becomes of its tests that have yet to run.
      boolean isStray = status.equals("failed");
      for (TestIdentifier each : withDescendants(top)) {
        if (each != top && started.contains(each.getUniqueId())) continue;
        if (makesTests(each)) blockage = thrown;
        if (isWanted(each)) {
          executionStarted(each);
          progress.end(nameOf(each), status, thrown);
        }
        isStray &= !makesTests(each) && !each.isTest();
      }
      if (isStray) progress.send("stray", "what", "error");
    }
  }
}
