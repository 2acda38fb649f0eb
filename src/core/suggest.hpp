#pragma once

#include <span>
#include <string>
#include <string_view>

namespace magnetar {

// "did you mean 'speed'?" for the candidate nearest to a misspelt name, or `otherwise` if none is
// near. Ties go to the first in alphabetical order, so the order of candidates never matters.
// Near is one edit for every three characters, up to three. Swapping two neighbours is one edit,
// and case and accents' storage are free; if only they differ, it says so. The name itself is never
// suggested.
std::string suggest(std::string_view name, std::span<const std::string> candidates,
                    std::string otherwise = {});

}  // namespace magnetar
