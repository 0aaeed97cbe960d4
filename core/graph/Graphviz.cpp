#include "core/graph/Graphviz.h"

#include <cgraph.h>

namespace icr {
namespace {

struct Shared {
    std::mutex mutex;
    std::string messages;
};

Shared& shared()
{
    static Shared state;
    return state;
}

int collect(char* message)
{
    constexpr std::size_t mostKept = 4096;
    if (shared().messages.size() < mostKept) {
        shared().messages += message;
    }
    return 0;
}

} // namespace

GraphvizSession::GraphvizSession() : m_lock(shared().mutex)
{
    agseterr(AGWARN);
    agseterrf(collect);
    agreseterrors();
}

GraphvizSession::~GraphvizSession()
{
    shared().messages.clear();
}

std::string GraphvizSession::messages() const
{
    return shared().messages;
}

void GraphvizCloser::operator()(Agraph_s* graph) const
{
    agclose(graph);
}

} // namespace icr
