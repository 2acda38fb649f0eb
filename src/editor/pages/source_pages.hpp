#pragma once

// Pages that are only read.

#include "editor/desk.hpp"
#include "editor/pages/page.hpp"

namespace magnetar::editor {

// The text of a file that is fit to be shown. An error is a phrase, to follow its name.
std::expected<std::string, std::string> read_source(const std::filesystem::path& path);

// A header, or any text file. `file` is from the project's root, or absolute.
Page* make_source_page(Desk& desk, const std::string& file);

// The C++ that a class ships as. It follows each edit.
Page* make_cpp_page(Desk& desk, const std::string& file);
inline std::string cpp_page_key(const std::string& file) { return ":cpp:" + file; }

}  // namespace magnetar::editor
