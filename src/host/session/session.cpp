#include "host/session/session.hpp"

#include <algorithm>
#include <chrono>
#include <deque>

#include "engine/saves/save_reader.hpp"
#include "host/session/live_game.hpp"
#include "host/session/properties.hpp"
#include "json/write.hpp"
#include "reflect/catalogue_json.hpp"

namespace magnetar::host {
namespace {

using Phase = live::Status::Phase;

template <class Order, class... Some>
constexpr bool is_among = (std::is_same_v<Order, Some> || ...);

template <class Order>
constexpr bool needs_no_game =
    is_among<Order, live::Edit, live::Stop, live::Debug, live::Watch, live::UseNative,
             live::TimeNodes, live::Input, live::Resume>;

// The others can be carried out while the debugger stands within a tick.
template <class Order>
constexpr bool needs_whole_tick =
    is_among<Order, live::Edit, live::Stop, live::StartProfile, live::FinishProfile,
             live::UseNative, live::TimeNodes, live::AskState, live::Restore>;

}  // namespace

class Session::Parts {
 public:
  Parts(std::filesystem::path path, GameOptions options, Link link, ServerHooks hooks)
      : path_(std::move(path)),
        options_(std::move(options)),
        link_(std::move(link)),
        hooks_(std::move(hooks)),
        uses_native_(options_.backend == Backend::native) {
    options_.print = [this](std::string_view line) {
      link_.send(live::Printed{std::string(line)});
    };
    options_.log = [this](std::string_view text) { link_.send(live::Logged{std::string(text)}); };
  }

  void obey(live::Order order) {
    put_off_.push_back(std::move(order));
    catch_up();
  }

  void tick() {
    if (has_ended || (phase != Phase::playing && steps_left == 0)) return;
    Game& game = *live_game->game;
    if (game.wants_to_quit() || (hooks_.goes_on && !hooks_.goes_on(game)))
      return carry_out(live::Stop{});
    const bool is_last_step = steps_left == 1;
    if (steps_left > 0) --steps_left;
    game.tick();
    if (auto times = live_game->take_times()) link_.send(std::move(*times));
    live_game->tiers().look_at_kernels();
    show_changes();
    if (is_last_step) send_status();
    if (game.wants_to_quit()) carry_out(live::Stop{});
    catch_up();
  }

  bool tend() {
    if (live_game == nullptr || has_ended) return false;
    const bool has_more = live_game->tend();
    send_tiers();
    return has_more;
  }

 private:
  std::filesystem::path path_;
  GameOptions options_;
  Link link_;
  ServerHooks hooks_;
  Documents documents_;
  Debugger debugger_{link_.send, [this] { return obey_at_stop(); }};

 public:
  std::unique_ptr<LiveGame> live_game;
  Phase phase = Phase::ready;
  std::int64_t steps_left = 0;
  bool has_ended = false;
  bool has_failed = false;  // apart from what the game has met

 private:
  [[nodiscard]] GameWorld& world() const { return *live_game->parts.world; }
  void refuse(std::string why) const { link_.send(live::Refused{std::move(why)}); }
  void send_status() const { link_.send(live::Status{phase, world().ticks}); }

  template <class Order>
  void try_to_carry_out(Order& order) {
    if (live_game == nullptr && !needs_no_game<Order>) return refuse("the game is not loaded");
    carry_out(std::move(order));
  }

  void catch_up() {
    while (!put_off_.empty() && !has_ended) {
      live::Order order = std::move(put_off_.front());
      put_off_.pop_front();
      std::visit([&](auto& next) { try_to_carry_out(next); }, order);
    }
  }

  std::optional<live::Stride> obey_at_stop() {
    live::Order order = link_.await_order();
    if (const auto* resume = std::get_if<live::Resume>(&order)) return resume->stride;
    const bool ends = std::holds_alternative<live::Stop>(order);
    const bool leaves = ends || std::holds_alternative<live::Play>(order);
    if (ends) debugger_.ask({});
    is_stopped_ = true;
    std::visit(
        [&]<class Order>(Order& next) {
          needs_whole_tick<Order> ? put_off_.push_back(std::move(next))
                                  : carry_out(std::move(next));
        },
        order);
    is_stopped_ = false;
    send_tiers();
    return leaves ? std::optional(live::Stride::run) : std::nullopt;
  }

  void send_tiers() {
    if (!live_game->tiers().take_news()) return;
    if (std::vector<live::ClassTier> now = live_game->tiers().list(); now != tiers_)
      link_.send(live::Tiers{tiers_ = std::move(now)});
  }

