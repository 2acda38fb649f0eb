#include "core/name_index.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>

namespace magnetar {
namespace {

TEST(NameIndex, KeepsTheFirstValueOfEachNameAtEverySize) {
  for (int count = 0; count < 70; ++count) {
    std::vector<std::string> names(count);
    NameIndex<int> index(count);
    std::map<std::string, int> model;
    for (int i = 0; i < count; ++i) {
      names[i] = std::string(i * i % 59, 'n');
      EXPECT_EQ(index.add(names[i], i), model.emplace(names[i], i).first->second);
    }
    for (const auto& [name, value] : model) EXPECT_EQ(*index.find(name), value);
    EXPECT_EQ(index.find("other"), nullptr);
    EXPECT_EQ(index.end() - index.begin(), std::ssize(model));
  }
}

}  // namespace
}  // namespace magnetar
