#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "authoring/json_edits.hpp"
#include "authoring/language/type_name.hpp"
#include "live/analysis.hpp"
#include "reflect/name_map.hpp"

namespace magnetar::authoring {

using detail::NodeKind;
using live::NodeEntry;
using live::PinEntry;
using live::TypeEntry;

// The analyser's lexicon, ready to be looked things up in. It never changes, so threads share it.
class Vocabulary {
 public:
  Vocabulary() = default;
  explicit Vocabulary(live::Lexicon lexicon);
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  [[nodiscard]] const std::vector<NodeEntry>& nodes() const { return lexicon_.nodes; }
  [[nodiscard]] const std::vector<TypeEntry>& types() const { return lexicon_.types; }
  [[nodiscard]] const std::vector<AuthoredText>& cpp_prefabs() const {
    return lexicon_.cpp_prefabs;
  }
  [[nodiscard]] const std::vector<live::SettingsEntry>& settings() const {
    return lexicon_.settings;
  }
  // Each of these gives null if there is none.
  [[nodiscard]] const NodeEntry* node(std::string_view name) const;
  [[nodiscard]] const TypeEntry* value_type(std::string_view name) const;
  [[nodiscard]] const TypeEntry* component(std::string_view name) const;
  [[nodiscard]] const TypeEntry* type_in(std::string_view file) const;

  // With aliases spelt out.
  [[nodiscard]] TypeName meaning_of(std::string_view spelling) const;
  [[nodiscard]] bool knows(const TypeName& type) const;
  // Whether a wire of one type goes into a pin of the other, with no node between them.
  [[nodiscard]] bool flows(const TypeName& from, const TypeName& to) const;
  // The data node that makes the one from the other, with its first input and its `result`.
  [[nodiscard]] const NodeEntry* converter(const TypeName& from, const TypeName& to) const;
  // What a pin of the type holds if nothing is said.
  [[nodiscard]] Json default_of(const TypeName& type) const;
  // An enum's values; or the assets of a kind, after "" for none.
  [[nodiscard]] std::vector<std::string> choices_for(const TypeName& type) const;
  // A literal with an enum's value by its present name.
  [[nodiscard]] Json by_present_name(Json value, const TypeName& type) const;
  // Those that a variable may have, containers apart.
  [[nodiscard]] std::vector<std::string> type_names() const;

 private:
  [[nodiscard]] TypeName resolved(TypeName type) const;

  live::Lexicon lexicon_;
  NameMap<const NodeEntry*> nodes_;
  NameMap<const TypeEntry*> value_types_;
  NameMap<const TypeEntry*> components_;
  std::vector<const NodeEntry*> implicit_;
};

// Adds what came from C++ to a lexicon that lacks that, as the best guess until it builds again.
void keep_cpp_of(const Vocabulary& last, live::Lexicon& lexicon);

// Whether T may be that type on the node.
bool allows(const NodeEntry& node, const TypeName& type);

}  // namespace magnetar::authoring