  void send_properties(bool always) {
    if (live_game == nullptr || (watched_.empty() && !always)) return;
    std::vector<live::ComponentValues> now = read_properties(world(), watched_);
    if (always || now != properties_)
      link_.send(live::Properties{world().ticks, properties_ = std::move(now)});
  }

  // After anything that may have run graphs or changed the world, between ticks.
  void show_changes() {
    debugger_.end_tick();
    send_tiers();
    send_properties(false);
    if (link_.has_changed) link_.has_changed(*live_game->game);
  }

  bool load(Documents& documents, std::vector<Diagnostic>& found) {
    std::unique_ptr<LiveGame> loaded =
        LiveGame::load(path_, hooks_.is_trusted, options_, documents, debugger_, found);
    if (loaded == nullptr) return false;
    live_game = std::move(loaded);
    live_game->parts.report = [this](const Diagnostic& diagnostic) {
      link_.send(live::Logged{saves::as_message(diagnostic), diagnostic});
    };
    live_game->attach();
    live_game->time_nodes(times_nodes_);
    live_game->use_native(uses_native_);
    return true;
  }

  bool reload(std::vector<Diagnostic>& found) {
    if (documents_.version() == taken_.version()) return true;
    if (!live_game->reload(documents_.index(), found)) return false;
    is_patched_ = true;
    return true;
  }

  void carry_out(live::Edit edit) {
    const auto began = std::chrono::steady_clock::now();
    const bool is_first = live_game == nullptr;
    std::vector<Diagnostic> found = documents_.apply(edit);
    const bool is_taken = found.empty() && (is_first ? load(documents_, found) : reload(found));
    if (is_taken) taken_ = documents_;
    // Until an edit is taken, the game's index does not have the files that have come.
    media_.append_range(edit.media);
    if (!is_first && !media_.empty() && hooks_.media_changed)
      hooks_.media_changed(*live_game->game, media_);
    if (is_taken) media_.clear();
    if (is_first && is_taken) link_.send(live::Loaded{live_game->parts.context.project_info});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    link_.send(live::Edited{edit.number, is_taken, std::move(found), taken.count()});
    if (!is_taken || (is_first && !announce_load())) return;
    if (is_first) send_status();
    show_changes();
  }

  bool announce_load() {
    has_failed = hooks_.loaded && !hooks_.loaded(*live_game->game);
    if (has_failed) end();
    return !has_failed;
  }

  // A game that has been edited before it starts is loaded anew, so that it runs as any later one
  // would: with the same ids, and with each `begin_play` that it now has.
  bool start() {
    if (phase != Phase::ready) return true;
    std::vector<Diagnostic> reported;
    if (is_patched_ && load(taken_, reported) && !announce_load()) return false;
    phase = Phase::paused;
    live_game->game->start();
    show_changes();
    return true;
  }

  void carry_out(live::Play /*order*/) {
    steps_left = 0;
    if (!start()) return;
    phase = Phase::playing;
    send_status();
  }

  void carry_out(live::Pause /*order*/) {
    steps_left = 0;
    if (phase == Phase::playing) phase = Phase::paused;
    send_status();
  }

  void carry_out(live::Step order) {
    if (!start()) return;
    phase = Phase::paused;
    steps_left += std::clamp<std::int64_t>(order.ticks, 0, INT64_MAX - steps_left);
    if (steps_left == 0) send_status();
  }

  void hand_over_any_profile() const {
    if (auto profile = live_game->finish_profile()) link_.send(std::move(*profile));
  }

  void end() {
    has_ended = true;
    if (live_game == nullptr) return link_.send(live::Ended{true});
    hand_over_any_profile();
    link_.send(live::Ended{has_failed || live_game->had_errors(), world().ticks,
                           live_game->game->world_hash()});
  }

  void carry_out(live::Stop /*order*/) {
    if (live_game != nullptr && phase != Phase::ready) {
      hand_over_any_profile();
      has_failed = hooks_.ending && !hooks_.ending(*live_game->game);
      live_game->game->finish();
    }
    end();
  }

  void carry_out(const live::Input& order) const {
    if (live_game != nullptr && hooks_.input) hooks_.input(*live_game->game, order);
  }

  void carry_out(live::AskCatalogue /*order*/) const {
    link_.send(live::CatalogueText{json::write_expanded(describe(world().catalogue), 2)});
  }

  void carry_out(const live::AskEntities& order) const {
    link_.send(list_entities(world(), order));
  }

  void carry_out(live::Watch order) {
    watched_ = std::move(order.entities);
    send_properties(true);
  }

