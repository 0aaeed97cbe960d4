#include "app/flags/Pairs.h"

#include "core/base/Text.h"

namespace icr::cli {

Result<void> forEachPair(std::string_view flag, const Words& pairs, const IsName& isName,
                         const Assign& assign)
{
    for (const std::string_view pair : pairs) {
        std::size_t at = pair.find('=');
        if (at == std::string_view::npos) {
            return fail("{}: {} is not of the form NAME=VALUE", flag, quote(pair));
        }
        const Result<void> first = isName(pair.substr(0, at));
        while (at != std::string_view::npos && !isName(pair.substr(0, at))) {
            at = pair.find('=', at + 1);
        }
        const Result<void> done = atPlace(
            flag,
            at == std::string_view::npos ? first : assign(pair.substr(0, at), pair.substr(at + 1)));
        ICR_TRY(done);
    }
    return {};
}

} // namespace icr::cli
