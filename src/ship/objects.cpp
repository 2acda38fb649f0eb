#include "ship/objects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>

#include "blueprint/native/build_cache.hpp"
#include "core/cpp_compiler.hpp"
#include "core/sha256.hpp"
#include "ship/failure.hpp"

namespace magnetar::ship {
namespace {

namespace fs = std::filesystem;

// So that going back to an earlier version compiles nothing.
constexpr std::size_t versions_kept = 4;

struct Job {
  const CppFile* file;
  native::Toolchain toolchain;
  native::CacheEntry entry;
};

void compile(const Job& job) {
  const fs::file_time_type started = fs::file_time_type::clock::now();
  const auto built = job.toolchain.build_object(job.file->text);
  if (!built) fail(job.file->label, built.error(), how_to_get_compiler);
  if (!job.entry.store(job.file->text, *built, started)) {
    fail(job.file->label, "what was compiled cannot be kept in " + job.entry.product().string(),
         "the disk may be full");
  }
}

void compile_all(std::span<const Job> jobs, const Say& say, const Progress& progress) {
  std::mutex mutex;
  std::size_t next = 0;
  std::size_t done = 0;
  std::exception_ptr failure;
  const auto take = [&](const Job* finished) -> const Job* {
    const std::scoped_lock lock(mutex);
    if (finished != nullptr) ++done;
    if (failure || done == jobs.size()) return nullptr;
    progress(fmt::format("Compiling: {} of {} done", done, jobs.size()),
             static_cast<double>(done) / static_cast<double>(jobs.size()));
    if (next == jobs.size()) return nullptr;
    say("compiling " + jobs[next].file->label);
    return &jobs[next++];
  };
  const auto work = [&] {
    try {
      for (const Job* job = take(nullptr); job != nullptr; job = take(job)) compile(*job);
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> helpers;
    const std::size_t count =
        std::min<std::size_t>(std::thread::hardware_concurrency(), jobs.size());
    while (helpers.size() + 1 < count) helpers.emplace_back(work);
    work();
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace

std::vector<std::string> obtain_objects(std::span<const CppFile> files,
                                        std::span<const std::string> include_folders,
                                        const fs::path& cache, const Say& say,
                                        const Progress& progress) {
  std::vector<std::string> objects;
  std::vector<Job> jobs;
  for (const CppFile& file : files) {
    native::Toolchain toolchain(include_folders, file.can_be_optimised);
    native::CacheEntry entry(cache / sha256(toolchain.identity() + "\n" + file.text), ".o");
    objects.push_back(entry.product());
    const auto found = entry.find();
    if (found && sha256(found->bytes) == found->digest) {
      entry.note_use();
    } else {
      jobs.emplace_back(&file, std::move(toolchain), std::move(entry));
    }
  }
  compile_all(jobs, say, progress);
  native::remove_oldest_entries(cache, ".o", versions_kept * files.size());
  return objects;
}

}  // namespace magnetar::ship
