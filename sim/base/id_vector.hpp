#pragma once

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

// Containers that are indexed by typed ids, such as `enum class NodeId : std::uint32_t {}`, so that
// an id of one kind cannot be used as an index for another.
namespace ticksim {

template <class Id>
constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

template <class Id>
constexpr Id id_at(std::size_t index) {
    return static_cast<Id>(index);
}

// The ids in [first, last).
template <class Id>
struct IdRange {
    struct Iterator {
        Id id;
        Id operator*() const { return id; }
        void operator++() { id = id_at<Id>(index_of(id) + 1); }
        bool operator==(const Iterator&) const = default;
    };

    Id first{};
    Id last{};

    Iterator begin() const { return {first}; }
    Iterator end() const { return {last}; }
};

// A vector that only one kind of id can index.
template <class Id, class T>
class IdVector {
public:
    IdVector() = default;
    explicit IdVector(std::size_t size, const T& value = {}) : items_(size, value) {}

    decltype(auto) operator[](Id id) {
        assert(index_of(id) < items_.size());
        return items_[index_of(id)];
    }
    decltype(auto) operator[](Id id) const {
        assert(index_of(id) < items_.size());
        return items_[index_of(id)];
    }

    Id add(T item) {
        items_.push_back(std::move(item));
        return id_at<Id>(items_.size() - 1);
    }

    // Adds items up to `size`, for a table that follows a growing one.
    void grow_to(std::size_t size, const T& value = {}) {
        if (size > items_.size()) {
            items_.resize(size, value);
        }
    }

    void reserve(std::size_t size) { items_.reserve(size); }
    std::size_t size() const { return items_.size(); }
    bool empty() const { return items_.empty(); }
    Id next_id() const { return id_at<Id>(items_.size()); }
    IdRange<Id> ids() const { return {Id{}, next_id()}; }
    auto begin() const { return items_.begin(); }
    auto end() const { return items_.end(); }

private:
    std::vector<T> items_;
};

// One list in a Pool.
template <class T>
struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;

    auto operator<=>(const Slice&) const = default;
};

// Many short lists in one allocation. Owners of equal lists can share one slice. A slice
// stays valid for good, but the span that it gives only until the next add().
template <class T>
class Pool {
public:
    Slice<T> add(std::span<const T> list) {
        const auto first = static_cast<std::uint32_t>(items_.size());
        items_.insert(items_.end(), list.begin(), list.end());
        return {first, static_cast<std::uint32_t>(list.size())};
    }

    std::span<const T> operator[](Slice<T> slice) const {
        assert(std::size_t{slice.first} + slice.count <= items_.size());
        return std::span(items_).subspan(slice.first, slice.count);
    }

    std::size_t size() const { return items_.size(); }
    void clear() { items_.clear(); }

private:
    std::vector<T> items_;
};

}  // namespace ticksim
