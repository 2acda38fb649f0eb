#include "editor/picture/render.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QApplication>
#include <QBuffer>
#include <QFile>
#include <QPainter>
#include <algorithm>
#include <clocale>
#include <cmath>
#include <ranges>

#include "core/files.hpp"
#include "core/suggest.hpp"
#include "core/terminal.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/theme.hpp"
#include "editor/picture/poster.hpp"
#include "editor/picture/svg_drawing.hpp"
#include "json/read.hpp"
#include "project/target.hpp"

namespace magnetar::editor {
namespace {

using authoring::GraphName;
using authoring::Json;

// Beyond these, many viewers refuse a PNG.
constexpr double longest_side = 32'000;
constexpr double most_pixels = 64e6;
// Beyond this, the lines of the grid could outweigh the graph.
constexpr double longest_grid = 100'000;

void say_only_fatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& text) {
  if (type != QtFatalMsg) return;
  fmt::print(stderr, "magnetar: error: nothing can be drawn: {}\n", text.toStdString());
  std::_Exit(1);
}

std::shared_ptr<const Json> read_graphs(const std::string& path, Diagnostics& diagnostics) {
  const auto text = read_text(path);
  if (!text) {
    diagnostics.error({path}, text.error(), "it must be a readable file of UTF-8 or UTF-16 text");
    return nullptr;
  }
  std::optional<Json> root = json::parse(*text, path, diagnostics);
  const AssetKind kind = asset_kind_of(path).value_or(AssetKind::blueprint);
  if (!root || !json::check_format(*root, name_of(kind), 1, path, diagnostics)) return nullptr;
  return std::make_shared<Json>(std::move(*root));
}

Outcome<std::vector<GraphName>> choose_graphs(const Json& root,
                                              const std::optional<std::string>& wanted) {
  std::vector<GraphName> graphs = authoring::graphs_of(root);
  if (!wanted) {
    if (graphs.size() > 1 && graphs[0] == GraphName() &&
        authoring::members_at(root, "nodes").empty())
      graphs.erase(graphs.begin());
    return graphs;
  }
  const std::vector<std::string> names(std::from_range,
                                       graphs | std::views::transform(&GraphName::name));
  const auto found = std::ranges::find(graphs, *wanted, &GraphName::name);
  if (found != graphs.end()) return std::vector{*found};
  return problem(fmt::format("it has no graph '{}'", *wanted),
                 suggest(*wanted, names,
                         names.empty() ? "it has none at all"
                                       : fmt::format("it has {}", fmt::join(names, ", "))));
}

std::string as_svg(const Poster& poster, const PictureOrder& order, const std::string& file) {
  if (poster.size().width() + poster.size().height() > longest_grid) {
    Theme bare = theme();
    bare.grid = Qt::transparent;
    use_theme(bare);
  }
  return draw_svg(poster.size(), order.scale, qt(order.graph ? file + ": " + *order.graph : file),
                  [&](QPainter& painter) { poster.paint(painter, 1); });
}

// Empty if there is no memory for it.
std::string as_png(const Poster& poster, const PictureOrder& order, Diagnostics& diagnostics) {
  const QSizeF size = poster.size();
  const double scale = std::min({order.scale, longest_side / std::max(size.width(), size.height()),
                                 std::sqrt(most_pixels / (size.width() * size.height()))});
  if (scale < order.scale) {
    diagnostics.warning(
        {order.out},
        fmt::format("{:.0f} by {:.0f} pixels are too many for a PNG, so it is scaled by {:.2g}",
                    size.width() * order.scale, size.height() * order.scale, scale),
        "an SVG has no limit, and --graph draws one graph alone");
  }
  QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
  if (image.isNull()) return "";
  image.fill(theme().canvas);
  QPainter painter(&image);
  painter.scale(scale, scale);
  poster.paint(painter, scale);
  painter.end();
  QBuffer bytes;
  return image.save(&bytes, "PNG") ? bytes.data().toStdString() : "";
}

int draw(const PictureOrder& order, Diagnostics& diagnostics) {
  QFile input;
  auto analysis = live::decode_analysis(
      input.open(stdin, QIODevice::ReadOnly) ? input.readAll().toStdString() : "");
  const Outcome<Target> target = locate(order.path);
  if (!analysis || !target) {
    diagnostics.error({order.path}, "it has not been analysed",
                      "use `magnetar render`, from the same build as magnetar-editor");
    return 2;
  }
  const std::shared_ptr<const Json> root = read_graphs(order.path, diagnostics);
  if (root == nullptr) return 1;
  const auto graphs = choose_graphs(*root, order.graph);
  if (!graphs) {
    diagnostics.error({order.path}, graphs.error().message, graphs.error().hint);
    return 2;
  }
  const auto is_own_error = [&](const Diagnostic& found) {
    return found.severity == Severity::error && found.location.file == target->within;
  };
  if (std::ranges::any_of(analysis->diagnostics, is_own_error)) {
    diagnostics.warning(
        {order.path}, "it is drawn with its errors",
        analysis->withheld.empty()
            ? "`magnetar check` lists them"
            : fmt::format("they may be for lack of --trust, which lets the project {}",
                          fmt::join(analysis->withheld, "; ")));
  }

  use_theme(order.is_dark);
  const Poster poster(target->within, root, std::move(*analysis), *graphs, !order.graph);
  const std::string bytes = qt(order.out).endsWith(".png", Qt::CaseInsensitive)
                                ? as_png(poster, order, diagnostics)
                                : as_svg(poster, order, target->within);
  const auto written = bytes.empty() ? std::unexpected("there is no memory for a picture so large")
                                     : write_atomically(order.out, bytes);
  if (!written) diagnostics.error({order.out}, written.error());
  return written ? 0 : 1;
}

}  // namespace

int render(const PictureOrder& order) {
  // The picture must not depend on the desktop.
  qputenv("QT_QPA_PLATFORM", "offscreen");
  for (const char* name : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_FONT_DPI", "DISPLAY"})
    qunsetenv(name);
  qInstallMessageHandler(say_only_fatal);
  std::string name = "magnetar";
  char* arguments[] = {name.data(), nullptr};
  int count = 1;
  const QApplication application(count, arguments);
  QApplication::setLayoutDirection(Qt::LeftToRight);
  std::setlocale(LC_NUMERIC, "C");

  Diagnostics diagnostics;
  const int status = draw(order, diagnostics);
  terminal::log(diagnostics.text());
  return status;
}

}  // namespace magnetar::editor
