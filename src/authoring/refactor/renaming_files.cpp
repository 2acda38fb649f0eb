#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "authoring/files/disk_changes.hpp"
#include "authoring/files/foresight.hpp"
#include "authoring/refactor/rewriter.hpp"
#include "core/spelling.hpp"
#include "core/utf8.hpp"
#include "project/build_marker.hpp"

namespace magnetar::authoring {
namespace {

// What a type's spelling takes for the language's own.
constexpr std::string_view reserved_types[] = {
    "any",  "array", "asset", "bool",   "color", "entity", "float", "int",      "map",
    "quat", "ref",   "set",   "string", "vec2",  "vec3",   "vec4",  "transform"};

std::vector<SourceFile> names_after(const ProjectNames& names, std::span<const Relocation> moves) {
  std::vector<SourceFile> moved;
  for (const SourceFile& source : names.sources) {
    SourceFile& now =
        moved.emplace_back(place_after(source.file, moves), source.kind, source.family);
    if (ending_of(now.file) != ending_of(source.file))
      now.family = family_of(now.file, *names.view.vocabulary);
  }
  return moved;
}

std::int64_t tick_order_of(const Symbol& type) {
  if (const Json* given = type.definition->find("tick_order"))
    return given->to_integer().value_or(0);
  return type.parent != nullptr && !type.parent->is_built_in() ? tick_order_of(*type.parent) : 0;
}

class Move {
 public:
  Move(ProjectNames& names, std::vector<Relocation> moves)
      : names_(names),
        rewriter_(names),
        moves_(std::move(moves)),
        old_files_(std::from_range, names.sources | std::views::transform(&SourceFile::file)),
        moved_(names_after(names, moves_)),
        after_(moved_, *names.view.vocabulary),
        foresight_(foresee(names.view.target.root, old_files_, *names.view.vocabulary,
                           [&names](const std::string& file) -> const std::string* {
                             const SourceFile& source = *names.symbols.find("", file)->source;
                             return source.root ? &source.text : nullptr;
                           })) {}

  Outcome<Renaming> plan() {
    Outcome<void> done = rewriter_.begin();
    for (const Relocation& move : moves_) {
      if (done) done = check(move);
    }
    for (const Usage& usage : names_.usages) {
      if (done) done = follow(usage);
    }
    if (!done) return std::unexpected(done.error());
    warn();
    warn_of_tick_order();
    const std::vector<std::string> known_as(
        std::from_range, names_.symbols.files() | std::views::transform([&](const Symbol* file) {
                           return names_.symbols.name_of_file(*file);
                         }));
    for (const auto [source, now] : std::views::zip(names_.sources, moved_)) {
      source.file = now.file;
      source.family = now.family;
    }
    return rewriter_.apply().and_then([&] {
      for (const auto [file, name] : std::views::zip(names_.symbols.files(), known_as))
        keep_found(*file, name);
      keep_start_scene();
      rewriter_.plan.revision.moves = moves_;
      return rewriter_.finish(old_files_);
    });
  }

 private:
  [[nodiscard]] std::size_t index_of(const Symbol& file) const {
    return file.source - names_.sources.data();
  }
  [[nodiscard]] const Symbol& successor_of(const Symbol& file) const {
    return *after_.files()[index_of(file)];
  }
  [[nodiscard]] bool has_moved(const Symbol& file) const {
    return old_files_[index_of(file)] != moved_[index_of(file)].file;
  }

  Outcome<void> check(const Relocation& move) {
    const std::filesystem::path& root = names_.view.target.root;
    if (move.from == settings_file)
      return problem("magnetar.toml is what makes this folder a project", "so it stays");
    if (is_within(move.to, move.from)) return problem("a folder cannot go into itself", "");
    for (std::string folder = folder_of(move.to); !folder.empty(); folder = folder_of(folder)) {
      const bool is_apart = !check_vacant(root, path_in(folder, settings_file)) ||
                            !check_vacant(root, path_in(folder, build_marker));
      if (is_apart || !names_.view.target.has_subfolders())
        return problem(fmt::format("the folder {} is no part of the project", folder), "");
    }
    if (Outcome<void> vacant = check_vacant(root, move.to); !vacant) return vacant;
    const Symbol* file = names_.symbols.find("", move.from);
    if (file == nullptr || !asset_kind_of(move.to) ||
        last_part_of(move.to) == last_part_of(move.from))
      return {};
    const std::string name = stem_of(move.to);
    const std::string& family = moved_[index_of(*file)].family;
    const Symbol* rival = names_.symbols.find(family, name);
    if ((rival != nullptr && rival->is_built_in()) ||
        (family == "type" && std::ranges::contains(reserved_types, name)))
      return problem(fmt::format("the name '{}' is taken by the engine or C++", name), "");
    return foresight_.check_unused(move.to, move.from);
  }

  // A name also has to change where another file comes to share it. A path stays a path.
  Outcome<void> follow(const Usage& usage) {
    const Symbol* file = usage.symbol;
    if (file == nullptr || file->kind != Symbol::Kind::file || file->is_built_in()) return {};
    const std::string text = usage.site.text().substr(usage.offset, usage.length);
    const std::string family = usage.spelling == Usage::Spelling::path ? "" : file->source->family;
    const Symbol& now = successor_of(*file);
    if (after_.find(family, text) == &now) return {};
    if (!has_moved(*file) && names_.symbols.files_named(family, text).empty()) return {};
    const auto [stem, bare, whole] = spellings_of(now.source->file);
    if (!family.empty() && now.source->family != family) {
      return problem(fmt::format("{} would be no {}, as {} needs it to be", whole, family,
                                 to_text(reference_for(usage).place)),
                     "keep its ending");
    }
    if (family.empty()) return rewriter_.respell(usage, now.source->file);
    const std::string plain = plain_spelling(text);
    if (plain == plain_spelling(file->source->file)) return rewriter_.respell(usage, whole);
    const bool stays_path = plain.contains('/') && after_.find(family, bare) == &now;
    return rewriter_.respell(usage, stays_path ? bare : after_.name_of_file(now));
  }

