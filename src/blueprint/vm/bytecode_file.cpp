#include "blueprint/vm/bytecode_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <unordered_map>
#include <utility>

#include "core/sha256.hpp"
#include "json/read.hpp"
#include "json/write.hpp"
#include "reflect/catalogue_json.hpp"
#include "reflect/member_nodes.hpp"

namespace magnetar::vm {
namespace {

constexpr std::size_t digest_length = 64;

// Covers parameter names and defaults too, which calls have compiled into them.
std::string fingerprint(const TypeInfo& type) {
  std::string text = json::write_line(describe(type));
  text += type.heirs.empty() ? " final" : "";
  for (const FunctionInfo& function : type.functions) {
    text += fmt::format(" {} {} {}", function.name, call_may_wait(type, function, false),
                        function.reads_world);
  }
  return sha256(text);
}

class Writer {
 public:
  std::string write(const Bytecode& bytecode, std::string_view key) {
    const ir::Symbols& symbols = bytecode.symbols;
    text(bytecode.file);
    list(symbols.constants, [&](const Value& value) {
      type(value.type());
      text(json::write_line(to_json(value)));
    });
    list(symbols.fields, [&](ir::Member member) { named(*member.owner, member.field().name); });
    list(symbols.functions, [&](ir::Member member) {
      type(*member.owner);
      number(member.index);
    });
    list(symbols.components, [&](const TypeInfo* component) { type(*component); });
    list(symbols.nodes, [&](const NodeInfo* node) { text(node->name); });
    list(symbols.sites, [&](const Location& site) {
      for (const std::string* part : {&site.file, &site.graph, &site.node, &site.pin}) text(*part);
    });
    list(symbols.requests, [&](const Request& request) { write_request(request); });
    list(bytecode.functions, [&](const Function& function) { write_function(function); });
    type(*bytecode.type);

    const std::string body = std::exchange(bytes_, {});
    number(bytecode_version);
    text(key);
    list(types_, [&](const TypeInfo* used) {
      const bool is_component = used->kind == TypeKind::component;
      number(is_component ? 1 : 0);
      text(qualified_name(*used));
      text(is_component ? fingerprint(*used) : "");
    });
    bytes_ += body;
    return sha256(bytes_) + bytes_;
  }

 private:
  void number(std::size_t value) {
    const auto word = static_cast<std::uint32_t>(value);
    bytes_.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  void text(std::string_view value) {
    number(value.size());
    bytes_ += value;
  }
  void type(const TypeInfo& used) {
    const auto [entry, is_new] = type_numbers_.try_emplace(&used, types_.size());
    if (is_new) types_.push_back(&used);
    number(entry->second);
  }
  void named(const TypeInfo& owner, std::string_view name) {
    type(owner);
    text(name);
  }
  template <class Items, class Write>
  void list(const Items& items, Write write_item) {
    number(items.size());
    std::ranges::for_each(items, write_item);
  }

  void write_request(const Request& request) {
    number(std::to_underlying(request.service));
    number(request.site);
    for (const auto* items : {&request.operands, &request.received}) {
      list(*items, [&](const Request::Item& item) {
        text(item.name);
        type(*item.type);
        number(std::to_underlying(item.role));
      });
    }
    number(request.owner != nullptr ? 1 : 0);
    if (request.owner != nullptr) type(*request.owner);
    number(request.function);
    text(request.event != nullptr ? request.event->name : "");
  }

  void write_function(const Function& function) {
    list(function.registers, [&](const ir::Register& reg) {
      named(*reg.type, reg.name);
      number(reg.is_reference ? 1 : 0);
    });
    list(function.code, [&](const Instruction& instruction) {
      number(std::to_underlying(instruction.opcode));
      number(instruction.site);
      number(instruction.target);
      list(instruction.operands, [&](ir::Operand operand) {
        number(std::to_underlying(operand.space) * 4U + std::to_underlying(operand.access));
        number(operand.index);
      });
    });
  }

  std::string bytes_;
  std::vector<const TypeInfo*> types_;
  std::unordered_map<const TypeInfo*, std::size_t> type_numbers_;
};

// Reading stops at the first fault, by throwing this to `load`.
struct Refusal {
  std::string reason;
};

void require(bool holds, std::string_view reason) {
  if (!holds) throw Refusal{std::string(reason)};
}

class Reader {
 public:
  Reader(std::string_view bytes, Catalogue& catalogue, const LiteralScope& literals)
      : rest_(bytes), catalogue_(catalogue), literals_(literals) {}

