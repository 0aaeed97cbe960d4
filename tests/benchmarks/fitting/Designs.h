#pragma once

namespace icr::test {

/// Tables with gaps, weights, clusters or censoring, against the truth behind them.
void measureDesigns();

/// How much longer a fit takes with gaps, and how well a person's gaps are integrated out.
void measureGaps();

/// Public trials, against their experiments. It does nothing without their files.
void measureTrials();

} // namespace icr::test
