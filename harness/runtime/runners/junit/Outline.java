package tiltyard;

import com.sun.source.tree.*;
import java.util.*;
import javax.lang.model.element.Modifier;

/** Lists the tests of a file that nothing of the teacher's compiles with, where its text alone settles what they are. */
final class Outline {
  private static final List<String> SKIPS = List.of("Ignore", "Disabled");
  private static final String UNSETTLED = "TestFactory|TestTemplate|RunWith|(Enabled|Disabled).+|.+Source";

  private final Map<List<String>, Boolean> tests = new LinkedHashMap<>();
  private final Progress progress;
  private final Set<String> ownClasses;
  private final boolean isMaven;

  private Outline(Progress progress, Set<String> ownClasses, boolean isMaven) {
    this.progress = progress;
    this.ownClasses = ownClasses;
    this.isMaven = isMaven;
  }

  /** Says whether it could. `ownClasses` are those that tests might be inherited from. */
  static boolean declare(Progress progress, Source source, Set<String> ownClasses, boolean isMaven) {
    var outline = new Outline(progress, ownClasses, isMaven);
    for (ClassTree type : source.classes()) if (!outline.visit(type, List.of(), false)) return false;
    outline.tests.forEach((titles, isSkipped) -> progress.declare(progress.name(source.key, titles), isSkipped));
    return true;
  }

  private static Map<String, AnnotationTree> annotationsOf(ModifiersTree modifiers) {
    var annotations = new HashMap<String, AnnotationTree>();
    for (AnnotationTree each : modifiers.getAnnotations()) annotations.put(Source.simpleName(each), each);
    return annotations;
  }

  private static List<String> with(List<String> titles, Object title) {
    var longer = new ArrayList<>(titles);
    longer.add(title.toString());
    return longer;
  }

  private boolean isSkipped(Set<String> annotations) {
    return !progress.runsSkipped && !Collections.disjoint(annotations, SKIPS);
  }

  private boolean visit(ClassTree type, List<String> outer, boolean isInSkipped) {
    Set<String> marks = annotationsOf(type.getModifiers()).keySet();
    Set<Modifier> flags = type.getModifiers().getFlags();
    boolean isRun = outer.isEmpty() || marks.contains("Nested") || (!isMaven && flags.contains(Modifier.STATIC));
    if (!isRun || marks.contains("SuiteClasses") || flags.contains(Modifier.ABSTRACT) || type.getKind() != Tree.Kind.CLASS) return true;
    var parents = new ArrayList<Tree>(type.getImplementsClause());
    parents.add(type.getExtendsClause());
    for (Tree parent : parents) if (ownClasses.contains(String.valueOf(parent).replaceAll("<.*|.*\\.", ""))) return false;
    if (marks.stream().anyMatch(name -> name.matches(UNSETTLED))) return false;
    List<String> titles = with(outer, type.getSimpleName());
    boolean isSkipped = isInSkipped || isSkipped(marks);
    for (Tree member : type.getMembers()) {
      if (member instanceof ClassTree && !visit((ClassTree) member, titles, isSkipped)) return false;
      if (member instanceof MethodTree && !visit((MethodTree) member, titles, isSkipped)) return false;
    }
    return true;
  }

  private boolean visit(MethodTree method, List<String> outer, boolean isInSkipped) {
    var marks = annotationsOf(method.getModifiers());
    Set<Modifier> flags = method.getModifiers().getFlags();
    if (flags.contains(Modifier.PRIVATE) || flags.contains(Modifier.STATIC)) return true;
    List<String> titles = with(outer, method.getName());
    boolean isSkipped = isInSkipped || isSkipped(marks.keySet());
    int rows = 0;
    for (var mark : marks.entrySet()) {
      int count = rowsOf(mark.getKey(), mark.getValue());
      if (count < 0) return false;
      rows += count;
    }
    if (marks.containsKey("Test") && tests.put(titles, isSkipped) != null) return false;
    for (int row = 1; row <= rows; row++) if (tests.put(with(titles, "#" + row), isSkipped) != null) return false;
    return true;
  }

  /** Negative where only running would tell. */
  private static int rowsOf(String name, AnnotationTree annotation) {
    if (!List.of("ValueSource", "CsvSource", "RepeatedTest").contains(name)) return name.matches(UNSETTLED) ? -1 : 0;
    if (annotation.getArguments().size() != 1 || annotation.toString().contains("textBlock")) return -1;
    Tree value = annotation.getArguments().get(0);
    if (value instanceof AssignmentTree) value = ((AssignmentTree) value).getExpression();
    if (!name.equals("RepeatedTest")) return value instanceof NewArrayTree ? ((NewArrayTree) value).getInitializers().size() : 1;
    return value.getKind() == Tree.Kind.INT_LITERAL ? (Integer) ((LiteralTree) value).getValue() : -1;
  }
}
