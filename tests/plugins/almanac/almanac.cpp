#include "almanac.hpp"

#include <stdexcept>

namespace almanac {

// Variables, so that each lies in the library just once, as it is written here.
char edition_text[] = "edition-1";
char id_text[] = "id:almanac";
char converts_text[] = "converts:y";

std::string edition() { return edition_text; }
std::string subsystem_id() { return std::string(id_text).substr(3); }
bool converts() { return std::string(converts_text).ends_with('y'); }

std::string forecast(double litres) { return "expect " + weather::water_to_text({litres}); }
std::int64_t counted() { return counter; }

Page::Page() {
  if (edition().ends_with('X')) throw std::runtime_error("a page is torn");
}

}  // namespace almanac
