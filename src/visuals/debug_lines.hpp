#pragma once

#include "magnetar/node.hpp"

namespace magnetar::visuals {

void draw_line(const Context& context, Vec3 from, Vec3 to, Color color, double seconds);
MAGNETAR_DECLARE(execution_node<draw_line>("draw_line",
                                           "Shows a line, for this tick or for some seconds.")
                     .inputs("from", "to", "color = [1, 1, 0, 1]", "seconds = 0")
                     .category("Debugging")
                     .effects(Effects::outside | Effects::may_fail));

void draw_arrow(const Context& context, Vec3 from, Vec3 to, Color color, double seconds);
MAGNETAR_DECLARE(execution_node<draw_arrow>("draw_arrow",
                                            "Shows an arrow, for this tick or for some seconds.")
                     .inputs("from", "to", "color = [1, 1, 0, 1]", "seconds = 0")
                     .category("Debugging")
                     .effects(Effects::outside | Effects::may_fail));

void draw_box(const Context& context, Vec3 center, Vec3 size, Quat rotation, Color color,
              double seconds);
MAGNETAR_DECLARE(
    execution_node<draw_box>("draw_box",
                             "Shows the edges of a box, for this tick or for some seconds.")
        .inputs("center", "size = [1, 1, 1]", "rotation", "color = [1, 1, 0, 1]", "seconds = 0")
        .category("Debugging")
        .effects(Effects::outside | Effects::may_fail));

void draw_sphere(const Context& context, Vec3 center, double radius, Color color, double seconds);
MAGNETAR_DECLARE(
    execution_node<draw_sphere>("draw_sphere",
                                "Shows a sphere as three rings, for this tick or for some seconds.")
        .inputs("center", "radius = 0.5", "color = [1, 1, 0, 1]", "seconds = 0")
        .category("Debugging")
        .effects(Effects::outside | Effects::may_fail));

}  // namespace magnetar::visuals
