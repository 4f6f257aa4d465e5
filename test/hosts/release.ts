import { inject } from "vitest"
import { type Release, RELEASES } from "./releases.ts"

declare module "vitest" {
  interface ProvidedContext {
    release: Release
  }
}

/** The release that this run of the suite is on. */
export const release = inject("release")
export const onRelease = await RELEASES[release]()

/** A permission rule, as this release's config spells it. */
export const shellRule = (pattern: string, effect: "ask" | "deny") =>
  release === "1.19"
    ? { permission: { bash: { [pattern]: effect } } }
    : { permissions: [{ action: "shell", resource: pattern, effect }] }
