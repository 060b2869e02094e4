package emberbus.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toList;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules that hold for every application, read from the file that the runtime shares. */
final class Rules {
  private static final List<String> FILE = read();

  static final Pattern KEY_OR_VALUE = anyOf("[key or value]");

  static final Pattern KEY = anyOf("[key]");

  static final Pattern KEY_EXCEPTION = anyOf("[key exception]");

  static final Pattern SIGN_OF_SETTING = anyOf("[sign of a setting]");

  /** Each captures a key and its value. */
  static final List<Pattern> SETTINGS_IN_TEXT =
      section("[setting in text]").map(Pattern::compile).collect(toList());

  private Rules() {}

  private static Pattern anyOf(String heading) {
    return Pattern.compile("(?i)" + String.join("|", section(heading).collect(toList())));
  }

  /** The patterns from a heading to the next empty line. */
  private static Stream<String> section(String heading) {
    List<String> rest = FILE.subList(FILE.indexOf(heading) + 1, FILE.size());
    int end = rest.contains("") ? rest.indexOf("") : rest.size();
    return rest.subList(0, end).stream().filter(line -> !line.startsWith("#"));
  }

  private static List<String> read() {
    try (BufferedReader file =
        new BufferedReader(
            new InputStreamReader(Rules.class.getResourceAsStream("rules.txt"), UTF_8))) {
      return file.lines().collect(toList());
    } catch (IOException error) {
      throw new UncheckedIOException(error);
    }
  }
}
