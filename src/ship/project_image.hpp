#pragma once

#include <span>
#include <string>
#include <vector>

#include "blueprint/ir/ir.hpp"
#include "host/project.hpp"
#include "image/image.hpp"

namespace magnetar::ship {

// A file of C++ for the game's program.
struct CppFile {
  std::string label;  // what users know it by
  std::string text;
  bool can_be_optimised = true;
};

// The name of the module that the class's file exports.
std::string module_symbol(const std::string& class_file);

// Fills in the image's classes, which then refer to the IR, and gives a file for each.
std::vector<CppFile> generate_classes(std::span<const ir::Class> classes, image::Image& image);

// Fills in its rules, notes, scenes and names, and closes the project.
void describe_project(host::Project& project, const Plan& start, image::Image& image);

}  // namespace magnetar::ship
