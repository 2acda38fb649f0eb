#include "editor/profiler/recorder.hpp"

#include <fmt/format.h>

#include "editor/basics/text.hpp"
#include "editor/profiler/timed_application.hpp"
#include "editor/profiler/trace.hpp"

namespace magnetar::editor {
namespace {

namespace fs = std::filesystem;
using Phase = PlaySession::Phase;

constexpr const char* editor_process = "2";  // a game calls itself 1
constexpr const char* window_marker = "recording starts";

void add_own_part(const Profile& profile, CaptureBuilder& into) {
  into.process_names[editor_process] = "Editor";
  std::uint32_t window = 0;
  for (const Profile::Span& span : profile.spans) {
    const Profile::Total& scope = profile.totals[span.total];
    if (scope.name == window_marker) window = span.thread;
    const std::string thread = span.thread == window ? "0" : std::to_string(span.thread);
    into.add({editor_process, thread}, scope.name, scope.category, span.start, span.length);
  }
  into.thread_names[{editor_process, "0"}] = "windows";
}

// One event is on each line of a game's trace.
bool is_full(const std::string& trace) {
  return std::cmp_greater(std::ranges::count(trace, '\n'), Profile::most_spans);
}

std::vector<fs::path> captures_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (entry->path().native().ends_with(".trace.json")) files.push_back(entry->path());
  }
  std::ranges::sort(files, std::greater());
  return files;
}

// Those that the user has renamed stay.
void remove_oldest(const fs::path& folder) {
  std::vector<fs::path> files = captures_in(folder);
  std::erase_if(files, [](const fs::path& file) { return !time_of_capture(file).isValid(); });
  std::error_code ignored;
  for (const fs::path& file : files | std::views::drop(Recorder::most_kept))
    fs::remove(file, ignored);
}

constexpr const char* name_format = "yyyy-MM-dd'_'HH-mm-ss.zzz'.trace.json'";

}  // namespace

QDateTime time_of_capture(const fs::path& file) {
  return QDateTime::fromString(qt(file.filename().native()), name_format);
}

Recorder::Recorder(Desk& desk, QObject* owner) : QObject(owner), desk_(desk) {
  worker_.setMaxThreadCount(1);
  desk.play.phase_changed.listen(this, [this] { follow_game(); });
  desk.play.reported.listen(this, [this](const live::Report& report) { take(report); });
  // Another process is about to take the game over, and what this one has measured goes with it.
  desk.workspace.code_changed.listen(this, [this] {
    if (game_ == Game::recording)
      notes_.emplace_back("The game's part ends where its C++ or settings changed.");
    ask_game();
  });
}

Recorder::~Recorder() { TimedApplication::times_events = false; }

fs::path Recorder::folder() const { return desk_.workspace.target().cache_folder() / "profiles"; }

std::vector<fs::path> Recorder::kept() const { return captures_in(folder()); }

void Recorder::toggle() {
  if (state_ == State::awaiting_game) {
    ++unwanted_parts_;
    return lose_game("The game had not handed its part over.");
  }
  if (state_ == State::idle) {
    state_ = State::recording;
    game_ = Game::absent;
    // A class whose wires are lit runs the debugger's code, which times no nodes.
    has_dimmed_wires_ = desk_.play.wishes().traces();
    if (has_dimmed_wires_) desk_.play.wish([](DebugWishes& all) { all.lights_wires = false; });
    clock_.start();
    recording_.emplace();
    TimedApplication::times_events = true;
    const ProfileScope scope(window_marker, "profiler");
    follow_game();
    return changed();
  }
  TimedApplication::times_events = false;
  own_part_ = recording_->finish().value_or(Profile());
  state_ = State::awaiting_game;
  ask_game();
  if (has_dimmed_wires_) desk_.play.wish([](DebugWishes& all) { all.lights_wires = true; });
  game_ == Game::asked ? changed() : conclude();
}

void Recorder::ask_game() {
  if (game_ != Game::recording) return;
  game_ = Game::asked;
  desk_.play.send(live::FinishProfile{});
}

void Recorder::follow_game() {
  if (!desk_.play.is_running()) unwanted_parts_ = 0;
  if (state_ == State::idle) return;
  if (desk_.play.is_running()) {
    if (game_ != Game::absent) return;
    game_ = Game::recording;
    return desk_.play.send(live::StartProfile{});
  }
  if (game_ == Game::recording || game_ == Game::asked) {
    lose_game(desk_.play.phase() == Phase::crashed
                  ? "The game crashed, and its part is lost."
                  : "The game was ended before it handed its part over.");
  }
  game_ = Game::absent;
}

void Recorder::take(const live::Report& report) {
  const auto* profile = std::get_if<live::ProfileText>(&report);
  if (profile != nullptr && unwanted_parts_ > 0) return void(--unwanted_parts_);
  if (game_ != Game::recording && game_ != Game::asked) return;
  const auto* refused = std::get_if<live::Refused>(&report);
  if (refused != nullptr && game_ == Game::asked && refused->why.contains("profile"))
    return lose_game("The game has no part in it: " + refused->why + '.');
  if (profile == nullptr) return;
  game_parts_.push_back(profile->json);
  game_ = Game::over;
  if (state_ == State::awaiting_game) conclude();
}

void Recorder::lose_game(std::string why) {
  notes_.push_back(std::move(why));
  game_ = Game::over;
  if (state_ == State::awaiting_game) conclude();
}

void Recorder::conclude() {
  state_ = State::idle;
  const fs::path file = folder() / QDateTime::currentDateTime().toString(name_format).toStdString();
  in_background([file, own = std::exchange(own_part_, {}), games = std::exchange(game_parts_, {}),
                 notes = std::exchange(notes_, {})] {
    CaptureBuilder builder;
    for (const std::string& note : notes) builder.note(note);
    for (const std::string& trace : games) {
      if (const Outcome<void> read = read_trace(trace, builder); !read)
        builder.note("The game's part is damaged at " + read.error().message + '.');
    }
    add_own_part(own, builder);
    if (own.spans.size() == Profile::most_spans || std::ranges::any_of(games, is_full))
      builder.note(fmt::format("A process keeps only its first {} spans.", Profile::most_spans));
    Result result{std::make_shared<Capture>(std::move(builder).finish()), file};
    std::error_code ignored;
    fs::create_directories(file.parent_path(), ignored);
    result.outcome = write_capture(*result.capture, file);
    remove_oldest(file.parent_path());
    return result;
  });
}

void Recorder::open(const fs::path& file) {
  in_background([file]() -> Result {
    Outcome<Capture> read = read_capture(file);
    if (!read) return {.outcome = std::unexpected(read.error())};
    return {std::make_shared<Capture>(std::move(*read)), file};
  });
}

void Recorder::export_to(const fs::path& file) {
  if (capture_ == nullptr) return;
  in_background(
      [file, shown = capture_] { return Result{.outcome = write_capture(*shown, file)}; });
}

void Recorder::in_background(std::function<Result()> job) {
  ++jobs_;
  changed();
  worker_.start([this, job = std::move(job)] {
    const auto show = [this, result = job()] {
      --jobs_;
      if (result.capture != nullptr) {
        capture_ = result.capture;
        file_ = result.file;
      }
      fault_ = result.outcome ? QString() : as_sentence(result.outcome.error());
      changed();
    };
    QMetaObject::invokeMethod(this, show, Qt::QueuedConnection);
  });
}

}  // namespace magnetar::editor
