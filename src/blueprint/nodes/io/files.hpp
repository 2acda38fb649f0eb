#pragma once

// A path is in the save folder, unless it starts with project:/, ~/ or /. See docs/permissions.md.

#include <cstdint>
#include <string_view>

#include "blueprint/nodes/io/ending.hpp"
#include "magnetar/node.hpp"

namespace magnetar::nodes {

Ending file_read(const Context& context, Wait wait, std::string_view path, double timeout,
                 std::int64_t max_bytes, Out<String> text, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<file_read>("file_read",
                         "Reads a text file, in UTF-8 or UTF-16, with every line end as \\n.")
        .inputs("path", "timeout = 30", "max_bytes = 16777216")
        .outputs("text", "error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending file_read_lines(const Context& context, Wait wait, std::string_view path, double timeout,
                       std::int64_t max_bytes, Out<Array<String>> lines, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_read_lines>("file_read_lines",
                                            "Reads a text file as its lines, without their ends.")
                     .inputs("path", "timeout = 30", "max_bytes = 16777216")
                     .outputs("lines", "error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_read_bytes(const Context& context, Wait wait, std::string_view path, double timeout,
                       std::int64_t max_bytes, Out<Array<std::int64_t>> bytes, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_read_bytes>("file_read_bytes", "Reads any file exactly as it is.")
                     .inputs("path", "timeout = 30", "max_bytes = 16777216")
                     .outputs("bytes", "error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_write(const Context& context, Wait wait, std::string_view path, std::string_view text,
                  Out<String> error);
MAGNETAR_DECLARE(
    flow_node<file_write>("file_write",
                          "Makes or replaces a file in one step, so that it is never half written.")
        .inputs("path", "text")
        .outputs("error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending file_write_lines(const Context& context, Wait wait, std::string_view path,
                        const Array<String>& lines, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_write_lines>(
                     "file_write_lines",
                     "Makes or replaces a file in one step, with a line for each string.")
                     .inputs("path", "lines")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_write_bytes(const Context& context, Wait wait, std::string_view path,
                        const Array<std::int64_t>& bytes, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<file_write_bytes>("file_write_bytes",
                                "Makes or replaces a file in one step, from numbers of 0 to 255.")
        .inputs("path", "bytes")
        .outputs("error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending file_append(const Context& context, Wait wait, std::string_view path, std::string_view text,
                   Out<String> error);
MAGNETAR_DECLARE(
    flow_node<file_append>("file_append",
                           "Adds text to the end of a file, which is made if it is not there.")
        .inputs("path", "text")
        .outputs("error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending file_exists(const Context& context, Wait wait, std::string_view path, Out<bool> exists,
                   Out<String> error);
MAGNETAR_DECLARE(
    flow_node<file_exists>("file_exists",
                           "Finds out whether there is a file at a path. A folder is none.")
        .inputs("path")
        .outputs("exists", "error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending file_info(const Context& context, Wait wait, std::string_view path, Out<std::int64_t> size,
                 Out<double> modified, Out<bool> is_folder, Out<bool> is_read_only,
                 Out<std::int64_t> mode, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_info>(
                     "file_info",
                     "The size, Unix time of the last change, and mode bits of a file or folder.")
                     .inputs("path")
                     .outputs("size", "modified", "is_folder", "is_read_only", "mode", "error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_copy(const Context& context, Wait wait, std::string_view from, std::string_view to,
                 bool overwrite, std::int64_t max_bytes, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_copy>(
                     "file_copy", "Copies a file, so that the copy appears whole or not at all.")
                     .inputs("from", "to", "overwrite = false", "max_bytes = 1073741824")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_move(const Context& context, Wait wait, std::string_view from, std::string_view to,
                 bool overwrite, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_move>("file_move", "Moves or renames a file or folder.")
                     .inputs("from", "to", "overwrite = false")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending file_delete(const Context& context, Wait wait, std::string_view path, Out<String> error);
MAGNETAR_DECLARE(flow_node<file_delete>("file_delete",
                                        "Deletes a file. Of a link, it deletes only the link.")
                     .inputs("path")
                     .outputs("error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending folder_exists(const Context& context, Wait wait, std::string_view path, Out<bool> exists,
                     Out<String> error);
MAGNETAR_DECLARE(flow_node<folder_exists>("folder_exists",
                                          "Finds out whether there is a folder at a path.")
                     .inputs("path")
                     .outputs("exists", "error")
                     .exits("then", "failed")
                     .category("Files")
                     .effects(Effects::writes_world | Effects::may_fail));

Ending folder_list(const Context& context, Wait wait, std::string_view path, bool recursive,
                   double timeout, std::int64_t max_entries, Out<Array<String>> files,
                   Out<Array<String>> folders, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<folder_list>("folder_list",
                           "The sorted names in a folder or, if recursive, all the paths below it.")
        .inputs(R"(path = "")", "recursive = false", "timeout = 30", "max_entries = 100000")
        .outputs("files", "folders", "error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending folder_create(const Context& context, Wait wait, std::string_view path, Out<String> error);
MAGNETAR_DECLARE(
    flow_node<folder_create>("folder_create",
                             "Makes a folder and those that lead to it, unless they are there.")
        .inputs("path")
        .outputs("error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending folder_delete(const Context& context, Wait wait, std::string_view path, bool with_contents,
                     Out<String> error);
MAGNETAR_DECLARE(
    flow_node<folder_delete>("folder_delete",
                             "Deletes a folder that is empty, or one with all its contents.")
        .inputs("path", "with_contents = false")
        .outputs("error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

Ending path_absolute(const Context& context, std::string_view path, Out<String> result,
                     Out<String> error);
MAGNETAR_DECLARE(
    flow_node<path_absolute>(
        "path_absolute",
        "A path as other programs know it. It needs the permission for HOME or for processes.")
        .inputs("path")
        .outputs("result", "error")
        .exits("then", "failed")
        .category("Files")
        .effects(Effects::writes_world | Effects::may_fail));

}  // namespace magnetar::nodes
