// The plugin's part in the editor. It is a library of its own, which no game loads or ships.

#include <QBoxLayout>
#include <QJsonObject>
#include <QLabel>
#include <QListWidget>
#include <QLocale>
#include <QSlider>
#include <magnetar/editor_plugin.hpp>

namespace {

using magnetar::Editor;
using magnetar::EditorProperty;

const QString suffix = ".forecast";

// A drag is handed over when it ends, so that it is one step of the history.
QSlider* make_slider(Qt::Orientation orientation, int most, const QString& name) {
  auto* slider = new QSlider(orientation);
  slider->setObjectName(name);
  slider->setMaximum(most);
  slider->setTracking(false);
  return slider;
}

// A property editor: a slider for one field of a struct or a component.
QWidget* make_gauge(EditorProperty& property, const QString& field, double most,
                    const QString& unit) {
  constexpr int steps = 10;  // in each unit
  const double amount = property.value()[field].toDouble();
  QSlider* slider = make_slider(Qt::Horizontal, qRound(most * steps), "weather/" + field);
  slider->setValue(qRound(qBound(0.0, amount, most) * steps));
  auto* label = new QLabel(property.is_mixed() ? "Several" : unit.arg(amount));
  label->setMinimumWidth(64);
  QObject::connect(slider, &QSlider::sliderMoved, label,
                   [=](double place) { label->setText(unit.arg(place / steps)); });
  QObject::connect(slider, &QSlider::valueChanged, slider, [&property, field](double place) {
    QJsonObject changed = property.value().toObject();
    changed[field] = place / steps;
    property.set(changed);
  });

  auto* gauge = new QWidget;
  auto* row = new QHBoxLayout(gauge);
  row->setContentsMargins(0, 3, 0, 3);
  row->addWidget(slider, 1);
  row->addWidget(label);
  return gauge;
}

// A file type: the chance of rain on each day of a week, a line for each. The editor has the text,
// and so saves it, undoes its edits and restores them after a crash.
QWidget* make_forecast(Editor& editor, const QString& file) {
  auto* page = new QWidget;
  auto* grid = new QGridLayout(page);
  grid->setContentsMargins(40, 24, 40, 24);
  grid->setVerticalSpacing(12);
  grid->addWidget(new QLabel("<h3>The chance of rain</h3>"), 0, 0, 1, 7, Qt::AlignHCenter);
  for (int day = 0; day < 7; ++day) {
    QSlider* slider = make_slider(Qt::Vertical, 100, QString("weather/day%1").arg(day + 1));
    auto* chance = new QLabel;
    grid->addWidget(chance, 1, day, Qt::AlignHCenter);
    grid->addWidget(slider, 2, day, Qt::AlignHCenter);
    grid->addWidget(new QLabel(QLocale::c().dayName(day + 1)), 3, day, Qt::AlignHCenter);

    const auto show = [=, &editor](const QString& changed) {
      if (changed != file) return;
      const QSignalBlocker quiet(slider);
      slider->setValue(editor.text(file).section('\n', day, day).toInt());
      chance->setText(QString("%1 %").arg(slider->value()));
    };
    show(file);
    editor.on_change(slider, show);
    QObject::connect(slider, &QSlider::valueChanged, slider, [=, &editor](int percent) {
      QStringList lines = editor.text(file).split('\n');
      while (lines.size() <= day + 1) lines << "";
      lines[day] = QString::number(percent);
      editor.set_text(file, lines.join('\n'), "Change the Forecast");
    });
  }
  return page;
}

// A panel: the project's forecasts.
QWidget* make_overview(Editor& editor) {
  auto* list = new QListWidget;
  list->setObjectName("weather/forecasts");
  const auto show = [list, &editor](const QString& changed) {
    if (!changed.endsWith(suffix)) return;
    list->clear();
    for (const QString& file : editor.files()) {
      if (!file.endsWith(suffix)) continue;
      double days = 0;
      for (const QString& line : editor.text(file).split('\n')) days += line.toInt() / 100.0;
      auto* item = new QListWidgetItem(file + QString(": %1 days of rain").arg(days), list);
      item->setData(Qt::UserRole, file);
    }
  };
  show(suffix);
  editor.on_change(list, show);
  QObject::connect(list, &QListWidget::itemActivated, list, [&editor](const QListWidgetItem* item) {
    editor.open(item->data(Qt::UserRole).toString());
  });
  return list;
}

}  // namespace

MAGNETAR_EDITOR_PLUGIN(editor) {
  editor.add_property_editor(
      "Water", [](EditorProperty& water) { return make_gauge(water, "litres", 200, "%1 litres"); });
  editor.add_property_editor(
      "Cloud", [](EditorProperty& cloud) { return make_gauge(cloud, "size", 10, "size %1"); });
  editor.add_file_type("Forecast", suffix, QString("0\n").repeated(7),
                       [&editor](const QString& file) { return make_forecast(editor, file); });
  editor.add_panel("Weather", Editor::Side::bottom, [&editor] { return make_overview(editor); });
}
