#include "image/image.hpp"

#include "image/planned_tick.hpp"
#include "image/project_types.hpp"

namespace magnetar::image {

static void transfer(Archive& archive, Grant& grant) { archive(grant.is_total, grant.items); }

static void transfer(Archive& archive, game::Rules& rules) {
  auto& [folder, name, version, window, screen_width, screen_height] = rules.project;
  auto& [title, width, height, fullscreen, vsync] = window;
  Permissions& allowed = rules.permissions;
  archive(name, version, screen_width, screen_height, title, width, height, fullscreen, vsync,
          rules.tick_rate, rules.seed, allowed.readable, allowed.writable, allowed.network,
          allowed.environment, allowed.processes);
}

static void transfer(Archive& archive, Request::Item& item) {
  archive(item.name, item.type, item.role);
}

static void transfer(Archive& archive, Request& request) {
  auto& [service, site, operands, owner, function, event, received] = request;
  archive(service, site, operands, owner, function, event, received);
}

static void transfer(Archive& archive, Link& link) {
  archive(link.kind, link.type, link.request);
  if (link.kind == Link::Kind::constant) archive.constant(link.constant);
}

static void transfer(Archive& archive, Image::Class& compiled) {
  auto& [type, file, sites, requests, code_links, code_sites, tick] = compiled;
  archive(type, file, sites, requests, code_links, code_sites, tick);
}

static void transfer(Archive& archive, runtime::GraphNotes::Call& call) {
  archive(call.subject, call.place);
}

static void transfer(Archive& archive, runtime::GraphNotes& notes) {
  archive(notes.calls, notes.waits, notes.values);
}

static void transfer(Archive& archive, Image::Scene& scene) {
  archive(scene.kind, scene.name, scene.file, scene.text);
}

static void transfer(Archive& archive, Image::Medium& medium) {
  archive(medium.file, medium.stored_as);
}

static void transfer(Archive& archive, Image& image) {
  transfer_project_types(archive);
  archive(image.rules, image.save_folder_name, image.subsystem_settings, image.classes, image.notes,
          image.scenes, image.media, image.start_file, image.start_class, image.classes_by_name,
          image.values_by_name, image.assets_by_kind_and_name);
}

void write(Image& image, Archive& archive) {
  transfer_core_events(archive);
  transfer(archive, image);
}

void read(std::string_view bytes, std::span<const Library> libraries, Image& image,
          Catalogue& catalogue, Diagnostics& diagnostics) {
  Archive archive(catalogue, bytes, image.constants);
  transfer_core_events(archive);
  for (const Library& library : libraries) catalogue.add(library, diagnostics);
  transfer(archive, image);
}

}  // namespace magnetar::image
