// Compiled code trusts its frames, so nothing gets in here that it could not have made itself:
// each frame has its instance, each caller its callee, and each handler the parameters it is given.

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

#include "blueprint/runtime/saves/saved_activations.hpp"

namespace magnetar::runtime {
namespace {

using json::Kind;

constexpr std::int64_t longest_wait = std::int64_t{1} << 62;

class ActivationReader {
 public:
  ActivationReader(Runtime& runtime, Points& points, const WorldContents& world,
                   saves::SaveReader& file, saves::ValueReader& values)
      : runtime_(runtime), points_(points), world_(world), file_(file), values_(values) {}

  Activations run() && {
    file_.each_record("activations", [&](const json::Value& record) { read_activation(record); });
    file_.each_record("bindings", [&](const json::Value& record) {
      file_.allow_only(record, {"dispatcher", "handler"});
      if (const Fitted<void> read = read_binding(record); !read) {
        warn_of_drop(record, file_.member(record, "handler"), "its binding", read.error());
      }
    });
    file_.each_record("queued", [&](const json::Value& record) {
      if (const Fitted<void> read = read_queued(record); !read) {
        warn_of_drop(record, record, "a queued event", read.error());
      }
    });
    return std::move(read_);
  }

 private:
  const std::string& function_name(const json::Value& saved) const {
    return file_.text(saved, saved.find("event") != nullptr ? "event" : "function");
  }

  void warn_of_drop(const json::Value& record, const json::Value& routine, std::string_view what,
                    std::string_view why) {
    std::string topic = fmt::format("{}.{}", file_.text(routine, "class"), function_name(routine));
    if (const json::Value* node = routine.find("node")) {
      topic += fmt::format(", node '{}'", node->text);
    }
    file_.warn(record, topic, fmt::format("{} is dropped, since {}", what, why));
  }

  const FunctionInfo* find_function(const TypeInfo& type, const json::Value& saved) const {
    const std::string& name = function_name(saved);
    if (saved.find("event") == nullptr) return type.find_function(name);
    const NodeInfo* event = runtime_.world.catalogue.find_node(name);
    const auto index = event == nullptr ? std::nullopt : type.find_engine_event(*event);
    return index ? &type.functions[*index] : nullptr;
  }

  // The version that the instance would run now.
  Fitted<Routine> read_routine(const json::Value& saved) {
    const Entity entity = file_.entity(file_.member(saved, "entity"));
    if (world_.find(entity) == nullptr) file_.refuse(saved, "there is no such entity");
    const std::string& name = file_.text(saved, "class");
    const TypeInfo* type = file_.find_class(name);
    InstalledClass* owner = type == nullptr ? nullptr : runtime_.class_of(*type);
    if (owner == nullptr) return misfit("the class {} is gone", name);
    if (owner->pool != nullptr && !world_.has({entity, type})) {
      return misfit("its entity has no {}", type->name);
    }
    const FunctionInfo* function = find_function(*type, saved);
    if (function == nullptr) return misfit("{} has no '{}' now", type->name, function_name(saved));
    return Routine{owner, function->place, entity};
  }

  Fitted<void> read_values(const json::Value& saved, const Point& point, Frame& frame) {
    const std::span<const json::Value> members = file_.items(saved, "values", Kind::object);
    const std::string& function = as_written(frame.routine().info()).name;
    for (std::size_t i = 0; i < point.values.size(); ++i) {
      const auto& [name, was, initial] = point.values[i];
      const TypeInfo& type = *frame.point->kept[i].item->type;
      if (initial != nullptr) type.assign(frame.value(i), initial->data());
      const json::Value* value = saves::find_saved(members, name, was);
      if (point.values[i].is_working_of_a_node()) {
        if (value != nullptr && values_.read(*value, type, frame.value(i), function, name))
          continue;
        return misfit("the node '{}' has changed around it", point.values[i].node());
      }
      if (value != nullptr) {
        values_.read_or_warn(*value, type, frame.value(i), function, name);
      } else if (name == ":resume") {
        file_.warn(
            saved, fmt::format("{}.{}", frame.point->home->type->name, function),
            "its chains have changed, so an activation goes on as if in no loop or sequence");
      }
    }
    return {};
  }

  // Adds the frame as the caller of `outermost`, which it then is.
  Fitted<void> read_frame(const json::Value& saved, const Way& wait, Activations::Frames& frames,
                          Frame*& outermost) {
    file_.allow_only(saved, {"entity", "class", "event", "function", "author", "node", "values"});
    const Fitted<Routine> routine = read_routine(saved);
    if (!routine) return std::unexpected(routine.error());
    const TypeInfo* author = saved.find("author") != nullptr
                                 ? file_.find_class(file_.text(saved, "author"))
                                 : routine->owner->type;
    const Fitted<const Point*> fitted =
        points_.fit(*routine, author, file_.text(saved, "node"), wait,
                    outermost != nullptr ? outermost->routine() : Routine());
    if (!fitted) return std::unexpected(fitted.error());
    const Point* point = *fitted;
    if (point == nullptr) return {};
    Frame* frame = runtime_.waiters.new_frame(*point->request, routine->entity, nullptr);
    outermost == nullptr ? frames.reset(frame) : void(outermost->caller = frame);
    outermost = frame;
    return read_values(saved, *point, *frame);
  }

