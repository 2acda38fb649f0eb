#include "engine/pool.hpp"

#include <algorithm>
#include <entt/entity/sparse_set.hpp>

namespace magnetar {
namespace {

using detail::Mark;

constexpr std::align_val_t page_alignment{detail::largest_alignment};

void move_last_to(std::vector<Mark>& marks, std::size_t index) {
  if (marks.empty()) return;
  marks[index] = marks.back();
  marks.pop_back();
}

}  // namespace

struct Pool::Index : entt::basic_sparse_set<Entity> {};

Pool::Pool(const TypeInfo& type) : type_(type), index_(std::make_unique<Index>()) {
  stride = type.size();
  search = [](const PoolView& view, Entity entity) {
    const Index& index = *static_cast<const Pool&>(view).index_;
    return index.contains(entity) ? index.index(entity) : view.count;
  };
}

Pool::~Pool() {
  clear();
  for (std::byte* page : pages_) ::operator delete(page, page_alignment);
}

void* Pool::get(Entity entity) {
  detail::Instance instance{};
  return find(entity, instance) ? instance.data : nullptr;
}

void* Pool::change(Entity entity) {
  detail::Instance instance{};
  if (!find(entity, instance)) return nullptr;
  if (type_.is_watched) changed_[instance.index] = Mark::set;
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

void* Pool::add(Entity entity, const void* original) {
  if (count == pages_.size() * page_length) {
    pages_.push_back(static_cast<std::byte*>(::operator new(page_length * stride, page_alignment)));
    refresh_view();
  }
  void* instance = at(count);
  original != nullptr ? type_.copy(instance, original) : type_.construct(instance);
  index_->push(entity);
  leaving_.push_back(Mark::clear);
  if (type_.is_watched) changed_.push_back(Mark::set);
  refresh_view();
  return instance;
}

void Pool::mark_leaving(Entity entity) { leaving_[index_->index(entity)] = Mark::set; }

bool Pool::is_leaving(Entity entity) const {
  return index_->contains(entity) && leaving_[index_->index(entity)] == Mark::set;
}

void Pool::remove(Entity entity) {
  const std::size_t index = index_->index(entity);
  const std::size_t last = count - 1;
  type_.destroy(at(index));
  if (index != last) {
    type_.move(at(index), at(last));
    type_.destroy(at(last));
  }
  index_->erase(entity);
  move_last_to(changed_, index);
  move_last_to(leaving_, index);
  refresh_view();
}

void Pool::clear() {
  if (!type_.is_plain()) {
    for (std::size_t i = 0; i < count; ++i) type_.destroy(at(i));
  }
  index_->clear();
  changed_.clear();
  leaving_.clear();
  refresh_view();
}

std::size_t Pool::position_of(Entity entity) const { return index_->index(entity); }

void Pool::take_changes(std::vector<Entity>& out) {
  for (std::size_t i = 0; i < changed_.size(); ++i) {
    if (std::exchange(changed_[i], Mark::clear) == Mark::set) out.push_back(entities[i]);
  }
}

void Pool::refresh_view() {
  entities = index_->data();
  pages = pages_.data();
  changed = changed_.data();
  leaving = leaving_.data();
  count = index_->size();
}

}  // namespace magnetar
