// Embeds Lua or LuaJIT through the C API, as an engine would, for the workloads in hosted.lua.
// Usage: lua_host [-joff] hosted.lua Calls|Seek SIZE
//
// The bindings are the leanest that the API allows: an entity is a light pointer to its transform,
// and no argument is checked.
#include <cstdio>
#include <lua.hpp>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "game.hpp"

namespace {

using bench::Int;

int mix(lua_State* lua) {
  lua_pushinteger(lua, bench::mix(lua_tointeger(lua, 1), lua_tointeger(lua, 2)));
  return 1;
}

int get_position(lua_State* lua) {
  const auto* transform = static_cast<const bench::Transform*>(lua_touserdata(lua, 1));
  for (const float component : transform->position) lua_pushnumber(lua, component);
  return 3;
}

int set_position(lua_State* lua) {
  auto* transform = static_cast<bench::Transform*>(lua_touserdata(lua, 1));
  for (int i = 0; i < 3; ++i) transform->position[i] = float(lua_tonumber(lua, 2 + i));
  return 0;
}

void expect_success(lua_State* lua, int status) {
  if (status != 0) throw std::runtime_error(lua_tostring(lua, -1));
}

// Protected, since a script's error must not end an engine.
void call(lua_State* lua, int arguments, int results) {
  expect_success(lua, lua_pcall(lua, arguments, results, 0));
}

Int calls(lua_State* lua, Int size) {
  lua_getglobal(lua, "calls");
  lua_pushinteger(lua, size);
  call(lua, 1, 1);
  return lua_tointeger(lua, -1);
}

Int seek(lua_State* lua, Int ticks) {
  bench::SeekScene scene;
  std::vector<int> instances;
  for (std::size_t i = 0; i < scene.seekers.size(); ++i) {
    const bench::Seeker& s = scene.seekers[i];
    lua_getglobal(lua, "new_seeker");
    lua_pushlightuserdata(lua, &scene.transforms[i]);
    for (const double value : {s.tx, s.ty, s.tz, s.speed}) lua_pushnumber(lua, value);
    call(lua, 5, 1);
    instances.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
  }

  lua_getglobal(lua, "tick_seeker");
  for (Int tick = 0; tick < ticks; ++tick)
    for (const int instance : instances) {
      lua_pushvalue(lua, -1);
      lua_rawgeti(lua, LUA_REGISTRYINDEX, instance);
      lua_pushnumber(lua, bench::SeekScene::delta_time);
      call(lua, 2, 0);
    }

  for (std::size_t i = 0; i < instances.size(); ++i) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, instances[i]);
    lua_getfield(lua, -1, "health");
    scene.seekers[i].health = lua_tonumber(lua, -1);
    lua_pop(lua, 2);
  }
  return scene.checksum();
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const bool jit_off = std::erase(arguments, "-joff") != 0;
  if (arguments.size() != 3 || (arguments[1] != "Calls" && arguments[1] != "Seek")) {
    std::fputs("Usage: lua_host [-joff] hosted.lua Calls|Seek SIZE\n", stderr);
    return 2;
  }

  const std::unique_ptr<lua_State, void (*)(lua_State*)> state(luaL_newstate(), lua_close);
  lua_State* lua = state.get();
  luaL_openlibs(lua);
  if (jit_off) expect_success(lua, luaL_dostring(lua, "jit.off()"));
  lua_register(lua, "mix", mix);
  lua_register(lua, "get_position", get_position);
  lua_register(lua, "set_position", set_position);
  expect_success(lua, luaL_dofile(lua, arguments[0].c_str()));

  const auto workload = arguments[1] == "Calls" ? calls : seek;
  std::printf("%lld\n", static_cast<long long>(workload(lua, std::stoll(arguments[2]))));
} catch (const std::exception& error) {
  std::fprintf(stderr, "lua_host: error: %s\n", error.what());
  return 1;
}
