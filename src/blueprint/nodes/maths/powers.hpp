#pragma once

#include "magnetar/node.hpp"
#include "maths/transcendental.hpp"

namespace magnetar::nodes {

MAGNETAR_DECLARE(data_node<maths::pow>("power", "Raises the base to the exponent.")
                     .inputs("base", "exponent = 2")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::cbrt>("cube_root", "The cube root.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::exp>("exp", "Raises e to this power.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::log>("natural_log", "The logarithm to base e.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::log2>("log2", "The logarithm to base 2.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::log10>("log10", "The logarithm to base 10.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

inline double logarithm(double value, double base) {
  const double quotient = maths::log2(value) / maths::log2(base);
  // The quotient can fall just short of a whole power, and `floor` would then be off by one.
  const double whole = __builtin_round(quotient);
  return maths::pow(base, whole) == value ? whole : quotient;
}
MAGNETAR_DECLARE(data_node<logarithm>(
                     "logarithm", "The power to which the base must be raised to give the value.")
                     .inputs("value", "base = 10")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::sinh>("sinh", "The hyperbolic sine.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::cosh>("cosh", "The hyperbolic cosine.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::tanh>("tanh",
                                        "The hyperbolic tangent, which levels off at -1 and 1.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::asinh>("asinh", "The inverse of sinh.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::acosh>("acosh", "The inverse of cosh.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

MAGNETAR_DECLARE(data_node<maths::atanh>("atanh", "The inverse of tanh.")
                     .inputs("value")
                     .category("Maths")
                     .effects(Effects::none));

}  // namespace magnetar::nodes
