package emberbus.spark;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keeps of a JDBC URL only what names the database. What is not recognised stays behind. */
final class JdbcUrl {
  private static final String SCHEME = "(jdbc(?::[a-zA-Z0-9-]+)+:)";
  private static final String SERVER = "(?:\\[[0-9a-fA-F:]+]|[\\w.-]*)(?:\\\\\\w+)?(?::\\d+)?";

  /** Oracle has the user and the password before an {@code @}. */
  private static final Pattern ORACLE =
      Pattern.compile("(jdbc:oracle:\\w+:)(?s:.*)@(?:\\w*:?//)?(" + SERVER + "(?:[/:][\\w.$-]+)?)");

  private static final Pattern NETWORK =
      Pattern.compile(
          SCHEME
              + "//(?:[^;?]*@)?("
              + SERVER
              + "(?=[,/;?]|$))(?:,[\\w.:,-]*)?((?:/[\\w.$-]++(?!=))*)");

  private static final Pattern EMBEDDED =
      Pattern.compile("(jdbc:(?:h2|derby|sqlite|duckdb|hsqldb):)([\\w.:/~-]*)");

  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)[?;&,(/:]\\s*(databaseName|database|db|currentSchema|schema|instanceName|serverName"
              + "|portNumber|dbs_port|host|port|service_name|sid)\\s*=\\s*([\\w.$-]+)");

  private JdbcUrl() {}

  /** Null if its form is not known. */
  static String withoutCredentials(String url) {
    StringBuilder safe = new StringBuilder();
    Matcher form = ORACLE.matcher(url);
    if (form.lookingAt()) {
      safe.append(form.group(1)).append('@').append(form.group(2));
    } else if (form.usePattern(NETWORK).lookingAt()) {
      safe.append(form.group(1)).append("//").append(form.group(2)).append(form.group(3));
    } else if (form.usePattern(EMBEDDED).lookingAt()) {
      safe.append(form.group());
    } else {
      return null;
    }
    // A value in braces or quotes, such as a password, may hold what looks like an option.
    String options = url.substring(form.end()).replaceAll("\\{(?:[^}]|}})*}|\"[^\"]*\"", "");
    for (Matcher option = OPTION.matcher(options); option.find(); ) {
      safe.append(';').append(option.group(1)).append('=').append(option.group(2));
    }
    return safe.toString();
  }
}
