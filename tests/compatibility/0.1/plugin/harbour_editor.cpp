// Calls all that release 0.1 offers to a plugin's editor library.

#include <QJsonValue>
#include <QLabel>
#include <QPushButton>
#include <magnetar/editor_plugin.hpp>

MAGNETAR_EDITOR_PLUGIN(editor) {
  editor.add_panel("Harbour", magnetar::Editor::Side::right, [&editor] {
    auto* label = new QLabel(editor.project_folder());
    editor.on_change(label, [label](const QString& file) { label->setText(file); });
    return label;
  });
  editor.add_command("Sound the Depths", [&editor] {
    for (const QString& file : editor.files()) {
      if (!file.endsWith(".chart")) continue;
      editor.set_text(file, editor.text(file) + "deep\n", "Sound the Depths");
      editor.open(file);
    }
    editor.say("Sounded");
  });
  editor.add_file_type("Chart", ".chart", "shallow\n",
                       [&editor](const QString& file) { return new QLabel(editor.text(file)); });
  editor.add_property_editor("Tide", [](magnetar::EditorProperty& tide) {
    auto* button = new QPushButton(tide.is_mixed() ? "Several" : tide.value().toString());
    QObject::connect(button, &QPushButton::clicked, button, [&tide] { tide.set("High"); });
    return button;
  });
}
