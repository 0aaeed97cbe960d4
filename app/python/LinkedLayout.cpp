#include <gvc.h>

#include <array>

// NOLINTNEXTLINE(readability-identifier-naming): Graphviz names it.
extern "C" gvplugin_library_t gvplugin_dot_layout_LTX_library;

/// Takes the place of Graphviz's own, which loads the system's plugins. A wheel's user may have
/// none, or ones that work only with the system's copy of Graphviz.
GVC_t* gvContext()
{
    static const std::array<lt_symlist_t, 2> plugins{
        {{"gvplugin_dot_layout_LTX_library", &gvplugin_dot_layout_LTX_library}, {}}};
    return gvContextPlugins(plugins.data(), 0);
}
