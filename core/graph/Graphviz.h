#pragma once

#include <memory>
#include <mutex>
#include <string>

struct Agraph_s;

namespace icr {

/// Graphviz keeps its state in globals, so all use of it happens while one of these exists. It
/// makes other threads wait, and collects what Graphviz would print.
class GraphvizSession {
public:
    GraphvizSession();
    ~GraphvizSession();

    /// The errors and warnings of this session.
    std::string messages() const;

private:
    std::scoped_lock<std::mutex> m_lock;
};

struct GraphvizCloser {
    void operator()(Agraph_s* graph) const;
};

using GraphvizGraph = std::unique_ptr<Agraph_s, GraphvizCloser>;

} // namespace icr
