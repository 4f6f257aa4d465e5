import { Predicate } from "effect"
import type { ProviderFailure } from "../../domain/session.ts"
import { SECOND } from "../../domain/time.ts"
import { isPassingStatus, withStatusCode } from "../hosting.ts"
import type { HostFailure } from "./Activity.ts"

/** The host has no type for a connection that broke, or for an error in the middle of a stream. */
const PASSING =
  /rate.?limit|too.many.requests|overloaded|unavailable|timed? ?out|connection|socket|network|fetch failed|terminated/i

/** The host gives a step that was stopped an error too. */
export const isFailure = (error: HostFailure | undefined): error is HostFailure =>
  error !== undefined && error.name !== "MessageAbortedError"

const describeFailure = ({ name, data }: HostFailure): string =>
  withStatusCode(
    "statusCode" in data && Predicate.isNumber(data.statusCode) ? data.statusCode : undefined,
    "message" in data ? String(data.message).replace(/\n\s+at .*/g, "") : name,
  )

export const toProviderFailure = (error: HostFailure, now: number): ProviderFailure => {
  const message = describeFailure(error)
  if (error.name !== "APIError") {
    const passing = error.name === "UnknownError" && PASSING.test(message)
    return { message, passing, resetsAt: undefined }
  }
  const { isRetryable, statusCode, responseHeaders } = error.data
  const after = responseHeaders?.["retry-after"] ?? ""
  return {
    message,
    passing: isRetryable || isPassingStatus(statusCode),
    resetsAt: /^[\d.]+$/.test(after)
      ? now + Number(after) * SECOND
      : Date.parse(after) || undefined,
  }
}
