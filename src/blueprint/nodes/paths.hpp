#pragma once

// These work on text alone, and know nothing of the disk or its links. The separator is a slash.

#include <string_view>

#include "magnetar/node.hpp"

namespace magnetar::nodes {

String path_join(std::string_view folder, std::string_view path);
MAGNETAR_DECLARE(
    data_node<path_join>(
        "path_join",
        "A path below a folder, with one slash between them even if the path starts with one.")
        .inputs("folder", "path")
        .category("Paths")
        .effects(Effects::may_fail));

Array<String> path_split(std::string_view path);
MAGNETAR_DECLARE(data_node<path_split>("path_split",
                                       "The names along a path, after a \"/\" if it is absolute.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_normalize(std::string_view path);
MAGNETAR_DECLARE(
    data_node<path_normalize>("path_normalize",
                              "The shortest spelling of a path, with each . and .. worked out.")
        .inputs("path")
        .category("Paths")
        .effects(Effects::none));

String path_parent(std::string_view path);
MAGNETAR_DECLARE(data_node<path_parent>("path_parent", "A path without its last name.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_file_name(std::string_view path);
MAGNETAR_DECLARE(data_node<path_file_name>("path_file_name", "The last name in a path.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_stem(std::string_view path);
MAGNETAR_DECLARE(data_node<path_stem>("path_stem",
                                      "The last name in a path, without its last extension.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_extension(std::string_view path);
MAGNETAR_DECLARE(data_node<path_extension>("path_extension",
                                           "What follows the last dot of a file's name, as in png.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_with_extension(std::string_view path, std::string_view extension);
MAGNETAR_DECLARE(
    data_node<path_with_extension>("path_with_extension",
                                   "A path with another extension, or with none if that is empty.")
        .inputs("path", "extension")
        .category("Paths")
        .effects(Effects::may_fail));

bool path_is_absolute(std::string_view path);
MAGNETAR_DECLARE(data_node<path_is_absolute>("path_is_absolute",
                                             "Whether a path starts at the root.")
                     .inputs("path")
                     .category("Paths")
                     .effects(Effects::none));

String path_relative(std::string_view path, std::string_view folder, Out<bool> success);
MAGNETAR_DECLARE(data_node<path_relative>(
                     "path_relative",
                     "The way from a folder to a path, if both are absolute or both relative.")
                     .inputs("path", "folder")
                     .outputs("success")
                     .category("Paths")
                     .effects(Effects::may_fail));

bool path_is_inside(std::string_view path, std::string_view folder);
MAGNETAR_DECLARE(data_node<path_is_inside>(
                     "path_is_inside",
                     "Whether a path is a folder or lies below it, going by their text alone.")
                     .inputs("path", "folder")
                     .category("Paths")
                     .effects(Effects::none));

String safe_file_name(std::string_view text);
MAGNETAR_DECLARE(
    data_node<safe_file_name>(
        "safe_file_name",
        "Any text as a file name that every common system allows, with _ for what it does not.")
        .inputs("text")
        .category("Paths")
        .effects(Effects::none));

}  // namespace magnetar::nodes
