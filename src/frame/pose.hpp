#pragma once

#include <span>
#include <vector>

#include "frame/model.hpp"

namespace magnetar::frame {

// With no clip, it is the rest pose. Beyond a channel's keys, the nearest holds.
struct Playhead {
  const Model::Clip* clip = nullptr;
  float time = 0;
};

struct Mix {
  Playhead playhead;
  Playhead other;
  float other_weight = 0;  // from 0 to 1
};

// Works out poses, in room that it keeps. Only pictures may depend on them.
class Poser {
 public:
  // What moves a vertex, for each of the model's joints. Good until the next call.
  std::span<const Affine> joints(const Model& model, const Mix& mix);

 private:
  std::vector<Transform> locals_;
  std::vector<Transform> others_;
  std::vector<Affine> nodes_;
  std::vector<Affine> joints_;
};

}  // namespace magnetar::frame
