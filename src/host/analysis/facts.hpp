#pragma once

#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "blueprint/compiler/compiler.hpp"
#include "live/analysis.hpp"

namespace magnetar::host {

// Notes what the compiler works out about the nodes of some files, as they are drawn.
class FactFinder {
 public:
  explicit FactFinder(std::span<const std::string> files);

  void observe(const compiler::Body& body);
  std::vector<live::FileFacts> take();

 private:
  using Nodes = std::map<std::pair<std::string, std::string>, live::NodeFacts>;  // by graph and id

  // Null if the file is of no interest.
  live::NodeFacts* facts_of(const std::string& file, const std::string& graph,
                            std::string_view node);

  std::map<std::string, Nodes> files_;
};

}  // namespace magnetar::host
