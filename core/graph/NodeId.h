#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace icr {

/// A variable's place in one graph, and in the model built on it.
enum class NodeId : std::uint32_t {};

constexpr std::size_t indexOf(NodeId node)
{
    return static_cast<std::size_t>(node);
}

constexpr NodeId nodeAt(std::size_t index)
{
    return static_cast<NodeId>(index);
}

/// One value for each node of a graph.
template <class T>
class PerNode {
public:
    PerNode() = default;
    explicit PerNode(std::size_t count, const T& value = T()) : m_items(count, value) {}
    explicit PerNode(std::vector<T> items) : m_items(std::move(items)) {}

    decltype(auto) operator[](NodeId node) { return m_items[indexOf(node)]; }
    decltype(auto) operator[](NodeId node) const { return m_items[indexOf(node)]; }
    bool operator==(const PerNode&) const = default;

    void append(T value) { m_items.push_back(std::move(value)); }
    void clear() { m_items.clear(); }
    std::size_t size() const { return m_items.size(); }
    auto begin() const { return m_items.begin(); }
    auto end() const { return m_items.end(); }

private:
    std::vector<T> m_items;
};

using NodeSet = PerNode<bool>;

} // namespace icr
