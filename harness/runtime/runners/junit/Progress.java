package tiltyard;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.nio.file.*;
import java.util.*;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** How the hook reports: see messages.ts. A test's name and a failure are maps, as they are sent. */
final class Progress {
  private static final int MOST_TEXT = 4000;
  private static final int MOST_FRAMES = 30;

  final Path root;
  final boolean runsSkipped;
  private final Mac signer = Mac.getInstance("HmacSHA256");
  private final OutputStream log;
  private final Set<Object> omitted;
  private final List<?> omittedFiles;
  private final Map<Object, Integer> counts = new HashMap<>();
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private long cpuAtStart;
  private long clockAtStart;

  Progress() throws Exception {
    Path file = Path.of(System.getenv("TILTYARD_PLAN"));
    Map<String, Object> plan = Json.read(Files.readString(file));
    Files.delete(file);
    root = Path.of((String) plan.get("root"));
    runsSkipped = (Boolean) plan.get("runsSkipped");
    signer.init(new SecretKeySpec(((String) plan.get("key")).getBytes(UTF_8), "HmacSHA256"));
    log = new FileOutputStream((String) plan.get("log"), true);
    omittedFiles = (List<?>) plan.get("omittedFiles");
    omitted = new HashSet<>();
    for (Object each : (List<?>) plan.get("omitted")) {
      Map<?, ?> test = (Map<?, ?>) each;
      omitted.add(Map.of("file", test.get("file"), "titles", test.get("titles"), "nth", test.get("nth")));
    }
    System.setOut(remembering(System.out));
    System.setErr(remembering(System.err));
  }

  private PrintStream remembering(PrintStream stream) {
    return new PrintStream(new FilterOutputStream(stream) {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int from, int count) {
        stream.write(bytes, from, count);
        if (printed.size() > 16 * MOST_TEXT) {
          byte[] kept = printed.toByteArray();
          printed.reset();
          printed.write(kept, Math.max(0, kept.length - MOST_TEXT), Math.min(kept.length, MOST_TEXT));
        }
        printed.write(bytes, from, count);
      }
    }, true, UTF_8);
  }

  /** `fields` are names and values in turn. */
  synchronized void send(String type, Object... fields) {
    var event = new HashMap<Object, Object>(Map.of("type", type));
    for (int at = 0; at < fields.length; at += 2) if (fields[at + 1] != null) event.put(fields[at], fields[at + 1]);
    String text = Json.write(event);
    String signature = new BigInteger(1, signer.doFinal(text.getBytes(UTF_8))).setBit(256).toString(16).substring(1);
    try {
      log.write((signature + " " + text + "\n").getBytes(UTF_8));
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }

  Map<String, Object> name(String file, List<String> titles) {
    return Map.of("file", file, "titles", titles, "nth", counts.merge(List.of(file, titles), 1, Integer::sum) - 1);
  }

  void declare(Map<String, Object> test, boolean isSkipped) {
    send("declare", "test", test, "isSkipped", isSkipped);
  }

  boolean isOmitted(String file) {
    return omittedFiles.contains(file);
  }

  boolean isOmitted(Map<String, Object> test) {
    return omitted.contains(test);
  }

  private static long cpuTime() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
  }

  void start(Map<String, Object> test) {
    printed.reset();
    cpuAtStart = cpuTime();
    clockAtStart = System.nanoTime();
    send("start", "test", test);
  }

  void end(Map<String, Object> test, String status, Throwable thrown) {
    String text = printed.toString(UTF_8);
    boolean isFailed = status.equals("failed");
    send("result", "test", test, "status", status,
        "failure", isFailed ? failureOf(thrown) : null,
        "printed", isFailed ? text.substring(Math.max(0, text.length() - MOST_TEXT)) : null,
        "cpuMs", (cpuTime() - cpuAtStart) / 1e6, "wallMs", (System.nanoTime() - clockAtStart) / 1e6);
  }

  /** A thread that a test left behind must not keep the process up. */
  void done() {
    send("done");
    Runtime.getRuntime().halt(0);
  }

  static Map<String, Object> failure(String kind, String message, List<?> frames) {
    return Map.of("kind", kind, "message", message.substring(0, Math.min(message.length(), MOST_TEXT)), "frames", frames);
  }

  static Map<String, Object> failureOf(Throwable thrown) {
    String name = thrown.getClass().getSimpleName();
    String said = Objects.toString(thrown.getMessage(), name);
    boolean isTimeout = said.contains("timed out after") && (name.contains("Time") || thrown instanceof AssertionError);
    String kind = isTimeout ? "timeout" : thrown instanceof AssertionError ? "assertion" : "error";
    Throwable cause = thrown.getCause();
    var frames = new ArrayList<Object>();
    for (StackTraceElement frame : (cause != null && kind.equals("error") ? cause : thrown).getStackTrace())
      if (Main.LOADER.equals(frame.getClassLoaderName()) && frame.getFileName() != null && frames.size() < MOST_FRAMES)
        frames.add(Map.of("path", frame.getFileName(), "line", frame.getLineNumber()));
    return failure(kind, (kind.equals("error") ? thrown : said) + (cause == null ? "" : "\nCaused by: " + cause), frames);
  }
}
