package tiltyard;

import java.util.*;
import java.util.stream.Collectors;

/** As much of JSON as the harness writes, since Java has none. */
final class Json {
  private final String text;
  private int at;

  private Json(String text) {
    this.text = text;
  }

  @SuppressWarnings("unchecked")
  static Map<String, Object> read(String text) {
    return (Map<String, Object>) new Json(text).value();
  }

  static String write(Object value) {
    if (value instanceof Map)
      return ((Map<?, ?>) value).entrySet().stream()
          .map(entry -> write(entry.getKey()) + ":" + write(entry.getValue()))
          .collect(Collectors.joining(",", "{", "}"));
    if (value instanceof List) return ((List<?>) value).stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
    if (!(value instanceof String)) return String.valueOf(value);
    var quoted = new StringBuilder("\"");
    for (char letter : ((String) value).toCharArray()) {
      if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') quoted.append(letter);
      else quoted.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
    }
    return quoted.append('"').toString();
  }

  private boolean take(char letter) {
    boolean isNext = text.charAt(at) == letter;
    if (isNext) at++;
    return isNext;
  }

  private Object value() {
    if (take('"')) return string();
    if (take('[')) {
      var items = new ArrayList<Object>();
      for (; !take(']'); take(',')) items.add(value());
      return items;
    }
    if (take('{')) {
      var fields = new HashMap<Object, Object>();
      for (; !take('}'); take(',')) {
        Object name = value();
        take(':');
        fields.put(name, value());
      }
      return fields;
    }
    int start = at;
    while (Character.isLetterOrDigit(text.charAt(at))) at++;
    String word = text.substring(start, at);
    return Character.isDigit(word.charAt(0)) ? (Object) Integer.valueOf(word) : (Object) word.equals("true");
  }

  private String string() {
    var letters = new StringBuilder();
    while (!take('"')) {
      if (!take('\\')) letters.append(text.charAt(at++));
      else if (take('u')) letters.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
      else letters.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
    }
    return letters.toString();
  }
}
