#pragma once

#include "magnetar/node.hpp"

namespace magnetar::nodes {

// It holds its low edges and not its high ones, so a point is in just one of a row of tiles.
struct Rect {
  Vec2 position;
  Vec2 size;
};
MAGNETAR_DECLARE(structure<Rect>("Rect", "A rectangle that is square to the axes.")
                     .field<&Rect::position>("position", "One corner.")
                     .field<&Rect::size>("size",
                                         "The way to the opposite corner, which may be negative."));

Rect rect_from_corners(Vec2 a, Vec2 b);
MAGNETAR_DECLARE(data_node<rect_from_corners>("rect_from_corners",
                                              "The rectangle between any two opposite corners.")
                     .inputs("a", "b")
                     .category("Rects")
                     .effects(Effects::none));

Rect rect_from_center(Vec2 center, Vec2 size);
MAGNETAR_DECLARE(data_node<rect_from_center>("rect_from_center",
                                             "A rectangle of this size around a point.")
                     .inputs("center", "size")
                     .category("Rects")
                     .effects(Effects::none));

Vec2 rect_min(const Rect& rect);
MAGNETAR_DECLARE(data_node<rect_min>("rect_min", "The corner with the lowest x and y.")
                     .inputs("rect")
                     .category("Rects")
                     .effects(Effects::none));

Vec2 rect_max(const Rect& rect);
MAGNETAR_DECLARE(data_node<rect_max>("rect_max", "The corner with the highest x and y.")
                     .inputs("rect")
                     .category("Rects")
                     .effects(Effects::none));

Vec2 rect_center(const Rect& rect);
MAGNETAR_DECLARE(data_node<rect_center>("rect_center", "The middle of a rectangle.")
                     .inputs("rect")
                     .category("Rects")
                     .effects(Effects::none));

double rect_area(const Rect& rect);
MAGNETAR_DECLARE(data_node<rect_area>("rect_area", "The width times the height.")
                     .inputs("rect")
                     .category("Rects")
                     .effects(Effects::none));

bool rect_contains(const Rect& rect, Vec2 point);
MAGNETAR_DECLARE(
    data_node<rect_contains>("rect_contains",
                             "Whether a point is inside. The low edges count, and the high do not.")
        .inputs("rect", "point")
        .category("Rects")
        .effects(Effects::none));

bool rect_encloses(const Rect& rect, const Rect& inner);
MAGNETAR_DECLARE(data_node<rect_encloses>("rect_encloses",
                                          "Whether all of another rectangle is inside.")
                     .inputs("rect", "inner")
                     .category("Rects")
                     .effects(Effects::none));

bool rect_overlaps(const Rect& a, const Rect& b);
MAGNETAR_DECLARE(
    data_node<rect_overlaps>("rect_overlaps",
                             "Whether two rectangles share some area. Touching is not enough.")
        .inputs("a", "b")
        .category("Rects")
        .effects(Effects::none));

Rect rect_intersection(const Rect& a, const Rect& b);
MAGNETAR_DECLARE(data_node<rect_intersection>(
                     "rect_intersection",
                     "The area that two rectangles share, or all zeros if there is none.")
                     .inputs("a", "b")
                     .category("Rects")
                     .effects(Effects::none));

Rect rect_union(const Rect& a, const Rect& b);
MAGNETAR_DECLARE(data_node<rect_union>("rect_union", "The smallest rectangle around both.")
                     .inputs("a", "b")
                     .category("Rects")
                     .effects(Effects::none));

Rect rect_grow(const Rect& rect, double margin);
MAGNETAR_DECLARE(
    data_node<rect_grow>("rect_grow",
                         "Moves each edge out, or in for a negative margin until they meet.")
        .inputs("rect", "margin")
        .category("Rects")
        .effects(Effects::none));

Vec2 rect_closest_point(const Rect& rect, Vec2 point);
MAGNETAR_DECLARE(data_node<rect_closest_point>("rect_closest_point",
                                               "The nearest point in or on a rectangle.")
                     .inputs("rect", "point")
                     .category("Rects")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
