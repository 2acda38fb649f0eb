#include "reflect/value.hpp"

#include "reflect/type_info.hpp"

namespace magnetar {

Value::Value(const TypeInfo& type)
    : type_(&type), data_(detail::allocate_block(type.size(), type.alignment())) {
  type.construct(data_);
}

Value::Value(const TypeInfo& type, const void* original)
    : type_(&type), data_(detail::allocate_block(type.size(), type.alignment())) {
  type.copy(data_, original);
}

Value::Value(const Value& other) {
  if (other) *this = Value(other.type(), other.data());
}

Value::~Value() {
  if (type_ == nullptr) return;
  type_->destroy(data_);
  detail::free_block(data_);
}

}  // namespace magnetar
