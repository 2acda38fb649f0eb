#include "editor/echo.hpp"

#include <xcb/xcb.h>

#include <QGuiApplication>

namespace magnetar::testing {

Echo::Echo() {
  const auto* x11 = qGuiApp->nativeInterface<QNativeInterface::QX11Application>();
  xcb_connection_t* server = x11 != nullptr ? x11->connection() : nullptr;
  if (server == nullptr) return;
  qGuiApp->installNativeEventFilter(this);
  const xcb_window_t root = xcb_setup_roots_iterator(xcb_get_setup(server)).data->root;
  window_ = xcb_generate_id(server);
  xcb_create_window(server, 0, window_, root, 0, 0, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY,
                    XCB_COPY_FROM_PARENT, 0, nullptr);
  const xcb_client_message_event_t message{
      .response_type = XCB_CLIENT_MESSAGE, .format = 32, .window = window_};
  // With no mask, it goes to whoever made the window.
  xcb_send_event(server, 0, window_, XCB_EVENT_MASK_NO_EVENT,
                 reinterpret_cast<const char*>(&message));
  xcb_destroy_window(server, window_);
  xcb_flush(server);
}

bool Echo::nativeEventFilter(const QByteArray& /*kind*/, void* message, qintptr* /*result*/) {
  constexpr int from_a_client = 0x80;
  const auto& event = *static_cast<const xcb_client_message_event_t*>(message);
  if (event.response_type != (XCB_CLIENT_MESSAGE | from_a_client) || event.window != window_)
    return false;
  window_ = 0;
  return true;
}

}  // namespace magnetar::testing
