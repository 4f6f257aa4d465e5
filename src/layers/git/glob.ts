import type { GlobOptions } from "tinyglobby"

/** Loaded at its first use, since most sessions never need it. */
export const glob = async (pattern: string, options: GlobOptions): Promise<Array<string>> =>
  (await import("tinyglobby")).glob(pattern, options)
