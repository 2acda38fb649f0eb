#include "blueprint/nodes/io/files.hpp"

#include <algorithm>

#include "blueprint/nodes/encoding/bytes.hpp"
#include "blueprint/nodes/io/disk.hpp"
#include "blueprint/nodes/io/errand.hpp"
#include "blueprint/nodes/text/text_builder.hpp"
#include "core/ascii.hpp"
#include "core/text_encoding.hpp"

namespace magnetar::nodes {
namespace {

using io::Attempt;
using io::Errand;
using io::FileRules;
using io::Place;
using Use = FileRules::Use;
namespace disk = io::disk;

// The work of a file node, once its path is allowed.
struct Allowed {
  const Place& place;
  const FileRules& rules;
  const std::stop_token& stop;
};

constexpr auto no_outputs = [] {};

// `prepare()` gives a function of an Allowed. All such work takes turns, so that each sees the disk
// as those that were asked for before it left it.
template <class Prepare, class Deliver>
Ending on_disk(Errand errand, std::string_view path, Use use, Prepare prepare, Deliver deliver) {
  const auto prepare_job = [&] {
    return [roots = io::PathRoots(io::permissions_of(errand.context)), name = std::string(path),
            use, work = prepare()](const std::stop_token& stop) {
      const FileRules rules(roots);
      return rules.find(name, use).and_then(
          [&](const Place& place) { return work({place, rules, stop}); });
    };
  };
  return errand.run(Errand::Kind::takes_turns, prepare_job, deliver);
}

// For work that holds nothing large, and so needs no preparing.
template <class Work>
auto just(const Work& work) {
  return [work] { return work; };
}

auto reading_bytes(double timeout, std::int64_t max_bytes) {
  return [=](const Allowed& it) {
    return disk::read(it.place, io::byte_limit(max_bytes), {it.stop, timeout});
  };
}

auto reading_text(double timeout, std::int64_t max_bytes) {
  return [read = reading_bytes(timeout, max_bytes)](const Allowed& it) {
    return read(it).and_then([&](std::string bytes) {
      return decode_text(std::move(bytes)).transform_error([&](const std::string& phrase) {
        return io::failure(it.place.name, phrase).error();
      });
    });
  };
}

auto writing(std::string content) {
  return [bytes = std::move(content)](const Allowed& it) { return disk::write(it.place, bytes); };
}

Ending find_out(Errand errand, std::string_view path, bool disk::Facts::* fact, Out<bool> answer) {
  return on_disk(errand, path, Use::read,
                 just([](const Allowed& it) { return disk::examine(it.place); }),
                 [&](const std::optional<disk::Facts>& facts) { answer = facts && *facts.*fact; });
}

Array<String> array_of(const std::vector<std::string>& texts) {
  Array<String> array;
  for (const std::string_view text : texts) array.push(text);
  return array;
}

}  // namespace

Ending file_read(const Context& context, Wait wait, std::string_view path, double timeout,
                 std::int64_t max_bytes, Out<String> text, Out<String> error) {
  return on_disk({context, wait, error}, path, Use::read, just(reading_text(timeout, max_bytes)),
                 [&](std::string_view read) { text = read; });
}

Ending file_read_lines(const Context& context, Wait wait, std::string_view path, double timeout,
                       std::int64_t max_bytes, Out<Array<String>> lines, Out<String> error) {
  const auto deliver = [&](std::string_view rest) {
    Array<String> all;
    while (!rest.empty()) all.push(ascii::take_until(rest, '\n'));
    lines = all;
  };
  return on_disk({context, wait, error}, path, Use::read, just(reading_text(timeout, max_bytes)),
                 deliver);
}

Ending file_read_bytes(const Context& context, Wait wait, std::string_view path, double timeout,
                       std::int64_t max_bytes, Out<Array<std::int64_t>> bytes, Out<String> error) {
  return on_disk({context, wait, error}, path, Use::read, just(reading_bytes(timeout, max_bytes)),
                 [&](std::string_view read) { bytes = byte_array(read); });
}

Ending file_write(const Context& context, Wait wait, std::string_view path, std::string_view text,
                  Out<String> error) {
  const auto prepare = [&] { return writing(std::string(text)); };
  return on_disk({context, wait, error}, path, Use::write, prepare, no_outputs);
}

Ending file_write_lines(const Context& context, Wait wait, std::string_view path,
                        const Array<String>& lines, Out<String> error) {
  const auto prepare = [&] {
    TextBuilder text;
    for (const String& line : lines) {
      text.add(line.view());
      text.add_byte('\n');
    }
    return writing(std::string(text.finish().view()));
  };
  return on_disk({context, wait, error}, path, Use::write, prepare, no_outputs);
}

Ending file_write_bytes(const Context& context, Wait wait, std::string_view path,
                        const Array<std::int64_t>& bytes, Out<String> error) {
  const auto prepare = [&] { return writing(io::packed(bytes)); };
  return on_disk({context, wait, error}, path, Use::write, prepare, no_outputs);
}

Ending file_append(const Context& context, Wait wait, std::string_view path, std::string_view text,
                   Out<String> error) {
  const auto prepare = [&] {
    return [bytes = std::string(text)](const Allowed& it) { return disk::append(it.place, bytes); };
  };
  return on_disk({context, wait, error}, path, Use::write, prepare, no_outputs);
}

Ending file_exists(const Context& context, Wait wait, std::string_view path, Out<bool> exists,
                   Out<String> error) {
  return find_out({context, wait, error}, path, &disk::Facts::is_file, exists);
}

Ending file_info(const Context& context, Wait wait, std::string_view path, Out<std::int64_t> size,
                 Out<double> modified, Out<bool> is_folder, Out<bool> is_read_only,
                 Out<std::int64_t> mode, Out<String> error) {
  const auto deliver = [&](const std::optional<disk::Facts>& facts) -> Attempt<> {
    if (!facts) return io::failure(path, "does not exist");
    size = facts->size;
    modified = facts->modified;
    is_folder = facts->is_folder;
    is_read_only = facts->is_read_only;
    mode = facts->mode;
    return {};
  };
  return on_disk({context, wait, error}, path, Use::read,
                 just([](const Allowed& it) { return disk::examine(it.place); }), deliver);
}

Ending file_copy(const Context& context, Wait wait, std::string_view from, std::string_view to,
                 bool overwrite, std::int64_t max_bytes, Out<String> error) {
  const auto most = static_cast<std::size_t>(std::max<std::int64_t>(max_bytes, 0));
  const auto work = [target = std::string(to), overwrite, most](const Allowed& it) {
    return it.rules.find(target, Use::write).and_then([&](const Place& copy) {
      return disk::copy(it.place, copy, overwrite, most);
    });
  };
  return on_disk({context, wait, error}, from, Use::read, just(work), no_outputs);
}

Ending file_move(const Context& context, Wait wait, std::string_view from, std::string_view to,
                 bool overwrite, Out<String> error) {
  const auto work = [target = std::string(to), overwrite](const Allowed& it) {
    return it.rules.find(target, Use::rearrange).and_then([&](const Place& moved) {
      return disk::move(it.place, moved, overwrite);
    });
  };
  return on_disk({context, wait, error}, from, Use::rearrange, just(work), no_outputs);
}

Ending file_delete(const Context& context, Wait wait, std::string_view path, Out<String> error) {
  const auto work = [](const Allowed& it) { return disk::delete_file(it.place); };
  return on_disk({context, wait, error}, path, Use::rearrange, just(work), no_outputs);
}

Ending folder_exists(const Context& context, Wait wait, std::string_view path, Out<bool> exists,
                     Out<String> error) {
  return find_out({context, wait, error}, path, &disk::Facts::is_folder, exists);
}

Ending folder_list(const Context& context, Wait wait, std::string_view path, bool recursive,
                   double timeout, std::int64_t max_entries, Out<Array<String>> files,
                   Out<Array<String>> folders, Out<String> error) {
  const auto work = [=](const Allowed& it) {
    return disk::list(it.place, it.rules, recursive, max_entries, {it.stop, timeout});
  };
  const auto deliver = [&](const disk::Listing& listing) {
    files = array_of(listing.files);
    folders = array_of(listing.folders);
  };
  return on_disk({context, wait, error}, path, Use::read, just(work), deliver);
}

Ending folder_create(const Context& context, Wait wait, std::string_view path, Out<String> error) {
  const auto work = [](const Allowed& it) { return disk::create_folder(it.place); };
  return on_disk({context, wait, error}, path, Use::write, just(work), no_outputs);
}

Ending folder_delete(const Context& context, Wait wait, std::string_view path, bool with_contents,
                     Out<String> error) {
  const auto work = [=](const Allowed& it) { return disk::delete_folder(it.place, with_contents); };
  return on_disk({context, wait, error}, path, Use::rearrange, just(work), no_outputs);
}

Ending path_absolute(const Context& context, std::string_view path, Out<String> result,
                     Out<String> error) {
  const Permissions& permissions = io::permissions_of(context);
  if (!path.starts_with('/') && !permissions.processes &&
      !permissions.environment.has_name("HOME")) {
    const auto refused =
        io::refusal(path, "may name the user when in full", "environment", R"(["HOME"])");
    return io::report(context, refused.error(), error);
  }
  const auto absolute = io::PathRoots(permissions).absolute(path);
  if (!absolute) return io::report(context, absolute.error(), error);
  result = String(io::as_utf8(absolute->native()));
  return Ending::then;
}

}  // namespace magnetar::nodes
