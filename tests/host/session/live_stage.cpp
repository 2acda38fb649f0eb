#include "host/session/live_stage.hpp"

#include <thread>

#include "core/files.hpp"
#include "engine/game_world.hpp"
#include "project/asset_index.hpp"

namespace magnetar::testing {

std::vector<live::Document> LiveStage::changed_documents() {
  std::vector<live::Document> documents;
  std::map<std::string, std::string> former = std::exchange(sent_, {});
  const AssetIndex index(folder.path(), true);
  for (const AssetFile& asset : index.files()) {
    const std::string& text = sent_[asset.file] = asset.read().value();
    if (text != former[asset.file]) documents.push_back({asset.file, text});
    former.erase(asset.file);
  }
  for (const auto& [file, text] : former) documents.push_back({file});
  return documents;
}

void LiveStage::open(const std::string& file) {
  const auto send = [this](const live::Report& report) {
    if (const auto* line = std::get_if<live::Printed>(&report)) return options.print(line->line);
    if (const auto* line = std::get_if<live::Logged>(&report)) return options.log(line->text);
    reports.push_back(report);
  };
  session = std::make_unique<host::Session>(
      folder.path() / file, options, host::Session::Link{send, [this] { return at_stop(); }});
  if (!reload()) throw std::runtime_error(noted);
}

bool LiveStage::reload() {
  obey(live::Edit{.documents = changed_documents()});
  const live::Edited edited = last<live::Edited>();
  noted.clear();
  for (const Diagnostic& diagnostic : edited.diagnostics) noted += to_text(diagnostic);
  await_native();
  return edited.is_taken;
}

void LiveStage::await_native() const {
  while (session->tend() || session->is_building())
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void LiveStage::step(std::int64_t ticks) {
  obey(live::Step{0});
  await_native();
  obey(live::Step{ticks});
  while (session->steps_left() > 0 && !session->has_ended()) session->tick();
}

Entity LiveStage::entity(std::string_view name) const {
  return whole(&session->game()->world()).find_by_name(name);
}

std::string LiveStage::property(std::string_view entity_name, std::string_view component,
                                std::string_view name) {
  obey(live::Watch{{entity(entity_name)}});
  std::string found = "(none)";
  for (const live::ComponentValues& values : last<live::Properties>().components) {
    for (const live::NamedValue& value : values.values) {
      if (values.component == component && value.name == name) found = value.value;
    }
  }
  obey(live::Watch{});
  return found;
}

std::string LiveStage::tier_of(std::string_view component) const {
  session->tend();
  for (const live::ClassTier& known : last<live::Tiers>().classes) {
    if (known.component == component)
      return std::array{"bytecode", "native", "debugged"}[std::to_underlying(known.tier)];
  }
  return "(none)";
}

}  // namespace magnetar::testing