  // A wait that nothing could end any more is due at the next tick.
  Fitted<void> read_watch(const json::Value& record, const Point& point, Waiters::Until& until) {
    bool is_over = file_.count_or_zero(record, "job", INT64_MAX) != 0;
    if (const std::int64_t signal = file_.count_or_zero(record, "signal", INT64_MAX)) {
      until.topic = Topic::of(Signal{signal});
    }
    if (const json::Value* saved = record.find("awaits")) {
      file_.allow_only(*saved, {"entity", "event", "function"});
      if (point.awaited == nullptr) file_.refuse(*saved, "only a wait for an event awaits one");
      const LinkedRequest& awaited = *point.awaited;
      if (awaited.event != nullptr ? awaited.event->name != function_name(*saved)
                                   : find_function(*awaited.owner, *saved) !=
                                         &awaited.owner->functions[awaited.function]) {
        return misfit("the node no longer waits for '{}'", function_name(*saved));
      }
      const Entity entity = file_.entity(file_.member(*saved, "entity"));
      const WorldContents::Item* item = world_.find(entity);
      const auto has_event = [&](const WorldContents::Component& held) {
        return awaited.event != nullptr || held.value.type().is_a(*awaited.owner);
      };
      is_over = item == nullptr || !std::ranges::any_of(item->components, has_event);
      if (!is_over) until.topic = topic_of(awaited, entity);
    }
    if (is_over && (until.tick == 0 || until.tick > world_.ticks)) until.tick = world_.ticks + 1;
    return {};
  }

  Fitted<void> read_wait(const json::Value& record, std::span<const json::Value> frames,
                         Activations::Waiting& waiting) {
    Way wait{file_.text(record, "wait")};
    if (record.find("type") != nullptr) wait.type = file_.text(record, "type");
    Frame* outermost = nullptr;
    for (const json::Value& saved : frames) {
      if (Fitted<void> read = read_frame(saved, wait, waiting.frames, outermost); !read)
        return read;
    }
    const Point& point = points_.of(*waiting.frames->point);
    if (Fitted<void> read = read_watch(record, point, waiting.until); !read) return read;
    waiting.named.is_timer = point.kind == "timer";
    if (waiting.named.is_timer && (waiting.id == Signal::none || !waiting.is_fork ||
                                   frames.size() != 1 || waiting.until.topic)) {
      file_.refuse(record, "a timer is a fork with an id and one frame, and watches nothing");
    }
    return {};
  }

  void read_activation(const json::Value& record) {
    file_.allow_only(record, {"wait", "type", "due", "signal", "job", "awaits", "id", "period",
                              "paused", "fork", "frames"});
    Activations::Waiting waiting{
        .frames = {nullptr, {&runtime_.waiters}},
        .until = {file_.count_or_zero(record, "due", INT64_MAX)},
        .id = Signal{file_.count_or_zero(record, "id", world_.last_signal)},
        .named = {.period = file_.count_or_zero(record, "period", longest_wait),
                  .paused = file_.count_or_zero(record, "paused", longest_wait)},
        .is_fork = file_.flag(record, "fork")};
    if (waiting.id != Signal::none && !ids_.insert(waiting.id).second) {
      file_.refuse(record, "two activations have one id");
    }
    const std::span<const json::Value> frames = file_.items(record, "frames", Kind::array);
    if (frames.empty()) file_.refuse(record, "the activation has no frames");
    if (const Fitted<void> read = read_wait(record, frames, waiting); !read) {
      if (waiting.id != Signal::none) read_.dropped.push_back(waiting.id);
      return warn_of_drop(record, frames.front(), "a waiting activation", read.error());
    }
    read_.waiting.push_back(std::move(waiting));
  }

  Fitted<Routine> read_member(const json::Value& saved) {
    Fitted<Routine> routine = read_routine(saved);
    if (routine && routine->owner->pool == nullptr) {
      return misfit("{} is a library now", routine->owner->type->name);
    }
    return routine;
  }

  Fitted<void> read_binding(const json::Value& record) {
    const Fitted<Routine> dispatcher = read_member(file_.member(record, "dispatcher"));
    if (!dispatcher) return std::unexpected(dispatcher.error());
    const Fitted<Routine> handler = read_member(file_.member(record, "handler"));
    if (!handler) return std::unexpected(handler.error());
    return fit_handler(*dispatcher, *handler).transform([&] {
      read_.bindings.push_back({*dispatcher, *handler});
    });
  }

  Fitted<void> read_queued(const json::Value& record) {
    file_.allow_only(record, {"entity", "class", "event", "function", "values"});
    const Fitted<Routine> event = read_member(record);
    if (!event) return std::unexpected(event.error());
    const FunctionInfo& info = event->info();
    if (info.kind != FunctionKind::custom_event && info.kind != FunctionKind::engine_event) {
      return misfit("'{}' is no event", info.name);
    }
    const std::span<const json::Value> members = file_.items(record, "values", Kind::object);
    std::vector<Value> arguments;
    for (const ParameterInfo& param : info.params) {
      Value& argument = arguments.emplace_back(param.initial);
      if (const json::Value* saved = saves::find_saved(members, param.name, param.was)) {
        values_.read_or_warn(*saved, *param.type, argument.data(), info.name, param.name);
      }
    }
    read_.queued.emplace_back(*event, std::move(arguments));
    return {};
  }

  Runtime& runtime_;
  Points& points_;
  const WorldContents& world_;
  saves::SaveReader& file_;
  saves::ValueReader& values_;
  Activations read_;
  std::unordered_set<Signal> ids_;
};

}  // namespace

Activations read_activations(Runtime& runtime, Points& points, const WorldContents& world,
                             saves::SaveReader& file, saves::ValueReader& values) {
  return ActivationReader(runtime, points, world, file, values).run();
}

}  // namespace magnetar::runtime
