#pragma once

#include <QDeadlineTimer>
#include <QJsonObject>
#include <QSocketNotifier>
#include <QTimer>
#include <deque>

#include "core/descriptor.hpp"

namespace magnetar::editor {

// Tells a Discord client on this machine what the user is doing. It never waits, and while there is
// no client it only looks for one now and then.
class Presence : public QObject {
 public:
  explicit Presence(QObject* owner);

  // With an empty id, it opens no socket and takes back what it has said.
  void use_application(const QString& id);
  void set_activity(const QString& details, const QString& state);

 private:
  enum class Opcode : std::uint32_t { handshake, frame, close, ping, pong };

  void call();
  void hang_up();
  void send(Opcode opcode, const QByteArray& body);
  void receive();
  void take(Opcode opcode, const QByteArray& body);
  void send_activity();

  QString id_;
  Descriptor socket_;
  QSocketNotifier notifier_{QSocketNotifier::Read};
  QByteArray unread_;
  bool is_ready_ = false;
  QJsonObject activity_;
  QJsonObject sent_;
  std::deque<QDeadlineTimer> recent_;  // until each update stops counting against the limit
  qint64 started_;
  int count_ = 0;
  QTimer caller_;
  QTimer sender_;
};

}  // namespace magnetar::editor
