#include "live/analysis.hpp"

#include "live/wire/encoding.hpp"

namespace magnetar::live {

std::string encode(const Inquiry& inquiry) { return bytes_of(inquiry); }
std::string encode(const Analysis& analysis) { return bytes_of(analysis); }
std::string encode(const Lexicon& lexicon) { return bytes_of(lexicon); }

std::expected<Inquiry, std::string> decode_inquiry(std::string_view bytes) {
  return message_in<Inquiry>(bytes, Reader::Text::raw);
}

std::expected<Analysis, std::string> decode_analysis(std::string_view bytes) {
  return message_in<Analysis>(bytes, Reader::Text::mended);
}

}  // namespace magnetar::live
