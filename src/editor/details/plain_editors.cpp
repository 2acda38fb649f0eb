#include "editor/details/plain_editors.hpp"

#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <numbers>

#include "authoring/language/literals.hpp"
#include "editor/basics/text.hpp"
#include "editor/look/icons.hpp"
#include "editor/widgets/color_choice.hpp"
#include "editor/widgets/lists.hpp"
#include "json/write.hpp"

namespace magnetar::editor {
namespace {

using namespace authoring;
using TextOf = std::function<std::string(const Json&)>;

constexpr const char* dash = "—";
constexpr double degree = std::numbers::pi / 180;

void follow(Form& form, const std::function<void()>& show) {
  show();
  form.follow([show] {
    show();
    return true;
  });
}

void change(const ValueSlot& slot, const std::function<void(Json&)>& how) {
  if (slot.change_each) return slot.change_each(how);
  Json value = slot.get();
  how(value);
  slot.set(std::move(value));
}

QLineEdit* make_field(Form& form, const QString& name, const ValueSlot& slot, const TextOf& text_of,
                      const std::function<Outcome<void>(const std::string&)>& take,
                      const QString& placeholder = {}) {
  QLineEdit* field = make_text_field(name, "", [&form, take](const std::string& text) {
    if (const Outcome<void> taken = take(text); !taken) form.desk.workspace.refused(taken.error());
  });
  const auto show = [=, &form] {
    if (field->isModified() || (form.changes_by_itself && field->hasFocus())) return;
    const std::optional<std::string> common = common_text(slot, text_of);
    field->setPlaceholderText(common ? placeholder : dash);
    const QString text = qt(common.value_or(""));
    if (text == field->text()) return;
    field->setText(text);
    field->setCursorPosition(0);
  };
  follow(form, show);
  // What was typed may have changed nothing, or been brought within limits.
  QObject::connect(field, &QLineEdit::editingFinished, field, show, Qt::QueuedConnection);
  return field;
}

// The wheel scrolls the form, and a click goes straight to where it is.
class Slider final : public QSlider {
 public:
  static constexpr int steps = 200;

