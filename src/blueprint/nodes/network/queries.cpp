#include "blueprint/nodes/network/queries.hpp"

#include <optional>
#include <utility>

#include "blueprint/nodes/network/percent_encoding.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"

namespace magnetar::nodes {
namespace {

// By text alone, so that a relative URL will do and the rest of it stays as it was spelt.
struct AroundQuery {
  explicit AroundQuery(std::string_view url) {
    query = url.substr(0, url.find('#'));
    fragment = url.substr(query.size());
    head = ascii::take_until(query, '?');
  }

  std::string_view head;
  std::string_view query;
  std::string_view fragment;  // with its #
};

bool is_named(std::string_view parameter, std::string_view name) {
  const std::optional<String> decoded = percent_decoded(ascii::take_until(parameter, '='), true);
  return decoded && decoded->view() == name;
}

String parameter_text(std::string_view name, std::string_view value) {
  return TextBuilder::join(percent_encoded(name).view(), "=", percent_encoded(value).view());
}

// The replacement, unless it is empty, takes the place of the first of that name, or goes last.
String with_parameter_replaced(std::string_view url, std::string_view name,
                               std::string_view replacement) {
  AroundQuery parts(url);
  TextBuilder result;
  result.add(parts.head);
  bool is_first = true;
  const auto add = [&](std::string_view parameter) {
    if (parameter.empty()) return;
    result.add(std::exchange(is_first, false) ? "?" : "&");
    result.add(parameter);
  };
  while (!parts.query.empty()) {
    const std::string_view parameter = ascii::take_until(parts.query, '&');
    add(is_named(parameter, name) ? std::exchange(replacement, {}) : parameter);
  }
  add(replacement);
  result.add(parts.fragment);
  return result.finish();
}

}  // namespace

String url_encode(std::string_view text) { return percent_encoded(text); }

String url_decode(std::string_view text, bool plus_is_space, Out<bool> success) {
  const std::optional<String> decoded = percent_decoded(text, plus_is_space);
  success = decoded.has_value();
  return decoded.value_or("");
}

Map<String, String> parse_query(std::string_view query, Out<bool> success) {
  Map<String, String> parameters;
  ascii::take(query, "?");
  while (!query.empty()) {
    std::string_view parameter = ascii::take_until(query, '&');
    if (parameter.empty()) continue;
    const std::optional<String> name = percent_decoded(ascii::take_until(parameter, '='), true);
    const std::optional<String> value = percent_decoded(parameter, true);
    if (!name || !value) return {};
    parameters.change(*name, *value);
  }
  success = true;
  return parameters;
}

String build_query(const Map<String, String>& parameters) {
  TextBuilder result;
  for (std::int64_t i = 0; i < parameters.keys().size(); ++i) {
    if (i > 0) result.add("&");
    result.add(parameter_text(parameters.keys()[i].view(), parameters.values()[i].view()).view());
  }
  return result.finish();
}

String url_get_parameter(std::string_view url, std::string_view name, Out<bool> found) {
  for (std::string_view query = AroundQuery(url).query; !query.empty();) {
    std::string_view parameter = ascii::take_until(query, '&');
    if (!is_named(parameter, name)) continue;
    ascii::take_until(parameter, '=');
    return url_decode(parameter, true, found);
  }
  return {};
}

String url_set_parameter(std::string_view url, std::string_view name, Any<"T"> value) {
  return with_parameter_replaced(
      url, name, parameter_text(name, value.type.to_string(value.value).view()).view());
}

String url_remove_parameter(std::string_view url, std::string_view name) {
  return with_parameter_replaced(url, name, "");
}

}  // namespace magnetar::nodes
