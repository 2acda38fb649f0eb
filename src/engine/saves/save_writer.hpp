#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/saves/purpose.hpp"
#include "json/value.hpp"
#include "magnetar/entity.hpp"
#include "reflect/type_info.hpp"

namespace magnetar::saves {

// As for a value that nests deeper than a reader would follow.
class CannotSave : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Writes a save's JSON as it goes, since a tree of it would be many times the size of the world.
// Each member of the document, and each record in a list of the document, gets a line.
class SaveWriter {
 public:
  // Opens the document.
  explicit SaveWriter(std::string_view format);
  std::string finish() &&;
  // One value alone, on one line. Throws `CannotSave`.
  static std::string spell(const TypeInfo& type, const void* data);

  // Names the value that follows.
  SaveWriter& key(std::string_view name);

  template <class Members>
  void object(Members write_members) {
    open('{');
    write_members();
    close('}');
  }
  template <class Items>
  void list(Items write_items) {
    open('[');
    write_items();
    close(']');
  }

  void text(std::string_view bytes);
  void integer(std::int64_t number);
  void real(double number);
  void boolean(bool truth) { word(truth ? "true" : "false"); }
  // As hexadecimal text, which no tool will round.
  void bits(std::uint64_t number);
  void entity(Entity handle);
  // Of what the game does not understand.
  void verbatim(const json::Value& value);
  // So that it reads back exactly. Throws `CannotSave`.
  void value(const TypeInfo& type, const void* data);
  void field(const FieldInfo& field, const void* owner);
  // An object of the fields that are kept, but for node state.
  void fields(const TypeInfo& type, const void* owner);

  Purpose purpose = Purpose::saved_game;

 private:
  SaveWriter() = default;

  void separate();
  void open(char bracket);
  void close(char bracket);
  void word(std::string_view spelling);
  void quote(std::string_view utf8);
  void lane(float number);
  void container(const TypeInfo& type, const void* data);

  std::string out_;
  int depth_ = 0;
  bool is_first_ = true;
  bool follows_key_ = false;
};

}  // namespace magnetar::saves