  void carry_out(const live::SetProperty& order) {
    std::expected<Value, std::string> former = set_property(world(), order);
    if (!former) return refuse(std::move(former.error()));
    if (is_stopped_) {
      debugger_.note_edit(std::move(*former));
      return send_properties(false);
    }
    live_game->parts.loop->sync();
    show_changes();
  }

  void carry_out(live::StartProfile /*order*/) {
    if (auto started = live_game->start_profile(); !started) refuse(std::move(started.error()));
  }

  void carry_out(live::FinishProfile /*order*/) {
    auto profile = live_game->finish_profile();
    profile ? link_.send(std::move(*profile)) : refuse(std::move(profile.error()));
  }

  void carry_out(live::TimeNodes order) {
    times_nodes_ = order.is_on;
    if (live_game != nullptr) live_game->time_nodes(times_nodes_);
  }

  void carry_out(live::UseNative order) {
    uses_native_ = order.is_on;
    if (live_game != nullptr) live_game->use_native(uses_native_);
  }

  void carry_out(live::AskState /*order*/) {
    if (phase == Phase::ready) return link_.send(live::State{});
    carry_out(live::Pause{});
    live_game->parts.loop->sync();
    std::expected<std::string, std::string> save =
        live_game->parts.saved_games->save({}, saves::Purpose::handover);
    if (!save) options_.log("the world cannot be carried over: " + save.error());
    link_.send(save ? live::State{std::move(*save), taken_.all()} : live::State{});
  }

  void carry_out(const live::Restore& order) {
    Game::Parts& game = live_game->parts;
    if (auto loaded =
            game.saved_games->load(order.save, "the running game", saves::Purpose::handover);
        !loaded)
      return refuse(std::move(loaded.error()));
    game.has_started = game.is_from_save = true;
    if (!order.documents.empty() && order.documents != taken_.all())
      live_game->catch_up(taken_.with_only(order.documents).index());
    phase = Phase::paused;
    send_status();
    show_changes();
  }

  void carry_out(live::Debug order) { debugger_.ask(std::move(order)); }
  void carry_out(live::Resume /*order*/) const { refuse("the debugger has not stopped the game"); }
  void carry_out(const live::SetLocal& order) {
    if (auto set = debugger_.set_local(order); !set) refuse(std::move(set.error()));
  }
  void carry_out(live::AskWaiting /*order*/) { link_.send(debugger_.waiting()); }
  void carry_out(live::AskTrail /*order*/) { link_.send(debugger_.trail()); }

  std::deque<live::Order> put_off_;
  Documents taken_;  // those that the game runs
  std::vector<std::string> media_;
  bool uses_native_;
  bool times_nodes_ = false;
  bool is_patched_ = false;  // since it was loaded
  bool is_stopped_ = false;
  std::vector<Entity> watched_;
  // As they were last sent.
  std::vector<live::ComponentValues> properties_;
  std::vector<live::ClassTier> tiers_;
};

Session::Session(std::filesystem::path path, GameOptions options, Link link, ServerHooks hooks)
    : parts_(std::make_unique<Parts>(std::move(path), std::move(options), std::move(link),
                                     std::move(hooks))) {}
Session::~Session() = default;

void Session::obey(live::Order order) { parts_->obey(std::move(order)); }
void Session::tick() { parts_->tick(); }
bool Session::tend() { return parts_->tend(); }

bool Session::is_building() const {
  return parts_->live_game != nullptr && parts_->live_game->is_building();
}
bool Session::is_playing() const { return parts_->phase == Phase::playing; }
std::int64_t Session::steps_left() const { return parts_->steps_left; }
bool Session::has_ended() const { return parts_->has_ended; }

bool Session::had_errors() const {
  return parts_->has_failed || parts_->live_game == nullptr || parts_->live_game->had_errors();
}

Game* Session::game() const {
  return parts_->live_game != nullptr ? parts_->live_game->game.get() : nullptr;
}

live::Whereabouts Session::whereabouts() const {
  live::Whereabouts where;
  if (parts_->live_game == nullptr) return where;
  const runtime::Runtime& runtime = *parts_->live_game->parts.runtime;
  if (const std::uint32_t site = runtime.calling; site != runtime::Runtime::no_call) {
    const Location& node = runtime.faults.site(site);
    where = {node.file, node.graph, node.node};
  }
  const runtime::Runtime::Running* running = runtime.running();
  if (running == nullptr) return where;
  where.entity = running->activation.context.self;
  if (running->ticking != nullptr) {
    where.component = running->ticking->type->name;
    where.routine = "on_tick";
  } else if (running->root.owner != nullptr) {
    where.component = running->root.owner->type->name;
    where.routine = runtime::as_written(running->root.info()).name;
  }
  return where;
}

}  // namespace magnetar::host
