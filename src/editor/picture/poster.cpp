#include "editor/picture/poster.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QFontMetricsF>
#include <QPainter>
#include <QTextLayout>
#include <algorithm>
#include <ranges>

#include "editor/basics/text.hpp"
#include "editor/canvas/node_finder.hpp"
#include "editor/canvas/node_painter.hpp"
#include "editor/canvas/sheet_painter.hpp"
#include "editor/look/theme.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;

constexpr double margin = 20;
constexpr double least_titled_width = 480;
constexpr double longest_line = 960;
constexpr std::size_t most_listed_errors = 10;

// With captions, errors and the wires that go round.
QRectF area_of(const Sheet& sheet, const Marks& marks) {
  if (sheet.shapes().empty()) return {0, 0, 240, 64};
  QRectF area;
  for (const auto& [shape, own] : std::views::zip(sheet.shapes(), marks.nodes)) {
    area |= shape.box;
    if (!own.diagnostics.empty()) area |= reach_of(shape);
    if (shape.caption.isEmpty()) continue;
    const double width = QFontMetricsF(canvas_fonts().small).horizontalAdvance(shape.caption);
    area |= QRectF(shape.box.topLeft() - QPointF(0, 16), QSizeF(width + 4, 16));
  }
  for (std::size_t i = 0; i < sheet.diagram().wires().size(); ++i)
    area |= sheet.curve_of(i).bounds();
  return area.adjusted(-margin, -margin, margin, margin).toAlignedRect();
}

QString title_of_graph(const GraphName& graph) {
  if (graph.kind == GraphName::Kind::events) return "Events";
  return (graph.kind == GraphName::Kind::function ? "Function " : "Macro ") +
         as_short_line(graph.name);
}

QString traits_of(const Json& owner) {
  std::vector<std::string> traits;
  for (const char* flag : {"pure", "private"}) {
    if (flag_at(owner, flag)) traits.emplace_back(flag);
  }
  if (const std::string_view parent = text_at(owner, "extends"); !parent.empty())
    traits.push_back(fmt::format("extends {}", parent));
  if (const std::vector<std::string> names = names_at(owner, "implements"); !names.empty())
    traits.push_back(fmt::format("implements {}", fmt::join(names, ", ")));
  if (const std::span<const Json> all = members_at(owner, "dispatchers"); !all.empty()) {
    traits.push_back(
        fmt::format("dispatches {}", fmt::join(all | std::views::transform(&Json::key), ", ")));
  }
  return as_short_line(fmt::format("{}", fmt::join(traits, " · ")));
}

}  // namespace

Poster::Poster(const std::string& file, const std::shared_ptr<const Json>& root,
               live::Analysis analysis, std::span<const GraphName> graphs, bool has_titles)
    : vocabulary_(
          std::make_shared<Vocabulary>(std::move(analysis.lexicon).value_or(live::Lexicon()))),
      width_(has_titles ? least_titled_width : 0) {
  std::span<const live::NodeFacts> facts;
  for (const live::FileFacts& known : analysis.facts) {
    if (known.file == file) facts = known.nodes;
  }
  for (const GraphName& graph : graphs) {
    Sheet sheet(Diagram(std::make_shared<Scope>(vocabulary_, root, file, graph), facts));
    Marks marks(sheet);
    panels_.emplace_back(std::move(sheet), std::move(marks));
  }
  std::erase_if(analysis.diagnostics,
                [&](const Diagnostic& found) { return found.location.file != file; });
  std::vector<bool> is_placed(analysis.diagnostics.size());
  for (Panel& panel : panels_) {
    const NodeFinder finder(panel.sheet.diagram(), file);
    for (const auto [i, found] : std::views::enumerate(analysis.diagnostics)) {
      const auto index = finder.index_of(file, found.location.graph, found.location.node);
      if (!index) continue;
      panel.marks.nodes[*index].diagnostics.push_back(found);
      is_placed[i] = true;
    }
    panel.area = area_of(panel.sheet, panel.marks);
    width_ = std::max(width_, panel.area.width());
  }
  std::vector<Diagnostic> of_no_node;
  for (const auto [i, found] : std::views::enumerate(analysis.diagnostics)) {
    if (!is_placed[i]) of_no_node.push_back(found);
  }

  if (has_titles) add_heading(as_short_line(file), canvas_fonts().sign, *root, of_no_node);
  for (Panel& panel : panels_) {
    const Scope& scope = panel.sheet.diagram().scope();
    if (has_titles) {
      const bool is_of_class = scope.name().kind == GraphName::Kind::events;
      add_heading(title_of_graph(scope.name()), canvas_fonts().title,
                  is_of_class ? Json::object() : scope.graph(), {});
    }
    panel.area.setWidth(width_);
    panel.top = std::exchange(height_, height_ + panel.area.height());
    if (panel.sheet.shapes().empty())
      labels_.emplace_back(QPointF(margin, panel.top + 36), "No nodes", &canvas_fonts().pin,
                           theme().faint);
  }
}

