// Each message is an opcode and a length, as little-endian 32-bit numbers, and then that much JSON.

#include "editor/desktop/presence.hpp"

#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <QDateTime>
#include <QJsonDocument>
#include <QtEndian>

namespace magnetar::editor {
namespace {

using namespace std::chrono_literals;

constexpr auto time_between_calls = 15s;
// Discord takes so many updates in so long.
constexpr std::size_t most_updates = 5;
constexpr auto update_period = 20s;
constexpr qsizetype header_size = 8;
constexpr std::uint32_t largest_body = 64 << 10;

std::string socket_folder() {
  for (const char* variable : {"XDG_RUNTIME_DIR", "TMPDIR", "TMP", "TEMP"}) {
    if (const QByteArray folder = qgetenv(variable); !folder.isEmpty()) return folder.toStdString();
  }
  return "/tmp";
}

// In a folder such as /tmp, the socket might be another user's.
Descriptor connect_to(const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.size() >= sizeof address.sun_path) return Descriptor();
  path.copy(address.sun_path, path.size());
  Descriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  ucred peer{};
  socklen_t size = sizeof peer;
  const bool is_ours = ::connect(socket.number(), reinterpret_cast<const sockaddr*>(&address),
                                 sizeof address) == 0 &&
                       ::getsockopt(socket.number(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
                       peer.uid == ::getuid();
  return is_ours ? std::move(socket) : Descriptor();
}

Descriptor find_client() {
  // Flatpak's and Snap's have folders of their own.
  for (const char* within : {"", "/app/com.discordapp.Discord", "/snap.discord"}) {
    for (char digit = '0'; digit <= '9'; ++digit) {
      if (Descriptor socket = connect_to(socket_folder() + within + "/discord-ipc-" + digit))
        return socket;
    }
  }
  return Descriptor();
}

QByteArray text_of(const QJsonObject& object) {
  return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

// Discord refuses a line of more than 128 bytes.
QString within_limit(QString line) {
  line.truncate(128);
  while (line.toUtf8().size() > 128 || !line.isValidUtf16()) line.chop(1);
  return line;
}

}  // namespace

Presence::Presence(QObject* owner) : QObject(owner), started_(QDateTime::currentSecsSinceEpoch()) {
  for (QTimer* timer : {&caller_, &sender_}) timer->setSingleShot(true);
  connect(&caller_, &QTimer::timeout, this, &Presence::call);
  connect(&sender_, &QTimer::timeout, this, &Presence::send_activity);
  connect(&notifier_, &QSocketNotifier::activated, this, &Presence::receive);
}

void Presence::use_application(const QString& id) {
  if (std::exchange(id_, id) == id) return;
  hang_up();
  id.isEmpty() ? caller_.stop() : caller_.start(0);
}

void Presence::set_activity(const QString& details, const QString& state) {
  activity_ = {{"details", within_limit(details)},
               {"state", within_limit(state)},
               {"timestamps", QJsonObject{{"start", started_}}}};
  if (is_ready_) sender_.start(0);
}

void Presence::call() {
  socket_ = find_client();
  if (!socket_) return hang_up();
  notifier_.setSocket(socket_.number());
  notifier_.setEnabled(true);
  send(Opcode::handshake, text_of({{"v", 1}, {"client_id", id_}}));
}

void Presence::hang_up() {
  notifier_.setEnabled(false);
  socket_ = Descriptor();
  unread_.clear();
  sent_ = {};
  is_ready_ = false;
  caller_.start(time_between_calls);
}

// A client that has let a socket's whole buffer fill up is not listening.
void Presence::send(Opcode opcode, const QByteArray& body) {
  const quint32_le header[] = {quint32_le(std::to_underlying(opcode)),
                               quint32_le(static_cast<quint32>(body.size()))};
  const QByteArray bytes = QByteArray(reinterpret_cast<const char*>(header), header_size) + body;
  if (::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != bytes.size()) hang_up();
}

void Presence::receive() {
  char bytes[4096];
  const ssize_t count = ::recv(socket_.number(), bytes, sizeof bytes, 0);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return;
  if (count <= 0) return hang_up();
  unread_.append(bytes, count);
  while (unread_.size() >= header_size) {
    const auto opcode = static_cast<Opcode>(qFromLittleEndian<quint32>(unread_.constData()));
    const auto size = qFromLittleEndian<quint32>(unread_.constData() + 4);
    if (size > largest_body) return hang_up();
    if (unread_.size() < header_size + size) return;
    const QByteArray body = unread_.mid(header_size, size);
    unread_.remove(0, header_size + size);
    take(opcode, body);
  }
}

void Presence::take(Opcode opcode, const QByteArray& body) {
  if (opcode == Opcode::ping) return send(Opcode::pong, body);
  if (opcode == Opcode::pong) return;
  if (opcode != Opcode::frame) return hang_up();
  if (QJsonDocument::fromJson(body)["evt"] != "READY") return;
  is_ready_ = true;
  send_activity();
}

void Presence::send_activity() {
  if (!is_ready_ || activity_ == sent_) return;
  while (!recent_.empty() && recent_.front().hasExpired()) recent_.pop_front();
  if (recent_.size() == most_updates)
    return sender_.start(static_cast<int>(recent_.front().remainingTime()));
  recent_.emplace_back(update_period);
  sent_ = activity_;
  send(Opcode::frame, text_of({{"cmd", "SET_ACTIVITY"},
                               {"args", QJsonObject{{"pid", ::getpid()}, {"activity", activity_}}},
                               {"nonce", QString::number(++count_)}}));
}

}  // namespace magnetar::editor
