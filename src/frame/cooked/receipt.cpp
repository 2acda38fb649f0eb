#include "frame/cooked/receipt.hpp"

#include "core/files.hpp"
#include "frame/cooked/record.hpp"

namespace magnetar::frame {
namespace {

constexpr std::string_view tag = "MGNTRRCP";
constexpr std::size_t smallest_item = 16;

}  // namespace

std::string write_receipt(const Receipt& receipt) {
  RecordWriter out(tag);
  out.value(cooker_version);
  out.count(receipt.inputs.size());
  for (const Receipt::Input& input : receipt.inputs) {
    out.text(input.path);
    out.text(input.digest);
  }
  out.count(receipt.notes.size());
  for (const Receipt::Note& note : receipt.notes) {
    out.value(note.severity);
    out.text(note.message);
    out.text(note.hint);
  }
  out.text(receipt.checksum);
  return std::move(out).finish();
}

std::expected<Receipt, std::string> read_receipt(std::string_view bytes) {
  return read_record(bytes, tag, [](RecordReader& in) {
    if (in.value<std::uint32_t>() != cooker_version) {
      throw BadRecord("is from another version of Magnetar");
    }
    Receipt receipt;
    for (std::size_t left = in.count(smallest_item); left > 0; --left) {
      receipt.inputs.push_back({in.text(), in.text()});
    }
    for (std::size_t left = in.count(smallest_item); left > 0; --left) {
      receipt.notes.push_back({in.choice(Severity::error), in.text(), in.text()});
    }
    receipt.checksum = in.text();
    return receipt;
  });
}

std::expected<std::string, std::string> read_input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_other(path, ignored)) return std::unexpected("is not an ordinary file");
  return read_bytes(path);
}

}  // namespace magnetar::frame
