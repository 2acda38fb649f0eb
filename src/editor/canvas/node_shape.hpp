#pragma once

#include <QColor>
#include <QFont>
#include <QRectF>
#include <QString>
#include <cstdint>
#include <vector>

#include "authoring/graphs/diagram.hpp"

namespace magnetar::editor {

inline constexpr double header_height = 26;
inline constexpr double row_height = 24;
inline constexpr double code_line_height = 16;

// Where a pin's literal is edited. A vector has one for each number.
struct Field {
  enum class Kind : std::uint8_t {
    typed,
    loose,  // what is typed says its own type
    lane,
    check,
    choice,
    color,
    compound,  // it is edited in the details
  };

  Kind kind = Kind::typed;
  QString text;
  QChar letter;  // of a lane
  QColor color;
  bool is_default = false;
  QRectF box;
};

// All that is within a node is measured from its upper left.
struct PinShape {
  QPointF centre;
  QColor color;
  QString label;
  QRectF label_box;
  std::vector<Field> fields;
};

struct NodeShape {
  enum class Style : std::uint8_t { card, formula, pill, sign, knot, comment };

  [[nodiscard]] const std::vector<PinShape>& pins(bool outputs_side) const {
    return outputs_side ? outputs : inputs;
  }
  [[nodiscard]] QRectF header() const { return {0, 0, box.width(), title_height}; }

  Style style = Style::card;
  QRectF box;
  QColor color;
  QString title;  // a formula's or comment's may have several lines
  double title_height = header_height;
  QString owner;    // beside the title
  QString caption;  // above the node: its comment, or an id that its author chose
  bool has_comment = false;
  QString note;  // below its pins
  QRectF note_box;
  QRectF sign_box;
  QRectF add_box;  // of "Add pin"
  std::vector<PinShape> inputs;
  std::vector<PinShape> outputs;
};

struct CanvasFonts {
  QFont title, pin, small, code, sign, comment;
};
const CanvasFonts& canvas_fonts();

// At [0, 0].
NodeShape shape_of(const authoring::DrawnNode& node, const authoring::Vocabulary& vocabulary);

// Its literal, or else its default.
authoring::Json value_of(const authoring::DrawnPin& pin, const authoring::Vocabulary& vocabulary);

}  // namespace magnetar::editor
