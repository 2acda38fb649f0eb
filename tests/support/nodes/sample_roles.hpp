#pragma once

#include "magnetar/node.hpp"

namespace sample {

inline constexpr magnetar::Event<double> on_ping{"on_ping"};
MAGNETAR_DECLARE(event_node(on_ping, "Sent by a test.").outputs("strength"));

MAGNETAR_DECLARE(interface("Fillable", "Takes water.")
                     .function<bool(double)>("fill", "Gives whether it is full.", "litres"));
MAGNETAR_DECLARE(alias<magnetar::Array<magnetar::Entity>>("Crowd", "Several entities."));

struct Bucket {
  float level = 0;
  bool fill(float litres) { return (level += litres) >= 10; }
};
MAGNETAR_DECLARE(component<Bucket>("Bucket", "Holds ten litres.")
                     .implements("Fillable")
                     .field<&Bucket::level>("level")
                     .transient()
                     .method(execution_node<&Bucket::fill>("fill", "Pours in.").inputs("litres")));

}  // namespace sample
