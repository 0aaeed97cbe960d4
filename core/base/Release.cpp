#include "core/base/Release.h"

#include <fmt/format.h>

#include <chrono>

namespace icr {

std::string_view programVersion()
{
    return ICR_VERSION;
}

std::string today()
{
    const std::chrono::year_month_day day(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    return fmt::format("{}-{:02}-{:02}", static_cast<int>(day.year()),
                       static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
}

std::string citationAsBibtex()
{
    return fmt::format(R"(@misc{{icrstudio,
  author = {{{{The ICR Studio developers}}}},
  title = {{{{ICR Studio}}}},
  note = {{Software, version {}}}
}}

@inproceedings{{koenig2023icr,
  author = {{K{{\"o}}nig, Gunnar and Freiesleben, Timo and Grosse-Wentrup, Moritz}},
  title = {{Improvement-Focused Causal Recourse ({{ICR}})}},
  booktitle = {{Proceedings of the AAAI Conference on Artificial Intelligence}},
  volume = {{37}},
  number = {{10}},
  pages = {{11847--11855}},
  year = {{2023}},
  doi = {{10.1609/aaai.v37i10.26398}}
}}
)",
                       programVersion());
}

} // namespace icr
