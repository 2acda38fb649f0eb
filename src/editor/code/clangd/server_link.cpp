#include "editor/code/clangd/server_link.hpp"

#include <sys/prctl.h>
#include <unistd.h>

#include <QCoreApplication>
#include <QJsonDocument>
#include <csignal>

namespace magnetar::editor {
namespace {

constexpr qsizetype longest_header = 1024;
constexpr qsizetype largest_message = 64 << 20;
constexpr int method_not_found = -32601;

// Negative if it has none.
qsizetype length_in(const QByteArray& header) {
  for (const QByteArray& field : header.toLower().split('\n')) {
    constexpr QByteArrayView name = "content-length:";
    bool is_number = false;
    const qsizetype length = field.mid(name.size()).trimmed().toLongLong(&is_number);
    if (field.startsWith(name) && is_number) return length;
  }
  return -1;
}

}  // namespace

ServerLink::ServerLink(Hooks hooks, std::chrono::milliseconds patience) : hooks_(std::move(hooks)) {
  silence_.setSingleShot(true);
  silence_.setInterval(patience);
  connect(&silence_, &QTimer::timeout, this, [this] { fail("has stopped answering"); });
}

void ServerLink::start(const QString& program, const QStringList& arguments) {
  stop();
  child_ = new QProcess;
  child_->setStandardErrorFile(QProcess::nullDevice());
  child_->setChildProcessModifier([] {
    ::setpgid(0, 0);
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  });
  connect(child_, &QProcess::readyReadStandardOutput, this, &ServerLink::receive);
  connect(child_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
    if (error == QProcess::FailedToStart) fail("cannot be started");
  });
  connect(child_, &QProcess::finished, this, [this](int code, QProcess::ExitStatus status) {
    fail(status == QProcess::CrashExit ? "has crashed"
                                       : "has ended with status " + QString::number(code));
  });
  child_->start(program, arguments);
}

void ServerLink::stop() {
  silence_.stop();
  awaited_.clear();
  unread_.clear();
  QProcess* old = std::exchange(child_, nullptr);
  if (old == nullptr) return;
  old->disconnect(this);
  if (old->processId() <= 0) return old->deleteLater();
  // What the user named may be a script round it.
  ::kill(-static_cast<pid_t>(old->processId()), SIGKILL);
  old->kill();
  old->setParent(QCoreApplication::instance());
  connect(old, &QProcess::finished, old, &QObject::deleteLater);
  connect(qApp, &QObject::destroyed, old, [old] { old->waitForFinished(); });
}

void ServerLink::fail(const QString& why) {
  stop();
  hooks_.failed(why);
}

void ServerLink::notify(const QString& method, const QJsonObject& params) {
  send({{"method", method}, {"params", params}});
}

void ServerLink::request(const QString& method, const QJsonObject& params, Answered answered) {
  if (child_ == nullptr) return;
  if (awaited_.empty()) silence_.start();
  awaited_[++last_id_] = std::move(answered);
  send({{"id", last_id_}, {"method", method}, {"params", params}});
}

void ServerLink::send(QJsonObject message) {
  if (child_ == nullptr) return;
  // It has stopped reading. The caller is in the middle of something, so it is told later.
  if (child_->bytesToWrite() > largest_message) return child_->kill();
  message["jsonrpc"] = "2.0";
  const QByteArray body = QJsonDocument(message).toJson(QJsonDocument::Compact);
  child_->write("Content-Length: " + QByteArray::number(body.size()) + "\r\n\r\n" + body);
}

// A hook may stop the child, which empties what is unread.
void ServerLink::receive() {
  unread_ += child_->readAllStandardOutput();
  while (true) {
    const qsizetype header = unread_.left(longest_header).indexOf("\r\n\r\n");
    if (header < 0 && unread_.size() < longest_header) return;
    const qsizetype length = header < 0 ? -1 : length_in(unread_.left(header));
    if (length < 0 || length > largest_message) return fail("does not speak the protocol");
    const qsizetype start = header + 4;
    if (unread_.size() < start + length) return;
    const QJsonDocument message = QJsonDocument::fromJson(unread_.mid(start, length));
    if (!message.isObject()) return fail("does not speak the protocol");
    unread_.remove(0, start + length);
    take(message.object());
  }
}

void ServerLink::take(const QJsonObject& message) {
  const auto asked = message.contains("method") ? decltype(awaited_)::node_type()
                                                : awaited_.extract(message["id"].toInt());
  awaited_.empty() ? silence_.stop() : silence_.start();
  if (asked) return asked.mapped()(message["result"]);
  if (!message.contains("method")) return;
  if (!message.contains("id"))
    return hooks_.notified(message["method"].toString(), message["params"].toObject());
  send({{"id", message["id"]},
        {"error", QJsonObject{{"code", method_not_found}, {"message", "not supported"}}}});
}

}  // namespace magnetar::editor
