#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reflect/node_info.hpp"

// What compiled code asks of the runtime. Every back end hands a request over in the same way, with
// the addresses of its operands, so waits and events have one implementation.
//
// Beside each service are its operands; > marks one that is written, and & one that is changed.
// Those that wait only say so: the code then finds `is_suspending` set, and saves its frames.
// clang-format off
#define MAGNETAR_SERVICES(X)                                                                       \
  X(suspend)         /* the values to keep */                                                      \
  X(fork)            /* likewise, for a new activation */                                          \
  X(start_timer)     /* timer, seconds, whether it repeats, the values to keep */                  \
  X(restore)         /* >what was received, >what was kept */                                      \
  X(new_timer)       /* >timer */                                                                  \
  X(delay)           /* seconds */                                                                 \
  X(retrigger)       /* &the activation that last came by, which is dropped */                     \
  X(poll)            /* &ticks waited, time-out: waits a tick, unless the time is out */           \
  X(wait)            /* a Wake, which may be empty */                                              \
  X(await_event)     /* entity, time-out; receives whether it came, and its parameters */          \
  X(background)      /* &Wake, arguments, >results */                                              \
  X(start_event)     /* entity, arguments; also broadcasts a dispatcher */                         \
  X(call_override)   /* entity, arguments, >results */                                             \
  X(call_interface)  /* entity, &which component to try next or -1, arguments, >results */         \
  X(has_component)   /* entity, >bool */                                                           \
  X(add_component)   /* entity */                                                                  \
  X(remove_component) /* entity */                                                                 \
  X(find_component)  /* >entity */                                                                 \
  X(find_components) /* >array of entities */                                                      \
  X(time_node)       /* the time from here on is that of the request's node */                     \
  X(cancel)          /* entity */                                                                  \
  X(bind)            /* entity, the handler's index */                                             \
  X(unbind)          /* likewise */                                                                \
  X(unbind_all)      /* entity */                                                                  \
  X(batch)           /* the node's script as JSON, its inputs, >its outputs */                     \
  X(send)            /* name, entity, arguments */                                                 \
  X(send_to_all)     /* name, arguments */                                                         \
  X(probe)           /* what its `ir::Probe` shows to the debugger; `function` is that's number */
// clang-format on

namespace magnetar {

enum class Service : std::uint8_t {
#define MAGNETAR_SERVICE(name) name,
  MAGNETAR_SERVICES(MAGNETAR_SERVICE)
#undef MAGNETAR_SERVICE
};

inline constexpr std::string_view service_names[] = {
#define MAGNETAR_SERVICE(name) #name,
    MAGNETAR_SERVICES(MAGNETAR_SERVICE)
#undef MAGNETAR_SERVICE
};

struct Request {
  struct Item {
    std::string name;  // of a kept value, a local's or "node.pin"; of an argument, the parameter's
    const TypeInfo* type = nullptr;
    Role role = Role::input;  // or `place`, or `output`
  };

  Service service = Service::suspend;
  std::uint32_t site = 0;
  std::vector<Item> operands;
  // The class or interface that it is about, and which of its functions. For a point, that is the
  // function in which it lies.
  const TypeInfo* owner = nullptr;
  std::uint32_t function = 0;
  const NodeInfo* event = nullptr;  // instead, one that is declared in C++
  // Of a point: what a callee or an event leaves in its frame before it goes on.
  std::vector<Item> received;

  // A point is where a saved frame goes on. It is known by its node, on every back end.
  [[nodiscard]] bool is_point() const { return service <= Service::start_timer; }
  [[nodiscard]] bool names_function() const {
    return owner != nullptr &&
           (service < Service::has_component || service > Service::find_components);
  }
  [[nodiscard]] std::size_t first_kept() const { return service == Service::start_timer ? 3 : 0; }
};

}  // namespace magnetar
