package emberbus.spark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The little that the bridge does with JSON, on the Jackson that Spark brings. */
final class Json {
  /** Plans nest deeper and run longer than Jackson allows by default. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  /** Decides what becomes of one string value. */
  interface Edit {
    String apply(JsonStreamContext place, String value);
  }

  private Json() {}

  static String escape(String text) {
    return new String(JsonStringEncoder.getInstance().quoteAsString(text));
  }

  static String quote(String text) {
    return '"' + escape(text) + '"';
  }

  /** Edits every string value, and leaves all else as it was written. Does not recurse. */
  static String editStrings(String json, Edit edit) throws IOException {
    StringBuilder edited = new StringBuilder();
    int copied = 0;
    try (JsonParser parser = FACTORY.createParser(json.toCharArray())) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          String value = parser.getText();
          String replacement = edit.apply(parser.getParsingContext(), value);
          if (!replacement.equals(value)) {
            edited.append(json, copied, (int) parser.getTokenLocation().getCharOffset());
            edited.append(quote(replacement));
            copied = (int) parser.getCurrentLocation().getCharOffset();
          }
        }
      }
    }
    return copied == 0 ? json : edited.append(json, copied, json.length()).toString();
  }

  /** The plain fields of an object, as text. Empty for anything that is not a JSON object. */
  static Map<String, String> fields(byte[] json) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      return parser.nextToken() == JsonToken.START_OBJECT ? fields(parser) : new HashMap<>();
    } catch (IOException notJson) {
      return new HashMap<>();
    }
  }

  /** The plain fields of each object in the array that an object has under {@code key}. */
  static List<Map<String, String>> objectsAt(byte[] json, String key) throws IOException {
    try (JsonParser parser = FACTORY.createParser(json)) {
      enterArray(parser, key);
      List<Map<String, String>> objects = new ArrayList<>();
      while (parser.nextToken() == JsonToken.START_OBJECT) {
        objects.add(fields(parser));
      }
      return objects;
    }
  }

  /** The strings in the array that an object has under {@code key}. Empty if there is none. */
  static Set<String> stringsAt(byte[] json, String key) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      enterArray(parser, key);
      Set<String> strings = new HashSet<>();
      while (parser.nextToken() == JsonToken.VALUE_STRING) {
        strings.add(parser.getText());
      }
      return strings;
    } catch (IOException absent) {
      return Collections.emptySet();
    }
  }

  private static void enterArray(JsonParser parser, String key) throws IOException {
    parser.nextToken();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_ARRAY && name.equals(key)) {
        return;
      }
      parser.skipChildren();
    }
    throw new IOException("there is no array " + key);
  }

  private static Map<String, String> fields(JsonParser parser) throws IOException {
    Map<String, String> fields = new HashMap<>();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken().isScalarValue()) {
        fields.put(key, parser.getText());
      }
      parser.skipChildren();
    }
    return fields;
  }
}