  Slider() : QSlider(Qt::Horizontal) {
    setRange(0, steps);
    setTracking(false);
    setFocusPolicy(Qt::NoFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumSize(40, 24);
  }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
  void mousePressEvent(QMouseEvent* event) override {
    setSliderDown(event->button() == Qt::LeftButton);
    mouseMoveEvent(event);
  }
  void mouseMoveEvent(QMouseEvent* event) override {
    if (isSliderDown())
      setSliderPosition(qRound((event->position().x() - 6) / (width() - 12) * steps));
  }
  void mouseReleaseEvent(QMouseEvent* /*event*/) override { setSliderDown(false); }
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QPointF start(6, height() / 2.);
    const QPointF at = start + QPointF((width() - 12.) * sliderPosition() / steps, 0);
    painter.setPen(QPen(theme().line, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(start, QPointF(width() - 6, start.y()));
    painter.setPen(QPen(theme().accent, 3, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(start, at);
    painter.setBrush(theme().accent);
    painter.drawEllipse(at, 3.5, 3.5);
  }
};

}  // namespace

std::optional<std::string> common_text(const ValueSlot& slot, const TextOf& text_of) {
  std::string text = text_of(slot.get());
  const auto differs = [&](const Json& value) { return text_of(value) != text; };
  if (slot.get_each && std::ranges::any_of(slot.get_each(), differs)) return std::nullopt;
  return text;
}

ValueSlot part_of(const ValueSlot& whole, const QString& name,
                  const std::function<Json(const Json&)>& get,
                  const std::function<void(Json&, Json)>& set, detail::FieldHints hints) {
  ValueSlot part{whole.name + '/' + name, [=] { return get(whole.get()); },
                 [=](const Json& value) { change(whole, [&](Json& all) { set(all, value); }); },
                 std::move(hints)};
  if (whole.get_each)
    part.get_each = [=] {
      return whole.get_each() | std::views::transform(get) | std::ranges::to<std::vector>();
    };
  part.change_each = [=](const std::function<void(Json&)>& how) {
    change(whole, [&](Json& all) {
      Json value = get(all);
      how(value);
      set(all, std::move(value));
    });
  };
  return part;
}

QWidget* make_flag_editor(Form& form, const ValueSlot& slot) {
  auto* box = new QCheckBox;
  box->setObjectName(slot.name);
  box->setMinimumHeight(24);
  follow(form, [box, slot] {
    const std::optional<std::string> common = common_text(slot, &Json::text);
    box->setChecked(common == "true");
    box->setText(common ? "" : dash);
  });
  QObject::connect(box, &QCheckBox::clicked, box,
                   [slot](bool is_on) { slot.set(Json::boolean(is_on)); });
  return box;
}

QWidget* make_text_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  const auto take = [type, slot](const std::string& text) {
    return (text.empty() && type.is_entity() ? Json() : read_literal(text, type))
        .transform(slot.set);
  };
  return make_field(form, slot.name, slot, type.head == "string" ? literal_text : loose_text, take,
                    type.is_entity() ? "none" : "");
}

QWidget* make_number_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  const bool is_whole = type.head == "int";
  const bool is_angle = slot.hints.is_angle && !is_whole;
  const double least = slot.hints.least.value_or(-INFINITY);
  const double most = std::max(least, slot.hints.most.value_or(INFINITY));
  const auto text_of = [is_angle](const Json& value) {
    return is_angle && value.to_real() ? rounded(*value.to_real() / degree, 2).text
                                       : literal_text(value);
  };
  const auto within_limits = [=](double number) {
    if (is_whole)
      return rounded(std::max(std::ceil(least), std::min(std::round(number), std::floor(most))), 0);
    const Json tidy = rounded(number, 7);
    return number <= least ? Json::real(least) : number >= most ? Json::real(most) : tidy;
  };
  QLineEdit* field = make_field(form, slot.name, slot, text_of, [=](const std::string& text) {
    return read_literal(text, type).transform([&](const Json& typed) {
      const double number = typed.to_real().value_or(0) * (is_angle ? degree : 1);
      slot.set(is_angle || number < least || number > most ? within_limits(number) : typed);
    });
  });
  if (is_angle) field->setToolTip("In degrees");
  if (!std::isfinite(most - least) || most == least) return field;

  auto* slider = new Slider;
  slider->setObjectName(slot.name + "/slider");
  const auto slid = [=] {
    const double number = least + (most - least) * slider->sliderPosition() / Slider::steps;
    return within_limits(is_angle ? std::round(number / degree) * degree : number);
  };
  follow(form, [=] {
    const double share = (slot.get().to_real().value_or(least) - least) / (most - least);
    slider->setValue(qRound(std::clamp(share, 0., 1.) * Slider::steps));
  });
  QObject::connect(slider, &QSlider::sliderMoved, field,
                   [=] { field->setText(qt(text_of(slid()))); });
  QObject::connect(slider, &QSlider::sliderReleased, field, [=] { slot.set(slid()); });
  field->setFixedWidth(58);
  field->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
  return side_by_side({slider, field});
}

QWidget* make_vector_editor(Form& form, const TypeName& type, const ValueSlot& slot) {
  std::vector<QWidget*> parts;
  for (const char letter : shown_lanes(type)) {
    const std::size_t lane = parts.size();
    const auto take = [type, slot, lane](const std::string& text) {
      return with_lane(slot.get(), type, lane, text).transform([&](const Json&) {
        change(slot, [&](Json& vector) { vector = *with_lane(vector, type, lane, text); });
      });
    };
    parts.push_back(make_field(
        form, slot.name + '/' + letter, slot,
        [type, lane](const Json& vector) { return lane_text(vector, type, lane); }, take));
    constexpr const char* angles[] = {"Pitch, in degrees", "Yaw, in degrees", "Roll, in degrees"};
    parts.back()->setToolTip(type.head == "quat" ? angles[lane] : QString(QChar(letter).toUpper()));
  }
  if (type.head == "color") {
    QToolButton* swatch = make_button({}, "Choose a colour",
                                      [&form, slot] { choose_color(&form, slot.get(), slot.set); });
    swatch->setIconSize({20, 20});
    follow(form, [swatch, slot] {
      QColor shown = shown_color(slot.get());
      shown.setAlpha(255);
      swatch->setIcon(dot_icon(shown));
    });
    parts.push_back(swatch);
  }
  return side_by_side(parts);
}

QWidget* make_choice_editor(Form& form, const TypeName& type, const ValueSlot& slot,
                            std::function<std::vector<std::string>()> choices) {
  QPushButton* button =
      make_chooser(slot.name, "", std::move(choices), [slot](const std::string& chosen) {
        slot.set(chosen.empty() ? Json() : Json::string(chosen));
      });
  follow(form, [&form, button, type, slot] {
    const std::optional<std::string> common = common_text(slot, [&](const Json& value) {
      return form.vocabulary().by_present_name(value, type).text;
    });
    button->setText(!common ? dash : common->empty() ? "(none)" : as_caption(*common));
  });
  return button;
}

}  // namespace magnetar::editor
