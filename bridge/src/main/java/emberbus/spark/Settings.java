package emberbus.spark;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.spark.SparkConf;

/** The bridge's configuration. A bad value falls back to its default wherever that is harmless. */
final class Settings {
  static final String URL = "spark.emberbus.url";
  static final String TOKEN = "spark.emberbus.token";
  static final String BUFFER_SIZE = "spark.emberbus.bufferSize";
  static final String LINEAGE = "spark.emberbus.lineage";
  static final String PLANS = "spark.emberbus.plans";
  static final String PLANS_MAX_SIZE = "spark.emberbus.plans.maxSize";
  static final String ACTIONS = "spark.emberbus.actions";
  private static final String REDACTION_RULE = "spark.redaction.regex";

  private static final String DEFAULT_URL = "http://127.0.0.1:4747";
  private static final long MIB = 1 << 20;

  /** A setting without which nothing can be sent. The message never quotes the value. */
  static final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    Unusable(String message) {
      super(message);
    }
  }

  final URI url;

  /** Empty if there is none. */
  final String token;

  final long bufferBytes;
  final boolean lineage;
  final boolean plans;
  final long planBytes;

  /** The kinds that the driver carries out. */
  final Set<ActionKind> actions;

  /** The application's own rule, or null if it has none. */
  final Pattern redactionRule;

  Settings(SparkConf conf, Map<String, String> environment, Warnings warnings) throws Unusable {
    this(
        conf,
        conf.get(URL, environment.getOrDefault("EMBERBUS_URL", DEFAULT_URL)),
        conf.get(TOKEN, environment.getOrDefault("EMBERBUS_TOKEN", "")),
        "",
        warnings);
  }

  /** {@code defaultActions} holds unless the application has a setting of its own. */
  Settings(SparkConf conf, String url, String token, String defaultActions, Warnings warnings)
      throws Unusable {
    this.url = url(url.trim());
    this.token = token(token.trim());
    bufferBytes = size(conf, BUFFER_SIZE, 32 * MIB, warnings);
    lineage = flag(conf, LINEAGE, true, warnings);
    plans = flag(conf, PLANS, false, warnings);
    planBytes = size(conf, PLANS_MAX_SIZE, MIB, warnings);
    actions = actions(conf.get(ACTIONS, defaultActions), warnings);
    redactionRule = redactionRule(conf);
  }

  private static URI url(String text) throws Unusable {
    Unusable unusable =
        new Unusable(
            URL
                + " (or EMBERBUS_URL) is not an http or https address without a user, query or"
                + " fragment. Write it like "
                + DEFAULT_URL);
    URI url;
    try {
      url = new URI(text.replaceAll("/+$", ""));
    } catch (URISyntaxException error) {
      throw unusable;
    }
    boolean http =
        "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
    // URI finds no host in a name with an underscore, but containers often have one.
    String authority = url.getRawAuthority();
    if (!http
        || authority == null
        || !authority.matches("(\\[[^\\]]+]|[\\w.-]+)(:\\d{1,5})?")
        || url.getPort() > 65535
        || url.getRawQuery() != null
        || url.getRawFragment() != null) {
      throw unusable;
    }
    return url;
  }

  private static String token(String text) throws Unusable {
    if (!text.matches("[ -~]*")) {
      throw new Unusable(
          TOKEN + " (or EMBERBUS_TOKEN) cannot go in an HTTP header. Use printable ASCII only.");
    }
    return text;
  }

  private static Pattern redactionRule(SparkConf conf) throws Unusable {
    try {
      return conf.contains(REDACTION_RULE) ? Pattern.compile(conf.get(REDACTION_RULE)) : null;
    } catch (PatternSyntaxException error) {
      throw new Unusable(REDACTION_RULE + " is not a regular expression. Correct it.");
    }
  }

  private static long size(SparkConf conf, String key, long fallback, Warnings warnings) {
    long bytes;
    try {
      bytes = conf.getSizeAsBytes(key, fallback);
    } catch (IllegalArgumentException error) {
      bytes = 0;
    }
    if (bytes <= 0) {
      warnings.warn(key + " is not a size such as 8m, so " + fallback / MIB + "m is used.");
      bytes = fallback;
    }
    long limit = Runtime.getRuntime().maxMemory() / 4;
    if (bytes > limit) {
      warnings.warn(
          key
              + " is cut to "
              + limit / MIB
              + "m, a quarter of the heap. Raise spark.driver.memory.");
      return limit;
    }
    return bytes;
  }

  private static Set<ActionKind> actions(String names, Warnings warnings) {
    Set<ActionKind> kinds = EnumSet.noneOf(ActionKind.class);
    for (String name : names.split(",")) {
      Optional<ActionKind> kind = ActionKind.named(name.trim());
      kind.ifPresent(kinds::add);
      if (!kind.isPresent() && !name.trim().isEmpty()) {
        warnings.warn(
            String.format(
                "%s names %s, which is ignored. The kinds are %s.",
                ACTIONS, name.trim(), ActionKind.join(EnumSet.allOf(ActionKind.class))));
      }
    }
    return kinds;
  }

  private static boolean flag(SparkConf conf, String key, boolean fallback, Warnings warnings) {
    String text = conf.get(key, String.valueOf(fallback)).trim();
    if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
      warnings.warn(key + " is neither true nor false, so " + fallback + " is used.");
      return fallback;
    }
    return text.equalsIgnoreCase("true");
  }
}
