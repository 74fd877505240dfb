// Prints what javac resolves each call to: java benchmarks/JavaCalls.java FOLDER > calls.jsonl
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

public class JavaCalls extends TreePathScanner<Void, Void> {
  private final Trees trees;
  private final Path root;

  JavaCalls(Trees trees, Path root) {
    this.trees = trees;
    this.root = root;
  }

  public static void main(String[] arguments) throws Exception {
    Path root = Path.of(arguments[0]).toRealPath();
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    var paths = Files.walk(root).filter(path -> path.toString().matches(".*/\\w+\\.java")).toList();
    var files = compiler.getStandardFileManager(null, null, null).getJavaFileObjectsFromPaths(paths);
    // Without its dependencies a project has errors, and its own calls are resolved all the same.
    var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-Xmaxerrs", "1000000");
    var task = (JavacTask) compiler.getTask(null, null, problem -> {}, options, null, files);
    var units = task.parse();
    task.analyze();
    for (var unit : units) new JavaCalls(Trees.instance(task), root).scan(unit, null);
  }

  @Override
  public Void visitMethodInvocation(MethodInvocationTree call, Void nothing) {
    print(call.getMethodSelect());
    return super.visitMethodInvocation(call, nothing);
  }

  @Override
  public Void visitNewClass(NewClassTree call, Void nothing) {
    // An enum's constant has no `new` of its own.
    var parent = getCurrentPath().getParentPath().getLeaf();
    Element holder = trees.getElement(getCurrentPath().getParentPath());
    boolean isConstant = holder != null && holder.getKind() == ElementKind.ENUM_CONSTANT;
    if (isConstant) printAt(trees.getSourcePositions().getStartPosition(unit(), parent) + 1);
    else print(call.getIdentifier());
    return super.visitNewClass(call, nothing);
  }

  @Override
  public Void visitMemberReference(MemberReferenceTree reference, Void nothing) {
    print(reference);
    return super.visitMemberReference(reference, nothing);
  }

  private void print(Tree name) {
    printAt(trees.getSourcePositions().getEndPosition(unit(), name));
  }

  private CompilationUnitTree unit() {
    return getCurrentPath().getCompilationUnit();
  }

  private void printAt(long end) {
    var unit = unit();
    if (end < 0) return; // The compiler wrote it.
    Element callee = trees.getElement(getCurrentPath());
    boolean isTyped = callee instanceof ExecutableElement && !isAnonymous(callee);
    TreePath declared = isTyped ? trees.getPath(callee) : null;
    String target = declared == null ? "" : describe(declared, callee);
    long line = unit.getLineMap().getLineNumber(end - 1);
    System.out.printf("[\"%s\", %d, %b, [%s]]%n", pathOf(unit), line, isTyped, target);
  }

  private static boolean isAnonymous(Element callee) {
    return callee.getEnclosingElement().getSimpleName().isEmpty();
  }

  private String describe(TreePath declared, Element callee) {
    var unit = declared.getCompilationUnit();
    var method = (MethodTree) declared.getLeaf();
    var positions = trees.getSourcePositions();
    Tree before = method.getReturnType() != null ? method.getReturnType() : method.getModifiers();
    long at = Math.max(positions.getEndPosition(unit, before), positions.getStartPosition(unit, method));
    boolean isConstructor = callee.getKind() == ElementKind.CONSTRUCTOR;
    var name = (isConstructor ? callee.getEnclosingElement() : callee).getSimpleName();
    long line = unit.getLineMap().getLineNumber(at + 1);
    return String.format("[\"%s\", %d, \"%s\"]", pathOf(unit), line, name);
  }

  private Path pathOf(CompilationUnitTree unit) {
    return root.relativize(Path.of(unit.getSourceFile().toUri()));
  }
}