  void warn() {
    ProjectNames::Words lost;
    std::vector<Relocation> files;
    for (const Symbol* file : names_.symbols.files()) {
      if (!has_moved(*file)) continue;
      files.push_back({file->source->file, successor_of(*file).source->file});
      for (const std::string& name : spellings_of(file->source->file)) {
        if (!file->source->family.empty() &&
            after_.find(file->source->family, name) != &successor_of(*file))
          lost.insert(name);
      }
    }
    std::vector<Diagnostic>& warnings = rewriter_.plan.warnings;
    warnings.append_range(names_.doubts_about(Symbol::Kind::file, lost));
    for (const auto& [file, line, name] : foresight_.broken_by(files)) {
      warnings.push_back({Severity::warning,
                          {file, {line}},
                          fmt::format("'{}' no longer leads where it did", name),
                          "C++ and models are not rewritten"});
    }
  }

  // Classes with one "tick_order" tick in the order of their names.
  void warn_of_tick_order() {
    struct Ticker {
      const Symbol* type;
      std::string before;
      std::string after;
    };
    std::vector<Ticker> tickers;
    for (const TypeEntry& entry : names_.view.vocabulary->types()) {
      const Symbol* type = names_.symbols.find("", entry.file);
      if (type != nullptr && std::ranges::contains(entry.events, "on_tick"))
        tickers.push_back(
            {type, names_.symbols.name_of_file(*type), after_.name_of_file(successor_of(*type))});
    }
    for (const Ticker& one : tickers) {
      if (one.before == one.after) continue;
      const auto passed = std::ranges::find_if(tickers, [&](const Ticker& other) {
        return (one.before < other.before) != (one.after < other.after) &&
               tick_order_of(*one.type) == tick_order_of(*other.type);
      });
      if (passed == tickers.end()) continue;
      rewriter_.plan.warnings.push_back(
          {Severity::warning,
           {successor_of(*one.type).source->file},
           fmt::format("{} now ticks {} {}", one.after,
                       one.after < passed->after ? "before" : "after", passed->after),
           R"(if that matters, give one of them a "tick_order")"});
    }
  }

  // `name` is what saved games know it by.
  void keep_found(const Symbol& file, const std::string& name) {
    SourceFile& source = *file.source;
    const Symbol& now = successor_of(file);
    if (!source.kind || after_.find(source.family, name) == &now) return;
    // A former name is the last to be looked at.
    if (after_.files_named(source.family, name).empty() && !after_.find(source.family, name))
      return rewriter_.note_former_name(source, {}, name, after_.name_of_file(now));
    rewriter_.plan.warnings.push_back(
        {Severity::warning,
         {source.file},
         fmt::format("saved games know it as '{}', which no longer means it alone", name)});
  }

  // Of several scenes, the one named Main starts unless the settings say otherwise.
  void keep_start_scene() {
    const Symbol* settings = names_.symbols.find("", settings_file);
    const Symbol* start = names_.symbols.find("scene", "Main");
    if (settings == nullptr || settings->definition->find("start_scene") != nullptr ||
        start == nullptr || start->name != "Main" ||
        after_.find("scene", "Main") == &successor_of(*start) ||
        std::ranges::count(moved_, "scene", &SourceFile::family) == 1)
      return;
    put(*settings->definition, "start_scene",
        Json::string(after_.name_of_file(successor_of(*start))));
    rewriter_.touch(*settings->source);
  }

  ProjectNames& names_;
  Rewriter rewriter_;
  std::vector<Relocation> moves_;
  // These three are in the order of the sources.
  std::vector<std::string> old_files_;
  std::vector<SourceFile> moved_;  // with nothing in them
  SymbolTable after_;
  Foresight foresight_;
};

}  // namespace

Outcome<Relocation> move_for(const std::string& path, bool is_file, std::string name) {
  if (utf8::find_invalid(name)) return problem("that name is not UTF-8", "");
  if (name.starts_with('/')) return problem("a path starts at the project's root, with no /", "");
  std::string folder = name.contains('/') ? folder_of(name) : folder_of(path);
  if (is_within(folder, ".") && name.contains('/')) folder.erase(0, 2);
  name = last_part_of(name);
  const std::optional<AssetKind> kind = is_file ? asset_kind_of(path) : std::nullopt;
  if (kind && has_suffix(name, suffix_of(*kind))) name = stem_of(name);
  const bool keeps_ending = kind || (is_file && !name.contains('.'));
  Relocation move{path, path_in(folder, name + (keeps_ending ? ending_of(path) : ""))};
  Outcome<void> fits = kind ? check_asset_name(*kind, name) : check_file_name(name);
  for (const auto part : move.to | std::views::split('/')) {
    if (fits) fits = check_file_name(std::string_view(part));
  }
  return fits.transform([&] { return std::move(move); });
}

Outcome<Renaming> plan_moves(ProjectNames& names, std::vector<Relocation> moves) {
  std::erase_if(moves, [](const Relocation& move) { return move.from == move.to; });
  return moves.empty() ? Renaming() : Move(names, std::move(moves)).plan();
}

}  // namespace magnetar::authoring
