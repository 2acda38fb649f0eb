#include "engine/pool.hpp"

#include <algorithm>
#include <cstring>
#include <entt/entity/sparse_set.hpp>

namespace magnetar {
namespace {

using detail::Mark;

constexpr std::align_val_t page_alignment{detail::largest_alignment};

std::byte* allocate(std::size_t size) {
  return static_cast<std::byte*>(::operator new(size, page_alignment));
}

void free_page(std::byte* page) { ::operator delete(page, page_alignment); }

// The bits of a mark. A write sets them all.
constexpr std::uint8_t written_for_game = 1;
constexpr std::uint8_t written_for_sync = 2;
constexpr std::uint8_t moved_for_sync = 4;
// The bits of a note.
constexpr std::uint8_t leaves_alone = 1;
constexpr std::uint8_t is_unsynced = 2;

// How many marks are looked at together: of pages, and of instances.
constexpr std::size_t page_group = 64;
constexpr std::size_t word_length = sizeof(std::uint64_t);

template <std::size_t Length>
bool has_any(const Mark* marks, std::uint8_t bits) {
  std::uint64_t all = 0;
  for (std::size_t i = 0; i < Length; i += word_length) {
    std::uint64_t word = 0;
    std::memcpy(&word, marks + i, sizeof word);
    all |= word;
  }
  return (all & 0x0101010101010101U * bits) != 0;
}

// Clears the bits, and gives those that were set.
std::uint8_t take(Mark& mark, std::uint8_t bits) {
  return std::to_underlying(std::exchange(mark, Mark(std::to_underlying(mark) & ~bits))) & bits;
}

void add_bits(Mark& mark, std::uint8_t bits) { mark = Mark(std::to_underlying(mark) | bits); }

template <class T>
void move_last_to(std::vector<T>& marks, std::size_t index) {
  marks[index] = marks.back();
  marks.pop_back();
}

}  // namespace

struct Pool::Index : entt::basic_sparse_set<Entity> {};

Pool::Pool(const TypeInfo& type) : type_(&type), index_(std::make_unique<Index>()) {
  stride = type.size();
  search = [](const PoolView& view, Entity entity) {
    const Index& index = *static_cast<const Pool&>(view).index_;
    return index.contains(entity) ? index.index(entity) : view.count;
  };
}

Pool::~Pool() {
  clear();
  free_loose_pages();
}

void Pool::free_loose_pages() {
  for (std::byte* page : std::span(pages_).subspan(block_pages_)) free_page(page);
}

std::shared_ptr<std::byte> Pool::flatten() {
  if (block_pages_ == pages_.size()) return block_;
  const std::size_t page_size = page_length * stride;
  std::shared_ptr<std::byte> block(allocate(pages_.size() * page_size), free_page);
  for (std::size_t i = 0; i < count; ++i) {
    type_->move(block.get() + i * stride, at(i));
    type_->destroy(at(i));
  }
  free_loose_pages();
  block_pages_ = pages_.size();
  for (std::size_t page = 0; page < block_pages_; ++page)
    pages_[page] = block.get() + page * page_size;
  return block_ = std::move(block);
}

void Pool::retype(const TypeInfo& type,
                  const std::function<void(void* to, const void* from)>& remake) {
  for (std::size_t page = 0; remake && page < pages_.size(); ++page) {
    std::byte* fresh = allocate(page_length * type.size());
    for (std::size_t i = page * page_length; i < std::min(count, (page + 1) * page_length); ++i) {
      remake(fresh + i % page_length * type.size(), at(i));
      type_->destroy(at(i));
    }
    if (page >= block_pages_) free_page(pages_[page]);
    pages_[page] = fresh;
  }
  if (remake) {
    block_.reset();
    block_pages_ = 0;
  }
  if (type.is_watched != type_->is_watched) {
    marked_pages_ = type.is_watched ? (pages_.size() / page_group + 1) * page_group : 0;
    marks_.assign(type.is_watched ? marked_pages_ + pages_.size() * page_length : 0, Mark::clear);
  }
  type_ = &type;
  stride = type.size();
  descendants_.clear();
  descendant_count = 0;
  refresh_view();
}

void* Pool::get(Entity entity) {
  detail::Instance instance{};
  return find(entity, instance) ? instance.data : nullptr;
}

void* Pool::change(Entity entity) {
  detail::Instance instance{};
  if (!find(entity, instance)) return nullptr;
  if (type_->is_watched) mark_changed(instance.index);
  return instance.data;
}

Pool* Pool::holder_of(Entity entity) {
  detail::Instance instance{};
  return static_cast<Pool*>(find_any(entity, instance));
}

// By name, since back ends make their pools in different orders.
void Pool::add_descendant(Pool& pool) {
  descendants_.push_back(&pool);
  std::ranges::sort(descendants_, {}, [](const PoolView* view) {
    return std::string_view(static_cast<const Pool*>(view)->type().name);
  });
  descendants = descendants_.data();
  descendant_count = descendants_.size();
}

void Pool::add_page() {
  pages_.push_back(allocate(page_length * stride));
  if (type_->is_watched && pages_.size() > marked_pages_) {
    const std::size_t more = std::max(marked_pages_, page_group);
    marks_.insert(marks_.begin(), more, Mark::clear);
    marked_pages_ += more;
  }
  if (type_->is_watched) marks_.resize(marked_pages_ + pages_.size() * page_length);
  refresh_view();
}

void* Pool::add(Entity entity, const void* original) {
  if (count == pages_.size() * page_length) add_page();
  void* instance = at(count);
  original != nullptr ? type_->copy(instance, original) : type_->construct(instance);
  index_->push(entity);
  leaving_.push_back(Mark::clear);
  notes_.push_back(0);
  if (type_->is_watched) mark_changed(count);

  refresh_view();
  return instance;
}

void Pool::mark_leaving(Entity entity, bool alone) {
  leaving_[index_->index(entity)] = Mark::set;
  ++version;
  if (alone) notes_[index_->index(entity)] |= leaves_alone;
}

bool Pool::is_leaving_alone(Entity entity) const {
  return (notes_[index_->index(entity)] & leaves_alone) != 0;
}

bool Pool::is_leaving(Entity entity) const {
  return index_->contains(entity) && leaving_[index_->index(entity)] == Mark::set;
}

void Pool::remove(Entity entity) {
  const std::size_t index = index_->index(entity);
  const std::size_t last = count - 1;
  type_->destroy(at(index));
  if (index != last) {
    type_->move(at(index), at(last));
    type_->destroy(at(last));
  }
  index_->erase(entity);
  if (type_->is_watched) {
    changed[index] = changed[last];
    add_bits(page_mark(index / page_length), std::to_underlying(changed[index]));
    changed[last] = Mark::clear;
  }
  move_last_to(notes_, index);

  move_last_to(leaving_, index);
  refresh_view();
}

void Pool::clear() {
  if (!type_->is_plain()) {
    for (std::size_t i = 0; i < count; ++i) type_->destroy(at(i));
  }
  index_->clear();
  std::ranges::fill(marks_, Mark::clear);
  notes_.clear();

  leaving_.clear();
  refresh_view();
}

std::size_t Pool::position_of(Entity entity) const { return index_->index(entity); }

template <class Visit>
void Pool::take_marks(std::uint8_t bits, Visit visit) {
  if (!type_->is_watched) return;
  for (std::size_t page = 0; page * page_length < count; ++page) {
    if (page % page_group == 0 && !has_any<page_group>(&page_mark(page + page_group - 1), bits)) {
      page += page_group - 1;
      continue;
    }
    if (take(page_mark(page), bits) == 0) continue;
    for (std::size_t word = page * page_length; word < (page + 1) * page_length;
         word += word_length) {
      if (!has_any<word_length>(changed + word, bits)) continue;
      for (std::size_t i = word; i < word + word_length; ++i) {
        if (const std::uint8_t taken = take(changed[i], bits); taken != 0) visit(i, taken);
      }
    }
  }
}

void Pool::take_changes(std::vector<Entity>& out) {
  take_marks(written_for_game, [&](std::size_t i, std::uint8_t) { out.push_back(entities[i]); });
}

void Pool::take_for_sync(std::vector<Change>& out) {
  out.clear();
  take_marks(written_for_sync | moved_for_sync, [&](std::size_t i, std::uint8_t taken) {
    out.push_back({entities[i], taken == moved_for_sync && (notes_[i] & is_unsynced) == 0});
    notes_[i] &= ~is_unsynced;
  });
}

void Pool::mark_moved(Entity entity) {
  detail::Instance instance{};
  if (!type_->is_watched || !find(entity, instance)) return;
  add_bits(changed[instance.index], moved_for_sync);
  add_bits(page_mark(instance.index / page_length), moved_for_sync);
}

void Pool::mark_unsynced(Entity entity) { notes_[index_->index(entity)] |= is_unsynced; }

void Pool::refresh_view() {
  entities = index_->data();
  pages = pages_.data();
  changed = marks_.data() + marked_pages_;
  leaving = leaving_.data();
  count = index_->size();
  ++version;
}

}  // namespace magnetar
