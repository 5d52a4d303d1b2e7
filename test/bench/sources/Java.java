// As python.py.
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import javax.tools.ToolProvider;

class Java {
  public static void main(String[] args) throws Exception {
    var compiler = ToolProvider.getSystemJavaCompiler();
    var manager = compiler.getStandardFileManager(null, null, null);
    var files = manager.getJavaFileObjectsFromStrings(new BufferedReader(new InputStreamReader(System.in)).lines().toList());
    for (var unit : ((JavacTask) compiler.getTask(null, manager, problem -> {}, null, null, files)).parse()) {
      var row = new StringBuilder(unit.getSourceFile().getName());
      new TreeScanner<Void, Void>() {
        @Override
        public Void visitMethod(MethodTree method, Void nothing) {
          var annotations = method.getModifiers().getAnnotations().stream();
          if (annotations.anyMatch(a -> a.getAnnotationType().toString().matches(".*Test(Factory)?"))) {
            row.append('\t').append(method.getName());
          }
          return super.visitMethod(method, nothing);
        }
      }.scan(unit, null);
      System.out.println(row);
    }
  }
}
