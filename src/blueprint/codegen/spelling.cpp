#include "blueprint/codegen/spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <vector>

namespace magnetar::codegen {
namespace {

constexpr std::size_t longest_name = 32;
constexpr std::size_t longest_inline_text = 15;

template <class Real>
std::string real_literal(Real value, const char* suffix) {
  if (std::isnan(value)) return fmt::format("__builtin_nan{}(\"\")", suffix);
  if (std::isinf(value)) return fmt::format("({}__builtin_inf{}())", value < 0 ? "-" : "", suffix);
  std::string digits = fmt::format("{}", value);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return std::signbit(value) ? fmt::format("({}{})", digits, suffix) : digits + suffix;
}

}  // namespace

std::string identifier(std::string_view name, char letter, std::size_t number) {
  std::string text;
  for (const char c : name.substr(0, longest_name)) {
    if (c >= 'A' && c <= 'Z') {
      text += static_cast<char>(c - 'A' + 'a');
    } else if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9' && !text.empty())) {
      text += c;
    } else if (!text.empty() && text.back() != '_') {
      text += '_';
    }
  }
  if (!text.empty() && text.back() != '_') text += '_';
  return fmt::format("{}{}{}", text, letter, number);
}

std::string string_literal(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') {
      out += {'\\', c};
    } else if (c >= ' ' && c <= '~') {
      out += c;
    } else {
      out += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
  return out + '"';
}

std::optional<std::string> literal(const Value& value) {
  const TypeInfo& type = value.type();
  switch (type.kind) {
    case TypeKind::boolean: return value.as<bool>() ? "true" : "false";
    case TypeKind::integer:
    case TypeKind::enumeration: {
      const auto number = value.as<std::int64_t>();
      return number == INT64_MIN ? "INT64_MIN" : fmt::format("{}L", number);
    }
    case TypeKind::real: return real_literal(value.as<double>(), "");
    case TypeKind::entity: return "Entity::none";
    case TypeKind::string:
      if (value.as<String>().size() > longest_inline_text) return std::nullopt;
      return fmt::format("text({})", string_literal(value.as<String>().view()));
    case TypeKind::vector: {
      std::vector<std::string> lanes(type.lanes.size());
      for (std::size_t i = 0; i < lanes.size(); ++i)
        lanes[i] = real_literal((&value.as<float>())[i], "f");
      return fmt::format("{}{{{}}}", type.cpp_name.substr(type.cpp_name.rfind(':') + 1),
                         fmt::join(lanes, ", "));
    }
    default: return std::nullopt;
  }
}

}  // namespace magnetar::codegen
