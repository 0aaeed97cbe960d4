#pragma once

#include "core/project/fitting/FitControl.h"
#include "ui/jobs/JobControl.h"

namespace icr::ui {

/// Lets a fit or a check show its progress as the job's, and stop with it.
inline FitControl countingInto(JobControl& control)
{
    return {.stop = control.stop(), .onProgress = [&control](std::size_t done, std::size_t total) {
                control.setProgress(done, total);
            }};
}

} // namespace icr::ui
