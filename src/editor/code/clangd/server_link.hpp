#pragma once

#include <QJsonObject>
#include <QProcess>
#include <QTimer>
#include <chrono>
#include <functional>
#include <map>

namespace magnetar::editor {

// A language server in a child process, spoken to in JSON-RPC. Nothing here waits.
class ServerLink : public QObject {
 public:
  // It gets null for an error.
  using Answered = std::function<void(const QJsonValue& result)>;
  struct Hooks {
    std::function<void(const QString& method, const QJsonObject& params)> notified;
    // It has ended, made no sense or stopped answering, and is gone. `why` follows its name.
    std::function<void(const QString& why)> failed;
  };

  // `patience` is how long it may be silent while it owes an answer.
  ServerLink(Hooks hooks, std::chrono::milliseconds patience);
  ~ServerLink() override { stop(); }

  void start(const QString& program, const QStringList& arguments);
  // What it has not answered never is.
  void stop();
  // Null if there is none.
  [[nodiscard]] const QProcess* child() const { return child_; }

  void notify(const QString& method, const QJsonObject& params);
  void request(const QString& method, const QJsonObject& params, Answered answered);

 private:
  void send(QJsonObject message);
  void receive();
  void take(const QJsonObject& message);
  void fail(const QString& why);

  Hooks hooks_;
  QProcess* child_ = nullptr;
  QByteArray unread_;
  std::map<int, Answered> awaited_;
  int last_id_ = 0;
  QTimer silence_;
};

}  // namespace magnetar::editor
