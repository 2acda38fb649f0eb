#include "editor/canvas/alignment.hpp"

#include <algorithm>

namespace magnetar::editor {
namespace {

void spread(const Sheet& sheet, const NodeIds& ids, bool is_across, Places& places) {
  const auto extent = [&](const QRectF& box) { return is_across ? box.width() : box.height(); };
  const auto start = [&](const std::string& id) -> double& {
    return is_across ? places[id].corner.x : places[id].corner.y;
  };
  std::vector<std::string> order(ids.begin(), ids.end());
  std::ranges::sort(order, {}, start);
  double room = extent(sheet.bounds_of(ids));
  for (const std::string& id : order) room -= extent(sheet.shape(id)->box);
  for (double at = start(order[0]); const std::string& id : order) {
    start(id) = at;
    at += extent(sheet.shape(id)->box) + room / static_cast<double>(order.size() - 1);
  }
}

// What runs later follows what runs before, and data follows its reader.
void straighten(const Sheet& sheet, Places& places) {
  const Diagram& diagram = sheet.diagram();
  std::vector<DrawnWire> wires = diagram.wires();
  std::ranges::stable_sort(wires, {}, [&](const DrawnWire& wire) {
    return std::pair(!wire.is_execution, wire.is_execution ? sheet.shapes()[wire.from].box.right()
                                                           : -sheet.shapes()[wire.to].box.left());
  });
  std::set<std::pair<std::uint32_t, bool>> leaders;
  std::set<std::uint32_t> settled;
  for (const DrawnWire& wire : wires) {
    const auto from = places.find(diagram.nodes()[wire.from].id);
    const auto to = places.find(diagram.nodes()[wire.to].id);
    if (from == places.end() || to == places.end()) continue;
    const bool moves_reader = wire.is_execution || !diagram.nodes()[wire.from].is_data();
    const auto [mover, leader] =
        moves_reader ? std::pair(wire.to, wire.from) : std::pair(wire.from, wire.to);
    // Two that were level with neighbouring pins would overlap.
    if (settled.contains(mover) || !leaders.emplace(leader, moves_reader).second) continue;
    settled.insert({mover, leader});
    const double drop =
        to->second.corner.y + sheet.shapes()[wire.to].inputs[wire.input].centre.y() -
        from->second.corner.y - sheet.shapes()[wire.from].outputs[wire.output].centre.y();
    (moves_reader ? to : from)->second.corner.y += moves_reader ? -drop : drop;
  }
}

}  // namespace

Places aligned(const Sheet& sheet, const NodeIds& ids, Alignment how) {
  Places places = sheet.places_of(ids);
  const QRectF bounds = sheet.bounds_of(ids);
  for (auto& [id, place] : places) {
    const QSizeF size = sheet.shape(id)->box.size();
    if (how == Alignment::left) place.corner.x = bounds.left();
    if (how == Alignment::right) place.corner.x = bounds.right() - size.width();
    if (how == Alignment::top) place.corner.y = bounds.top();
    if (how == Alignment::bottom) place.corner.y = bounds.bottom() - size.height();
  }
  if (how == Alignment::straight) straighten(sheet, places);
  if ((how == Alignment::spread_across || how == Alignment::spread_down) && ids.size() > 1)
    spread(sheet, ids, how == Alignment::spread_across, places);
  return places;
}

}  // namespace magnetar::editor
