// Prints the supertypes of the JDK's common classes, and what their methods return.
//     java tools/jdk/JdkTypes.java > src/codemem/indexer/languages/jvm/jdk_types.txt
import java.lang.reflect.*;
import java.util.*;

public class JdkTypes {
  private static final String COMMON =
      """
      java.lang String StringBuilder StringBuffer Character Boolean Byte Short Integer Long Float
        Double Math System Class Enum Thread Throwable Exception RuntimeException
        IllegalArgumentException IllegalStateException
      java.util ArrayList LinkedList ArrayDeque HashSet LinkedHashSet TreeSet HashMap LinkedHashMap
        TreeMap Iterator ListIterator Optional Arrays Collections Objects Locale UUID Date Random
        Properties StringJoiner Scanner Calendar
      java.util.regex Pattern Matcher
      java.util.stream Stream
      java.util.concurrent ConcurrentHashMap CompletableFuture TimeUnit ExecutorService
      java.util.concurrent.atomic AtomicInteger AtomicLong AtomicBoolean
      java.io File FileInputStream FileOutputStream ByteArrayInputStream ByteArrayOutputStream
        BufferedInputStream BufferedReader InputStreamReader StringReader StringWriter PrintWriter
        PrintStream BufferedWriter OutputStreamWriter IOException UncheckedIOException
      java.nio ByteBuffer CharBuffer
      java.nio.charset Charset
      java.nio.file Path Paths Files
      java.net URL URI HttpURLConnection
      java.math BigDecimal BigInteger
      java.time Clock Instant Duration LocalDate LocalDateTime ZonedDateTime ZoneId
      java.lang.reflect Method Field ParameterizedType WildcardType TypeVariable GenericArrayType
      javax.lang.model.element TypeElement ExecutableElement VariableElement TypeParameterElement
        AnnotationMirror Name
      javax.lang.model.type DeclaredType ArrayType ExecutableType
      """;
  private static final Map<String, Class<?>> FOUND = new TreeMap<>();

  public static void main(String[] arguments) throws Exception {
    String inside = "";
    for (String word : COMMON.trim().split("\\s+")) {
      if (word.contains(".")) inside = word;
      else add(Class.forName(inside + "." + word));
    }
    FOUND.values().forEach(type -> System.out.println(describe(type)));
  }

  private static void add(Class<?> type) {
    if (FOUND.putIfAbsent(type.getSimpleName(), type) == null) parents(type).forEach(JdkTypes::add);
  }

  private static List<Class<?>> parents(Class<?> type) {
    var parents = new ArrayList<Class<?>>(List.of(type.getInterfaces()));
    if (type.getSuperclass() != null) parents.add(0, type.getSuperclass());
    return parents;
  }

  /** `Name Parent Parent | method:Result`. A method whose overloads disagree has no result. */
  private static String describe(Class<?> type) {
    var results = new TreeMap<String, String>();
    for (Method method : type.getDeclaredMethods()) {
      if (Modifier.isPublic(method.getModifiers()) && !method.isBridge()) {
        boolean isOpen = method.getGenericReturnType() instanceof TypeVariable;
        String result = isOpen ? "" : method.getReturnType().getSimpleName();
        results.merge(method.getName(), result, (one, other) -> one.equals(other) ? one : "");
      }
    }
    var line = new StringJoiner(" ").add(type.getSimpleName());
    parents(type).forEach(parent -> line.add(parent.getSimpleName()));
    line.add("|");
    results.forEach((name, result) -> {
      if (!result.equals("void")) line.add(name + ":" + result);
    });
    return line.toString();
  }
}
