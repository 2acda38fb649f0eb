-- The workloads that call into C++. lua_host.cpp provides these functions and calls the ones below.
local mix, get_position, set_position = mix, get_position, set_position
local sqrt = math.sqrt

function calls(size)
  local state = 1
  for i = 0, size - 1 do state = mix(state, i) end
  return state
end

function new_seeker(entity, tx, ty, tz, speed)
  return {
    entity = entity, tx = tx, ty = ty, tz = tz, speed = speed,
    vx = 0.0, vy = 0.0, vz = 0.0, health = 100.0,
  }
end

function tick_seeker(self, dt)
  local entity = self.entity
  local x, y, z = get_position(entity)
  local vx, vy, vz, health = self.vx, self.vy, self.vz, self.health
  local dx, dy, dz = self.tx - x, self.ty - y, self.tz - z
  local distance = sqrt(dx * dx + dy * dy + dz * dz)
  if distance < 2.0 then
    self.tx, self.tz, health = -self.tx, -self.tz, health - 10.0
  else
    local k, gain = self.speed / distance, 4.0 * dt
    vx = vx + (dx * k - vx) * gain
    vy = vy + (dy * k - vy) * gain
    vz = vz + (dz * k - vz) * gain
    self.vx, self.vy, self.vz = vx, vy, vz
  end
  if health < 100.0 then self.health = health + dt end
  set_position(entity, x + vx * dt, y + vy * dt, z + vz * dt)
end
