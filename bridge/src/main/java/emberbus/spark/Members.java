package emberbus.spark;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import scala.Option;
import scala.Tuple2;
import scala.collection.Iterator;

/** Reads objects by the names of their members, as Spark's versions and connectors differ. */
final class Members {
  private Members() {}

  /**
   * Follows methods without parameters, or else fields. Null if one is missing or an empty option.
   */
  static Object get(Object start, String... path) {
    Object value = start;
    for (int step = 0; step < path.length && value != null; step++) {
      value = member(value, path[step]);
      if (value instanceof Option) {
        value = ((Option<?>) value).isDefined() ? ((Option<?>) value).get() : null;
      }
    }
    return value;
  }

  static String text(Object start, String... path) {
    Object value = get(start, path);
    return value == null ? null : value.toString();
  }

  /** The items of a Scala collection. */
  static List<Object> list(Object start, String... path) {
    List<Object> items = new ArrayList<>();
    Object value = get(start, path);
    if (value instanceof scala.collection.Iterable) {
      for (Iterator<?> each = ((scala.collection.Iterable<?>) value).iterator(); each.hasNext(); ) {
        items.add(each.next());
      }
    }
    return items;
  }

  /** A Scala or Java map, with keys in any case. */
  static Map<String, String> options(Object start, String... path) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Object value = get(start, path);
    if (value instanceof Map) {
      ((Map<?, ?>) value).forEach((key, it) -> options.put(key.toString(), String.valueOf(it)));
    }
    for (Object item : list(value)) {
      Tuple2<?, ?> entry = (Tuple2<?, ?>) item;
      options.put(entry._1().toString(), String.valueOf(entry._2()));
    }
    return options;
  }

  static String kind(Object value) {
    String name = value == null ? "" : value.getClass().getName();
    return name.substring(name.lastIndexOf('.') + 1);
  }

  private static Object member(Object owner, String name) {
    try {
      Method method = METHODS.get(owner.getClass()).get(name);
      if (method != null) {
        method.setAccessible(true);
        return method.invoke(owner);
      }
      for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          // Scala puts a class's name before that of a private field which a closure uses.
          if (field.getName().equals(name) || field.getName().endsWith("$$" + name)) {
            field.setAccessible(true);
            return field.get(owner);
          }
        }
      }
      return null;
    } catch (ReflectiveOperationException error) {
      throw new IllegalStateException(name, error);
    }
  }

  private static final ClassValue<Map<String, Method>> METHODS =
      new ClassValue<Map<String, Method>>() {
        @Override
        protected Map<String, Method> computeValue(Class<?> type) {
          Map<String, Method> methods = new TreeMap<>();
          for (Method method : type.getMethods()) {
            if (method.getParameterCount() == 0) {
              methods.put(method.getName(), method);
            }
          }
          return methods;
        }
      };
}