  Bytecode read(std::string_view key, const TypeInfo& own_type) {
    require(number() == bytecode_version, "it is of another version");
    require(text() == key, "it was made from something else");
    list(types_, [&] { return find_type(); });

    Bytecode bytecode{&own_type, std::string(text())};
    ir::Symbols& symbols = bytecode.symbols;
    list(symbols.constants, [&] { return constant(); });
    list(symbols.fields, [&] { return field(); });
    list(symbols.functions, [&] {
      const TypeInfo& owner = type();
      return ir::Member{&owner, number_below(owner.functions.size())};
    });
    list(symbols.components, [&] {
      const TypeInfo& component = type();
      require(component.kind == TypeKind::component, "a component is none");
      return &component;
    });
    list(symbols.nodes, [&] {
      const NodeInfo* node = catalogue_.find_node(text());
      require(node != nullptr, "a node that it calls is gone");
      return node;
    });
    list(symbols.sites, [&] {
      return Location{.file = std::string(text()),
                      .graph = std::string(text()),
                      .node = std::string(text()),
                      .pin = std::string(text())};
    });
    list(symbols.requests, [&] { return read_request(symbols.sites.size()); });
    list(bytecode.functions, [&] { return read_function(); });
    require(&type() == &own_type && rest_.empty(), "it is of another class");
    return bytecode;
  }

 private:
  std::string_view take(std::size_t count) {
    require(count <= rest_.size(), "it ends early");
    return std::exchange(rest_, rest_.substr(count)).substr(0, count);
  }
  std::uint32_t number() {
    std::uint32_t word = 0;
    take(sizeof word).copy(reinterpret_cast<char*>(&word), sizeof word);
    return word;
  }
  std::uint32_t number_below(std::size_t limit) {
    const std::uint32_t value = number();
    require(value < limit, "a number is out of range");
    return value;
  }
  std::string_view text() { return take(number()); }
  const TypeInfo& type() { return *types_[number_below(types_.size())]; }
  template <class Items, class Read>
  void list(Items& items, Read read_item) {
    for (std::uint32_t left = number(); left > 0; --left) items.push_back(read_item());
  }

  const TypeInfo* find_type() {
    const bool is_component = number() != 0;
    const std::string_view name = text();
    const std::string_view expected = text();
    const Outcome<const TypeInfo*> found =
        is_component ? catalogue_.types.component(name) : catalogue_.types.parse(name);
    require(found && (!is_component || fingerprint(**found) == expected),
            fmt::format("{} has changed", name));
    return *found;
  }

  Value constant() {
    const TypeInfo& constant_type = type();
    Diagnostics ignored;
    const std::optional<json::Value> literal = json::parse(text(), "", ignored);
    require(literal && constant_type.kind != TypeKind::component, "a constant is malformed");
    Outcome<Value> value = from_json(*literal, constant_type, literals_);
    require(value.has_value(), "a constant no longer fits");
    return std::move(*value);
  }

  ir::Member field() {
    const TypeInfo& owner = type();
    const FieldInfo* found = owner.find_field(text());
    require(found != nullptr, "a member that it uses is gone");
    return {&owner, static_cast<std::uint32_t>(found - owner.fields.data())};
  }

  Request read_request(std::size_t site_count) {
    Request request{static_cast<Service>(number_below(std::size(service_names))),
                    number_below(site_count)};
    for (auto* items : {&request.operands, &request.received}) {
      list(*items, [&] {
        return Request::Item{
            std::string(text()), &type(),
            static_cast<Role>(number_below(std::to_underlying(Role::output) + 1UZ))};
      });
    }
    if (number() != 0) request.owner = &type();
    request.function = number_below(request.names_function() ? request.owner->functions.size() : 1);
    const std::string_view event = text();
    request.event = catalogue_.find_node(event);
    require(event.empty() || request.event != nullptr, "an event that it waits for is gone");
    require(request.first_kept() <= request.operands.size(), "a request is malformed");
    return request;
  }

  Function read_function() {
    Function function;
    list(function.registers, [&] {
      return ir::Register{
          .type = &type(), .name = std::string(text()), .is_reference = number() != 0};
    });
    list(function.code, [&] {
      Instruction instruction{.opcode = static_cast<Opcode>(number_below(std::size(opcode_infos))),
                              .site = number(),
                              .target = number()};
      list(instruction.operands, [&] {
        const std::uint32_t kind = number_below((std::to_underlying(ir::Space::node) + 1UZ) * 4);
        return ir::Operand{static_cast<ir::Space>(kind / 4), static_cast<ir::Access>(kind % 4),
                           number()};
      });
      return instruction;
    });
    return function;
  }

  std::string_view rest_;
  Catalogue& catalogue_;
  const LiteralScope& literals_;
  std::vector<const TypeInfo*> types_;
};

}  // namespace

std::string save(const Bytecode& bytecode, std::string_view key) {
  return Writer().write(bytecode, key);
}

std::expected<Bytecode, std::string> load(std::string_view bytes, std::string_view key,
                                          const TypeInfo& type, Catalogue& catalogue,
                                          const LiteralScope& literals) {
  if (bytes.size() < digest_length || !bytes.starts_with(sha256(bytes.substr(digest_length)))) {
    return std::unexpected("it is damaged");
  }
  try {
    Bytecode bytecode = Reader(bytes.substr(digest_length), catalogue, literals).read(key, type);
    return verify(bytecode).transform([&] { return std::move(bytecode); });
  } catch (Refusal& refusal) {
    return std::unexpected(std::move(refusal.reason));
  }
}

}  // namespace magnetar::vm
