#include "editor/widgets/color_choice.hpp"

#include <QColorDialog>
#include <QColorSpace>
#include <QColorTransform>

#include "authoring/language/literals.hpp"

namespace magnetar::editor {
namespace {

using authoring::Json;

float lane_of(const Json& color, std::size_t lane) {
  const double otherwise = lane == 3 ? 1 : 0;
  return static_cast<float>(std::clamp(
      lane < color.items.size() ? color.items[lane].to_real().value_or(0) : otherwise, 0.0, 1e6));
}

float brightness_of(const Json& color) {
  return std::max({1.0F, lane_of(color, 0), lane_of(color, 1), lane_of(color, 2)});
}

}  // namespace

QColor shown_color(const Json& linear) {
  static const QColorTransform to_screen =
      QColorSpace(QColorSpace::SRgbLinear).transformationToColorSpace(QColorSpace::SRgb);
  const float most = brightness_of(linear);
  return to_screen.map(QColor::fromRgbF(lane_of(linear, 0) / most, lane_of(linear, 1) / most,
                                        lane_of(linear, 2) / most,
                                        std::min(lane_of(linear, 3), 1.0F)));
}

void choose_color(QWidget* parent, const Json& linear, std::function<void(Json)> chosen) {
  auto* dialog = new QColorDialog(parent->window());
  dialog->setOption(QColorDialog::ShowAlphaChannel);
  dialog->setCurrentColor(shown_color(linear));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  const auto take = [most = brightness_of(linear),
                     chosen = std::move(chosen)](const QColor& shown) {
    const QColor color = QColorSpace(QColorSpace::SRgb)
                             .transformationToColorSpace(QColorSpace::SRgbLinear)
                             .map(shown);
    using authoring::rounded;
    chosen(authoring::list_of({rounded(color.redF() * most, 4), rounded(color.greenF() * most, 4),
                               rounded(color.blueF() * most, 4), rounded(color.alphaF(), 3)}));
  };
  QObject::connect(dialog, &QColorDialog::colorSelected, dialog->parent(), take);
  dialog->open();
}

}  // namespace magnetar::editor