void Poster::write(const QString& text, const QFont& font, const QColor& color) {
  if (text.isEmpty()) return;
  QTextOption wrapping;
  wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  QTextLayout layout(text, font);
  layout.setTextOption(wrapping);
  layout.beginLayout();
  for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
    line.setLineWidth(std::min(width_ - 2 * margin, longest_line));
    height_ += font.pixelSize() + 6;
    labels_.emplace_back(QPointF(margin, height_ - 5),
                         text.mid(line.textStart(), line.textLength()).trimmed(), &font, color);
  }
  layout.endLayout();
}

void Poster::list_variables(const Json& owner, std::string_view key) {
  const QFont& font = canvas_fonts().pin;
  const double right = std::min(width_ - margin, longest_line);
  double x = right;
  for (const PinEntry& variable : declared_at(owner, key)) {
    const bool is_inherited = key == "defaults";
    std::string text = variable.name;
    if (is_inherited) {
      text += " = " + json::write_line(*find(owner, {"defaults", variable.name}));
    } else {
      text += ": " + variable.type + (variable.initial.empty() ? "" : " = " + variable.initial);
    }
    const QFontMetricsF metrics(font);
    const QString shown = metrics.elidedText(as_short_line(text), Qt::ElideRight, 400);
    const double width = 13 + metrics.horizontalAdvance(shown);
    if (x + width > right) {
      x = margin;
      height_ += 20;
    }
    labels_.emplace_back(
        QPointF(x + 13, height_ - 5), shown, &font, theme().text,
        is_inherited ? theme().faint
                     : theme().color_of(vocabulary_->meaning_of(variable.type), *vocabulary_));
    x += width + 18;
  }
}

void Poster::add_heading(const QString& title, const QFont& font, const Json& owner,
                         std::span<const Diagnostic> diagnostics) {
  const QFont& plain_font = canvas_fonts().pin;
  const double top = std::exchange(height_, height_ + 8);
  write(title, font, theme().text);
  write(traits_of(owner), plain_font, theme().accent);
  write(qt(text_at(owner, "doc")).left(2000).simplified(), plain_font, theme().faint);
  for (const char* key : {"defaults", "variables", "locals"}) list_variables(owner, key);
  for (const Diagnostic& found : diagnostics | std::views::take(most_listed_errors)) {
    write(as_short_line(fmt::format("{}: {}", severity_name(found.severity), found.message), 400),
          plain_font, theme().color_of(found.severity));
  }
  if (diagnostics.size() > most_listed_errors)
    write(qt(fmt::format("and {} more", diagnostics.size() - most_listed_errors)), plain_font,
          theme().faint);
  height_ += 8;
  bars_.emplace_back(0, top, width_, height_ - top);
}

void Poster::paint(QPainter& painter, double zoom) const {
  for (const Panel& panel : panels_) {
    painter.save();
    painter.translate(QPointF(0, panel.top) - panel.area.topLeft());
    paint_sheet(painter, panel.sheet, panel.marks, panel.area, zoom);
    painter.restore();
  }
  // These come last, since a sheet's grid starts a little outside its area.
  for (const QRectF& bar : bars_) {
    painter.fillRect(bar, theme().panel);
    if (bar.top() > 0) painter.fillRect(QRectF(bar.topLeft(), QSizeF(width_, 1)), theme().line);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Label& label : labels_) {
    if (label.dot.isValid()) {
      painter.setPen(Qt::NoPen);
      painter.setBrush(label.dot);
      painter.drawEllipse(label.start - QPointF(9, 4), 4, 4);
    }
    painter.setFont(*label.font);
    painter.setPen(label.color);
    painter.drawText(label.start, label.text);
  }
}

}  // namespace magnetar::editor
