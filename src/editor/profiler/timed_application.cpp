#include "editor/profiler/timed_application.hpp"

#include <cxxabi.h>

#include <QThread>
#include <map>
#include <typeindex>

#include "magnetar/profile.hpp"

namespace magnetar::editor {
namespace {

// Null for those that are too slight, or that only wrap another.
const char* word_for(QEvent::Type type) {
  switch (type) {
    case QEvent::Paint: return "paint";
    case QEvent::UpdateRequest: return "refresh";
    case QEvent::LayoutRequest:
    case QEvent::Resize: return "lay out";
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseMove:
    case QEvent::Wheel:
    case QEvent::Drop: return "mouse";
    case QEvent::KeyPress:
    case QEvent::Shortcut: return "key";
    case QEvent::Timer: return "timer";
    case QEvent::MetaCall: return "call";
    case QEvent::SockAct: return "read";
    default: return nullptr;
  }
}

// With no moc, only C++ knows our classes' names.
std::string class_of(const std::type_info& type) {
  const std::unique_ptr<char, decltype(&std::free)> spelt(
      abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr), &std::free);
  const std::string name = spelt != nullptr ? spelt.get() : type.name();
  return name.substr(name.rfind(':') + 1);
}

const std::string& name_of(const char* word, const QObject& receiver) {
  static std::map<std::pair<const char*, std::type_index>, std::string> names;
  // A timer or a list's viewport is better known by its owner.
  const bool is_plain = typeid(receiver) == typeid(QWidget) || !receiver.isWidgetType();
  const bool is_qts = is_plain && class_of(typeid(receiver)).starts_with('Q');
  const QObject& known = is_qts && receiver.parent() != nullptr ? *receiver.parent() : receiver;
  std::string& name = names[{word, typeid(known)}];
  if (name.empty()) name = word + (' ' + class_of(typeid(known)));
  return name;
}

}  // namespace

bool TimedApplication::notify(QObject* receiver, QEvent* event) {
  const bool is_timed = QThread::isMainThread() && times_events && !receiver->isWindowType();
  const char* word = is_timed ? word_for(event->type()) : nullptr;
  if (word == nullptr) return QApplication::notify(receiver, event);
  const ProfileScope scope(name_of(word, *receiver), word);
  return QApplication::notify(receiver, event);
}

}  // namespace magnetar::editor
