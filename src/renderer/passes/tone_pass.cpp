#include "renderer/passes/tone_pass.hpp"

namespace magnetar::renderer {

void ToneMapping::draw(Pass& pass) const {
  pass.use(
      {Program::tone, (bloom > 0 ? feature::bloom : 0) | (has_backdrop ? feature::backdrop : 0)});
  pass.bind({scene, glow, backdrop});
  pass.set_fragment_uniform(0, bloom);
  pass.fill();
}

}  // namespace magnetar::renderer
