const LATE = "20000"

/**
 * Tells the host's runtime to optimize only very hot code, and to keep the memory that it frees. A
 * test's host is gone before either pays for the CPU that it takes. Benchmarks go without.
 */
export const SHORT_LIVED_HOST = {
  BUN_JSC_useFTLJIT: "0",
  BUN_JSC_thresholdForOptimizeSoon: LATE,
  BUN_JSC_thresholdForOptimizeAfterWarmUp: LATE,
  BUN_JSC_thresholdForOptimizeAfterLongWarmUp: LATE,
  MIMALLOC_PURGE_DELAY: "-1",
}
