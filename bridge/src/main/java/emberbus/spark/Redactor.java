package emberbus.spark;

import com.fasterxml.jackson.core.JsonStreamContext;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Masks secrets in the JSON of events, so Spark's own objects are never touched.
 *
 * <p>The mask, the maps and the exemptions are those of the runtime's {@code redact.rs}.
 */
final class Redactor {
  static final String MASK = "*********(redacted)";

  /** SQL text, stack traces, and the numbers that tie a job to its query. */
  private static final List<String> EXEMPT_PROPERTIES =
      Arrays.asList(
          "spark.job.description",
          "callSite.short",
          "callSite.long",
          "spark.sql.execution.id",
          "spark.sql.execution.root.id");

  /** The fields of a plan that name a class, a column or a table, which may well be "password". */
  private static final List<String> NAMES_IN_PLANS =
      Arrays.asList(
          "class",
          "product-class",
          "object",
          "name",
          "nameParts",
          "qualifier",
          "table",
          "database",
          "multipartIdentifier",
          "outputColumnNames");

  private static final String SQL_EVENTS = "org.apache.spark.sql.execution.ui.";

  /** A shorter token turns up in ordinary text by chance, even in the names of events. */
  private static final int DISTINCTIVE_TOKEN_LENGTH = 8;

  private final Pattern ownRule;
  private final String token;
  private final String escapedToken;

  /** {@code ownRule} may be null, and {@code token} empty. */
  Redactor(Pattern ownRule, String token) {
    this.ownRule = ownRule;
    this.token = token;
    escapedToken = Json.escape(token);
  }

  String redactEvent(String name, String json) throws IOException {
    List<String> maps = configurationMaps(name);
    return Json.editStrings(
        json,
        (place, value) -> {
          String key = keyOf(place);
          boolean secret =
              maps.contains(topLevelKeyOf(place))
                  && !EXEMPT_PROPERTIES.contains(key)
                  && isSecret(key, value);
          return secret ? MASK : redactText(value, null);
        });
  }

  /** For events about a task or a block, which come in floods and hold no settings. */
  String redactTaskLevelEvent(String json) throws IOException {
    return isTokenDistinctive() && json.contains(escapedToken)
        ? Json.editStrings(json, (place, value) -> withoutToken(value))
        : json;
  }

  /**
   * Masks the strings of a plan as if they were options, under the name of their field.
   *
   * @param optionsRule {@code spark.sql.redaction.options.regex}
   * @param textRule {@code spark.sql.redaction.string.regex}, or null
   */
  String redactPlan(String json, Pattern optionsRule, Pattern textRule) throws IOException {
    return Json.editStrings(
        json,
        (place, value) -> {
          String key = keyOf(place);
          boolean secret =
              !NAMES_IN_PLANS.contains(key)
                  && (isSecret(key, value)
                      || matches(optionsRule, key)
                      || matches(optionsRule, value));
          return secret ? MASK : redactText(value, textRule);
        });
  }

  /** Masks the secret settings in free text, and what matches {@code textRule} if there is one. */
  String redactText(String text, Pattern textRule) {
    String safe = withoutToken(text);
    if (matches(Rules.SIGN_OF_SETTING, safe)) {
      for (Pattern form : Rules.SETTINGS_IN_TEXT) {
        safe = withoutSecretSettings(safe, form);
      }
    }
    return textRule == null
        ? safe
        : textRule.matcher(safe).replaceAll(Matcher.quoteReplacement(MASK));
  }

  private static List<String> configurationMaps(String eventName) {
    switch (eventName) {
      case "SparkListenerEnvironmentUpdate":
        return Arrays.asList(
            "JVM Information",
            "Spark Properties",
            "Hadoop Properties",
            "System Properties",
            "Metrics Properties",
            "Classpath Entries");
      case "SparkListenerJobStart":
      case "SparkListenerStageSubmitted":
        return Collections.singletonList("Properties");
      case SQL_EVENTS + "SparkListenerSQLExecutionStart":
        return Collections.singletonList("modifiedConfigs");
      case SQL_EVENTS + "SparkListenerEffectiveSQLConf":
        return Collections.singletonList("effectiveSQLConf");
      default:
        return Collections.emptyList();
    }
  }

  private boolean isSecret(String key, String value) {
    return (matches(Rules.KEY, key) && !matches(Rules.KEY_EXCEPTION, key))
        || marksSecret(key)
        || marksSecret(value);
  }

  private boolean marksSecret(String text) {
    return matches(Rules.KEY_OR_VALUE, text)
        || (ownRule != null && matches(ownRule, text))
        || (!token.isEmpty() && text.equals(token));
  }

  private String withoutToken(String text) {
    return isTokenDistinctive() ? text.replace(token, MASK) : text;
  }

  private boolean isTokenDistinctive() {
    return token.length() >= DISTINCTIVE_TOKEN_LENGTH;
  }

  /** Spark's own log shows these values, but they are configuration like any other. */
  private String withoutSecretSettings(String text, Pattern form) {
    StringBuilder masked = new StringBuilder();
    int copied = 0;
    try {
      for (Matcher setting = form.matcher(text); setting.find(); ) {
        if (!text.startsWith(MASK, setting.start(2))
            && isSecret(setting.group(1), setting.group(2))) {
          masked.append(text, copied, setting.start(2)).append(MASK);
          copied = setting.end(2);
        }
      }
    } catch (StackOverflowError gaveUp) {
      return MASK;
    }
    return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
  }

  /** A rule that gives up on a text has not cleared it. */
  private static boolean matches(Pattern rule, String text) {
    try {
      return rule.matcher(text).find();
    } catch (StackOverflowError gaveUp) {
      return true;
    }
  }

  /** The name of the nearest field around a value. */
  private static String keyOf(JsonStreamContext place) {
    while (place.inArray()) {
      place = place.getParent();
    }
    return place.inObject() ? place.getCurrentName() : "";
  }

  private static String topLevelKeyOf(JsonStreamContext place) {
    while (!place.getParent().inRoot()) {
      place = place.getParent();
    }
    return place.getCurrentName();
  }
}
